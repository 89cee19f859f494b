"""Apply compiled rules to a tree."""

import marshal
from collections.abc import Callable, Iterable, Sequence
from functools import cache, reduce
from operator import or_
from typing import Any

from rbmt.lexicon.entry import Entry
from rbmt.lexicon.senses import best_sense
from rbmt.rules.model import Matcher, RuleSet, Stage, Step
from rbmt.tree import NO_ENTRY, Node

Trace = list[Step]
_OF_THE_PLACE = ("slot", "governed", "quoted", "bracketed", "sentence")
MOST_HEAD_CHANGES = 12  # At one place in the tree, so that two rules cannot swap for ever.


def _new(beside: Node) -> Node:
    node = Node.new(NO_ENTRY, beside)
    node.pos = "adv"
    return node


def _settle(node: Node, entry: Entry) -> None:
    node.use(entry)
    node.settled, node.senses, node.frame_override = True, (), None


def _reconsider(node: Node) -> None:
    """A word's new dependents may select another of its senses."""
    if (sense := best_sense(node, node.senses)) and sense is not node.entry:
        node.use(sense)


def _replace(old: Node, new: Node, stays: bool) -> None:
    """`new` takes the place and the marker of `old`, and its features too if `old` is to go."""
    old.yield_to(new)
    if old.marker:
        new.marker = None
        new.attach(old.marker, "case")
    if not stays:
        new.features.update(old.features)
    else:
        for name in _OF_THE_PLACE:
            _assign(new.features, name, old.features.pop(name, None))


def _place(head: Node, dependent: Node, role: str) -> None:
    if head is dependent:
        return
    above: Node | None = head
    while above and above is not dependent:
        above = above.parent
    if above and dependent.parent:  # The two change places.
        dependent.yield_to(head)
    head.attach(dependent, role)


def _mark(node: Node, postposition: Entry | None) -> None:
    if postposition:
        node.mark(postposition)
    else:
        node.marker = None


def _assign(features: dict[str, str], name: str, value: str | None) -> None:
    if value:
        features[name] = value
    else:
        features.pop(name, None)


class _Index:
    """Which rules suit a value, as bits. `default` has the rules that suit any value."""

    def __init__(self, matchers: Sequence[Matcher], need: str) -> None:
        self.default = sum(1 << n for n, each in enumerate(matchers) if need not in each.needs)
        self.bits: dict[str | None, int] = {}
        for number, matcher in enumerate(matchers):
            for value in matcher.needs.get(need, ()):
                self.bits[value] = self.bits.get(value, self.default) | 1 << number

    def any_of(self, values: Iterable[str]) -> int:
        return reduce(or_, (self.bits.get(value, 0) for value in values), self.default)


