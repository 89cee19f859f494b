"""The network's layers, in integer arithmetic.

Products of 16-bit integers are exact, and processors do twice as many of them as of floats. Those
with AVX-512 VNNI do twice as many again of bytes, with the same results. BLAS has neither and Numba
does not find them in a loop, so `_multiply` is written in LLVM's vectors.
"""

from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.core.cgutils import alloca_once_value, for_range, get_or_insert_function
from numba.core.registry import cpu_target
from numba.extending import intrinsic
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Ints = NDArray[np.int32]
Shorts = NDArray[np.int16]
Small = NDArray[np.integer[Any]]  # bytes or shorts
F = np.float32

_PROCESSOR = cpu_target.target_context.codegen().magic_tuple()[2]
_WIDE = "+avx512bw" in _PROCESSOR
STATE = np.int8 if "+avx512vnni" in _PROCESSOR else np.int16

ROWS = 8  # words multiplied at once
# The sums in hand must fit the registers: AVX-512 has 32 wide ones, and AVX2 16 of half the width.
LANES = 16 if _WIDE else 8  # sums in a vector
BAND = 8 if _WIDE else 4  # rows of sums in hand
STRIP = 2 * LANES  # columns of sums in hand


class Lstm(NamedTuple):
    """One direction of one layer."""

    from_input: Small
    from_state: Small
    input_scale: Floats
    state_scale: Floats
    bias: Floats


def packed(matrix: NDArray[np.int8], kind: type[np.integer[Any]] = STATE) -> Small:
    """A matrix in the order that `_multiply` reads: strip, group of rows, column, row."""
    size = np.dtype(kind).itemsize
    padded = np.pad(matrix, ((0, 0), (0, -matrix.shape[1] % STRIP)))
    strips = padded.reshape(len(matrix) * size // 4, 4 // size, -1, STRIP).transpose(2, 0, 3, 1)
    spare = np.empty(strips.size + 64, kind)  # Reads are faster from a cache line's start.
    aligned = spare[-spare.ctypes.data % 64 // size :][: strips.size].reshape(strips.shape)
    aligned[...] = strips
    return aligned


_WHOLE = ir.IntType(32)
_VECTOR = ir.VectorType(_WHOLE, LANES)


def _add_short_products(code: Any, total: Any, weights: Any, word: Any) -> Any:
    """Each lane of `weights` and `word` holds two shorts."""
    pairs, wide = (ir.VectorType(ir.IntType(bits), 2 * LANES) for bits in (16, 32))
    products = code.mul(*(code.sext(code.bitcast(each, pairs), wide) for each in (word, weights)))
    sides = (_VECTOR([*range(side, 2 * LANES, 2)]) for side in (0, 1))
    return code.add(total, code.add(*(code.shuffle_vector(products, products, s) for s in sides)))


def _add_byte_products(code: Any, total: Any, weights: Any, word: Any) -> Any:
    """Each lane holds four bytes. The instruction takes the weights unsigned, so 128 too large."""
    signature = ir.FunctionType(_VECTOR, [_VECTOR] * 3)
    add = get_or_insert_function(code.module, signature, "llvm.x86.avx512.vpdpbusd.512")
    return code.call(add, [total, code.xor(weights, _VECTOR([0x80808080] * LANES)), word])


@intrinsic
def _multiply(_: object, words: Any, matrix: Any, sums: Any) -> Any:
    """sums = words @ matrix, for ROWS words and a `packed` matrix. All three are contiguous."""
    in_bytes = words.dtype == types.int8
    add_products = _add_byte_products if in_bytes else _add_short_products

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

        def accumulate(total: Any, weights: Any, row: int, group: Any) -> None:
            given = code.load(at(words, _WHOLE, index(row), depth, group), align=1)
            spread = code.insert_element(zeros, given, _WHOLE(0))
            word = code.shuffle_vector(spread, spread, zeros)
            code.store(add_products(code, code.load(total), weights, word), total)

        index, parts, zeros = depth.type, depth.type(STRIP // LANES), _VECTOR(None)
        excess = [alloca_once_value(code, zeros) for _ in range(ROWS)]  # what zero weights give
        if in_bytes:
            with for_range(code, depth) as group:
                for row, total in enumerate(excess):
                    accumulate(total, zeros, row, group.index)

        def fill(strip: Any, rows: range) -> None:
            totals = {
                (row, part): alloca_once_value(code, code.sub(zeros, code.load(excess[row])))
                for row in rows
                for part in range(STRIP // LANES)
            }
            with for_range(code, depth) as group:
                line = code.add(code.mul(strip, depth), group.index)
                for (row, part), total in totals.items():
                    weights = code.load(at(matrix, _VECTOR, line, parts, index(part)), align=1)
                    accumulate(total, weights, row, group.index)
            for (row, part), total in totals.items():
                line = code.add(code.mul(index(row), strips), strip)
                code.store(code.load(total), at(sums, _VECTOR, line, parts, index(part)), 4)

        with for_range(code, strips) as strip:
            for first in range(0, ROWS, BAND):
                fill(strip.index, range(first, first + BAND))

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
def read(lstm: Lstm, inputs: Small, firsts: Ints, lengths: Ints, step: int, outputs: Small) -> None:
    """Read each sentence from its row in `firsts`, by `step`, into one half of `outputs`.

    ROWS sentences are in hand at a time, so least is wasted if the longest come first.
    """
    from_input, from_state, input_scale, state_scale, bias = lstm
    size = len(bias) // 4
    words = np.zeros((ROWS, inputs.shape[1]), inputs.dtype)
    cells, states = np.zeros((ROWS, size), np.float32), np.zeros((ROWS, size), STATE)
    given, carried = np.empty((ROWS, 4 * size), np.int32), np.empty((ROWS, 4 * size), np.int32)
    gates = np.empty(4 * size, np.float32)
    keep, forget = gates[:size], gates[size : 2 * size]
    new, show = gates[2 * size : 3 * size], gates[3 * size :]
    places, left = np.zeros(ROWS, np.uint32), np.zeros(ROWS, np.int32)
    half, started, unread = np.uint32(size if step < 0 else 0), 0, len(inputs)
    while unread:
        for row in range(ROWS):
            if not left[row] and started < len(firsts):
                places[row], left[row] = firsts[started], lengths[started]
                cells[row], states[row] = 0, 0
                started += 1
            word = places[row]
            for unit in range(words.shape[1] if left[row] else 0):
                words[row, unit] = inputs[word, unit]
        _multiply(words, from_input, given)
        _multiply(states, from_state, carried)
        for row in range(ROWS):
            if not left[row]:
                continue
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
            word = places[row]
            for unit in range(size):
                outputs[word, half + unit] = states[row, unit]
            places[row] += step
            left[row] -= 1
            unread -= 1


@njit(cache=True)
def project(inputs: Small, matrix: Small, scale: Floats, bias: Floats) -> Floats:
    """inputs @ matrix * scale + bias, for a `packed` matrix."""
    outputs = np.empty((len(inputs), len(bias)), np.float32)
    words = np.zeros((ROWS, inputs.shape[1]), inputs.dtype)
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
