"""The network's layers, in integer arithmetic.

Integer products are exact, and x86 processors do several times as many of bytes as of floats.
Others multiply shorts, with the same results. BLAS has neither and Numba does not find them in a
loop, so `_multiply` is written in LLVM's vectors.
"""

from functools import reduce
from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.core.cgutils import alloca_once_value, for_range, for_range_slice, get_or_insert_function
from numba.core.registry import cpu_target
from numba.extending import intrinsic
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Ints = NDArray[np.int32]
Small = NDArray[np.integer[Any]]  # bytes or shorts
F = np.float32

_PROCESSOR = cpu_target.target_context.codegen().magic_tuple()[2]
_VNNI, _AVX2 = "+avx512vnni" in _PROCESSOR, "+avx2" in _PROCESSOR
STATE: type[np.integer[Any]] = np.int8 if _AVX2 else np.int16
UNIT = 63  # A state between -1 and 1 is held as (state + 1) * UNIT, as one factor must be unsigned.
RUN = 4  # groups of four bytes over which AVX2 sums the first pairs, and the second, in a short
EMBEDDING_STEP = 4  # A word's features sum to a state in such steps. Hardly any sum is too large.

ROWS = 8  # words multiplied at once
# The sums in hand must fit the registers: AVX-512 has 32 wide ones, and AVX2 16 of half the width.
LANES = 16 if _VNNI else 8  # sums in a vector
STRIP = 32 if _VNNI else 8  # columns multiplied at once


class Lstm(NamedTuple):
    """One direction of one layer."""

    from_input: Small
    from_state: Small
    input_scale: Floats
    state_scale: Floats
    bias: Floats


def quantised(matrix: Floats) -> tuple[NDArray[np.int8], Floats]:
    """Bytes and each column's scale, such that no run of products with states overflows a short."""
    runs = matrix.reshape(-1, RUN, 2, 2, matrix.shape[1])
    widest = np.max([side.clip(0).sum((1, 3)) for side in (runs, -runs)], (0, 1, 2))
    room = np.iinfo(np.int16).max // (2 * UNIT) - RUN  # Each weight may be rounded up.
    scale = np.maximum(np.abs(matrix).max(0) / 127, widest / room)
    return np.round(matrix / scale).astype(np.int8), scale


