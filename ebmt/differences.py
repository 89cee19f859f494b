"""How the input differs from an example's English, in tokens and in the rules' Hindi."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from rbmt.english.tokens import Kind, Token
from rbmt.hindi.generator import GLUE
from rbmt.tree import Node
from rbmt.workshop import Rendering

_CASED = re.compile(r"^[A-Z]{2,3}$|\d.*[A-Z]|[A-Z].*\d")  # US is not "us", nor AB12 "ab12".


class Version(NamedTuple):
    """An English sentence and what the rules make of it."""

    tokens: Sequence[Token]
    rendering: Rendering

    @property
    def stop(self) -> str:
        """The mark that ends the sentence, if there is one."""
        return self.tokens[-1].text if is_stop(self.tokens[-1].text) else ""

    @property
    def bullet(self) -> str:
        """The mark that stands apart before the sentence, if there is one."""
        first, *rest = self.tokens[:2]
        apart = first.kind is Kind.MARK and rest and not rest[0].glued
        return first.text if apart else ""


def is_stop(text: str) -> bool:
    return not text.strip(".?!:;,…\N{DEVANAGARI DANDA}")


class Unaccounted(Exception):
    """A difference that the repair cannot carry over, so the match must not be used."""


class Differences:
    """`old` is the example and `new` the input. A word of `old` that has a place in `new`, changed
    or not, has a twin there."""

    def __init__(self, old: Version, new: Version) -> None:
        self.old, self.new = old, new
        self.tokens = _token_map(old.tokens, new.tokens)
        same = {
            n: other
            for n, other in self.tokens.items()
            if _compared(old.tokens[n]) == _compared(new.tokens[other])
        }
        self.edited = set(range(len(old.tokens))) - set(same)
        self.fresh = set(range(len(new.tokens))) - set(same.values())
        self.old_text, self.new_text = _texts(old), _texts(new)
        self.auxiliaries_differ = _has_wordless(old, self.edited) or _has_wordless(new, self.fresh)
        self._by_token = {token: node for node in self.new_text for token in node.tokens}
        self.twins: dict[Node, Node] = {}
        for node in self.old_text:
            twins = self._successors(node)
            if twins and twins[-1] not in self.twins.values():
                self.twins[node] = twins[-1]

    def _successors(self, node: Node) -> list[Node]:
        found = (self._by_token.get(self.tokens.get(token, -1)) for token in node.tokens)
        return [successor for successor in found if successor]

    def is_edited(self, node: Node) -> bool:
        twin = self.twins.get(node)
        fresh = twin is not None and not self.fresh.isdisjoint(twin.tokens)
        return fresh or not self.edited.isdisjoint(node.tokens)

    def is_absorbed(self, node: Node) -> bool:
        """Whether a word has become part of a new phrase, as "young" does in "young woman"."""
        return any(self.fresh.intersection(phrase.tokens) for phrase in self._successors(node))


def _texts(version: Version) -> dict[Node, str]:
    return {node: text.replace(GLUE, "") for text, node in version.rendering.pieces if node}


def _has_wordless(version: Version, changed: set[int]) -> bool:
    """Whether one of these tokens is a word with no Hindi word of its own."""
    used = {token for node in _texts(version) for token in node.tokens}
    return any(version.tokens[n].text[-1].isalpha() for n in changed - used)


def _compared(token: Token) -> str:
    text = token.text.replace("’", "'")
    if text == "'s":  # The possessive of a plural has no s.
        return "'"
    return text.lower() if token.kind is Kind.WORD and not _CASED.search(text) else text


def _token_map(old: Sequence[Token], new: Sequence[Token]) -> dict[int, int]:
    """Replaced stretches are matched from their ends, where English has its heads."""
    mapping: dict[int, int] = {}
    blocks = Levenshtein.opcodes([*map(_compared, old)], [*map(_compared, new)])
    i = j = 0
    for block in [*(b for b in blocks if b.tag == "equal"), None]:
        start, other = (block.src_start, block.dest_start) if block else (len(old), len(new))
        left = [n for n in range(i, start) if old[n].kind is not Kind.MARK]
        right = [n for n in range(j, other) if new[n].kind is not Kind.MARK]
        mapping.update(zip(reversed(left), reversed(right), strict=False))
        if block:
            i, j = block.src_end, block.dest_end
            mapping.update(zip(range(start, i), range(other, j), strict=True))
    return mapping
