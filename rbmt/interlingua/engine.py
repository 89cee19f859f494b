"""The interlingua engine: English tree, meaning graph, Hindi tree."""

from rbmt.english.conllu import Analysis
from rbmt.english.tokens import Token
from rbmt.interlingua.concepts import Concepts
from rbmt.interlingua.decoding import Decoder
from rbmt.interlingua.encoding import to_graph
from rbmt.interlingua.graph import Concept, Terms
from rbmt.reference import Discourse
from rbmt.rules.engine import Trace
from rbmt.rules.model import Stage
from rbmt.workshop import Rendering, Workshop


class InterlinguaEngine:
    def __init__(self, workshop: Workshop) -> None:
        self._workshop = workshop
        self._concepts = Concepts(workshop.reader, workshop.selector)
        self._terms = Terms(workshop.tables)

    def translate(
        self, tokens: list[Token], analysis: Analysis, discourse: Discourse, trace: Trace | None
    ) -> Rendering:
        return self.decode(self.encode(tokens, analysis, discourse, trace), trace)

    def encode(
        self, tokens: list[Token], analysis: Analysis, discourse: Discourse, trace: Trace | None
    ) -> Concept:
        workshop = self._workshop
        sentence = workshop.analysed(tokens, analysis, trace)
        workshop.selector.select(sentence.top, govern=False)
        workshop.referents.resolve(sentence.top, discourse, addressing=False)
        workshop.apply(Stage.ENCODE, sentence.top, trace)
        present = set(sentence.top.subtree())
        for literal in sentence.literals:
            if literal not in present and literal.role != "case":
                sentence.top.attach(literal, "root")
        return to_graph(sentence, self._concepts, self._terms)

    def decode(self, graph: Concept, trace: Trace | None) -> Rendering:
        """Nothing but the graph goes in."""
        workshop = self._workshop
        decoder = Decoder(self._concepts, self._terms, workshop.features, workshop.selector.reword)
        sentence = decoder.tree(graph)
        workshop.apply(Stage.DECODE, sentence.top, trace)
        workshop.selector.govern(sentence.top)
        for node in sentence.top.subtree():
            if "personal" in node.classes:
                workshop.referents.address(node)
        workshop.apply(Stage.TRANSFER, sentence.top, trace)
        return workshop.render(sentence, "interlingua")
