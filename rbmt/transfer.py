"""The transfer engine: an analysed English sentence in, its Hindi out."""

from dataclasses import dataclass

from rbmt.english.conllu import Analysis
from rbmt.english.sentence_tree import build_tree
from rbmt.english.tokens import Token
from rbmt.english.words import WordReader
from rbmt.hindi.generator import Generator, Piece
from rbmt.hindi.style import Style
from rbmt.hindi.text import punctuate
from rbmt.lexicon.selection import Selector
from rbmt.reference import Discourse, Referents
from rbmt.rules.engine import StageRules, Trace
from rbmt.rules.model import RuleSet, Stage
from rbmt.tree import Node


@dataclass(slots=True)
class Transferred:
    tree: Node
    pieces: list[Piece]


class TransferEngine:
    def __init__(
        self,
        reader: WordReader,
        selector: Selector,
        rules: RuleSet,
        generator: Generator,
        style: Style,
    ) -> None:
        self._reader, self._selector, self._generator = reader, selector, generator
        self._analysis = StageRules(rules, Stage.ANALYSIS, selector.reword)
        self._transfer = StageRules(rules, Stage.TRANSFER, selector.reword)
        self._referents = Referents(generator.morphology, style)
        self._full_stop = generator.morphology.words["full_stop"]

    def translate(
        self,
        tokens: list[Token],
        analysis: Analysis,
        discourse: Discourse,
        trace: Trace | None = None,
    ) -> Transferred:
        sentence = build_tree(tokens, analysis, self._reader)
        top = sentence.top
        self._analysis.apply(top, trace)
        self._selector.select(top)
        self._referents.resolve(top, discourse)
        self._transfer.apply(top, trace)
        pieces = self._generator.generate(top)
        _restore_literals(sentence.literals, pieces)
        return Transferred(top, punctuate(pieces, sentence.punctuation, self._full_stop))


def _restore_literals(literals: list[Node], pieces: list[Piece]) -> None:
    """Whatever the rules did, no number, address or placeholder goes missing."""
    if literals:
        written = {node for _, node in pieces}
        pieces += [(n.text, n) for n in literals if n not in written]
