"""The last check of a repair: nothing that must be exact is left over or lost."""

from collections import Counter
from collections.abc import Iterable

from ebmt.differences import Differences, Unaccounted, Version
from ebmt.draft import Draft
from ebmt.words import hindi_keys
from rbmt.english.words import UNKNOWN
from rbmt.hindi.generator import GLUE, Piece
from rbmt.tree import Node

_PUNCTUATION = frozenset("\N{DEVANAGARI DANDA}.,;:!?-\"'|()")


def verify(pieces: list[Piece], draft: Draft, differences: Differences) -> None:
    """Numbers, placeholders, signs and negations change just as they do in the rules' Hindi, and
    a name or number that the input lacks is gone."""
    repaired, stored = _keys(pieces), draft.keys
    old, new = _expected(differences.old, stored), _expected(differences.new, repaired)

    def change(before: list[str], after: list[str]) -> tuple[Counter[str], Counter[str]]:
        had, has = (_vital(keys, draft.reader.negations) for keys in (before, after))
        return has - had, had - has

    if change(stored, repaired) != change(old, new):
        raise Unaccounted
    for node, text in differences.old_text.items():
        exact = node.pos in ("name", "num") or "ordinal" in node.classes
        if exact and differences.is_edited(node):
            spellings = [*hindi_keys(text), *(stored[n] for n in draft.places(node.tokens))]
            if any(
                draft.reader.is_content(key) and key in repaired and key not in new
                for key in spellings
            ):
                raise Unaccounted


def _expected(version: Version, written: list[str]) -> list[str]:
    """The rules' Hindi, less the words that they left in English and the example translates."""
    return _keys(
        (text, node)
        for text, node in version.rendering.pieces
        if not (node and _is_untranslated(node)) or node.text in written
    )


def _is_untranslated(node: Node) -> bool:
    return node.entry.origin == UNKNOWN and node.text.isalpha() and node.text.islower()


def _keys(pieces: Iterable[Piece]) -> list[str]:
    return hindi_keys(" ".join(text for text, _ in pieces).replace(GLUE, ""))


def _vital(keys: Iterable[str], negations: frozenset[str]) -> Counter[str]:
    found = ("not" if key in negations else key for key in keys if key not in _PUNCTUATION)
    return Counter(key for key in found if key.isascii() or not key[0].isalnum())
