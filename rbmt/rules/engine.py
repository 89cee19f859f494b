"""Apply compiled rules to a tree."""

import marshal
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from types import FunctionType
from typing import Any

from rbmt.errors import InputError, Problem
from rbmt.lexicon.entry import Entry
from rbmt.lexicon.senses import best_sense
from rbmt.rules.candidates import Candidates
from rbmt.rules.model import RuleSet, Stage, Step
from rbmt.tree import NO_ENTRY, Node

Trace = list[Step]
Function = Callable[[Node], Node | None]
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


def _repeat(node: Node, other: Node) -> None:
    """`node` says the word of `other` again, in its own place and number."""
    node.lemma, node.pos, node.senses, node.settled = other.lemma, other.pos, other.senses, True
    node.use(other.entry)


def _mark(node: Node, postposition: Entry | None, doomed: list[Node | None]) -> None:
    if node.marker and node.marker in doomed:  # It must not take the new postposition with it.
        node.marker.detach()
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
        self._scope: dict[str, Any] = {
            "new": _new,
            "settle": _settle,
            "reword": reword,
            "replace": _replace,
            "place": _place,
            "remove": _remove,
            "reconsider": _reconsider,
            "repeat": _repeat,
            "mark": _mark,
            "assign": _assign,
            "lost": self._lose,
        }
        # The first rule comes last, as the highest bit of a set is the quickest to find.
        matchers = [matcher for matcher in rules.matchers[::-1] if matcher.rule.stage == stage]
        self._flat = stage in (Stage.GROUPING, Stage.ORDERING)
        self._heads_first = not self._flat and stage != Stage.ANALYSIS
        self._matchers = matchers
        self._functions: list[Function] = [partial(self._load, n) for n in range(len(matchers))]
        # After a rule fires, its other `match` lines are skipped.
        last = {id(each.rule): number for number, each in reversed([*enumerate(matchers)])}
        self._after = [(1 << last[id(matcher.rule)]) - 1 for matcher in matchers]
        self._bits = [1 << number for number in range(len(matchers))]
        self._candidates = Candidates(matchers, rules.declared)
        self._at_word = self._candidates.at_word
        # These three belong to the sentence in hand.
        self._possible = 0
        self._trace: Trace | None = None
        self._losses: list[str] = []

    def _load(self, number: int, node: Node) -> Node | None:
        """A short text tries few rules, so each is loaded when it is first tried."""
        matcher = self._matchers[number]
        code, entries = marshal.loads(matcher.code), (matcher.entries,)
        self._functions[number] = FunctionType(code, self._scope, argdefs=entries)
        return self._functions[number](node)

    def apply(self, top: Node, trace: Trace | None) -> None:
        """Rewrite everything below `top`."""
        self._possible, self._trace = self._candidates.in_sentence(top), trace
        if self._heads_first:
            self._descend(top, object())
        elif self._flat:
            self._sweep(top)
        else:
            for node in top.subtree()[:0:-1]:
                if node.parent and (bits := self._at_word(node) & self._possible):
                    self._rewrite(node, bits, None)

    def _descend(self, head: Node, visit: object) -> None:
        for node in head.children[:]:
            if node.seen is not visit and node.parent:
                node.seen = visit
                if bits := self._at_word(node) & self._possible:
                    node = self._rewrite(node, bits, visit)
            if node.children:
                self._descend(node, visit)

    def _sweep(self, top: Node) -> None:
        """Each word of a row, from the last, takes in its neighbours for as long as it can."""
        for node in top.children[::-1]:
            size = len(top.children) + 1
            while node.parent is top and len(top.children) < size:
                size, before = len(top.children), node.sibling(-1)
                node = self._rewrite(node, self._at_word(node) & self._possible, None, size)
                if before and before.parent is not top and before.pause and before is not node:
                    node.pause, before.pause = before.pause, ""  # The group now starts there.

    def _lose(self, node: Node, settled: Node | None) -> bool:
        if self._trace is not None:
            taken = settled and f"{settled.entry.origin} has chosen {settled.entry.hindi}"
            self._losses.append(taken or 'its "unless" line holds')
        return True

    @cached_property
    def _traced_functions(self) -> list[Function]:
        return [partial(self._traced, number) for number in range(len(self._functions))]

    def _traced(self, number: int, node: Node) -> Node | None:
        self._losses = []
        head = self._functions[number](node)
        if self._trace is not None and (head or self._losses):
            word, why = node.text or node.entry.hindi, "" if head else self._losses[0]
            self._trace.append(Step(self._matchers[number].rule, word, why))
        return head

    def _rewrite(self, node: Node, bits: int, visit: object, row: int = 0) -> Node:
        """Try the rules in `bits` at one place in the tree; return the word that ends up there.

        In a `row` of so many words, stop once it has become shorter.
        """
        functions = self._functions if self._trace is None else self._traced_functions
        single, changes = self._bits, 0
        try:
            while bits:
                number = bits.bit_length() - 1
                if not (head := functions[number](node)):
                    bits ^= single[number]
                    continue
                if self._matchers[number].renames:
                    self._possible = -1
                remaining = self._after[number]
                fresh = head is not node and (visit is None or head.seen is not visit)
                if fresh and changes < MOST_HEAD_CHANGES:
                    remaining, changes, head.seen = -1, changes + 1, visit
                node = head
                if node.parent is None or node.role == "case" or len(node.parent.children) < row:
                    break
                bits = self._at_word(node) & remaining & self._possible
        except _Runaway as error:
            rule = self._matchers[number].rule
            raise InputError(Problem(rule.origin, 0, f'rule "{rule.name}" {error}')) from None
        return node
