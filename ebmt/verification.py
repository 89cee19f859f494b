"""The last check of a repair: nothing that must be exact is left over or lost."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from ebmt.differences import Differences, Unaccounted, Version
from ebmt.draft import Draft
from ebmt.words import hindi_keys
from rbmt.english.words import UNKNOWN
from rbmt.hindi.generator import GLUE, Piece
from rbmt.tree import Node

_PUNCTUATION = frozenset("\N{DEVANAGARI DANDA}.,;:!?-\"'|")
_SUPPLIED = ("adv", "prep", "n")


def verify(pieces: list[Piece], draft: Draft, differences: Differences) -> None:
    """Numbers, placeholders, signs and negations change just as they do in the rules' Hindi, and
    a name, number or noun that the input lacks is gone."""
    repaired, stored = _keys(pieces), draft.keys
    old, new = _expected(differences.old, stored), _expected(differences.new, repaired)

    def change(before: list[str], after: list[str]) -> tuple[Counter[str], Counter[str]]:
        had, has = (_vital(keys, draft.reader.negations) for keys in (before, after))
        return has - had, had - has

    if change(stored, repaired) != change(old, new):
        raise Unaccounted
    reader = draft.reader
    edited = {n: text for n, text in differences.old_text.items() if differences.is_edited(n)}
    stems = set(map(reader.stem, new))
    for node, text in edited.items():
        if node.pos in ("name", "num") or "ordinal" in node.classes:
            spellings = [*hindi_keys(text), *(stored[n] for n in draft.places(node.tokens))]
            if any(reader.is_content(k) and k in repaired and k not in new for k in spellings):
                raise Unaccounted
        elif node.pos == "n":
            for key in filter(reader.is_content, hindi_keys(text)):
                # A second word for a person may translate a pronoun or a title.
                spared = max(stored.count(key) - 1, 0) if "person" in node.classes else 0
                if reader.stem(key) not in stems and repaired.count(key) > spared:
                    raise Unaccounted
    # The rules write some words that have no token: रात for "9 pm", के बाद for "after you leave".
    only_people = all(node.pos == "pron" or "person" in node.classes for node in edited)
    if differences.auxiliaries_differ or not only_people:
        lost = _supplied(differences.old_text, draft) - {*new}
        gained = _supplied(differences.new_text, draft) - {*old}
        if not gained <= {*repaired} or not lost <= {*stored} - {*repaired}:
            raise Unaccounted
    if _doubled(repaired) - _doubled(stored) - _doubled(new):
        raise Unaccounted


def _doubled(keys: list[str]) -> set[str]:
    return {key for key, following in pairwise(keys) if key == following and key[0].isalpha()}


def _supplied(texts: dict[Node, str], draft: Draft) -> set[str]:
    words = (text for node, text in texts.items() if not node.tokens and node.pos in _SUPPLIED)
    keys = hindi_keys(" ".join(words))
    return set(keys) - draft.reader.postpositions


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
