"""Apply compiled rules to a tree."""

import marshal
from collections.abc import Callable, Iterator
from typing import Any

from rbmt.errors import InputError, Problem
from rbmt.lexicon.entry import Entry
from rbmt.lexicon.senses import best_sense
from rbmt.rules.candidates import selector
from rbmt.rules.model import RuleSet, Stage, Step
from rbmt.tree import NO_ENTRY, Node

Trace = list[Step]
_OF_THE_PLACE = ("slot", "governed", "quoted", "bracketed", "sentence")
MOST_HEAD_CHANGES = 12  # At one place in the tree, so that two rules cannot swap for ever.
MOST_NESTED_ADDITIONS = 50
_CYCLE = "would put a word below itself"


class _Runaway(Exception):
    """A rule would keep the translation from ever ending."""


def _lineage(node: Node | None) -> Iterator[Node]:
    while node:
        yield node
        node = node.parent


def _new(beside: Node) -> Node:
    if sum(above.index == beside.index for above in _lineage(beside)) > MOST_NESTED_ADDITIONS:
        raise _Runaway("goes on matching the words that it adds; give it a guard that they fail")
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
    if new in _lineage(old):
        raise _Runaway(_CYCLE)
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
    if dependent in _lineage(head):  # The two change places.
        if not dependent.parent:
            raise _Runaway(_CYCLE)
        dependent.yield_to(head)
    head.attach(dependent, role)


def _remove(node: Node, head: Node) -> None:
    """Its dependents pass to its own head, or to the rule's if it has left the tree."""
    if not node.parent and node in _lineage(head):
        raise _Runaway(_CYCLE)
    node.dissolve(node.parent or head)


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
            "remove": _remove,
            "reconsider": _reconsider,
            "mark": _mark,
            "assign": _assign,
            "lost": self._lose,
        }
        for matcher, code in zip(rules.matchers, marshal.loads(rules.code), strict=True):
            if matcher.rule.stage == stage:
                exec(code, scope)
        # The first rule comes last, as the highest bit of a set is the quickest to find.
        matchers = [matcher for matcher in rules.matchers[::-1] if matcher.rule.stage == stage]
        self._flat = stage in (Stage.GROUPING, Stage.ORDERING)
        self._heads_first = not self._flat and stage != Stage.ANALYSIS
        self._losses: list[str] | None = None
        self._matchers = matchers
        self._functions = [scope[matcher.function] for matcher in matchers]
        # After a rule fires, its other `match` lines are skipped.
        last = {id(each.rule): number for number, each in reversed([*enumerate(matchers)])}
        self._after = [(1 << last[id(matcher.rule)]) - 1 for matcher in matchers]
        self._bits = [1 << number for number in range(len(matchers))]
        self._candidates = selector(matchers, rules.declared)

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
        functions, losses, changes = self._functions, self._losses, 0
        node.seen, size = visit, len(node.parent.children) if self._flat and node.parent else 0
        bits = self._candidates(node)
        while bits:
            number = bits.bit_length() - 1
            try:
                head = functions[number](node)
            except _Runaway as error:
                rule = self._matchers[number].rule
                raise InputError(Problem(rule.origin, 0, f'rule "{rule.name}" {error}')) from None
            if trace is not None and (head or losses):
                word, why = node.text or node.entry.hindi, losses[0] if losses else ""
                trace.append(Step(self._matchers[number].rule, word, "" if head else why))
                self._losses = losses = []
            if not head:
                bits ^= self._bits[number]
                continue
            remaining = self._after[number]
            fresh = head is not node and (visit is None or head.seen is not visit)
            if fresh and changes < MOST_HEAD_CHANGES:
                remaining, changes, head.seen = -1, changes + 1, visit
            node = head
            if node.parent is None or node.role == "case":
                break
            if self._flat and len(node.parent.children) < size:
                break
            bits = self._candidates(node) & remaining
        return node
