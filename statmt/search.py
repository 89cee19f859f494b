"""Beam search over the ways to cover a sentence with phrases."""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from statmt.corpus import END, START, Floats, Ints
from statmt.ngram_index import EMPTY, NO_WORD, Index, advance, extend
from statmt.phrases import APART, MONOTONE, SWAP

LONGEST = 62  # words, so that their coverage fits one integer
PARENT, OPTION, COVERED, WINNER = range(4)
SCORE, LANGUAGE, DISTORTION, TURN_BEFORE, TURN_AFTER = range(5)
_MARGIN = 6.0
_ROOM = 12  # A stack holds this many times the beam before it is pruned.


class Options(NamedTuple):
    """Translations of stretches of a sentence, sorted by their start."""

    spans: Ints  # source start and end; target start and end in `words`
    words: Ints
    scores: Floats  # what does not depend on the context, weighted
    turns: Floats  # the log probabilities of the six orientations


@njit(fastmath=True)
def _estimates(options: Options, length: int, index: Index, weight: float) -> tuple[Floats, Floats]:
    """Each option's score out of context, and the best score of each stretch."""
    alone = options.scores.copy()
    future = np.full((length + 1, length + 1), -1e9, np.float32)
    context, backoffs = np.empty(index.order - 1, np.int32), np.empty(index.order - 1, np.float32)
    for option, span in enumerate(options.spans):
        context[:], backoffs[:] = NO_WORD, 0
        for place in range(span[2], span[3]):
            alone[option] += weight * advance(index, context, backoffs, options.words[place])
        future[span[0], span[1]] = max(future[span[0], span[1]], alone[option])
    for start in range(length - 1, -1, -1):
        for end in range(start + 2, length + 1):
            for cut in range(start + 1, end):
                future[start, end] = max(future[start, end], future[start, cut] + future[cut, end])
    return alone, future


@njit(inline="always")
def _remaining(covered: int, gap: int, future: Floats) -> float:
    total, start = 0.0, -1
    for place in range(gap, len(future)):
        free = place < len(future) - 1 and not covered >> place & 1
        if free and start < 0:
            start = place
        elif not free and start >= 0:
            total, start = total + future[start, place], -1
    return total


@njit(cache=True, fastmath=True)
def search(
    options: Options, length: int, walls: int, index: Index, weights: Floats, limit: int, beam: int
) -> tuple[NDArray[np.int64], Floats, int]:
    """Every hypothesis: its links and its scores; and the place of the first complete one.

    `weights` is indexed like the scores. No phrase moves across a word whose bit is in `walls`.
    A hypothesis that lost to one with the same state names that one as its WINNER.
    """
    alone, future = _estimates(options, length, index, weights[LANGUAGE])
    room = _ROOM * beam
    size = (length + 1) * room
    links, scores = np.full((size, 4), -1, np.int64), np.zeros((size, 5), np.float32)
    contexts = np.full((size, index.order - 1), NO_WORD, np.int32)
    backoffs = np.zeros((size, index.order - 1), np.float32)
    promise, states = np.zeros(size, np.float32), np.zeros(size, np.uint64)
    counts, best = np.zeros(length + 1, np.int64), np.full(length + 1, -1e9)
    context, backoff = contexts[0].copy(), backoffs[0].copy()
    advance(index, contexts[0], backoffs[0], START)
    links[0, COVERED], counts[0] = 0, 1
    first_at = np.searchsorted(options.spans[:, 0].copy(), np.arange(length + limit + 2))
    for stack in range(length + 1):
        base, expanded = stack * room, 0
        ranked = np.argsort(-promise[base : base + counts[stack]]) + base
        for rank, old in enumerate(ranked):
            for better in ranked[:rank]:
                if states[better] == states[old] or stack == length:
                    links[old, WINNER] = better
                    break
            if stack == length or links[old, WINNER] >= 0:
                continue
            expanded += 1
            if expanded > beam or promise[old] < best[stack] - _MARGIN:
                break
            covered, last, gap = links[old, COVERED], links[old, OPTION], 0
            while covered >> gap & 1:
                gap += 1
            began, ended = (options.spans[last, 0], options.spans[last, 1]) if stack else (-1, 0)
            rest, known = 0.0, 0
            for option in range(first_at[gap], first_at[gap + limit + 1]):
                start, end = options.spans[option, 0], options.spans[option, 1]
                bits, jump = (1 << end) - (1 << start), abs(start - ended)
                blocked = start > gap and (end - gap > limit or walls & ~covered & (1 << end) - 1)
                if covered & bits or jump > limit or blocked:
                    continue
                if bits != known:
                    rest, known = _remaining(covered | bits, gap, future), bits
                turn = MONOTONE if start == ended else SWAP if end == began else APART
                before = options.turns[option, turn]
                after = options.turns[last, 3 + turn] if stack else 0
                score = scores[old, SCORE] - weights[DISTORTION] * jump
                score += weights[TURN_BEFORE] * before + weights[TURN_AFTER] * after
                # Whatever was skipped will cost a jump back.
                outlook = rest - (weights[DISTORTION] * (end - gap) if start > gap else 0)
                into = stack + end - start
                if score + alone[option] + outlook < best[into] - _MARGIN:
                    continue
                for place in range(len(context)):
                    context[place], backoff[place] = contexts[old, place], backoffs[old, place]
                language = 0.0
                for place in range(options.spans[option, 2], options.spans[option, 3]):
                    language += advance(index, context, backoff, options.words[place])
                if into == length:
                    language += advance(index, context, backoff, END)
                score += options.scores[option] + weights[LANGUAGE] * language
                if score + outlook < best[into] - _MARGIN:
                    continue
                new = into * room + counts[into]
                if counts[into] == room:
                    new = into * room + np.argmin(promise[into * room : new])
                    if promise[new] >= score + outlook:
                        continue
                counts[into] = min(counts[into] + 1, room)
                best[into], promise[new] = max(best[into], score + outlook), score + outlook
                links[new, PARENT], links[new, OPTION] = old, option
                links[new, COVERED] = covered | bits
                scores[new, SCORE], scores[new, LANGUAGE] = score, language
                scores[new, DISTORTION] = -jump
                scores[new, TURN_BEFORE], scores[new, TURN_AFTER] = before, after
                state = extend(extend(EMPTY, covered | bits), end)
                for place in range(len(context)):
                    contexts[new, place], backoffs[new, place] = context[place], backoff[place]
                    state = extend(state, context[place] + 1)
                states[new] = state
    final = np.argmax(promise[length * room :][: counts[length]])
    return links, scores, length * room + int(final)
