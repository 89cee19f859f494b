"""Fit the network's weights by gradient descent."""

import numpy as np

from rbmt.transliteration import fitting_kernels as kernels
from rbmt.transliteration.network_kernels import FIRST_SPAN_ROW, ROWS, Floats, Ints

WIDTH, DEPTH = 384, 128
STEPS, BATCH = 8000, 512
RATE, DECAY = 0.003, 0.1
UNIT_DROPOUT = 0.25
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
    embedding[FIRST_SPAN_ROW:] = 0  # A rare feature should start with no opinion.
    means, squares = ([np.zeros(shape, F) for shape in shapes] for _ in range(2))
    changes = np.zeros_like(embedding)
    masks = ((random.random((16 * BATCH, WIDTH)) > UNIT_DROPOUT) / (1 - UNIT_DROPOUT)).astype(F)
    draws = random.choice(len(targets), (steps, BATCH), p=weights / weights.sum(dtype=float))
    for step, batch in enumerate(draws):
        rows = features[batch]
        rows[random.random(rows.shape, F) < dropout[rows]] = 0
        first = kernels.embed(rows, embedding)
        gates = masks[random.integers(len(masks) - BATCH) :][:BATCH] * (first > 0)
        first *= gates
        second = np.maximum(first @ hidden[:-1] + hidden[-1], 0)
        errors = second @ output[:-1] + output[-1]
        errors -= errors.max(1, keepdims=True)
        np.exp(np.maximum(errors, -30, out=errors), out=errors)
        errors /= errors.sum(1, keepdims=True)
        errors[np.arange(BATCH), targets[batch]] -= 1
        second_errors = (errors @ output[:-1].T) * (second > 0)
        kernels.scatter(rows, (second_errors @ hidden[:-1].T) * gates, changes)
        gradients = [
            changes,
            np.vstack([first.T @ second_errors, second_errors.sum(0)]),
            np.vstack([second.T @ errors, errors.sum(0)]),
        ]
        rate = F(RATE * min((step + 1) / 200, 1 - step / steps))
        used = np.flatnonzero(np.bincount(rows.ravel())[1:]) + 1
        for k, layer in enumerate(layers):
            changed = np.arange(len(layer)) if k else used
            kernels.adam(changed, layer, gradients[k], means[k], squares[k], rate, F(DECAY))
    return embedding * (1 - dropout[:, None]), hidden, output
