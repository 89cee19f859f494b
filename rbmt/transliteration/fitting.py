"""Fit the network's weights by gradient descent."""

import numpy as np
from numba import njit

from rbmt.transliteration.network_kernels import ROWS, Floats, Ints

WIDTH, DEPTH = 384, 128
STEPS, BATCH = 12000, 512
RATE, DECAY = 0.004, 0.1
FEATURE_DROPOUT, UNIT_DROPOUT = 0.1, 0.2
F = np.float32


def fit(
    features: Ints, dropout: Floats, targets: Ints, weights: Floats, steps: int
) -> tuple[Floats, Floats, Floats]:
    """The embedding and the two layers, whose last rows are biases.

    Each row of `features` is an example, drawn in proportion to its weight. `dropout` is the
    chance of hiding each row of the embedding.
    """
    random = np.random.default_rng(0)
    shapes = (ROWS, WIDTH), (WIDTH + 1, DEPTH), (DEPTH + 1, int(targets.max()) + 1)
    layers = [random.standard_normal(shape, F) * F(0.05) for shape in shapes]
    embedding, hidden, output = layers
    embedding[dropout > UNIT_DROPOUT] = 0
    means, squares = ([np.zeros(shape, F) for shape in shapes] for _ in range(2))
    changes = np.zeros_like(embedding)
    masks = ((random.random((16 * BATCH, WIDTH)) > UNIT_DROPOUT) / (1 - UNIT_DROPOUT)).astype(F)
    draws = random.choice(len(targets), (steps, BATCH), p=weights / weights.sum(dtype=float))
    for step, batch in enumerate(draws):
        rows = features[batch]
        rows[random.random(rows.shape, F) < dropout[rows]] = 0
        first = _embed(rows, embedding)
        gates = masks[random.integers(len(masks) - BATCH) :][:BATCH] * (first > 0)
        first *= gates
        second = np.maximum(first @ hidden[:-1] + hidden[-1], 0)
        errors = second @ output[:-1] + output[-1]
        errors -= errors.max(1, keepdims=True)
        np.exp(np.maximum(errors, -30, out=errors), out=errors)
        errors /= errors.sum(1, keepdims=True)
        errors[np.arange(BATCH), targets[batch]] -= 1
        second_errors = (errors @ output[:-1].T) * (second > 0)
        _scatter(rows, (second_errors @ hidden[:-1].T) * gates, changes)
        gradients = [
            changes,
            np.vstack([first.T @ second_errors, second_errors.sum(0)]),
            np.vstack([second.T @ errors, errors.sum(0)]),
        ]
        rate = F(RATE * min((step + 1) / 200, 1 - step / steps))
        used = np.flatnonzero(np.bincount(rows.ravel())[1:]) + 1
        for k, layer in enumerate(layers):
            changed = np.arange(len(layer)) if k else used
            _adam(changed, layer, gradients[k], means[k], squares[k], rate, F(DECAY))
    return embedding * (1 - dropout[:, None]), hidden, output


@njit(fastmath=True)
def _embed(rows: Ints, embedding: Floats) -> Floats:
    sums = np.zeros((len(rows), embedding.shape[1]), F)
    for example in range(len(rows)):
        for row in rows[example]:
            if row:
                for unit in range(sums.shape[1]):
                    sums[example, unit] += embedding[row, unit]
    return sums


@njit(fastmath=True)
def _scatter(rows: Ints, errors: Floats, gradient: Floats) -> None:
    for example in range(len(rows)):
        for row in rows[example]:
            if row:
                for unit in range(errors.shape[1]):
                    gradient[row, unit] += errors[example, unit]


@njit(fastmath=True, error_model="numpy")
def _adam(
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
