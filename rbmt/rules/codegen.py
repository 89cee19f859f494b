"""Write the Python function for one `match` line of a rule.

A rule's text enters the code only through repr(), so it is always data.
"""

import re
from collections.abc import Iterable

from lark import Token

from rbmt.hindi.morphology import AGREES
from rbmt.lexicon.entry import FRAME_KEYS, Entry
from rbmt.rules.syntax import Child, Guard, Pattern, Statement
from rbmt.rules.vocabulary import ORDER_GUARDS, UNSET, Vocabulary

ATTRIBUTES = frozenset("lemma word tag pos role gender number pause".split())
_READERS = {
    "class": "{0}.classes",
    "hindi": "{0}.entry.hindi",
    "conjunct": "(' ' in {0}.entry.hindi)",
    "refers": "{0}.refers",
    "chosen": "any(each.key in ('modifier', 'head') for each in {0}.entry.conditions)",
    "ending": f"{{0}}.entry.hindi.rstrip({AGREES!r}).rpartition(' ')[2]",
    "prep": "({0}.marker and {0}.marker.lemma)",
    "case": "({0}.marker and {0}.marker.entry.hindi)",
    "written": "{0}.written",
    "side": "({0}.parent and ('left' if {0}.index < {0}.parent.index else 'right'))",
}
_ORDER = {
    "before": "{0}.index < {1}.index",
    "after": "{0}.index > {1}.index",
    "next": "{0}.index + 1 == {1}.index",
    "is": "{0} is {1}",
    "refers": "{0}.refers is {1}",
}
ENGLISH = re.compile("[A-Za-z]")
ROOT = "n0"


def _read(name: str, node: str) -> str:
    if name in ATTRIBUTES:
        return f"{node}.{name}"
    if name in FRAME_KEYS:
        return f"{node}.frame.get({str(name)!r})"
    if name in _READERS:
        return _READERS[name].format(node)
    return f"{node}.features.get({str(name)!r})"


def _among(expression: str, values: Iterable[str | None]) -> str:
    options = sorted(set(map(repr, values)))
    if len(options) == 1:
        return f"{expression} == {options[0]}"
    return f"{expression} in {{{', '.join(options)}}}" if options else "False"


