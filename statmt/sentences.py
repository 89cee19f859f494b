"""Pair the sentences of a document with those of its translation."""

import math
from collections.abc import Callable, Iterator, Sequence

# How many sentences of each side make a pair, and the cost of so unusual a shape.
SHAPES = {
    (1, 1): 0.0,
    (1, 2): 2.5,
    (2, 1): 2.5,
    (2, 2): 5.0,
    (1, 3): 5.0,
    (3, 1): 5.0,
    (1, 0): 3.0,
    (0, 1): 3.0,
}
GOING_ON = 1.0  # to leave out a sentence after another: whole passages go untranslated
BEAM = 80.0  # Paths that cost this much more than the best one are given up.
WIDEST = 150
SIMILARITY_WEIGHT = 15.0

Similarity = Callable[[range, range], float]  # from 0 to 1


def pair_sentences(
    source: Sequence[int], target: Sequence[int], similarity: Similarity
) -> Iterator[tuple[range, range]]:
    """`source` and `target` are sentence lengths. An unpaired sentence gets an empty range."""
    ratio = sum(target) / max(sum(source), 1)

    def cost(left: range, right: range) -> float:
        shape = SHAPES[len(left), len(right)]
        if not left or not right:
            return shape
        expected, found = ratio * sum(source[n] for n in left), sum(target[n] for n in right)
        mismatch = (found - expected) ** 2 / (6.8 * (found + expected) + 1)  # Gale and Church
        return shape + min(mismatch, 10) + SIMILARITY_WEIGHT * (0.3 - similarity(left, right))

    # A frontier holds the states that have used the same number of sentences of both sides.
    frontiers: list[dict[int, tuple[float, int, int]]] = [
        {} for _ in range(len(source) + len(target) + 1)
    ]
    frontiers[0][0] = (0.0, 0, 0)
    for used, frontier in enumerate(frontiers):
        ranked = sorted(frontier, key=lambda place: frontier[place][0])[:WIDEST]
        for i in ranked:
            so_far, j = frontier[i][0], used - i
            if so_far > frontier[ranked[0]][0] + BEAM:
                break
            for m, n in SHAPES:
                if i + m <= len(source) and j + n <= len(target):
                    in_gap = 0 in (m, n) and frontier[i][1:] == (m, n)
                    total = so_far + (
                        GOING_ON if in_gap else cost(range(i, i + m), range(j, j + n))
                    )
                    later = frontiers[used + m + n]
                    if total < later.get(i + m, (math.inf,))[0]:
                        later[i + m] = (total, m, n)
    pairs = []
    i, j = len(source), len(target)
    while i or j:
        _, m, n = frontiers[i + j][i]
        pairs.append((range(i - m, i), range(j - n, j)))
        i, j = i - m, j - n
    return reversed(pairs)