def packed(matrix: NDArray[np.int8]) -> Small:
    """A matrix in the order that `_multiply` reads: strip, group of rows, column, row."""
    padded = np.pad(matrix, ((0, 0), (0, -matrix.shape[1] % STRIP)))
    strips = padded.reshape(len(matrix) // _GROUP, _GROUP, -1, STRIP).transpose(2, 0, 3, 1)
    spare = np.empty(strips.size + 64, STATE)  # Reads are faster from a cache line's start.
    start = -spare.ctypes.data % 64 // spare.itemsize
    aligned = spare[start : start + strips.size].reshape(strips.shape)
    aligned[...] = strips
    return aligned


_GROUP = 4 // np.dtype(STATE).itemsize  # states or weights in a lane
_WHOLE = ir.IntType(32)
_VECTOR = ir.VectorType(_WHOLE, LANES)
_SHORTS = ir.VectorType(ir.IntType(16), 2 * LANES)
_BYTES = ir.VectorType(ir.IntType(8), 4 * LANES)
Run = list[tuple[Any, Any]]  # for each group, a vector of states and one of weights


def _x86(code: Any, name: str, result: Any, *arguments: Any) -> Any:
    signature = ir.FunctionType(result, [each.type for each in arguments])
    return code.call(get_or_insert_function(code.module, signature, f"llvm.x86.{name}"), arguments)


def _add_shorts(code: Any, total: Any, run: Run) -> Any:
    wide = ir.VectorType(_WHOLE, 2 * LANES)
    for factors in run:
        products = code.mul(*(code.sext(code.bitcast(each, _SHORTS), wide) for each in factors))
        sides = (_VECTOR([*range(side, 2 * LANES, 2)]) for side in (0, 1))
        pairs = code.add(*(code.shuffle_vector(products, products, side) for side in sides))
        total = code.add(total, pairs)
    return total


def _add_bytes_avx2(code: Any, total: Any, run: Run) -> Any:
    pairs = (
        _x86(code, "avx2.pmadd.ub.sw", _SHORTS, *(code.bitcast(each, _BYTES) for each in factors))
        for factors in run
    )
    ones = _SHORTS([1] * _SHORTS.count)
    return code.add(total, _x86(code, "avx2.pmadd.wd", _VECTOR, reduce(code.add, pairs), ones))


def _add_bytes_vnni(code: Any, total: Any, run: Run) -> Any:
    for factors in run:
        total = _x86(code, "avx512.vpdpbusd.512", _VECTOR, total, *factors)
    return total


@intrinsic
def _multiply(_: object, words: Any, matrix: Any, sums: Any) -> Any:
    """sums = words @ matrix, for ROWS words and a `packed` matrix. All three are contiguous."""
    add = _add_bytes_vnni if _VNNI else _add_bytes_avx2 if _AVX2 else _add_shorts
    tile = [(row, part) for row in range(ROWS) for part in range(STRIP // LANES)]

    def generate(context: Any, code: Any, signature: Any, arguments: Any) -> None:
        words, matrix, sums = (
            context.make_array(kind)(context, code, value)
            for kind, value in zip(signature.args, arguments, strict=True)
        )
        strips, depth = (code.extract_value(matrix.shape, axis) for axis in (0, 1))
        index, parts, zeros = depth.type, depth.type(STRIP // LANES), _VECTOR(None)

        def at(array: Any, kind: Any, major: Any, size: Any, minor: Any) -> Any:
            """The address of array[major, minor], if each row holds `size` values of a kind."""
            place = code.add(code.mul(major, size), minor)
            return code.gep(code.bitcast(array.data, kind.as_pointer()), [place])

        def factors(strip: Any, group: Any, row: int, part: int) -> tuple[Any, Any]:
            states = code.load(at(words, _WHOLE, index(row), depth, group), align=1)
            spread = code.insert_element(zeros, states, _WHOLE(0))
            line = code.add(code.mul(strip, depth), group)
            weights = code.load(at(matrix, _VECTOR, line, parts, index(part)), align=1)
            return code.shuffle_vector(spread, spread, zeros), weights

        span = RUN if add is _add_bytes_avx2 else 1  # groups taken at once
        with for_range(code, strips) as strip:
            totals = {cell: alloca_once_value(code, zeros) for cell in tile}
            with for_range_slice(code, index(0), depth, index(span)) as (first, _):
                groups = [code.add(first, index(step)) for step in range(span)]
                for cell, total in totals.items():
                    run = [factors(strip.index, group, *cell) for group in groups]
                    code.store(add(code, code.load(total), run), total)
            for (row, part), total in totals.items():
                line = code.add(code.mul(index(row), strips), strip.index)
                code.store(code.load(total), at(sums, _VECTOR, line, parts, index(part)), 4)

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
def embed(features: Ints, embedding: NDArray[np.int8]) -> Small:
    """Sum the vectors of each word's features. Feature 0 is padding."""
    states = np.empty((len(features), embedding.shape[1]), STATE)
    sums = np.empty(embedding.shape[1], np.int16)
    for word in range(len(features)):
        sums[:] = UNIT * EMBEDDING_STEP + EMBEDDING_STEP // 2
        for feature in features[word]:
            if feature:
                for unit in range(len(sums)):
                    sums[unit] += embedding[feature, unit]
        for unit in range(len(sums)):
            states[word, unit] = min(max(sums[unit] // EMBEDDING_STEP, 0), 2 * UNIT)
    return states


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
                cells[row], states[row] = 0, UNIT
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
                shown = F(UNIT / 2) * (show[unit] + F(1)) * _tanh(cells[row, unit])
                states[row, unit] = np.int32(np.rint(shown)) + UNIT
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
