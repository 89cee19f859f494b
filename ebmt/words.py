"""The words of an example, and the keys under which they are compared.

This tokeniser is simpler than the translator's, and never changes: stored links count its words.
"""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache

from rbmt.lexicon.store import CACHED_WORDS

_WORD = re.compile(
    r"[\u0900-\u0963\u0971-\u097f][\u0900-\u0963\u0971-\u097f\u200c\u200d]*|\d+(?:[.,:]\d+)*|[^\W\u0900-\u097f]+|\S"
)
_UNSTORABLE = r"[\x00-\x1f\ud800-\udfff\ufeff\ufffe\uffff]|(?<![\u0900-\u097f])\u200b"
_PLAIN = str.maketrans("’‘“”–—०१२३४५६७८९", "''\"\"--0123456789")


def tidy(text: str) -> str:
    """How text is stored: in NFC, on one line."""
    return unicodedata.normalize("NFC", " ".join(re.sub(_UNSTORABLE, " ", text).split()))


def is_hindi(text: str) -> bool:
    return bool(re.search("[\u0900-\u097f]", text))


def words(text: str) -> list[str]:
    return _WORD.findall(text)


def spans(text: str) -> list[tuple[int, int]]:
    return [match.span() for match in _WORD.finditer(text)]


def english_keys(text: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(text.translate(_PLAIN))]


@cache
def _normaliser() -> Callable[[str], str]:
    from indicnlp.normalize.indic_normalize import DevanagariNormalizer

    normalise: Callable[[str], str] = DevanagariNormalizer(
        remove_nuktas=True, nasals_mode="to_anusvaara_strict", do_normalize_chandras=True
    ).normalize
    return normalise


@lru_cache(maxsize=4 * CACHED_WORDS)
def hindi_key(word: str) -> str:
    """One spelling for हिन्दी and हिंदी, गये and गए, ज़रूर and जरूर. Never for output."""
    word = word.translate(_PLAIN).lower()
    if word.isascii():
        return word
    return (
        re.sub("(?<=.)य([ेी])(?=ं?$)", lambda m: "ए" if m[1] == "े" else "ई", _normaliser()(word))
        or word
    )


def hindi_keys(text: str) -> list[str]:
    return list(map(hindi_key, _WORD.findall(text)))
