"""Score the arcs between words, from the network's outputs."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Ints = NDArray[np.int32]
F = np.float32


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
