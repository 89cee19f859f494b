"""Extract and score the phrase pairs that are consistent with an alignment."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from statmt.corpus import Floats, Ints, Places, Text
from statmt.ngram_index import EMPTY, Hashes, extend

LONGEST = 7
KEPT = 12  # translations of one phrase
MONOTONE, SWAP, APART = range(3)
SCORES = ("phrase", "inverse phrase", "lexical", "inverse lexical", "seen once")
TURNS = slice(len(SCORES), len(SCORES) + 6)  # three orientations to the previous phrase, three next
GAIN = TURNS.stop  # see trials.py
_RANKING = np.array([3, 1, 0.5, 0.5], np.float32)  # weighs the scores, to choose what is kept


class PhraseTable(NamedTuple):
    """Sorted by the source's hash. A translation is a stretch of the target corpus."""

    keys: Hashes
    starts: Ints
    lengths: NDArray[np.uint8]
    scores: NDArray[np.float16]  # SCORES, TURNS and GAIN


@njit(inline="always")
def _hash(words: Ints) -> np.uint64:
    key = EMPTY
    for word in words:
        key = extend(key, word)
    return key


class _Found(NamedTuple):
    """Each occurrence of a pair. Columns are for the source and the target."""

    keys: Hashes  # of both sides together
    starts: Ints
    lengths: NDArray[np.uint8]
    turns: NDArray[np.uint8]  # orientation to the previous phrase, and to the next


@njit(cache=True)
def _hashes(words: Ints, starts: Ints, lengths: NDArray[np.uint8]) -> Hashes:
    keys = np.empty(len(starts), np.uint64)
    for row, start in enumerate(starts):
        keys[row] = _hash(words[start : start + lengths[row]])
    return keys


@njit(cache=True)
def _extract(source: Text, target: Text, links: Ints, edges: Places, found: _Found) -> int:
    """Count the pairs, and fill in as many as there is room for."""
    keys, starts, lengths, turns = found
    count = 0
    for sentence in range(len(edges) - 1):
        left, right = source.starts[sentence], target.starts[sentence]
        height, width = source.starts[sentence + 1] - left, target.starts[sentence + 1] - right
        if edges[sentence] == edges[sentence + 1]:
            continue
        linked = np.zeros((height + 2, width + 2), np.bool_)  # with the sentence's two ends
        linked[0, 0] = linked[-1, -1] = True
        lows, highs = np.full(height, width), np.full(height, -1)
        firsts, lasts = np.full(width, height), np.full(width, -1)
        for link in range(edges[sentence], edges[sentence + 1]):
            i, j = links[link, 0] - left, links[link, 1] - right
            linked[i + 1, j + 1] = True
            lows[i], highs[i] = min(lows[i], j), max(highs[i], j)
            firsts[j], lasts[j] = min(firsts[j], i), max(lasts[j], i)
        for a in range(height):
            low, high = width, -1
            for b in range(a, min(a + LONGEST, height)):
                low, high = min(low, lows[b]), max(high, highs[b])
                consistent = high >= 0 and high - low < LONGEST
                for j in range(low, high + 1):
                    consistent = consistent and firsts[j] >= a and lasts[j] <= b
                c = low
                while consistent and c >= 0 and (c == low or lasts[c] < 0):
                    d = high
                    while d < min(width, c + LONGEST) and (d == high or lasts[d] < 0):
                        if count < len(keys):
                            key = _hash(source.words[left + a : left + b + 1]) * np.uint64(31)
                            keys[count] = key + _hash(target.words[right + c : right + d + 1])
                            starts[count, 0], starts[count, 1] = left + a, right + c
                            lengths[count, 0], lengths[count, 1] = b + 1 - a, d + 1 - c
                            turns[count, 0] = _orientation(linked[a, c], linked[b + 2, c])
                            turns[count, 1] = _orientation(linked[b + 2, d + 2], linked[a, d + 2])
                        count, d = count + 1, d + 1
                    c -= 1
    return count


@njit(inline="always")
def _orientation(straight: bool, crossed: bool) -> int:
    return MONOTONE if straight else SWAP if crossed else APART


