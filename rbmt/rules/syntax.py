"""Parse .rules files."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any

from lark import Lark, Token, Transformer, Tree, UnexpectedInput, v_args

from rbmt.errors import Problem
from rbmt.files import Source
from rbmt.rules.model import Example

_EXPECTED = {
    "RPAR": '")"',
    "RSQB": '"]"',
    "COMMA": '","',
    "COLON": '":"',
    "NAME": "a word",
    "STRING": "text in quotes",
    "SLOT": "a $slot",
    "_MATCH": '"match"',
    "_BUILD": '"build"',
    "_TEST": '"test"',
    "RULE": '"rule"',
}
_CLAUSE = r"(match|unless|build|change|test)\b"
_INSIDE = re.compile(rf"$|[\s#]|{_CLAUSE}")  # a line that starts no statement
# Common mistakes, as patterns of a line with ‸ where the parser stopped.
_MISTAKES = {
    rf"^‸{_CLAUSE}": "indent this line, as part of its rule",
    r"‸[“”‘’]": 'write straight quotation marks: "…"',
    r'^\s+test\s+"[^"]*"\s*‸': 'expected "=>"',
    r"^rule\s+\S+\s+‸\w": "a rule's name has no spaces; join its words with hyphens",
    r"‸\$[A-Z]": "a slot's name is in lower case",
    r"\w:\w+‸:": 'a role has "_" for ":", as in nmod_poss',
    r"[\u0900-\u097f~] +‸[\u0900-\u097f]": "put a phrase in quotation marks",
}


@dataclass(slots=True)
class Guard:
    """A test in a pattern, or an assignment in what is built."""

    name: Token
    operator: str  # = != += present absent
    values: list[Token]


@dataclass(slots=True)
class Pattern:
    slot: Token | None
    words: list[Token]
    guards: list[Guard]
    children: list["Child"]

    def walk(self) -> Iterator["Pattern"]:
        yield self
        for child in self.children:
            yield from child.pattern.walk()


@dataclass(slots=True)
class Child:
    prefix: str  # "-" removes the word, "!" forbids it, "+" repeats the rule for each such word
    roles: list[Token]
    optional: bool
    pattern: Pattern


@dataclass(slots=True)
class Statement:
    """Anything that starts in the first column of a file."""

    kind: str
    name: Token
    values: list[Token] = field(default_factory=list)
    parts: dict[str, list[Any]] = field(default_factory=dict)  # a rule's clauses, by keyword
    file: str = ""
    first_line: int = 0
    lines: Sequence[str] = ()

    @property
    def origin(self) -> str:
        return f"{self.file}:{self.first_line}"

    def problem(self, token: Token, message: str) -> Problem:
        line = token.line or 1
        place = self.first_line + line - 1
        return Problem(
            self.file, place, message, token.column or 0, self.lines[line - 1], len(token)
        )


def unquoted(token: Token) -> str:
    return re.sub(r"\\(.)", r"\1", token[1:-1]) if token.type == "STRING" else str(token)


@v_args(inline=True)
class _Builder(Transformer[Token, Statement]):
    def __default__(self, kind: str, parts: list[Any], _: object) -> Any:
        if kind.startswith("_"):
            return Tree(kind, parts)
        if kind in ("stage", "feature", "word_set", "off"):
            return Statement(str(kind), parts[0], parts[1:])
        if kind in ("match", "unless", "build", "change"):
            return str(kind), parts[0]
        return parts[0] if kind in ("start", "head") else parts

    def rule(self, name: Token, divergence: Token | None, *clauses: tuple[str, Any]) -> Statement:
        statement = Statement("rule", name, [divergence] if divergence else [])
        for keyword, clause in clauses:
            statement.parts.setdefault(keyword, []).append(clause)
        return statement

    def test(self, english: Token, hindi: Token, *options: Token) -> tuple[str, Example]:
        return "test", Example(unquoted(english), unquoted(hindi), tuple(map(str, options)))

    def named(self, slot: Token, words: list[Token] | None) -> tuple[Token, list[Token]]:
        return slot, words or []

    def unnamed(self, words: list[Token]) -> tuple[None, list[Token]]:
        return None, words

    def anything(self) -> tuple[None, list[Token]]:
        return None, []

    def node(self, head: Any, guards: list[Guard] | None, children: list[Child] | None) -> Pattern:
        return Pattern(head[0], head[1], guards or [], children or [])

    def comparison(self, name: Token, operator: Token, values: list[Token]) -> Guard:
        return Guard(name, str(operator), values)

    def present(self, name: Token) -> Guard:
        return Guard(name, "present", [])

    def absent(self, name: Token) -> Guard:
        return Guard(name, "absent", [])

    def child(self, prefix: Any, roles: list[Token], optional: Any, node: Pattern | None) -> Child:
        return Child(str(prefix or ""), roles, bool(optional), node or Pattern(None, [], [], []))


@cache
def _parser() -> Lark:
    grammar = (files("rbmt.rules") / "syntax.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", transformer=_Builder())


def parse(
    sources: Sequence[Source], problems: list[Problem], rules: bool = True
) -> Iterator[Statement]:
    """The statements of all files, with or without the `rules`.

    One with a syntax error is reported, and the rest go on.
    """
    for source in sources:
        lines = source.normalised().replace("\xa0", " ").split("\n")
        starts = [n for n, line in enumerate(lines) if not _INSIDE.match(line)]
        for number, line in enumerate(lines[: starts[0] if starts else None], 1):
            if line.strip() and not line.lstrip().startswith("#"):
                message = 'a statement, such as "rule NAME", starts in the first column'
                problems.append(Problem(source.name, number, message))
        for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
            if not rules and lines[start].startswith("rule"):
                continue
            try:
                statement: Any = _parser().parse("\n".join(lines[start:end]))
            except UnexpectedInput as error:
                problems.append(_syntax_error(error, source.name, start, lines))
                continue
            statement.file, statement.first_line = source.name, start + 1
            statement.lines = lines[start:end]
            yield statement


def _syntax_error(error: UnexpectedInput, file: str, start: int, lines: list[str]) -> Problem:
    allowed = getattr(error, "accepts", None) or getattr(error, "allowed", None) or ()
    expected = [text for name, text in _EXPECTED.items() if name in allowed]
    message = "expected " + " or ".join(expected) if expected else "this does not belong here"
    line, column = start + max(error.line, 1), max(error.column, 1)
    token = getattr(error, "token", "")
    if "$END" in allowed and re.fullmatch(rf"\s*{_CLAUSE}", token):
        message = "a rule's lines go in the order match, unless, one build, change, test"
        if token.startswith("\n"):  # A keyword's token may start on the line above.
            line, column = line + 1, len(token) - len(token.lstrip())
    text = lines[line - 1]
    marked = f"{text[: column - 1]}‸{text[column - 1 :]}"
    remedies = (remedy for mistake, remedy in _MISTAKES.items() if re.search(mistake, marked))
    return Problem(file, line, next(remedies, message), column, text)
