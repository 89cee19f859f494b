import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from numba import njit

from anuvad import Translator
from rbmt.english.lstm_kernels import STATE, UNIT, packed, project, quantised


def test_compiling_kernels_is_announced_once():
    messages = []
    Translator(report=messages.append)
    assert not any("kernels" in message for message in messages)
    assert njit(lambda n: n + 1)(1) == njit(lambda n: n * 2)(1)
    assert sum("Numba kernels" in message for message in messages) == 1


def test_any_processor_gives_the_same_parse(anuvad, tmp_path):
    """The network multiplies bytes where the processor can, and shorts elsewhere."""
    text = "The old ferry, which nobody had repaired since May, sank near Zorblat. Did it hurt?"
    plain = {"NUMBA_CPU_NAME": "generic", "NUMBA_CACHE_DIR": str(tmp_path)}
    assert anuvad("parse", text, **plain).stdout == anuvad("parse", text).stdout != ""


@settings(max_examples=25)
@given(seed=st.integers(0, 1000), columns=st.integers(1, 70), mean=st.sampled_from([-9, 0, 9]))
def test_sums_of_any_trained_weights_are_exact(seed, columns, mean):
    random = np.random.default_rng(seed)
    weights = random.normal(mean, size=(160, columns)).astype(np.float32)
    matrix, scale = quantised(weights)
    assert (abs(matrix * scale - weights) <= 0.501 * scale).all()
    states = np.vstack([random.integers(0, 2 * UNIT, (10, 160)), np.full(160, 2 * UNIT)])
    ones = np.ones(columns, np.float32)
    assert (project(states.astype(STATE), packed(matrix), ones, ones * 0) == states @ matrix).all()
