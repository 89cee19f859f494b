"""The loops of word alignment. A cell pairs a source word with a target word of its sentence."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from statmt.corpus import Floats, Ints, Places, Text

F = np.float32
Flags = NDArray[np.bool_]
LONGEST = 400  # words in a sentence
FERTILITIES = 5
CERTAIN = 255  # A link's probability is kept in one byte.
_TO_NULL = 0.15
_TINY = 1e-12


@njit(cache=True)
def number_pairs(
    source: Text, target: Text, cells: Places, owners: Places, order: Places
) -> tuple[Ints, Ints, Ints]:
    """Each cell's pair of words, and each pair's two words. `order` sorts the source words."""
    pair, left, right = (
        np.empty(cells[-1], np.int32),
        np.empty(cells[-1], np.int32),
        np.empty(cells[-1], np.int32),
    )
    latest = np.full(target.words.max() + 1 if cells[-1] else 0, -1, np.int32)
    count = 0
    for place in order:
        word, sentence = source.words[place], owners[place]
        others = target.words[target.starts[sentence] : target.starts[sentence + 1]]
        first = cells[sentence] + (place - source.starts[sentence]) * len(others)
        for column, other in enumerate(others):
            if latest[other] < 0 or left[latest[other]] != word:
                latest[other], left[count], right[count] = count, word, other
                count += 1
            pair[first + column] = latest[other]
    return pair, left[:count].copy(), right[:count].copy()


@njit(fastmath=True, error_model="numpy")
def _hmm(scores: Floats, null: Floats, jumps: Floats, seen: Floats) -> None:
    """Forward-backward. A word that comes from NULL leaves the position where it was."""
    rows, width = scores.shape
    scale = np.empty(width, F)
    for state in range(width):
        scale[state] = (1 - _TO_NULL) / jumps[LONGEST - state : LONGEST - state + width].sum()
    before = np.empty((rows + 1, width), F)
    real = np.zeros((rows, width), F)
    totals = np.empty(rows, F)
    before[0] = 1 / width
    for row in range(rows):
        reached, stay = real[row], F(_TO_NULL) * null[row]
        for state in range(width):
            share, moves = before[row, state] * scale[state], jumps[LONGEST - state :]
            if share > 1e-5:
                for to in range(width):
                    reached[to] += share * moves[to]
        total = stay
        for to in range(width):
            reached[to] *= scores[row, to]
            total += reached[to]
        totals[row] = total
        for to in range(width):
            before[row + 1, to] = (reached[to] + stay * before[row, to]) / total + _TINY
    after, ahead = np.ones(width, F), np.empty(width, F)
    for row in range(rows - 1, -1, -1):
        for to in range(width):
            ahead[to] = scores[row, to] * after[to] / totals[row]
            scores[row, to] = real[row, to] * after[to] / totals[row]
        for state in range(width):
            share, onward = before[row, state] * scale[state], F(0)
            moves, counted = jumps[LONGEST - state :], seen[LONGEST - state :]
            if share > 1e-5:
                for to in range(width):
                    onward += moves[to] * ahead[to]
                    counted[to] += share * moves[to] * ahead[to]
            stay = F(_TO_NULL) * null[row] * after[state] / totals[row]
            after[state] = onward * scale[state] + stay + _TINY


@njit(fastmath=True, error_model="numpy")
def _fertility(scores: Floats, earlier: Floats, givers: Ints, odds: Floats) -> None:
    """Weigh each link by the odds that its giver takes one more word than it has without it."""
    for column, giver in enumerate(givers):
        total = earlier[:, column].sum()
        for row in range(len(scores)):
            others = min(max(total - earlier[row, column], 0), FERTILITIES - 2.001)
            whole = int(others)
            low, high = odds[giver, whole], odds[giver, whole + 1]
            scores[row, column] *= low + (high - low) * (others - whole)


@njit(cache=True, fastmath=True, error_model="numpy")
def expect(
    sides: tuple[Text, Text],
    cells: Places,
    pair: Ints,
    tables: Floats,
    nulls: Floats,
    jumps: Floats,
    odds: Floats,
    with_fertility: bool,
    links: NDArray[np.uint8],
) -> tuple[Floats, Floats, NDArray[np.float64], Floats]:
    """One E-step of the HMM: direction 0 makes target words from source words, and 1 the reverse.

    The directions count only what they agree on. `links` gets each cell's probability in each.
    Returns the counts of pairs, of words from NULL, of jumps and of fertilities.
    """
    counts, from_null = np.zeros_like(tables), np.zeros_like(nulls)
    jumped, fertile = np.zeros(jumps.shape), np.zeros_like(odds)
    seen = np.zeros_like(jumps)
    for sentence in range(len(cells) - 1):
        first, last = cells[sentence], cells[sentence + 1]
        if first == last:
            continue
        agreed = np.ones(last - first, F)
        for way in range(2):
            giving, taking = sides[way], sides[1 - way]
            givers = giving.words[giving.starts[sentence] : giving.starts[sentence + 1]]
            takers = taking.words[taking.starts[sentence] : taking.starts[sentence + 1]]
            across, down = (len(takers), 1) if way == 0 else (1, len(givers))
            scores = np.empty((len(takers), len(givers)), F)
            earlier, null = np.empty_like(scores), np.empty(len(takers), F)
            for row, taker in enumerate(takers):
                null[row] = nulls[way, taker] + _TINY
                for column in range(len(givers)):
                    cell = first + column * across + row * down
                    scores[row, column] = tables[pair[cell], way] + _TINY
                    earlier[row, column] = links[way, cell] / F(CERTAIN)
            if with_fertility:
                _fertility(scores, earlier, givers, odds[way])
            _hmm(scores, null, jumps[way], seen[way])
            for row, taker in enumerate(takers):
                from_null[way, taker] += max(1 - scores[row].sum(), 0)
                for column in range(len(givers)):
                    cell, share = column * across + row * down, scores[row, column]
                    links[way, first + cell] = int(min(share, 1) * CERTAIN + 0.5)
                    agreed[cell] *= share
            for column, giver in enumerate(givers):
                fertile[way, giver, min(int(scores[:, column].sum() + 0.5), FERTILITIES - 1)] += 1
        for cell, share in enumerate(agreed):
            counts[pair[first + cell], 0] += share
            counts[pair[first + cell], 1] += share
        if sentence % 64 == 0 or sentence == len(cells) - 2:
            for way in range(2):
                for step in range(seen.shape[1]):
                    jumped[way, step] += seen[way, step]
                    seen[way, step] = 0
    return counts, from_null, jumped, fertile


@njit
def _grow(links: Flags, either: Flags, rows: Flags, columns: Flags) -> bool:
    """Add the links of either direction that touch a link and give a free word a partner."""
    grown = False
    for row in range(len(rows)):
        for column in range(len(columns)):
            if either[row, column] and not (rows[row] and columns[column]):
                around = links[max(row - 1, 0) : row + 2, max(column - 1, 0) : column + 2]
                if around.any():
                    links[row, column] = rows[row] = columns[column] = grown = True
    return grown


@njit(cache=True)
def symmetrise(forward: Flags, backward: Flags, cells: Places, widths: Places) -> Flags:
    """Grow-diag-final-and."""
    result = np.zeros(len(forward), np.bool_)
    for sentence, width in enumerate(widths):
        first, last = cells[sentence], cells[sentence + 1]
        if first == last:
            continue
        links = result[first:last].reshape(-1, width)
        either = np.zeros_like(links)
        rows, columns = np.zeros(len(links), np.bool_), np.zeros(width, np.bool_)
        for cell in range(first, last):
            row, column = divmod(cell - first, width)
            either[row, column] = forward[cell] or backward[cell]
            if forward[cell] and backward[cell]:
                links[row, column] = rows[row] = columns[column] = True
        while _grow(links, either, rows, columns):
            pass
        for cell in range(first, last):
            row, column = divmod(cell - first, width)
            if either[row, column] and not rows[row] and not columns[column]:
                links[row, column] = rows[row] = columns[column] = True
    return result