class StageRules:
    """The rules of one stage. At each word, each rule in turn fires if it matches."""

    def __init__(self, rules: RuleSet, stage: Stage, reword: Callable[[Node, str], None]) -> None:
        scope: dict[str, Any] = {
            "entries": rules.entries,
            "new": _new,
            "settle": _settle,
            "reword": reword,
            "replace": _replace,
            "place": _place,
            "reconsider": _reconsider,
            "mark": _mark,
            "assign": _assign,
            "lost": self._lose,
        }
        for matcher, code in zip(rules.matchers, marshal.loads(rules.code), strict=True):
            if matcher.rule.stage == stage:
                exec(code, scope)
        matchers = [matcher for matcher in rules.matchers if matcher.rule.stage == stage]
        self._flat = stage in (Stage.GROUPING, Stage.ORDERING)
        self._heads_first = not self._flat and stage != Stage.ANALYSIS
        self._losses: list[str] | None = None
        self._matchers = matchers
        self._functions = [scope[matcher.function] for matcher in matchers]
        # After a rule fires, its other `match` lines are skipped.
        last = {id(matcher.rule): number for number, matcher in enumerate(matchers)}
        self._after = [-1 << last[id(matcher.rule)] + 1 for matcher in matchers]
        self._candidates = self._selector(matchers)
        self._numbers: dict[int, tuple[int, ...]] = {}

    @staticmethod
    def _selector(matchers: Sequence[Matcher]) -> Callable[[Node], int]:
        by_class, by_feature = _Index(matchers, "class"), _Index(matchers, "feature")
        classes, features = cache(by_class.any_of), cache(by_feature.any_of)
        names = ("lemma", "pos", "role", "prep", "form", "child_lemma", "child_role")
        indexes = [_Index(matchers, name) for name in names]
        lemmas, parts, roles, preps, forms, child_lemmas, child_roles = (
            i.bits.get for i in indexes
        )
        lemma, part, role, prep, form, child_lemma, child_role = (i.default for i in indexes)

        def candidates(node: Node) -> int:
            by_lemma, by_role = child_lemma, child_role
            for child in node.children:
                by_lemma |= child_lemmas(child.lemma, 0)
                by_role |= child_roles(child.role, 0)
            return (
                by_lemma
                & by_role
                & lemmas(node.lemma, lemma)
                & parts(node.pos, part)
                & roles(node.role, role)
                & (preps(node.marker.lemma, prep) if node.marker else prep)
                & classes(node.classes)
                & features(tuple(node.features))
                & forms(node.features.get("form"), form)
            )

        return candidates

    def apply(self, top: Node, trace: Trace | None) -> None:
        """Rewrite everything below `top`."""
        self._losses = None if trace is None else []
        if self._heads_first:
            self._descend(top, trace, object())
        elif self._flat:
            self._sweep(top, trace)
        else:
            for node in reversed(top.subtree()[1:]):
                if node.parent:
                    self._rewrite(node, trace, None)

    def _descend(self, head: Node, trace: Trace | None, visit: object) -> None:
        for node in head.children[:]:
            if node.seen is not visit and node.parent:
                node = self._rewrite(node, trace, visit)
            if node.children:
                self._descend(node, trace, visit)

    def _sweep(self, top: Node, trace: Trace | None) -> None:
        """Each word of a row, from the last, takes in its neighbours for as long as it can."""
        for node in top.children[::-1]:
            size = len(top.children) + 1
            while node.parent is top and len(top.children) < size:
                size, before = len(top.children), node.sibling(-1)
                node = self._rewrite(node, trace, None)
                if before and before.parent is not top and before.pause and before is not node:
                    node.pause, before.pause = before.pause, ""  # The group now starts there.

    def _lose(self, node: Node, settled: Node | None) -> bool:
        if self._losses is not None:
            taken = settled and f"{settled.entry.origin} has chosen {settled.entry.hindi}"
            self._losses.append(taken or 'its "unless" line holds')
        return True

    def _rewrite(self, node: Node, trace: Trace | None, visit: object) -> Node:
        """Apply the rules at one place in the tree, and return the word that ends up there."""
        functions, losses, remaining, changes = self._functions, self._losses, -1, 0
        node.seen, size = visit, len(node.parent.children) if self._flat and node.parent else 0
        while bits := self._candidates(node) & remaining:
            for number in self._numbers.get(bits) or self._expand(bits):
                head = functions[number](node)
                if trace is not None and (head or losses):
                    word, why = node.text or node.entry.hindi, losses[0] if losses else ""
                    trace.append(Step(self._matchers[number].rule, word, "" if head else why))
                    self._losses = losses = []
                if head:
                    break
            else:
                break
            remaining = self._after[number]
            fresh = head is not node and (visit is None or head.seen is not visit)
            if fresh and changes < MOST_HEAD_CHANGES:
                remaining, changes, head.seen = -1, changes + 1, visit
            node = head
            if node.parent is None or node.role == "case":
                break
            if self._flat and len(node.parent.children) < size:
                break
        return node

    def _expand(self, bits: int) -> tuple[int, ...]:
        if len(self._numbers) > 100_000:
            self._numbers.clear()
        numbers, rest = [], bits
        while rest:
            numbers.append((rest & -rest).bit_length() - 1)
            rest &= rest - 1
        self._numbers[bits] = tuple(numbers)
        return self._numbers[bits]
