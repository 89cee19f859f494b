"""Find the rules that are worth trying at a word.

A set of rules is an integer. Bit n stands for the nth matcher.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial, reduce
from operator import and_, or_

from rbmt.rules.model import Matcher
from rbmt.tree import Node

_SHAPE = ("pos", "role", "tag", "number", "pause", "side")
_CACHED = 10_000  # Words have few combinations of the facts that are looked up together.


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


def selector(matchers: Sequence[Matcher], features: Sequence[str]) -> Callable[[Node], int]:
    """`features` are the names that a word's `features` may have."""
    index = partial(_Index, matchers)
    of_shape, of_feature = [*map(index, _SHAPE)], [*map(index, features)]
    preps, cases, of_class = map(index, ("prep", "case", "class"))

    @lru_cache(maxsize=_CACHED)
    def shape(*facts: str | None) -> int:
        return reduce(and_, map(_Index.of, of_shape, facts))

    @lru_cache(maxsize=_CACHED)
    def valued(*pairs: tuple[str, str]) -> int:
        return reduce(and_, map(_Index.of, of_feature, map(dict(pairs).get, features)), -1)

    @lru_cache(maxsize=_CACHED)
    def marked(prep: str | None, case: str | None, classes: frozenset[str]) -> int:
        return preps.of(prep) & cases.of(case) & of_class.any_of(classes)

    lemmas, words = index("lemma"), index("word")
    below = [index(f"child {fact}") for fact in ("lemma", "role", "prep", "child role")]
    child_lemmas, child_roles, child_preps, grandchild_roles = (each.bits for each in below)
    unmet = [each.of(None) for each in below]
    childless = reduce(and_, unmet)

    def candidates(node: Node) -> int:
        marker, parent = node.marker, node.parent
        side = parent and ("left" if node.index < parent.index else "right")
        bits = (
            shape(node.pos, node.role, node.tag, node.number, node.pause, side)
            & valued(*node.features.items())
            & marked(marker and marker.lemma, marker and marker.entry.hindi, node.classes)
            & lemmas.bits.get(node.lemma, lemmas.default)
            & words.bits.get(node.word, words.default)
        )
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
