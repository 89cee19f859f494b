"""Score the arcs between words, from the network's outputs."""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Ints = NDArray[np.int32]
F = np.float32


class Outputs(NamedTuple):
    """What the network says of each word, a row each."""

    as_root: Floats  # one score
    seeking: Floats  # An arc's score is the product of the dependent's row here
    offering: Floats  # and the head's row here.
    as_dependent: Floats  # An arc's role follows from the sum of the dependent's row here
    as_governor: Floats  # and the head's row here.


@njit(inline="always", fastmath=True)
def _dot(vector: Floats, matrix: Floats, row: int) -> np.float32:
    total = F(0)
    for unit in range(len(vector)):
        total += vector[unit] * matrix[row, unit]
    return total


@njit(cache=True, fastmath=True, error_model="numpy")
def likely_arcs(
    words: Outputs,
    starts: Ints,
    distance: Floats,
    role_weights: Floats,
    role_bias: Floats,
    most: int,
    margin: float,
) -> tuple[Ints, Floats]:
    """Each word's likeliest heads (itself means root, -1 none), and each one's score by role.

    Scores are log-probabilities, shifted so that each word's best is 0.
    """
    as_root, seeking, offering, as_dependent, as_governor = words
    reach = len(distance) // 2
    heads = np.full((len(as_root), most), -1, np.int32)
    scores = np.empty((len(as_root), most, len(role_bias)), np.float32)
    wanted, active = np.empty_like(seeking[0]), np.empty_like(as_dependent[0])
    for sentence in range(len(starts) - 1):
        first = starts[sentence]
        arcs = np.empty(starts[sentence + 1] - first, np.float32)
        for word in range(len(arcs)):
            row = first + word
            for unit in range(len(wanted)):
                wanted[unit] = max(seeking[row, unit], F(0))
            for head in range(len(arcs)):
                offset = min(max(head - word, -reach), reach)
                arcs[head] = _dot(wanted, offering, first + head) / 4 + distance[offset + reach]
            arcs[word] = as_root[row, 0]
            best = arcs.max()
            for rank in range(min(most, len(arcs))):
                head = int(arcs.argmax())
                if arcs[head] < best - margin:
                    break
                for unit in range(len(active)):
                    active[unit] = max(
                        as_dependent[row, unit] + as_governor[first + head, unit], F(0)
                    )
                roles = scores[row, rank]
                for role in range(len(roles)):
                    roles[role] = role_bias[role] + _dot(active, role_weights, role)
                shift = arcs[head] - best - roles.max()
                for role in range(len(roles)):
                    roles[role] += shift
                heads[row, rank] = head
                arcs[head] = -1e9
    return heads, scores
