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
_RANKING = np.array([3, 1, 0.5, 0.5], np.float32)  # weighs the scores, to choose what is kept


class PhraseTable(NamedTuple):
    """Sorted by the source's hash. A translation is a stretch of the target corpus."""

    keys: Hashes
    starts: Ints
    lengths: NDArray[np.uint8]
    scores: NDArray[np.float16]  # SCORES, then three orientations to the previous and to the next


@njit(inline="always")
def _hash(words: Ints) -> np.uint64:
    key = EMPTY
    for word in words:
        key = extend(key, word)
    return key


@njit(cache=True)
def _extract(
    source: Text, target: Text, links: Ints, edges: Places, keys: Hashes, spans: Ints
) -> int:
    """Count the pairs, and fill in as many as there is room for."""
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
                            keys[count, 0] = _hash(source.words[left + a : left + b + 1])
                            keys[count, 1] = _hash(target.words[right + c : right + d + 1])
                            span = spans[count]
                            span[0], span[1] = left + a, left + b + 1
                            span[2], span[3] = right + c, right + d + 1
                            span[4] = _orientation(linked[a, c], linked[b + 2, c])
                            span[5] = _orientation(linked[b + 2, d + 2], linked[a, d + 2])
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


def _totals(keys: Hashes, counts: Places) -> Floats:
    group = np.unique(keys, return_inverse=True)[1]
    return np.bincount(group, counts).astype(np.float32)[group]


def phrase_table(
    source: Text, target: Text, alignment: Sequence[Sequence[tuple[int, int]]]
) -> PhraseTable:
    sizes = np.array([len(links) for links in alignment])
    offsets = np.repeat(np.column_stack([source.starts[:-1], target.starts[:-1]]), sizes, 0)
    flat = np.array([link for links in alignment for link in links], np.int32).reshape(-1, 2)
    links, edges = (flat + offsets).astype(np.int32), np.concatenate([[0], np.cumsum(sizes)])
    count = 0
    for _ in ("count", "fill"):
        keys, spans = np.empty((count, 2), np.uint64), np.empty((count, 6), np.int32)
        count = _extract(source, target, links, edges, keys, spans)

    _, first, pair, counts = np.unique(keys[:, 0] * np.uint64(31) + keys[:, 1], True, True, True)
    scores = np.empty((len(first), len(SCORES) + 6), np.float16)
    for side in range(2):
        scores[:, side] = np.log(counts / (_totals(keys[first, side], counts) + 1))
        usual = np.bincount(spans[:, 4 + side], minlength=3) + 1
        for turn in range(3):
            seen = np.bincount(pair[spans[:, 4 + side] == turn], minlength=len(first))
            share = (seen + 2 * usual[turn] / usual.sum()) / (counts + 2)
            scores[:, len(SCORES) + 3 * side + turn] = np.log(share)
    keys, spans = keys[first, 0], spans[first]
    forward = _lexical_sums(source.words, target.words, links)
    backward = _lexical_sums(target.words, source.words, links[:, ::-1])
    scores[:, 2] = forward[spans[:, 3]] - forward[spans[:, 2]]
    scores[:, 3] = backward[spans[:, 1]] - backward[spans[:, 0]]
    scores[:, 4] = counts == 1

    order = np.lexsort((-scores[:, :4].astype(np.float32) @ _RANKING, keys))
    keys = keys[order]
    kept = np.arange(len(keys)) - np.searchsorted(keys, keys) < KEPT
    spans = spans[order[kept]]
    lengths = (spans[:, 3] - spans[:, 2]).astype(np.uint8)
    return PhraseTable(keys[kept], spans[:, 2].copy(), lengths, scores[order[kept]])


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
