# mypy: allow-untyped-decorators
"""Sums and best paths over the ways to share a word's sounds among its letters."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from rbmt.transliteration.network_kernels import Bytes, Ints

Doubles = NDArray[np.float64]
LONGEST_CHUNK = 3


@njit
def forward(letters: Bytes, lattice: Ints, table: Doubles) -> Doubles:
    """The probability that the first i letters give the first j sounds."""
    reach = np.zeros((len(letters) + 1, len(lattice)))
    reach[0, 0] = 1
    for i in range(len(letters)):
        for j in range(len(lattice)):
            for n in range(min(LONGEST_CHUNK + 1, len(lattice) - j)):
                reach[i + 1, j + n] += reach[i, j] * table[letters[i], lattice[j, n]]
    return reach


@njit
def count(letters: Bytes, lattice: Ints, table: Doubles, counts: Doubles) -> None:
    """Add the expected uses of each chunk by each letter."""
    reach = forward(letters, lattice, table)
    rest = np.zeros(reach.shape)
    rest[-1, -1] = 1 / (reach[-1, -1] + 1e-300)
    for i in range(len(letters) - 1, -1, -1):
        for j in range(len(lattice)):
            for n in range(min(LONGEST_CHUNK + 1, len(lattice) - j)):
                onward = table[letters[i], lattice[j, n]] * rest[i + 1, j + n]
                rest[i, j] += onward
                counts[letters[i], lattice[j, n]] += reach[i, j] * onward


@njit
def best_ends(letters: Bytes, lattice: Ints, table: Doubles) -> Ints:
    """How many sounds the first i letters take in the likeliest alignment."""
    best = np.zeros((len(letters) + 1, len(lattice)))
    starts = np.zeros(best.shape, np.int32)
    best[0, 0] = 1
    for i in range(len(letters)):
        for j in range(len(lattice)):
            for n in range(min(LONGEST_CHUNK + 1, len(lattice) - j)):
                score = best[i, j] * table[letters[i], lattice[j, n]]
                if score > best[i + 1, j + n]:
                    best[i + 1, j + n], starts[i + 1, j + n] = score, j
    ends = np.full(len(letters) + 1, len(lattice) - 1, np.int32)
    for i in range(len(letters), 0, -1):
        ends[i - 1] = starts[i, ends[i]]
    return ends
