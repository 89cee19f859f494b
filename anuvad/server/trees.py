"""A sentence's two trees and its meaning graph, in the one shape that the workbench draws."""

from dataclasses import dataclass
from typing import Any

from anuvad.results import Sentence
from rbmt.hindi.morphology import AGREES
from rbmt.interlingua import notation
from rbmt.interlingua.graph import Concept
from rbmt.tree import Node

_GENDERED = ("n", "name", "pron")


@dataclass(slots=True)
class Box:
    role: str  # on the edge from its head
    label: str
    notes: list[str]
    tokens: list[int]
    children: list["Box"]
    refers: bool = False  # to a concept that is drawn elsewhere


def drawings(sentence: Sentence, graph: Concept) -> dict[str, Any]:
    written = {node: (n, text) for n, (text, node) in enumerate(sentence.written()) if node}
    return {
        "english": _english(sentence, -1),
        "hindi": _hindi(sentence.rendering.tree, written),
        "meaning": [_meaning("", graph, False)],
        "penman": notation.write(graph, {}),
    }


def _english(sentence: Sentence, head: int) -> list[Box]:
    analysis = sentence.analysis
    return [
        Box(analysis.roles[n], token.text, [analysis.tags[n]], [n], _english(sentence, n))
        for n, token in enumerate(sentence.tokens)
        if analysis.heads[n] == head and (analysis.roles[n] != "punct" or n in analysis.heads)
    ]


def _hindi(head: Node, written: dict[Node, tuple[int, str]]) -> list[Box]:
    """The dependents in Hindi order. One that is not written shows its citation form."""
    nodes = [*head.children, *filter(None, [head.marker])]
    return [
        Box(
            node.role,
            written[node][1] if node in written else node.entry.hindi.replace(AGREES, "") or "∅",
            [f"{node.pos} {node.gender} {node.number}" if node.pos in _GENDERED else node.pos],
            list(node.tokens),
            _hindi(node, written),
        )
        for node in sorted(nodes, key=lambda node: written.get(node, (len(written), "")))
    ]


def _meaning(role: str, concept: Concept, refers: bool) -> Box:
    if refers:
        return Box(role, concept.name, [], list(concept.tokens), [], refers)
    notes = [f"{name} {value}" for name, value in concept.attributes.items()]
    children = [_meaning(*edge) for edge in concept.edges]
    return Box(role, concept.name, notes, list(concept.tokens), children)
