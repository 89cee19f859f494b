"""Compile the Lark grammar into the binary rules that the chart reads."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from math import inf
from typing import TYPE_CHECKING, NoReturn

import numpy as np
from numpy.typing import NDArray

from rbmt.english.labels import ROLES, TAGS
from rbmt.errors import InputError, Problem
from rbmt.files import Source

if TYPE_CHECKING:
    from lark import Lark

Closure = dict[str, float]  # all that something can become through unary rules, with the bonuses
Step = tuple[str, str, str, bool]  # a head, a role, its filler, and whether that is on the right


@dataclass(slots=True)
class Grammar:
    """The chart's symbols are numbered, and each stands for a whole `Closure`.

    So a noun is one item in the chart, rather than a noun, a nominal, a noun phrase and so on.
    """

    # left symbol, right symbol, parent, role of the dependent, whether the head is left, bonus
    rules: NDArray[np.float32]
    # By symbol, the bonus that is left to add if it ends as a whole sentence, or as a fragment.
    as_sentence: list[float]
    as_fragment: list[float]
    terminals: dict[str, tuple[int, float]]  # each one's symbol and bonus
    # The terminals that are words rather than tags, with their patterns.
    words: dict[str, str]
    ignored: list[str]


class GrammarText:
    """The grammar's files as one text, which Lark needs, with the way back to file and line."""

    def __init__(self, sources: Sequence[Source]) -> None:
        self.names = [source.name for source in sources]
        self.starts: list[int] = []
        self.lines: list[str] = []
        for source in sources:
            self.starts.append(len(self.lines))
            self.lines += source.normalised().split("\n")

    def fail(self, message: str, line: int, column: int = 0) -> NoReturn:
        file = bisect_right(self.starts, line - 1) - 1
        excerpt = self.lines[min(line, len(self.lines)) - 1]
        raise InputError(
            Problem(self.names[file], line - self.starts[file], message, column, excerpt)
        )

    def fail_at(self, message: str, name: str, then: str = "") -> NoReturn:
        """Report a mistake at the last line that uses `name`."""
        pattern = re.compile(rf"^[^/]*\b{re.escape(name)}\b *{then}")
        found = [number for number, line in enumerate(self.lines, 1) if pattern.search(line)]
        self.fail(message, found[-1] if found else len(self.lines))

    def load(self) -> "Lark":
        """Lark's own parser for the grammar. It reads terminal names separated by spaces."""
        from lark import Lark, Token
        from lark.exceptions import LarkError
        from lark.lexer import Lexer

        class TerminalNames(Lexer):
            def __init__(self, _: object) -> None: ...

            def lex(self, text: str) -> Iterator[Token]:  # type: ignore[override]
                return (Token(name, name) for name in text.split())

        try:
            return Lark("\n".join(self.lines), lexer=TerminalNames, maybe_placeholders=False)
        except LarkError as error:
            message = str(error).split("\n")[0]
            if place := re.search(r",? at line (\d+) column (\d+)", message):
                self.fail(message[: place.start()], int(place[1]), int(place[2]))
            name = re.search(r"['\"](\w+)['\"]", message)
            if name and message.endswith("defined more than once"):
                remedy = f'; to add to it, write "%extend {name[1]}: …"'
                self.fail_at(message + remedy, name[1], ":")
            self.fail_at(message, name[1] if name else "")


