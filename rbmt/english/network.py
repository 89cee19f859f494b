"""Score tags and attachments with the shipped network.

Weights and activations are small integers, so every matrix product is exact.
A sentence therefore gets the same scores whatever other sentences share its batch.
"""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from rbmt.english import lstm_kernels
from rbmt.english.features import MAX_FEATURES
from rbmt.english.labels import TAGS
from rbmt.english.lstm_kernels import EMBEDDING_STEP, STATE, UNIT, Floats, Ints, Lstm, packed
from rbmt.english.network_kernels import Outputs, likely_arcs

MOST_HEADS = 5
HEAD_MARGIN = 6.0


@dataclass(slots=True)
class Scores:
    """Rows are the words of all sentences, end to end. Each word's best score is 0."""

    tags: Floats  # word, tag
    heads: Ints  # word, rank: a place in the sentence; the word's own for the root; -1 for none
    roles: Floats  # word, rank, role


class Network:
    def __init__(self, weights: bytes) -> None:
        arrays = dict(np.load(io.BytesIO(weights), allow_pickle=False))
        names = arrays["features"].tobytes().decode().split("\n")
        self._ids = dict(zip(names, range(len(names)), strict=True))
        hidden, layers, arc, label = arrays["sizes"].tolist()
        self._embedding = arrays["embedding"]
        # sigmoid(x) is (tanh(x / 2) + 1) / 2, so one tanh serves all four gates.
        halves = np.repeat([0.5, 0.5, 1, 0.5], hidden)
        self._lstms = []

        def layer(name: str, unit: float = 1 / UNIT) -> tuple[NDArray[np.int8], Floats, Floats]:
            """A matrix, the scale of its sums, and what states of zero add to them."""
            matrix, scale = arrays[name], arrays[f"{name}_scale"] * np.float32(unit)
            return matrix, scale, UNIT * matrix.sum(0, np.float32) * scale

        for number in range(2 * layers):
            unit = arrays["embedding_scale"] * EMBEDDING_STEP if number < 2 else 1 / UNIT
            from_input, input_scale, input_excess = layer(f"input{number}", unit)
            from_state, state_scale, state_excess = layer(f"state{number}")
            bias = arrays[f"bias{number}"] - input_excess - state_excess
            vectors = (halves * [input_scale, state_scale, bias]).astype(np.float32)
            self._lstms.append(Lstm(packed(from_input), packed(from_state), *vectors))
        matrix, scale, excess = layer("output")
        bias = arrays["output_bias"] - excess
        self._tagger, *self._attachers = (
            (packed(matrix[:, start:end]), scale[start:end], bias[start:end])
            for start, end in pairwise(accumulate([0, len(TAGS), 1, arc, arc, label, label]))
        )
        self._arcs = arrays["distance"], arrays["role"].T.copy(), arrays["role_bias"]

    def encode(self, features: Sequence[str]) -> list[int]:
        """A row of `score`'s table."""
        ids = self._ids
        return [ids.get(name, 0) for name in features] + [0] * (MAX_FEATURES - len(features))

    def score(self, table: Ints, words: Ints, starts: Ints, arcs: bool) -> Scores:
        """`words` are rows of `table`; sentence k is words[starts[k]:starts[k + 1]]."""
        lengths = np.diff(starts)
        order = np.argsort(-lengths, kind="stable")
        first, last, lengths = starts[:-1][order], starts[1:][order] - 1, lengths[order]
        states = lstm_kernels.embed(table, self._embedding)[words]
        for forward, backward in zip(self._lstms[::2], self._lstms[1::2], strict=True):
            inputs, states = states, np.empty((len(words), len(forward.bias) // 2), STATE)
            lstm_kernels.read(forward, inputs, first, lengths, 1, states)
            lstm_kernels.read(backward, inputs, last, lengths, -1, states)
        tags = lstm_kernels.project(states, *self._tagger)
        tags -= tags.max(1, keepdims=True)
        if not arcs:
            return Scores(tags, np.empty((0, 0), np.int32), np.empty((0, 0, 0), np.float32))
        outputs = Outputs(*(lstm_kernels.project(states, *part) for part in self._attachers))
        heads, roles = likely_arcs(outputs, starts, *self._arcs, MOST_HEADS, HEAD_MARGIN)
        return Scores(tags, heads, roles)
