"""Word alignment by EM: IBM Model 1, then an HMM, then the HMM with fertility."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from statmt import alignment_kernels as kernels
from statmt.corpus import Floats, Text, Vocabulary
from statmt.linking import Link
from statmt.model1 import SMOOTHING, Cells, Model1

Sentences = Sequence[Sequence[str]]
MODEL1, HMM, FERTILITY = range(3)
SCHEDULE = (MODEL1,) * 4 + (HMM,) * 2 + (FERTILITY,) * 2
_LIKELY = 0.1  # in either direction


class Aligner:
    """Words with the same `stem` count as one. Words that are the same on both sides, and the pairs
    of `dictionary`, start with a count. A pair with a side of over 400 words gets no links.
    """

    def __init__(
        self,
        sources: Sentences,
        targets: Sentences,
        dictionary: Iterable[tuple[str, str]] = (),
        stem: Callable[[str], str] = str,
        smoothing: float = SMOOTHING,
    ) -> None:
        self._stems: Vocabulary = {"": 0}
        usable = [
            max(map(len, pair)) <= kernels.LONGEST for pair in zip(sources, targets, strict=True)
        ]
        source, target = (self._stemmed(side, usable, stem) for side in (sources, targets))
        self._cells = cells = Cells(source, target)
        pair, left, right = kernels.number_pairs(
            source, target, cells.starts, source.owners(), np.argsort(source.words)
        )
        size, numbers = len(self._stems), self._stems
        known = [numbers.get(stem(a), 0) * size + numbers.get(stem(b), 0) for a, b in dictionary]
        prior = (left == right) | np.isin(left.astype(np.int64) * size + right, known)
        self._lexical = Model1(cells, pair, (left, right), prior.astype(np.float32), smoothing)
        steps = np.arange(-kernels.LONGEST, kernels.LONGEST + 1)
        self._jumps = np.tile(1 / (2 + abs(steps - 1)), (2, 1)).astype(np.float32)
        self._odds = np.ones((2, size, kernels.FERTILITIES), np.float32)
        self._links = np.zeros((2, len(pair)), np.uint8)

    def _stemmed(
        self, sentences: Sentences, usable: list[bool], stem: Callable[[str], str]
    ) -> Text:
        words: Vocabulary = {}
        text = Text.of((s if use else () for s, use in zip(sentences, usable, strict=True)), words)
        stems = Text.of([[stem(word) for word in words]], self._stems).words
        return Text(stems[text.words], text.starts)

    def iterate(self, stage: int) -> None:
        lexical = self._lexical
        if stage == MODEL1:
            lexical.iterate()
            return
        counts, from_null, jumped, fertile = kernels.expect(
            self._cells.sides,
            self._cells.starts,
            lexical.pair,
            lexical.tables,
            lexical.nulls,
            self._jumps,
            self._odds,
            stage == FERTILITY,
            self._links,
        )
        lexical.maximise(counts, from_null)
        self._jumps = _shares(jumped + 1) + np.float32(1e-4)
        usual = _shares(fertile.sum(1, keepdims=True) + 1)
        fertility = fertile + 10 * usual
        self._odds[:, :, :-1] = np.sqrt(fertility[:, :, 1:] / fertility[:, :, :-1])

    def probability(self, source: str, target: str) -> float:
        """Of a target stem, given a source stem."""
        left, right = self._lexical.words
        found = (left == self._stems[source]) & (right == self._stems[target])
        return float(self._lexical.tables[found, 0].sum())

    def links(self) -> list[list[Link]]:
        """Each direction's likely links, symmetrised by grow-diag-final-and."""
        forward, backward = self._links > int(_LIKELY * kernels.CERTAIN)
        starts, widths = self._cells.starts, self._cells.widths
        cells = np.flatnonzero(kernels.symmetrise(forward, backward, starts, widths))
        owners = np.searchsorted(starts, cells, "right") - 1
        rows, columns = np.divmod(cells - starts[owners], widths[owners])
        found = list(zip(rows.tolist(), columns.tolist(), strict=True))
        edges = np.searchsorted(cells, starts).tolist()
        return [found[first:last] for first, last in zip(edges, edges[1:], strict=False)]


def _shares(counts: Floats) -> Floats:
    shares: Floats = (counts / counts.sum(-1, keepdims=True)).astype(np.float32)
    return shares


def align(
    sources: Sentences,
    targets: Sentences,
    dictionary: Iterable[tuple[str, str]] = (),
    stem: Callable[[str], str] = str,
) -> list[list[Link]]:
    """The links of each pair of sentences, as places in the source and the target."""
    aligner = Aligner(sources, targets, dictionary, stem)
    for stage in SCHEDULE:
        aligner.iterate(stage)
    return aligner.links()
