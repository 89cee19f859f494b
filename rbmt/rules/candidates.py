"""Find the rules that are worth trying at a word.

A set of rules is an integer. Bit n stands for the nth matcher. Trying a rule in vain costs about as
much as looking up a fact, so only the facts that rule out the most are looked up.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache, reduce
from operator import and_, or_
from sys import intern

from rbmt.rules.model import Matcher, Need
from rbmt.tree import Node

_SHAPE = ("pos", "role", "tag", "number", "pause", "side")
_CACHED = 10_000  # Words have few combinations of the facts that are looked up together.


class _Index:
    """Which rules suit each value of a fact. `default` is for a value that no rule names.

    Of the needs that a rule has for some value, only the one of this `rank` counts.
    """

    def __init__(self, needs: dict[int, list[Need]], size: int, rank: int) -> None:
        self.default = (1 << size) - 1
        self._refusing: dict[str | None, int] = defaultdict(int)
        wanting: dict[str | None, int] = defaultdict(int)
        for bit, own in needs.items():
            for need in [need for need in own if not need.denied][rank : rank + 1]:
                self.default ^= bit
                for value in need.values:
                    wanting[value] |= bit
            for value in [value for need in own if need.denied for value in need.values]:
                self._refusing[value] |= bit
        self.bits = {
            value and intern(value): (self.default | wanting.get(value, 0))
            & ~self._refusing.get(value, 0)
            for value in wanting.keys() | self._refusing.keys()
        }

    def of(self, value: str | None) -> int:
        return self.bits.get(value, self.default)

    def of_set(self, values: Collection[str | None]) -> int:
        """For a fact with several values: one must be wanted, and none refused."""
        refusing = reduce(or_, [self._refusing.get(value, 0) for value in values], 0)
        return reduce(or_, map(self.of, values), self.default) & ~refusing


class Candidates:
    """`features` are the names that a word's `features` may have."""

    def __init__(self, matchers: Sequence[Matcher], features: Iterable[str]) -> None:
        self._size = len(matchers)
        self._needs: dict[str, dict[int, list[Need]]] = defaultdict(dict)
        for number, matcher in enumerate(matchers):
            bit = 1 << number
            for need in matcher.needs:
                self._needs[need.fact].setdefault(bit, []).append(need)
        self._anywhere = self._index("anywhere")
        self._named = frozenset(self._anywhere.bits)
        self.at_word = self._word_filter([name for name in features if name in self._needs])

    def _index(self, fact: str, rank: int = 0) -> _Index:
        return _Index(self._needs.get(fact, {}), self._size, rank)

    def in_sentence(self, top: Node) -> int:
        nodes = top.with_markers()
        words = self._named.intersection([n.lemma for n in nodes] + [n.word for n in nodes])
        return reduce(or_, map(self._anywhere.bits.__getitem__, words), self._anywhere.default)

    def _word_filter(self, features: Sequence[str]) -> Callable[[Node], int]:
        index = self._index
        of_shape, of_feature = [*map(index, _SHAPE)], [*map(index, features)]
        preps, cases, of_class = map(index, ("prep", "case", "class"))
        of_roles = [index("child role", rank) for rank in range(3)]

        @lru_cache(maxsize=_CACHED)
        def shape(*facts: str | None) -> int:
            return reduce(and_, map(_Index.of, of_shape, facts))

        @lru_cache(maxsize=_CACHED)
        def valued(*pairs: tuple[str, str]) -> int:
            return reduce(and_, map(_Index.of, of_feature, map(dict(pairs).get, features)), -1)

        @lru_cache(maxsize=_CACHED)
        def marked(prep: str | None, case: str | None, classes: frozenset[str]) -> int:
            return preps.of(prep) & cases.of(case) & of_class.of_set(classes or [None])

        @lru_cache(maxsize=_CACHED)
        def having(roles: frozenset[str]) -> int:
            return reduce(and_, [each.of_set(roles) for each in of_roles])

        (lemmas, any_lemma), (words, any_word) = (
            (each.bits, each.default) for each in map(index, ("lemma", "word"))
        )
        below = [index(f"child {fact}") for fact in ("lemma", "prep", "child role")]
        child_lemmas, child_preps, grandchild_roles = (each.bits for each in below)
        unmet = [each.of(None) for each in below]
        childless, featureless = reduce(and_, unmet, having(frozenset())), valued()

        def at_word(node: Node) -> int:
            marker, parent = node.marker, node.parent
            side = parent and ("left" if node.index < parent.index else "right")
            bits = (
                shape(node.pos, node.role, node.tag, node.number, node.pause, side)
                & (valued(*node.features.items()) if node.features else featureless)
                & marked(marker and marker.lemma, marker and marker.entry.hindi, node.classes)
                & lemmas.get(node.lemma, any_lemma)
                & words.get(node.word, any_word)
            )
            if not node.children:
                return bits & childless
            by_lemma, by_prep, by_grandchild = unmet
            roles = []
            for child in node.children:
                roles.append(child.role)
                if child.lemma in child_lemmas:
                    by_lemma |= child_lemmas[child.lemma]
                if child.marker and child.marker.lemma in child_preps:
                    by_prep |= child_preps[child.marker.lemma]
                for grandchild in child.children:
                    if grandchild.role in grandchild_roles:
                        by_grandchild |= grandchild_roles[grandchild.role]
            return bits & having(frozenset(roles)) & by_lemma & by_prep & by_grandchild

        return at_word
