from numba import njit

from anuvad import Translator


def test_compiling_kernels_is_announced_once():
    messages = []
    Translator(report=messages.append)
    assert not any("kernels" in message for message in messages)
    assert njit(lambda n: n + 1)(1) == njit(lambda n: n * 2)(1)
    assert sum("Numba kernels" in message for message in messages) == 1
