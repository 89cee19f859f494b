"""The direct engine: no parser, only tags and patterns over neighbouring words."""

from rbmt.english.conllu import Analysis
from rbmt.english.sentence_tree import build_tree
from rbmt.english.tokens import Token
from rbmt.reference import Discourse
from rbmt.rules.engine import Trace
from rbmt.rules.model import Stage
from rbmt.tree import Node
from rbmt.workshop import Rendering, Workshop

LONGEST_ROW = 120  # Words. Patterns work within a row, which keeps their time linear.


class DirectEngine:
    def __init__(self, workshop: Workshop) -> None:
        self._workshop = workshop

    def translate(
        self, tokens: list[Token], analysis: Analysis, discourse: Discourse, trace: Trace | None
    ) -> Rendering:
        workshop = self._workshop
        sentence = build_tree(tokens, analysis, workshop.reader, parsed=False)
        top, words = sentence.top, sentence.top.children
        groups: list[Node] = []
        for start in range(0, len(words), LONGEST_ROW):
            top.children = words[start : start + LONGEST_ROW]
            workshop.apply(Stage.GROUPING, top, trace)
            workshop.apply(Stage.ORDERING, top, trace)
            groups += top.children
        top.children = groups
        workshop.selector.select(top)
        workshop.referents.resolve(top, discourse)
        workshop.apply(Stage.FINISHING, top, trace)
        return workshop.render(sentence, "direct")
