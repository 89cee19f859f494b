from numba import njit

from anuvad import Translator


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
