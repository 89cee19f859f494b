"""Find the rules that are worth trying at a word.

A set of rules is an integer. Bit n stands for the nth matcher.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache, reduce
from operator import and_, or_

from rbmt.rules.model import Matcher
from rbmt.tree import Node

_SHAPE = ("pos", "role", "tag", "number", "pause", "side")
_CACHED = 50_000


class _Index:
    """Which rules suit each value of a fact. `default` is for a value that no rule names."""

    def __init__(self, matchers: Sequence[Matcher], fact: str) -> None:
        needs = [
            (1 << n, each.needs[fact]) for n, each in enumerate(matchers) if fact in each.needs
        ]
        self.default = (1 << len(matchers)) - 1 - sum(bit for bit, need in needs if not need.denied)
        self.bits: dict[str | None, int] = {}
        for bit, need in needs:
            for value in need.values:
                self.bits[value] = self.bits.get(value, self.default) ^ bit

    def of(self, value: str | None) -> int:
        return self.bits.get(value, self.default)

    def any_of(self, values: Iterable[str | None]) -> int:
        return reduce(or_, map(self.of, values), self.default)


def selector(matchers: Sequence[Matcher], features: Iterable[str]) -> Callable[[Node], int]:
    """`features` are the names that a word's `features` may have."""
    index = cache(lambda fact: _Index(matchers, fact))
    of_shape, of_feature = [*map(index, _SHAPE)], {name: index(name) for name in features}

    @lru_cache(maxsize=_CACHED)
    def shape(*facts: str | None) -> int:
        """Words have few combinations of these facts, and of their features' names and values."""
        bits, own = -1, facts[len(_SHAPE) :]
        for each, value in zip(of_shape, facts, strict=False):
            bits &= each.of(value)
        return bits & valued(own)

    @lru_cache(maxsize=_CACHED)
    def valued(own: tuple[str, ...]) -> int:
        bits, values = -1, dict(zip(own, own[len(own) // 2 :], strict=False))
        for name, each in of_feature.items():
            bits &= each.of(values.get(name))
        return bits

    @lru_cache(maxsize=_CACHED)
    def marked(prep: str | None, case: str | None, classes: frozenset[str]) -> int:
        bits: int = index("prep").of(prep) & index("case").of(case) & index("class").any_of(classes)
        return bits

    lemmas, words = index("lemma"), index("word")
    below = [index(f"child {fact}") for fact in ("lemma", "role", "prep", "child role")]
    child_lemmas, child_roles, child_preps, grandchild_roles = (each.bits for each in below)
    unmet = [each.of(None) for each in below]
    childless = reduce(and_, unmet)

    def candidates(node: Node) -> int:
        marker, features, parent = node.marker, node.features, node.parent
        side = parent and ("left" if node.index < parent.index else "right")
        bits = (
            shape(node.pos, node.role, node.tag, node.number, node.pause, side,
                  *features, *features.values())
            & marked(marker and marker.lemma, marker and marker.entry.hindi, node.classes)
            & lemmas.bits.get(node.lemma, lemmas.default)
            & words.bits.get(node.word, words.default)
        )  # fmt: skip
        if not node.children:
            return bits & childless
        by_lemma, by_role, by_prep, by_grandchild = unmet
        for child in node.children:
            if child.lemma in child_lemmas:
                by_lemma |= child_lemmas[child.lemma]
            if child.role in child_roles:
                by_role |= child_roles[child.role]
            if child.marker and child.marker.lemma in child_preps:
                by_prep |= child_preps[child.marker.lemma]
            for grandchild in child.children:
                if grandchild.role in grandchild_roles:
                    by_grandchild |= grandchild_roles[grandchild.role]
        return bits & by_lemma & by_role & by_prep & by_grandchild

    return candidates
