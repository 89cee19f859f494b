"""Anuvad: offline English-to-Hindi translation by rules that you can read and edit."""

from typing import TYPE_CHECKING, Any

from rbmt.errors import InputError

if TYPE_CHECKING:
    from anuvad.translator import Translator

__all__ = ["InputError", "Translator"]


def __getattr__(name: str) -> Any:
    """Import NumPy and Numba only when a translator is wanted."""
    if name != "Translator":
        raise AttributeError(name)
    from anuvad.translator import Translator

    return Translator
