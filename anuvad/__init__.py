"""Anuvad: offline English-to-Hindi translation by rules that you can read and edit."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from rbmt.errors import InputError

if TYPE_CHECKING:
    from anuvad.documents.files import translate_file
    from anuvad.translator import Translator

__all__ = ["InputError", "Translator", "translate_file"]
_MODULES = {"Translator": "anuvad.translator", "translate_file": "anuvad.documents.files"}


def __getattr__(name: str) -> Any:
    """Import NumPy and Numba only when a translator is wanted."""
    if name not in _MODULES:
        raise AttributeError(name)
    return getattr(import_module(_MODULES[name]), name)
