"""IBM Model 1, in both directions at once, with a dictionary as its prior."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Ids = NDArray[np.int64]
Floats = NDArray[np.float64]
NULL_WEIGHT = 0.01
SMOOTHING = 0.3  # Added to each word's total count, so that a rare word cannot claim everything.


@dataclass(slots=True)
class Cells:
    """Every pairing of a source word with a target word of the same sentence pair."""

    starts: Ids  # by sentence: its first cell; cells run through the target within each source word
    source: Ids  # by cell: the place of its source word, counted through the corpus
    target: Ids
    source_words: Ids  # by place: the word's number in the vocabulary
    target_words: Ids

    @classmethod
    def of(cls, sources: Sequence[Sequence[int]], targets: Sequence[Sequence[int]]) -> "Cells":
        heights = np.array([len(words) for words in sources], np.int64)
        widths = np.array([len(words) for words in targets], np.int64)
        starts = np.concatenate([[0], np.cumsum(heights * widths)])
        sentence = np.repeat(np.arange(len(sources)), heights * widths)
        row, column = np.divmod(np.arange(starts[-1]) - starts[sentence], widths[sentence])
        return cls(
            starts,
            row + (np.cumsum(heights) - heights)[sentence],
            column + (np.cumsum(widths) - widths)[sentence],
            np.array([word for words in sources for word in words], np.int64),
            np.array([word for words in targets for word in words], np.int64),
        )

    def pairs(self) -> Ids:
        """By cell: one number for its two words."""
        return pair_number(self.source_words[self.source], self.target_words[self.target])


def pair_number(source: Ids, target: Ids) -> Ids:
    return source << 32 | target


def posteriors(cells: Cells, prior: Floats, rounds: int = 5) -> tuple[Floats, Floats]:
    """By cell: how likely the link is in both directions together, and how often its words meet.

    `prior` is a count that each cell's pair of words starts with.
    """
    pairs, pair = np.unique(cells.pairs(), return_inverse=True)
    known = np.zeros(len(pairs))
    known[pair] = prior
    agreed = np.ones(len(pair))
    for givers, places in ((pairs >> 32, cells.target), (pairs & 0xFFFFFFFF, cells.source)):
        table = 0.01 + known
        for _ in range(rounds):
            shares = table[pair]
            shares /= (np.bincount(places, shares) + NULL_WEIGHT)[places]
            counts = np.bincount(pair, shares, len(pairs)) + known
            table = counts / (np.bincount(givers, counts) + SMOOTHING)[givers]
        agreed *= shares
    return np.sqrt(agreed), np.bincount(pair).astype(np.float64)[pair]
