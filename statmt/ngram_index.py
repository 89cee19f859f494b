"""Score words against a language model, through a hash table of its n-grams."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from statmt.corpus import END, START, UNKNOWN, Floats, Ints
from statmt.language_model import Grams

Hashes = NDArray[np.uint64]
EMPTY = np.uint64(0)
NO_WORD = -1


class Index(NamedTuple):
    keys: Hashes
    values: Floats  # probability and backoff
    order: int


@njit(inline="always")
def extend(key: np.uint64, word: int) -> np.uint64:
    """The hash of a sequence with one more word."""
    key = (key + np.uint64(word + 1)) * np.uint64(0x9E3779B97F4A7C15)
    return key ^ (key >> np.uint64(29))


@njit(inline="always")
def _slot(keys: Hashes, key: np.uint64) -> int:
    slot = np.int64(key >> np.uint64(8)) & (len(keys) - 1)
    while keys[slot] != key and keys[slot] != EMPTY:
        slot = (slot + 1) & (len(keys) - 1)
    return int(slot)


@njit(cache=True)
def _insert(index: Index, grams: Grams) -> None:
    for row, words in enumerate(grams.words):
        key = EMPTY
        for word in words[::-1]:
            key = extend(key, word)
        slot = _slot(index.keys, key)
        index.keys[slot] = key
        index.values[slot, 0], index.values[slot, 1] = grams.probability[row], grams.backoff[row]


def index_of(model: Sequence[Grams]) -> Index:
    size = 1 << int(1.4 * sum(len(grams.words) for grams in model)).bit_length()
    index = Index(np.zeros(size, np.uint64), np.zeros((size, 2), np.float32), len(model))
    for grams in model:
        _insert(index, grams)
    return index


@njit(cache=True)
def advance(index: Index, context: Ints, backoffs: Floats, word: int) -> float:
    """The log probability of a word. It joins the context, which lists the latest word first.

    The context keeps only the words that a longer n-gram could use, and `backoffs` their weights.
    """
    keys, values = index.keys, index.values
    key = extend(EMPTY, word)
    slot = _slot(keys, key)
    if keys[slot] == EMPTY:
        word = UNKNOWN
        key = extend(EMPTY, word)
        slot = _slot(keys, key)
    score, matching = values[slot, 0], True
    for place in range(len(context)):
        earlier, backoff = context[place], backoffs[place]
        context[place] = word if matching else NO_WORD
        backoffs[place] = values[slot, 1] if matching else 0
        if matching and earlier != NO_WORD:
            key = extend(key, earlier)
            slot = _slot(keys, key)
        matching = matching and earlier != NO_WORD and keys[slot] != EMPTY
        score = values[slot, 0] if matching else score + backoff
        word = earlier
    return float(score)


@njit(cache=True)
def _total(index: Index, words: Ints) -> float:
    context = np.full(index.order - 1, NO_WORD, np.int32)
    backoffs = np.zeros(index.order - 1, np.float32)
    advance(index, context, backoffs, words[0])
    total = 0.0
    for word in words[1:]:
        total += advance(index, context, backoffs, word)
    return total


def log_probability(index: Index, words: Sequence[int]) -> float:
    """Of a whole sentence, to base 10."""
    return float(_total(index, np.array([START, *words, END], np.int32)))
