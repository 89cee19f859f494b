"""Translate with a model: gather the options, search, and read off the best translations."""

import heapq
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from statmt import search
from statmt.corpus import UNKNOWN, Floats, Ints, sizes
from statmt.edits import EDITS, edits
from statmt.model import CONTEXTUAL, FEATURES, Model
from statmt.phrases import GAIN, SCORES, TURNS, matches

SUPPLIED = -1
_EVEN_TURNS = np.log(np.array([0.8, 0.05, 0.15] * 2, np.float32))


class Word(NamedTuple):
    """A source word, with the translation that the caller supplies for it."""

    text: str
    supplied: str
    fixed: bool = False  # It has no other translation.
    wall: bool = False  # Nothing moves across it.
    copied: bool = False  # `supplied` is a last resort, for a word that the model lacks.


class Phrase(NamedTuple):
    start: int
    end: int
    words: list[str]
    pair: int  # the training pair that it was seen in, or SUPPLIED


class Translation(NamedTuple):
    phrases: list[Phrase]
    features: Floats

    @property
    def words(self) -> list[str]:
        return [word for phrase in self.phrases for word in phrase.words]


class Decoder:
    """A phrase of the model is not used if it has a target word that is `barred`."""

    def __init__(
        self,
        model: Model,
        barred: Callable[[str], bool] = lambda _: False,
        distortion: int = 6,
        beam: int = 12,
    ) -> None:
        self.model, self.weights = model, model.weights
        self._distortion, self._beam = distortion, beam
        self._spelling, self._sizes = list(model.targets), sizes(model.targets)
        unwanted = np.array([barred(word) for word in self._spelling])
        self._barred_before = np.concatenate([[0], np.cumsum(unwanted[model.text.words])])

    def best(self, words: Sequence[Word]) -> list[Phrase]:
        """A long sentence is translated in pieces, cut after a wall where there is one."""
        phrases: list[Phrase] = []
        start = 0
        while start < len(words):
            end = min(start + search.LONGEST, len(words))
            if end < len(words):
                end = next((n for n in range(end, start, -1) if words[n - 1].wall), end)
            phrases += [
                phrase._replace(start=phrase.start + start, end=phrase.end + start)
                for phrase in next(self.translations(words[start:end])).phrases
            ]
            start = end
        return phrases

    def _options(self, words: Sequence[Word]) -> tuple[search.Options, Floats, Ints]:
        """The options, their features, and their places in the target corpus."""
        model, table = self.model, self.model.table
        numbers = [-1 if word.fixed else model.sources.get(word.text, -1) for word in words]
        found = matches(table.keys, np.array(numbers, np.int32))
        starts, lengths = table.starts[found[:, 2]], table.lengths[found[:, 2]].astype(np.int32)
        allowed = self._barred_before[starts] == self._barred_before[starts + lengths]
        found, starts, lengths = found[allowed], starts[allowed], lengths[allowed]
        single = set(found[found[:, 1] - found[:, 0] == 1, 0].tolist())
        own = np.array([n for n, w in enumerate(words) if not (w.copied and n in single)], np.int32)
        supplied = np.array([model.targets.get(w.supplied, UNKNOWN) for w in words], np.int32)

        count, width = len(found), len(SCORES)
        lengths = np.concatenate([lengths, np.ones_like(own)])
        ends = np.cumsum(lengths)
        places = np.repeat(starts - (ends - lengths)[:count], lengths[:count])
        target = np.concatenate([model.text.words[places + np.arange(len(places))], supplied[own]])
        source = np.concatenate([found[:, :2], np.column_stack([own, own + 1])])
        features = np.zeros((len(lengths), len(FEATURES) - CONTEXTUAL), np.float32)
        turns = np.tile(_EVEN_TURNS, (len(lengths), 1))
        scores = table.scores[found[:, 2]]
        features[:count, :width], turns[:count] = scores[:, :width], scores[:, TURNS]
        features[:, width], features[:, width + 1] = lengths, 1
        features[count:, width + 2] = 1
        features[count:, width + 3] = [words[place].copied for place in own]

        order = np.lexsort((source[:, 1], source[:, 0]))
        spans = np.column_stack([source, ends - lengths, ends])[order].astype(np.int32)
        features = features[order]
        gains = np.concatenate([scores[:, GAIN], np.zeros(len(own), np.float32)])[order]
        features[:, -len(EDITS) :] = edits(spans, target, gains, supplied, self._sizes)
        options = search.Options(spans, target, features @ self.weights[CONTEXTUAL:], turns[order])
        return options, features, np.concatenate([starts, np.full_like(own, SUPPLIED)])[order]

    def translations(self, words: Sequence[Word]) -> Iterator[Translation]:
        """The translations of up to 62 words, from the best down."""
        options, features, places = self._options(words)
        walls = sum(1 << place for place, word in enumerate(words) if word.wall)
        weights = np.concatenate([np.ones(1, np.float32), self.weights[:CONTEXTUAL]])
        links, scores, final = search.search(
            options, len(words), walls, self.model.index, weights, self._distortion, self._beam
        )
        text = self.model.text

        def phrase(option: int) -> Phrase:
            start, end, first, last = options.spans[option].tolist()
            if places[option] == SUPPLIED:
                return Phrase(start, end, [words[start].supplied], SUPPLIED)
            spelt = [self._spelling[word] for word in options.words[first:last].tolist()]
            return Phrase(
                start, end, spelt, int(text.starts.searchsorted(places[option], "right")) - 1
            )

        # A path runs from the last phrase back. Each offers the paths that leave it for a rival.
        paths: list[tuple[float, list[int]]] = [(0.0, [final])]
        rivals: dict[int, list[int]] = {}
        while paths:
            loss, path = heapq.heappop(paths)
            settled = len(path) - (loss == 0 and path == [final])
            while (parent := int(links[path[-1], search.PARENT])) > 0:
                path.append(parent)
            chosen = links[path[::-1], search.OPTION]
            totals = np.concatenate([scores[path, 1:].sum(0), features[chosen].sum(0)])
            yield Translation([phrase(option) for option in chosen], totals)
            if not rivals:
                for loser in np.flatnonzero(links[:, search.WINNER] >= 0).tolist():
                    rivals.setdefault(int(links[loser, search.WINNER]), []).append(loser)
            for place in range(settled, len(path)):
                for rival in rivals.get(path[place], ()):
                    worse = scores[path[place], search.SCORE] - scores[rival, search.SCORE]
                    heapq.heappush(paths, (loss + float(worse), [*path[:place], rival]))
