# mypy: allow-untyped-decorators
"""The loops of gradient descent that NumPy cannot do in one call."""

import numpy as np
from numba import njit

from rbmt.transliteration.network_kernels import Floats, Ints

F = np.float32


@njit(fastmath=True)
def embed(rows: Ints, embedding: Floats) -> Floats:
    sums = np.zeros((len(rows), embedding.shape[1]), F)
    for example in range(len(rows)):
        for row in rows[example]:
            if row:
                for unit in range(sums.shape[1]):
                    sums[example, unit] += embedding[row, unit]
    return sums


@njit(fastmath=True)
def scatter(rows: Ints, errors: Floats, gradient: Floats) -> None:
    for example in range(len(rows)):
        for row in rows[example]:
            if row:
                for unit in range(errors.shape[1]):
                    gradient[row, unit] += errors[example, unit]


@njit(fastmath=True, error_model="numpy")
def adam(
    rows: Ints, layer: Floats, gradient: Floats, mean: Floats, square: Floats, rate: F, decay: F
) -> None:
    """One step of AdamW on some rows, which also clears their gradient."""
    for row in rows:
        for unit in range(layer.shape[1]):
            slope = gradient[row, unit] + F(1e-12)  # Keeps the averages from going subnormal.
            gradient[row, unit] = 0
            mean[row, unit] += F(0.2) * (slope - mean[row, unit])
            square[row, unit] += F(0.01) * (slope * slope - square[row, unit])
            change = mean[row, unit] / (np.sqrt(square[row, unit]) + F(1e-4))
            layer[row, unit] -= rate * (change + decay * layer[row, unit])
