"""Try each phrase pair as a correction of the translations that were supplied for the corpus.

Relative frequencies say what a phrase can become, but not whether that beats what was supplied. So
a pair is put in wherever its source occurs, and the matches that it wins and loses are counted.
"""

from collections.abc import Callable, Hashable, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numba import njit

from statmt.corpus import START, Floats, Ints, Text
from statmt.phrases import PhraseTable, matches

_DOUBT = 6  # votes for no gain that every pair starts with
_LEAST_GAIN, _LEAST_SCORE = 0.06, -2.5  # per trial; the logarithm of a pair's probability
_LETTERS, _BIGRAMS, _TRIALS = range(3)
_SLOTS = 1 << 14


class Baseline(NamedTuple):
    """The translator that a model is to correct."""

    supplied: Callable[[str], str]  # its translation of a source word
    # By sentence. A run of equals has one vote, so that one document's habit counts for little.
    voters: Sequence[Hashable]


@njit(inline="always")
def _take(unmatched: Ints, key: int, step: int) -> int:
    """The change in matches."""
    before = int(unmatched[key % _SLOTS])
    unmatched[key % _SLOTS] -= step
    return max(before, 0) - max(before - step, 0)


@njit(inline="always")
def _write(
    unmatched: Ints, before: int, words: Ints, after: int, sizes: Floats, step: int
) -> tuple[float, int]:
    """Put a stretch between two words (step 1), or take it out (-1).

    `unmatched` counts the reference's words and bigrams that the translation lacks.
    """
    letters, bigrams = 0.0, 0
    for word in words:
        letters += sizes[word] * _take(unmatched, 2 * word, step)
        bigrams += _take(unmatched, 2 * (before * 40503 + word) + 1, step)
        before = word
    return letters, bigrams + _take(unmatched, 2 * (before * 40503 + after) + 1, step)


@njit(cache=True)
def _try(
    found: Ints,
    stretches: tuple[Ints, Ints],
    target: Text,
    sentence: int,
    supplied: Ints,
    sizes: Floats,
    totals: Floats,
) -> None:
    first, last = target.starts[sentence], target.starts[sentence + 1]
    unmatched = np.zeros(_SLOTS, np.int32)
    _write(unmatched, START, target.words[first:last], START, sizes, -1)
    _write(unmatched, START, supplied, START, sizes, 1)
    for match, (start, end, row) in enumerate(found):
        place = stretches[0][match]
        if first <= place < last:
            continue  # The sentence that it came from proves nothing.
        before = supplied[start - 1] if start else START
        after = supplied[end] if end < len(supplied) else START
        old, new = supplied[start:end], target.words[place : place + stretches[1][match]]
        lost = _write(unmatched, before, old, after, sizes, -1)
        won = _write(unmatched, before, new, after, sizes, 1)
        _write(unmatched, before, new, after, sizes, -1)
        _write(unmatched, before, old, after, sizes, 1)
        totals[row, _LETTERS] += won[0] + lost[0]
        totals[row, _BIGRAMS] += won[1] + lost[1]
        totals[row, _TRIALS] += 1


def gains(
    table: PhraseTable,
    source: Text,
    supplied: Ints,
    target: Text,
    sizes: Floats,
    voters: Sequence[Hashable],
) -> Floats:
    """The letters that each row is expected to win, or 0 if it has not proved its worth.

    `supplied` has a target word for each word of `source`, and `sizes` each target word's length.
    """
    rows = np.flatnonzero(table.scores[:, 0] > _LEAST_SCORE)
    keys, starts, lengths = table.keys[rows], table.starts[rows], table.lengths[rows]
    overall, votes = np.zeros((len(rows), 3), np.float32), np.zeros((len(rows), 3), np.float32)
    for _, part in groupby(range(len(voters)), voters.__getitem__):
        totals = np.zeros_like(overall)
        for sentence in part:
            words = slice(*source.starts[sentence : sentence + 2])
            found = matches(keys, source.words[words])
            stretches = starts[found[:, 2]], lengths[found[:, 2]].astype(np.int32)
            _try(found, stretches, target, sentence, supplied[words], sizes, totals)
        tried = np.flatnonzero(totals[:, _TRIALS])
        overall[tried] += totals[tried]
        votes[tried] += totals[tried] / (totals[tried, _TRIALS:] + 1)
    letters, bigrams, trials = overall.T
    proven = (letters > _LEAST_GAIN * (trials + 5)) & (bigrams > 0)
    result = np.zeros(len(table.keys), np.float32)
    result[rows] = proven * np.maximum(votes[:, _LETTERS], 0) / (votes[:, _TRIALS] + _DOUBT)
    return result
