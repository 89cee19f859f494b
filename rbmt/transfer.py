"""The transfer engine: rules turn the English tree into a Hindi one."""

from rbmt.english.conllu import Analysis
from rbmt.english.tokens import Token
from rbmt.lexicon.selection import Revise
from rbmt.reference import Discourse
from rbmt.rules.engine import Trace
from rbmt.rules.model import Stage
from rbmt.workshop import Rendering, Workshop


class TransferEngine:
    def __init__(self, workshop: Workshop) -> None:
        self._workshop = workshop

    def translate(
        self,
        tokens: list[Token],
        analysis: Analysis,
        discourse: Discourse,
        trace: Trace | None,
        revise: Revise | None = None,
    ) -> Rendering:
        workshop = self._workshop
        sentence = workshop.analysed(tokens, analysis, trace)
        workshop.selector.select(sentence.top, revise=revise)
        workshop.referents.resolve(sentence.top, discourse)
        workshop.apply(Stage.TRANSFER, sentence.top, trace)
        return workshop.render(sentence)