def _lexical_sums(givers: Ints, takers: Ints, links: Ints) -> NDArray[np.float64]:
    """Running sums of log w(word | its partners), so that a phrase's weight is a difference."""
    giver, taker = givers[links[:, 0]], takers[links[:, 1]]
    _, pair, counts = np.unique(giver.astype(np.int64) << 32 | taker, False, True, True)
    shares = counts[pair] / np.bincount(giver)[giver]
    partners = np.bincount(links[:, 1], minlength=len(takers))
    weights = np.bincount(links[:, 1], shares, len(takers)) / np.maximum(partners, 1)
    alone = takers[partners == 0]
    weights[partners == 0] = np.bincount(alone)[alone] / max(len(alone), 1)
    return np.concatenate([[0], np.cumsum(np.log(weights))])


def _runs(keys: Hashes) -> tuple[Ints, Ints]:
    """The order that sorts the keys, and where each run of equal ones starts in it."""
    order = np.argsort(keys).astype(np.int32)
    keys = keys[order]
    return order, np.flatnonzero(np.r_[True, keys[1:] != keys[:-1]][: len(keys)]).astype(np.int32)


def _totals(keys: Hashes, counts: Floats) -> Floats:
    order, firsts = _runs(keys)
    totals = np.empty_like(counts)
    sums = np.add.reduceat(counts[order], firsts)
    totals[order] = np.repeat(sums, np.diff(firsts, append=len(keys)))
    return totals


def _distinct(
    source: Text, target: Text, links: Ints, edges: Places
) -> tuple[Ints, NDArray[np.uint8], Floats, NDArray[np.float16]]:
    """Each pair's first occurrence, its count, and its row of scores with the orientations."""
    count = 0
    for _ in ("count", "fill"):
        columns = (np.empty((count, 2), kind) for kind in (np.int32, np.uint8, np.uint8))
        found = _Found(np.empty(count, np.uint64), *columns)
        count = _extract(source, target, links, edges, found)
    order, firsts = _runs(found.keys)
    first, turns = np.minimum.reduceat(order, firsts), found.turns[order]
    starts, lengths = found.starts[first], found.lengths[first]
    del found, order
    counts = np.diff(firsts, append=count).astype(np.float32)
    scores = np.zeros((len(first), GAIN + 1), np.float16)
    for side, turn in np.ndindex(2, 3):
        seen = np.add.reduceat(turns[:, side] == turn, firsts, dtype=np.float32)
        usual = (seen.sum() + 1) / (count + 3)
        scores[:, TURNS.start + 3 * side + turn] = np.log((seen + 2 * usual) / (counts + 2))
    return starts, lengths, counts, scores


def phrase_table(
    source: Text, target: Text, alignment: Sequence[Sequence[tuple[int, int]]]
) -> PhraseTable:
    sizes = np.array([len(links) for links in alignment])
    offsets = np.repeat(np.column_stack([source.starts[:-1], target.starts[:-1]]), sizes, 0)
    flat = np.array([link for links in alignment for link in links], np.int32).reshape(-1, 2)
    links, edges = (flat + offsets).astype(np.int32), np.concatenate([[0], np.cumsum(sizes)])
    starts, lengths, counts, scores = _distinct(source, target, links, edges)
    sums = (
        _lexical_sums(target.words, source.words, links[:, ::-1]),
        _lexical_sums(source.words, target.words, links),
    )
    for side, text in ((1, target), (0, source)):  # The source's keys stay.
        keys = _hashes(text.words, starts[:, side], lengths[:, side])
        scores[:, side] = np.log(counts / (_totals(keys, counts) + 1))
        ends = starts[:, side] + lengths[:, side]
        scores[:, 3 - side] = sums[side][ends] - sums[side][starts[:, side]]
    scores[:, 4] = counts == 1

    order = np.lexsort((-sum(weight * scores[:, n] for n, weight in enumerate(_RANKING)), keys))
    keys = keys[order]
    kept = np.ones(len(keys), np.bool_)
    kept[KEPT:] = keys[KEPT:] != keys[:-KEPT]
    keys, order = keys[kept], order[kept]
    return PhraseTable(keys, starts[order, 1], lengths[order, 1], scores[order])


@njit(cache=True)
def matches(keys: Hashes, words: Ints) -> Ints:
    """The start, end and row of each phrase in a sentence. A negative word matches nothing."""
    found = np.empty((len(words) * LONGEST * KEPT, 3), np.int32)
    count = 0
    for start in range(len(words)):
        key = EMPTY
        for end in range(start, min(start + LONGEST, len(words))):
            if words[end] < 0:
                break
            key = extend(key, words[end])
            row = np.searchsorted(keys, key)
            while row < len(keys) and keys[row] == key:
                found[count, 0], found[count, 1], found[count, 2] = start, end + 1, row
                count, row = count + 1, row + 1
    return found[:count]