class _Binariser:
    """Builds each rule from its head outwards, right side first, sharing common beginnings."""

    def __init__(self, text: GrammarText, lark: "Lark") -> None:
        self.text = text
        self.expansions: dict[str, list[list[str]]] = defaultdict(list)
        self.bonuses: dict[str, float] = {}
        for rule in lark.rules:
            name = str(rule.origin.name)
            self.expansions[name].append([str(symbol.name) for symbol in rule.expansion])
            self.bonuses[name] = rule.options.priority or 0
        self.unary: dict[str, Closure] = defaultdict(dict)
        self.steps: dict[Step, str] = {}
        self.headless = self._find_headless()
        for name, expansions in self.expansions.items():
            if name not in self.headless:
                for expansion in expansions:
                    self._add_rule(name, expansion)

    def _find_headless(self) -> set[str]:
        """Roles, and the rules made of nothing but roles, such as Lark's own for `x*`."""
        names = set(self.expansions)
        while headed := {
            name
            for name in names
            if name.partition("{")[0] not in ROLES
            and any(child not in names for rule in self.expansions[name] for child in rule)
        }:
            names -= headed
        return names

    def _add_rule(self, name: str, children: list[str]) -> None:
        heads = [place for place, child in enumerate(children) if child not in self.headless]
        if len(heads) != 1:
            message = f'"{name}: {" ".join(children)}" needs exactly one child without a role'
            self.text.fail_at(message, name.partition("{")[0])
        [head] = heads
        states = self._attach([children[head]], children[head + 1 :], True)
        for state in self._attach(states, children[:head], False):
            self.unary[state][name] = self.bonuses[name]

    def _attach(self, states: list[str], children: list[str], rightward: bool) -> list[str]:
        for child in children if rightward else reversed(children):
            states = [end for state in states for end in self._step(state, child, rightward)]
        return states

    def _step(self, state: str, child: str, rightward: bool) -> Iterator[str]:
        role, expansions = child.partition("{")[0], self.expansions[child]
        if role in ROLES:
            step = (state, role, expansions[0][0], rightward)
            yield self.steps.setdefault(step, f"@{len(self.steps)}")
            return
        repeats = any(child in expansion for expansion in expansions)
        if repeats and not child.startswith("__"):
            self.text.fail_at(f'"{child}" has no head, so repeat it with + or *', child)
        loop = f"@{state} {child} {rightward}"
        for expansion in expansions:
            again = expansion[:1] == [child]
            ends = self._attach([loop if again else state], expansion[again:], rightward)
            if repeats:
                for end in ends:
                    self.unary[end][loop] = 0
            else:
                yield from ends
        if repeats:
            yield loop

    def closure(self, symbol: str, path: tuple[str, ...] = ()) -> Closure:
        found = {symbol: 0.0}
        for parent, bonus in self.unary.get(symbol, {}).items():
            if parent not in path:
                for name, more in self.closure(parent, (*path, symbol)).items():
                    found[name] = max(found.get(name, bonus + more), bonus + more)
        return found


def compile_grammar(sources: Sequence[Source]) -> Grammar:
    text = GrammarText(sources)
    lark = text.load()
    binariser = _Binariser(text, lark)
    used = {symbol for head, _, dependent, _ in binariser.steps for symbol in (head, dependent)}
    numbers: dict[frozenset[tuple[str, float]], int] = {}

    def symbol(name: str) -> tuple[int, float]:
        """The best bonus counts at once, and a use that earns less gives the difference back."""
        closure = {n: b for n, b in binariser.closure(name).items() if n in used or n == "start"}
        best = max(closure.values(), default=0)
        shortfalls = frozenset((name, bonus - best) for name, bonus in closure.items())
        return numbers.setdefault(shortfalls, len(numbers)), best

    words = {str(terminal.name): terminal.pattern.to_regexp() for terminal in lark.terminals}
    terminals = {name: symbol(name) for name in (*TAGS, *words)}
    steps = {step: symbol(state) for step, state in binariser.steps.items()}
    closures = [dict(shortfalls) for shortfalls in numbers]
    return Grammar(
        np.array(sorted(_rules(steps, closures)), np.float32).reshape(-1, 6),
        [closure.get("start", -inf) for closure in closures],
        [max((b for n, b in c.items() if n[0] != "@"), default=-inf) for c in closures],
        terminals,
        words,
        list(map(str, lark.ignore_tokens)),
    )


def _rules(
    steps: Mapping[Step, tuple[int, float]], closures: Sequence[Closure]
) -> Iterator[tuple[int, int, int, int, bool, float]]:
    """Each step for all the symbols that can take it, unless another gives all that it gives."""
    holders = defaultdict(list)
    for number, closure in enumerate(closures):
        for name, shortfall in closure.items():
            holders[name].append((number, shortfall))
    results: dict[tuple[int, int, str, bool], set[tuple[int, float]]] = defaultdict(set)
    for (head, role, dependent, rightward), (parent, bonus) in steps.items():
        sides = (head, dependent) if rightward else (dependent, head)
        for (left, first), (right, second) in product(*(holders[side] for side in sides)):
            results[left, right, role, rightward].add((parent, bonus + first + second))

    @cache
    def covers(one: tuple[int, float], other: tuple[int, float]) -> bool:
        return one != other and all(
            closures[one[0]].get(name, -inf) + one[1] >= shortfall + other[1]
            for name, shortfall in closures[other[0]].items()
        )

    for (left, right, role, rightward), found in results.items():
        for parent, bonus in found:
            if not any(covers(rival, (parent, bonus)) for rival in found):
                yield left, right, parent, ROLES.index(role), rightward, bonus
