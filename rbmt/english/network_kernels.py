"""The network's loops that NumPy cannot do in one call."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Ints = NDArray[np.int32]
F = np.float32


@njit(inline="always", fastmath=True, error_model="numpy")
def _tanh(x: np.float32) -> np.float32:
    """A Padé approximation, within 0.0001, that vectorises."""
    x = min(max(x, F(-4.9)), F(4.9))
    s = x * x
    return (x * (F(135135) + s * (F(17325) + s * (F(378) + s)))) / (
        F(135135) + s * (F(62370) + s * (F(3150) + s * F(28)))
    )


@njit(cache=True, fastmath=True, error_model="numpy")
def embed(features: Ints, embedding: NDArray[np.int8], limit: int) -> Floats:
    """Sum the vectors of each word's features. Feature 0 is padding."""
    vectors = np.zeros((len(features), embedding.shape[1]), np.float32)
    for word in range(len(features)):
        vector = vectors[word]
        for feature in features[word]:
            if feature:
                for unit in range(len(vector)):
                    vector[unit] += embedding[feature, unit]
        for unit in range(len(vector)):
            vector[unit] = min(max(vector[unit], F(-limit)), F(limit))
    return vectors


@njit(cache=True, fastmath=True, error_model="numpy")
def lstm_step(
    inputs: Floats,
    input_rows: Ints,
    recurrent: Floats,
    scales: Floats,
    cells: Floats,
    states: Floats,
    outputs: Floats,
    output_rows: Ints,
    column: int,
) -> None:
    """Advance each sentence by one word. `scales` holds input scale, state scale and bias."""
    size = cells.shape[1]
    gates = np.empty(4 * size, np.float32)
    input_scale, state_scale, bias = scales[0], scales[1], scales[2]
    keep, forget = gates[:size], gates[size : 2 * size]
    new, show = gates[2 * size : 3 * size], gates[3 * size :]
    half = F(0.5)
    for row in range(len(input_rows)):
        given, carried, cell, state = (
            inputs[input_rows[row]],
            recurrent[row],
            cells[row],
            states[row],
        )
        for unit in range(4 * size):
            gates[unit] = _tanh(
                given[unit] * input_scale[unit] + carried[unit] * state_scale[unit] + bias[unit]
            )
        for unit in range(size):
            cell[unit] = half * (
                (forget[unit] + F(1)) * cell[unit] + (keep[unit] + F(1)) * new[unit]
            )
        for unit in range(size):
            state[unit] = np.rint(F(63.5) * (show[unit] + F(1)) * _tanh(cell[unit]))
        output = outputs[output_rows[row], column : column + size]
        for unit in range(size):
            output[unit] = state[unit]


@njit(cache=True, fastmath=True, error_model="numpy")
def likely_arcs(
    outputs: Floats,
    starts: Ints,
    columns: Ints,
    distance: Floats,
    role_weights: Floats,
    role_bias: Floats,
    most: int,
    margin: float,
) -> tuple[Ints, Floats]:
    """Each word's likeliest heads (itself means root, -1 none), and each one's score by role.

    Scores are log-probabilities, shifted so that each word's best is 0.
    """
    root, seeker, target, dependent, governor, end = columns
    reach = len(distance) // 2
    heads = np.full((len(outputs), most), -1, np.int32)
    scores = np.empty((len(outputs), most, len(role_bias)), np.float32)
    for sentence in range(len(starts) - 1):
        words = outputs[starts[sentence] : starts[sentence + 1]]
        arcs = np.empty(len(words), np.float32)
        for word in range(len(words)):
            row = starts[sentence] + word
            wanted = np.maximum(words[word, seeker:target], F(0))
            for head in range(len(words)):
                offered = words[head, target:dependent]
                total = F(0)
                for unit in range(len(wanted)):
                    total += wanted[unit] * offered[unit]
                arcs[head] = total / 4 + distance[min(max(head - word, -reach), reach) + reach]
            arcs[word] = words[word, root]
            best = arcs.max()
            for rank in range(min(most, len(words))):
                head = int(arcs.argmax())
                if arcs[head] < best - margin:
                    break
                roles = scores[row, rank]
                for role in range(len(roles)):
                    roles[role] = role_bias[role]
                for unit in range(end - governor):
                    active = words[word, dependent + unit] + words[head, governor + unit]
                    if active > 0:
                        for role in range(len(roles)):
                            roles[role] += active * role_weights[unit, role]
                shift = arcs[head] - best - roles.max()
                for role in range(len(roles)):
                    roles[role] += shift
                heads[row, rank] = head
                arcs[head] = -1e9
    return heads, scores
