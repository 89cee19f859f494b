"""Translate a sentence with the phrase-based decoder."""

from dataclasses import replace

from anuvad.statistical.words import Preparer, decoder_of, plain, split
from rbmt.english.conllu import Analysis
from rbmt.english.tokens import Token
from rbmt.english.words import COPIED, UNKNOWN
from rbmt.hindi.generator import GLUE, Piece
from rbmt.lexicon.entry import Entry
from rbmt.reference import Discourse
from rbmt.rules.engine import Trace
from rbmt.transfer import TransferEngine
from rbmt.tree import Node
from rbmt.workshop import Rendering, Workshop
from statmt.decoder import SUPPLIED, Word
from statmt.model import Model


class StatisticalEngine:
    def __init__(self, workshop: Workshop, model: Model) -> None:
        self._workshop, self._notes = workshop, model.notes
        self._transfer, self._preparer = TransferEngine(workshop), Preparer(workshop)
        self._decoder = decoder_of(model, workshop if self._notes["hindi"] else None)

    def translate(
        self, tokens: list[Token], analysis: Analysis, discourse: Discourse, trace: Trace | None
    ) -> Rendering:
        if self._notes["hindi"]:
            ordered = self._transfer.translate(tokens, analysis, discourse, trace)
            top, (words, singles) = ordered.tree, self._preparer.words(ordered.pieces)
        else:
            top, words, singles = _as_written(tokens)
        return Rendering(top, self._decoded(top, words, singles), engine="statistical")

    def fill_gaps(self, rendering: Rendering) -> Rendering:
        """Decode only the stretches of unknown words, between their neighbours."""
        if not self._notes["hindi"]:
            return rendering
        words, singles = self._preparer.words(rendering.pieces)
        words = [word if word.copied else word._replace(fixed=True, wall=True) for word in words]
        pieces = self._decoded(rendering.tree, words, singles)
        if pieces == singles:
            return rendering
        return replace(rendering, pieces=pieces, engine="statistical")

    def _decoded(self, top: Node, words: list[Word], singles: list[Piece]) -> list[Piece]:
        pieces: list[Piece] = []
        for start, end, target, pair in self._decoder.best(words):
            if pair == SUPPLIED or target == [word.supplied for word in words[start:end]]:
                pieces += singles[start:end]
                continue
            file, line = self._notes["origins"][pair]
            text = " ".join(target)
            node = Node.new(Entry("", text, "", f"{self._notes['files'][file]}:{line}"), top)
            node.tokens = tuple({n for _, old in singles[start:end] if old for n in old.tokens})
            pieces += self._workshop.spelling.apply([(text, node)])
        return pieces


def _as_written(tokens: list[Token]) -> tuple[Node, list[Word], list[Piece]]:
    """For a model between two other languages."""
    top = Node.top()
    words: list[Word] = []
    singles: list[Piece] = []
    for place, token in enumerate(tokens):
        parts = plain(split(token.text))
        word = parts[0] if len(parts) == 1 else Word(token.text, token.text, fixed=True)
        origin = COPIED if word.fixed or word.wall else UNKNOWN
        node = replace(top, entry=Entry(token.text, token.text, "", origin), tokens=(place,))
        words.append(word)
        singles.append((GLUE * (token.glued and word.wall) + token.text, node))
    return top, words, singles
