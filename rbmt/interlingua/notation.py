"""Meaning graphs in PENMAN notation."""

import json
import logging
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import penman

from rbmt.errors import InputError, Problem
from rbmt.interlingua.graph import Concept

_SYMBOL = re.compile(r"[A-Za-z][\w'.-]+|[+-]|[mfnv]")
_PIECE = re.compile(r'"(?:[^"\\\n]|\\.)*"|#.*|[^\s()"]+|\S', re.ASCII)
_QUOTED = frozenset(["value", "hindi"])
# Penman warns of a missing value, with no place, before `read` reports it with one.
logging.getLogger("penman").addHandler(logging.NullHandler())


class Passage(NamedTuple):
    line: int
    graph: Concept
    metadata: Mapping[str, str]


def _atom(text: str, quoted: bool = False) -> str:
    return text if _SYMBOL.fullmatch(text) and not quoted else json.dumps(text, ensure_ascii=False)


def write(root: Concept, metadata: Mapping[str, str]) -> str:
    variables: dict[Concept, str] = {}
    counts: Counter[str] = Counter()

    def variable(concept: Concept) -> str:
        if concept not in variables:
            letter = concept.name[0] if re.match("[a-z]", concept.name) else "x"
            counts[letter] += 1
            variables[concept] = f"{letter}{counts[letter]}"
        return variables[concept]

    def node(concept: Concept) -> Any:
        name = variable(concept)
        branches = [("/", _atom(concept.name))]
        branches += [(f":{k}", _atom(v, k in _QUOTED)) for k, v in concept.attributes.items()]
        for role, target, refers in concept.edges:
            branches.append((f":{role}", variable(target) if refers else node(target)))
        return name, branches

    return str(penman.format(penman.Tree(node(root), dict(metadata)), indent=4))


def read(text: str, name: str) -> Iterator[Passage]:
    """Graphs are separated by blank lines."""
    line = 1
    for block in re.split(r"(?<=\n)(?=[ \t]*\n)", text):
        start = line + len(block) - len(block.lstrip("\n"))
        _refuse_strays(block, name, line)
        try:
            for tree in penman.iterparse(block.split("\n")):
                yield Passage(start, _graph(tree, name, start), tree.metadata)
        except penman.DecodeError as error:
            place = line + (error.lineno or 1) - 1
            raise InputError(Problem(name, place, str(error.message).lower())) from None
        except RecursionError:
            raise InputError(Problem(name, start, "the graph is nested too deeply")) from None
        line += block.count("\n")


def _refuse_strays(block: str, name: str, line: int) -> None:
    """Penman stops without a word at anything outside brackets."""
    depth = 0
    for piece in _PIECE.finditer(block):
        if not depth and piece[0][0] not in "(#":
            message = f'expected a graph, such as (r / rain-n1); "{piece[0][:20]}" is outside one'
            raise InputError(Problem(name, line + block.count("\n", 0, piece.start()), message))
        depth += (piece[0] == "(") - (piece[0] == ")")


def _graph(tree: Any, name: str, line: int) -> Concept:
    concepts: dict[str, Concept] = {}
    for variable, _ in tree.nodes():
        if variable in concepts:
            raise InputError(Problem(name, line, f'the variable "{variable}" is defined twice'))
        concepts[variable] = Concept("")

    def text(atom: Any) -> str:
        try:
            value: str = json.loads(atom, strict=False) if atom.startswith('"') else atom
            return value.encode().decode()
        except UnicodeError:
            raise InputError(Problem(name, line, f"{atom} has half of a character")) from None
        except (AttributeError, ValueError):
            raise InputError(Problem(name, line, "a role needs a value or a node")) from None

    for variable, branches in tree.nodes():
        concept = concepts[variable]
        for role, target in branches:
            if role == "/":
                concept.name = text(target)
            elif isinstance(target, tuple) and target[0] in concepts:
                concept.edges.append((role[1:], concepts[target[0]], False))
            elif isinstance(target, str) and target in concepts and role not in (":gender", ":pos"):
                concept.edges.append((role[1:], concepts[target], True))
            else:
                concept.attributes[role[1:]] = text(target)
    if tree.node[0] not in concepts:
        raise InputError(Problem(name, line, "the graph is empty"))
    return concepts[tree.node[0]]