class FunctionWriter:
    """The function returns None if the rule does not match, else the word now in root's place."""

    def __init__(self, rule: Statement, vocabulary: Vocabulary, entries: list[Entry]) -> None:
        self.rule, self.vocabulary, self.entries = rule, vocabulary, entries
        self.lines: list[str] = []
        self.depth = 1
        self.count = 0
        self.slots: dict[str, str] = {}
        self.optional: set[str] = set()
        self.removed: list[str] = []
        self.repeats = False
        self.copies: list[str] = []
        self.placed: set[str] = set()

    def write(self, pattern: Pattern) -> str:
        self.repeats = any(c.prefix == "+" for part in pattern.walk() for c in part.children)
        self.match(pattern, ROOT)
        for exception in self.rule.parts.get("unless", []):
            self.open(f"if not ({self.holds(exception, ROOT)} and lost({ROOT}, None))")
        self.act()
        ending = [f"    return {ROOT} if fired else None"] if self.repeats else []
        start = [f"def match({ROOT}, entries):", *["    fired = False"] * self.repeats]
        return "\n".join([*start, *self.lines, *ending])

    def emit(self, line: str) -> None:
        self.lines.append("    " * self.depth + line)

    def open(self, line: str) -> None:
        self.emit(line + ":")
        self.depth += 1

    def variable(self) -> str:
        self.count += 1
        return f"n{self.count}"

    def complain(self, token: Token, message: str) -> None:
        self.vocabulary.problems.append(self.rule.problem(token, message))

    def slot(self, token: Token) -> str:
        if token not in self.slots:
            self.complain(token, f"{token} is not named earlier in the match")
        return self.slots.get(token, ROOT)

    # Matching

    def tests(self, pattern: Pattern, node: str) -> list[str]:
        words = self.vocabulary.words(pattern.words, self.rule)
        tests = [_among(f"{node}.lemma", words)] if pattern.words else []
        return tests + [self.test(guard, node) for guard in pattern.guards]

    def test(self, guard: Guard, node: str) -> str:
        values = self.vocabulary.values(guard, self.rule)
        value = _read(guard.name, node)
        if not guard.values:
            return value if guard.operator == "present" else f"not {value}"
        if guard.values[0].type == "SLOT":
            other = self.slot(guard.values[0])
            same = f"{value} == {_read(guard.name, other)}"
            test = _ORDER[guard.name].format(node, other) if guard.name in _ORDER else same
            test = f"{other} and {test}" if other in self.optional else test
        elif guard.name in ORDER_GUARDS:
            self.complain(guard.name, f'"{guard.name}" needs a $slot')
            test = "False"
        elif guard.name == "longer":
            if not values[0].isdecimal():
                self.complain(guard.name, '"longer" needs a number of words')
                return "False"
            test = f"len({node}.subtree()) > {int(values[0])}"
        elif guard.name == "class":
            tests = [f"not {value}" if name == UNSET else f"{name!r} in {value}" for name in values]
            test = " or ".join(tests) or "False"
        else:
            unset = "" if guard.name in ATTRIBUTES else None
            test = _among(value, [unset if name == UNSET else name for name in values])
        return f"not ({test})" if guard.operator == "!=" else f"({test})"

    def candidates(self, child: Child, head: str, node: str) -> tuple[str, list[str]]:
        """The words that may fill a child, and the tests that they must pass."""
        roles = self.vocabulary.roles(child.roles, self.rule)
        if roles in (["parent"], ["case"]):
            return f"({head}.{'marker' if roles == ['case'] else 'parent'},)", [node]
        if roles in (["previous"], ["following"]):
            return f"({head}.sibling({-1 if roles == ['previous'] else 1}),)", [node]
        if "case" in roles:
            return f"(*{head}.children, {head}.marker)", [node, _among(f"{node}.role", roles)]
        if roles == ["below"]:
            return f"{head}.subtree()[1:]", []
        return f"{head}.children", [] if roles == ["*"] else [_among(f"{node}.role", roles)]

    def search(self, child: Child, head: str) -> str:
        """A generator of the words that match a child, for where no loop is wanted."""
        node = self.variable()
        source, tests = self.candidates(child, head, node)
        tests.append(self.holds(child.pattern, node))
        return f"[{node} for {node} in {source} if {' and '.join(tests)}]"

    def holds(self, pattern: Pattern, node: str) -> str:
        tests = self.tests(pattern, node)
        for child in pattern.children:
            tests.append(("not " if child.prefix == "!" else "") + self.search(child, node))
        return " and ".join(tests) or "True"

    def match(self, pattern: Pattern, node: str, tests: Iterable[str] = ()) -> None:
        if tests := [*tests, *self.tests(pattern, node)]:
            self.open(f"if {' and '.join(tests)}")
        if pattern.slot:
            self.slots[pattern.slot] = node
        for child in pattern.children:
            if child.prefix == "!":
                self.open(f"if not {self.search(child, node)}")
                continue
            dependent = self.variable()
            if child.prefix == "-":
                self.removed.append(dependent)
            if child.optional:
                self.emit(f"{dependent} = next(iter({self.search(child, node)}), None)")
                self.optional.add(dependent)
                if child.pattern.slot:
                    self.slots[child.pattern.slot] = dependent
                continue
            source, tests = self.candidates(child, node, dependent)
            tests += [
                f"{dependent} is not {other}" for other in self.slots.values() if other != ROOT
            ]
            self.open(f"for {dependent} in {source}{'[:]' * self.repeats}")
            self.match(child.pattern, dependent, tests)

    # Building

    def act(self) -> None:
        [build] = self.rule.parts.get("build") or [Pattern(None, [], [], [])]
        changes = self.rule.parts.get("change", [])
        if not self.rule.parts.get("build") and not changes and not self.removed:
            self.complain(self.rule.name, "the rule does nothing: give it a build or a change")
        vanishes = not build.slot and build.words == ["nothing"]
        if not vanishes:
            self.refuse_settled(build, self.slots.get(build.slot) if build.slot else ROOT)
        for pattern in [*(child.pattern for child in build.children), *changes]:
            for part in pattern.walk():
                self.refuse_settled(part, self.slots.get(part.slot or ""))
        start = len(self.lines)
        head = ROOT if vanishes else self.build_head(build)
        for pattern in changes:
            self.build(pattern, self.slot(pattern.slot or self.rule.name))
        for node in reversed(self.removed):
            self.emit(f"if {node}: remove({node}, {head})")
        if vanishes or (head != ROOT and ROOT not in self.placed):
            self.emit(f"{ROOT}.dissolve({'' if vanishes else head})")
        self.lines[start:start] = ["    " * self.depth + copy for copy in self.copies]
        self.emit("fired = True" if self.repeats else f"return {head}")

    def refuse_settled(self, pattern: Pattern, node: str | None) -> None:
        if node and pattern.words:
            self.open(f"if not ({node} and {node}.settled and lost({ROOT}, {node}))")

    def build_head(self, pattern: Pattern) -> str:
        head = self.target(pattern) if pattern.slot else ROOT
        if pattern.slot and head in self.optional:
            self.complain(pattern.slot, f"{pattern.slot} may be absent, so it cannot be the head")
        if head != ROOT:
            stays = any(self.slots.get(part.slot or "") == ROOT for part in pattern.walk())
            self.emit(f"replace({ROOT}, {head}, {stays})")
        self.build(pattern, head)
        return head

    def target(self, pattern: Pattern) -> str:
        """The variable of a matched word, or of a new one."""
        if pattern.slot in self.slots or not pattern.words:
            return self.slot(pattern.slot or self.rule.name)
        node = self.variable()
        self.emit(f"{node} = new({ROOT})")
        if pattern.slot:
            self.slots[pattern.slot] = node
        return node

    def build(self, pattern: Pattern, node: str) -> None:
        depth = self.depth
        if node in self.optional:
            self.open(f"if {node}")
            self.emit("pass")
        guards = self.set_word(pattern, node) if pattern.words else pattern.guards
        for guard in guards:
            self.assign(guard, node)
        for child in pattern.children:
            [role, *_] = self.vocabulary.roles(child.roles, self.rule)
            dependent = self.target(child.pattern)
            self.placed.add(dependent)
            role = f"{dependent}.role" if role == "*" else repr(role)
            self.emit(f"if {dependent}: place({node}, {dependent}, {role})")
            self.build(child.pattern, dependent)
        if pattern.children and pattern.words and ENGLISH.search(pattern.words[0]):
            self.emit(f"reconsider({node})")
        self.depth = depth

    def entry(self, hindi: str, token: Token, pos: str = "") -> tuple[Entry, str]:
        origin = f"{self.rule.file}:{self.rule.first_line + (token.line or 1) - 1}"
        self.entries.append(Entry("", hindi, pos, origin))
        return self.entries[-1], f"entries[{len(self.entries) - 1}]"

    def set_word(self, pattern: Pattern, node: str) -> list[Guard]:
        """Give a word its Hindi, or another English lemma. Returns the guards left to assign."""
        word = (self.vocabulary.words(pattern.words, self.rule) or [""])[0]
        english = ENGLISH.search(word)
        entry, reference = self.entry(word, pattern.words[0])
        left = []
        for guard in pattern.guards:
            values = self.vocabulary.words(guard.values, self.rule)
            literal = guard.operator == "=" and guard.values[0].type != "SLOT" and values
            if literal and guard.name == "pos":
                self.assign(guard, node)
            elif literal and not english and guard.name in FRAME_KEYS:
                entry.frame = {**entry.frame, str(guard.name): values[0]}
            else:
                left.append(guard)
        self.emit(f"reword({node}, {word!r})" if english else f"settle({node}, {reference})")
        return left

    def assign(self, guard: Guard, node: str) -> None:
        name, values = str(guard.name), self.vocabulary.values(guard, self.rule)
        if guard.operator not in ("=", "+=") or not values:
            self.complain(guard.name, f'give "{name}" a value, or "{UNSET}" to remove it')
            return
        value = repr(None if values[0] == UNSET else values[0])
        if name == "class":
            value = f"frozenset({sorted(set(values) - {UNSET})!r})"
        elif name == "case" and values[0] != UNSET:
            value = self.entry(values[0], guard.values[0], "prep")[1]
        if guard.values[0].type == "SLOT":
            other, value = self.slot(guard.values[0]), self.variable()
            special = {
                "like": "dict({0}.features)",
                "case": "({0}.marker and {0}.marker.entry)",
                "refers": "{0}",
                "hindi": "{0}",
            }
            read = special[name].format(other) if name in special else _read(name, other)
            self.copies.append(f"{value} = {other} and {read}")
        if name == "class":
            self.emit(
                f"{node}.classes {'|=' if guard.operator == '+=' else '='} {value} or frozenset()"
            )
        elif name == "case":
            self.emit(f"mark({node}, {value}, [{', '.join(self.removed)}])")
        elif name == "hindi" and guard.values[0].type == "SLOT":
            self.emit(f"if {value}: repeat({node}, {value})")
        elif name == "refers":
            self.emit(f"{node}.refers = {value if guard.values[0].type == 'SLOT' else None}")
        elif name == "like":
            if guard.values[0].type != "SLOT":
                self.complain(guard.name, '"like" needs a $slot')
            self.emit(f"{node}.features.update({value} or ())")
        elif name in ATTRIBUTES:
            self.emit(f"{node}.{name} = {value} or ''")
        elif name in FRAME_KEYS:
            self.emit(f"{node}.frame_override = {{**{node}.frame, {name!r}: {value} or ''}}")
        elif name in _READERS or name in ORDER_GUARDS or name == "longer":
            self.complain(guard.name, f'"{name}" can be tested but not set')
        elif guard.values[0].type == "SLOT" or values[0] == UNSET:
            self.emit(f"assign({node}.features, {name!r}, {value})")
        else:
            self.emit(f"{node}.features[{name!r}] = {value}")
