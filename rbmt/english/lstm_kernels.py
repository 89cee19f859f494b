"""The network's layers, in integer arithmetic.

Products of 16-bit integers are exact, and processors do twice as many of them as of floats.
BLAS has none and Numba does not find them in a loop, so `_multiply` is written in LLVM's vectors.
"""

from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.core.cgutils import alloca_once_value, for_range
from numba.extending import intrinsic
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Ints = NDArray[np.int32]
Shorts = NDArray[np.int16]
F = np.float32

ROWS = 8  # words multiplied at once
LANES = 16  # sums in a vector
STRIP = 32  # columns multiplied at once


class Lstm(NamedTuple):
    """One direction of one layer."""

    from_input: Shorts
    from_state: Shorts
    input_scale: Floats
    state_scale: Floats
    bias: Floats


def packed(matrix: NDArray[np.int8]) -> Shorts:
    """A matrix in the order that `_multiply` reads: strip, pair of rows, column, row."""
    padded = np.pad(matrix, ((0, 0), (0, -matrix.shape[1] % STRIP)))
    strips = padded.reshape(len(matrix) // 2, 2, -1, STRIP).transpose(2, 0, 3, 1)
    spare = np.empty(strips.size + 32, np.int16)  # Reads are faster from a cache line's start.
    aligned = spare[-spare.ctypes.data % 64 // 2 :][: strips.size].reshape(strips.shape)
    aligned[...] = strips
    return aligned


@intrinsic
def _multiply(_: object, words: Any, matrix: Any, sums: Any) -> Any:
    """sums = words @ matrix, for ROWS words and a `packed` matrix. All three are contiguous."""
    short, whole = ir.IntType(16), ir.IntType(32)
    vector, pairs = ir.VectorType(whole, LANES), ir.VectorType(short, 2 * LANES)
    wide = ir.VectorType(whole, 2 * LANES)
    firsts, seconds = (vector([*range(side, 2 * LANES, 2)]) for side in (0, 1))
    tile = [(row, part) for row in range(ROWS) for part in range(STRIP // LANES)]

    def generate(context: Any, code: Any, signature: Any, arguments: Any) -> None:
        words, matrix, sums = (
            context.make_array(kind)(context, code, value)
            for kind, value in zip(signature.args, arguments, strict=True)
        )
        strips, depth = (code.extract_value(matrix.shape, axis) for axis in (0, 1))

        def at(array: Any, kind: Any, major: Any, size: Any, minor: Any) -> Any:
            """The address of array[major, minor], if each row holds `size` values of a kind."""
            place = code.add(code.mul(major, size), minor)
            return code.gep(code.bitcast(array.data, kind.as_pointer()), [place])

        index, parts = depth.type, depth.type(STRIP // LANES)
        totals = {cell: alloca_once_value(code, vector(None)) for cell in tile}
        with for_range(code, strips) as strip:
            for total in totals.values():
                code.store(vector(None), total)
            with for_range(code, depth) as pair:
                line = code.add(code.mul(strip.index, depth), pair.index)
                for (row, part), total in totals.items():
                    given = code.load(at(words, whole, index(row), depth, pair.index), align=2)
                    spread = code.insert_element(vector(None), given, whole(0))
                    spread = code.bitcast(code.shuffle_vector(spread, spread, vector(None)), pairs)
                    weights = code.load(at(matrix, pairs, line, parts, index(part)), align=2)
                    products = code.mul(code.sext(spread, wide), code.sext(weights, wide))
                    halves = [code.shuffle_vector(products, products, h) for h in (firsts, seconds)]
                    code.store(code.add(code.load(total), code.add(*halves)), total)
            for (row, part), total in totals.items():
                line = code.add(code.mul(index(row), strips), strip.index)
                code.store(code.load(total), at(sums, vector, line, parts, index(part)), 4)

    return types.void(words, matrix, sums), generate


@njit(inline="always", fastmath=True, error_model="numpy")
def _tanh(x: np.float32) -> np.float32:
    """A Padé approximation, within 0.0001, that vectorises."""
    x = min(max(x, F(-4.9)), F(4.9))
    s = x * x
    return (x * (F(135135) + s * (F(17325) + s * (F(378) + s)))) / (
        F(135135) + s * (F(62370) + s * (F(3150) + s * F(28)))
    )


@njit(cache=True)
def embed(features: Ints, embedding: NDArray[np.int8], limit: int) -> Shorts:
    """Sum the vectors of each word's features. Feature 0 is padding."""
    vectors = np.zeros((len(features), embedding.shape[1]), np.int16)
    for word in range(len(features)):
        for feature in features[word]:
            if feature:
                for unit in range(vectors.shape[1]):
                    vectors[word, unit] += embedding[feature, unit]
        for unit in range(vectors.shape[1]):
            vectors[word, unit] = min(max(vectors[word, unit], -limit), limit)
    return vectors


@njit(cache=True, fastmath=True, error_model="numpy")
def read(lstm: Lstm, inputs: Shorts, firsts: Ints, lengths: Ints, step: int) -> Shorts:
    """Read each sentence from its row in `firsts`, by `step`. The longest come first."""
    from_input, from_state, input_scale, state_scale, bias = lstm
    size = len(bias) // 4
    outputs = np.empty((len(inputs), size), np.int16)
    words = np.zeros((ROWS, inputs.shape[1]), np.int16)
    given, carried = np.empty((ROWS, 4 * size), np.int32), np.empty((ROWS, 4 * size), np.int32)
    gates = np.empty(4 * size, np.float32)
    keep, forget = gates[:size], gates[size : 2 * size]
    new, show = gates[2 * size : 3 * size], gates[3 * size :]
    for group in range(0, len(firsts), ROWS):
        cells, states = np.zeros((ROWS, size), np.float32), np.zeros((ROWS, size), np.int16)
        count = min(ROWS, len(firsts) - group)
        for place in range(lengths[group]):
            while lengths[group + count - 1] <= place:
                count -= 1
            for row in range(count):
                word = firsts[group + row] + place * step
                for unit in range(words.shape[1]):
                    words[row, unit] = inputs[word, unit]
            _multiply(words, from_input, given)
            _multiply(states, from_state, carried)
            for row in range(count):
                for unit in range(4 * size):
                    gates[unit] = _tanh(
                        F(given[row, unit]) * input_scale[unit]
                        + F(carried[row, unit]) * state_scale[unit]
                        + bias[unit]
                    )
                for unit in range(size):
                    cells[row, unit] = F(0.5) * (
                        (forget[unit] + F(1)) * cells[row, unit] + (keep[unit] + F(1)) * new[unit]
                    )
                for unit in range(size):
                    shown = F(63.5) * (show[unit] + F(1)) * _tanh(cells[row, unit])
                    states[row, unit] = np.int32(np.rint(shown))
                word = firsts[group + row] + place * step
                for unit in range(size):
                    outputs[word, unit] = states[row, unit]
    return outputs


@njit(cache=True)
def project(inputs: Shorts, matrix: Shorts, scale: Floats, bias: Floats) -> Floats:
    """inputs @ matrix * scale + bias, for a `packed` matrix."""
    outputs = np.empty((len(inputs), len(bias)), np.float32)
    words = np.zeros((ROWS, inputs.shape[1]), np.int16)
    sums = np.empty((ROWS, len(matrix) * STRIP), np.int32)
    for first in range(0, len(inputs), ROWS):
        count = min(ROWS, len(inputs) - first)
        for row in range(count):
            for unit in range(words.shape[1]):
                words[row, unit] = inputs[first + row, unit]
        _multiply(words, matrix, sums)
        for row in range(count):
            for unit in range(len(bias)):
                outputs[first + row, unit] = F(sums[row, unit]) * scale[unit] + bias[unit]
    return outputs
