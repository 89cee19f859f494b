"""IBM Model 1, in both directions at once. It needs NumPy alone, so a small job starts quickly."""

from collections.abc import Iterator

import numpy as np

from statmt.corpus import Floats, Ints, Places, Text

SMOOTHING = 0.3  # Added to each word's total count, so that a rare word cannot claim everything.
_BLOCK = 500  # sentences whose cells are worked on together
_TINY = 1e-12


class Cells:
    """Every pairing of a source word with a target word of the same sentence pair.

    Cells run through the target within each source word.
    """

    def __init__(self, source: Text, target: Text) -> None:
        self.sides = source, target
        self.widths = np.diff(target.starts)
        self.starts = np.concatenate([[0], np.cumsum(np.diff(source.starts) * self.widths)])

    def places(self, first: int, last: int) -> tuple[Places, Places]:
        """The two words of each cell of some sentences, counted from the start of the first."""
        source, target = (side.starts[first : last + 1] - side.starts[first] for side in self.sides)
        heights = np.diff(source)
        widths = np.repeat(self.widths[first:last], heights)
        shifts = np.repeat(np.repeat(target[:-1], heights) + widths - np.cumsum(widths), widths)
        return np.repeat(np.arange(len(widths)), widths), np.arange(len(shifts)) + shifts


class Model1:
    """Direction 0 makes target words from source words, and 1 the reverse.

    `pair` numbers each cell's pair of words. By that number, `words` has the pair's two words, and
    `prior` a count that it starts with.
    """

    def __init__(
        self,
        cells: Cells,
        pair: Ints,
        words: tuple[Ints, Ints],
        prior: Floats,
        smoothing: float = SMOOTHING,
    ) -> None:
        self.cells, self.pair, self.words = cells, pair, words
        self._prior, self._smoothing = prior, smoothing
        self.tables = np.repeat(prior[:, None] + np.float32(0.01), 2, 1)
        size = 1 + max(side.words.max(initial=0) for side in cells.sides)
        self.nulls = np.full((2, size), 0.01, np.float32)  # the probability of a word from NULL

    def _expect(self, from_null: Floats) -> Iterator[tuple[Ints, list[Floats]]]:
        """For each block: its cells' pairs, and their probability as links in each direction."""
        count = len(self.cells.widths)
        for first in range(0, count, _BLOCK):
            last = min(first + _BLOCK, count)
            pair = self.pair[self.cells.starts[first] : self.cells.starts[last]]
            scores, shares = self.tables.take(pair, 0), []
            for way, places in enumerate(self.cells.places(first, last)[::-1]):
                side = self.cells.sides[1 - way]
                takers = side.words[side.starts[first] : side.starts[last]]
                null = self.nulls[way, takers] + _TINY
                given = np.bincount(places, scores[:, way], len(takers)).astype(np.float32)
                np.add.at(from_null[way], takers, (given > 0) * null / (given + null))
                shares.append(scores[:, way] / (given + null)[places])
            yield pair, shares

    def iterate(self) -> None:
        counts, from_null = np.zeros_like(self.tables), np.zeros_like(self.nulls)
        for pair, shares in self._expect(from_null):
            for way, column in enumerate(shares):
                np.add.at(counts[:, way], pair, column)
        self.maximise(counts, from_null)

    def maximise(self, counts: Floats, from_null: Floats) -> None:
        """The M-step, which the later models share."""
        for way, givers in enumerate(self.words):
            column = counts[:, way] + self._prior
            totals = np.bincount(givers, column) + self._smoothing
            self.tables[:, way] = column / totals.astype(np.float32)[givers]
        self.nulls = from_null / (from_null.sum(1, keepdims=True) + np.float32(_TINY))

    def agreed(self) -> Floats:
        """By cell: how likely the link is in both directions together."""
        blocks = self._expect(np.zeros_like(self.nulls))
        return np.concatenate([np.sqrt(forward * backward) for _, (forward, backward) in blocks])
