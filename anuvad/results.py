"""A translation in detail."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from anuvad.confidence import Rater
from rbmt.english.conllu import Analysis
from rbmt.english.tokens import Token, spell
from rbmt.english.words import UNKNOWN
from rbmt.hindi.generator import Piece
from rbmt.hindi.morphology import AGREES
from rbmt.hindi.text import join
from rbmt.rules.engine import Trace
from rbmt.tree import Node
from rbmt.workshop import Rendering


class Word(NamedTuple):
    """Some Hindi, the English that it translates (if any), and the file and line behind it."""

    hindi: str
    english: str
    origin: str
    tokens: list[int]  # the places of its English in the sentence
    alternatives: list[str]  # its other senses, in citation form


def _alternatives(node: Node) -> list[str]:
    others = (sense.hindi for sense in node.senses if sense.hindi != node.entry.hindi)
    return [hindi.replace(AGREES, "") for hindi in dict.fromkeys(others)]


@dataclass(slots=True)
class Sentence:
    tokens: list[Token]
    analysis: Analysis
    rendering: Rendering
    rules: Trace
    rater: Rater

    @property
    def english(self) -> str:
        return spell(self.tokens)

    @property
    def hindi(self) -> str:
        return join(self.rendering.pieces)

    @property
    def confidence(self) -> float:
        return self.rater.confidence(self.tokens, self.analysis, self.rendering)

    @property
    def alternatives(self) -> list[str]:
        """Other translations of the sentence, best first."""
        others = dict.fromkeys(join(other.pieces) for other in self.rendering.alternatives())
        return [hindi for hindi in others if hindi != self.hindi]

    def written(self) -> list[Piece]:
        return [(join([piece]), piece[1]) for piece in self.rendering.pieces]

    @property
    def words(self) -> list[Word]:
        return [
            Word(
                text,
                " ".join(self.tokens[n].text for n in places),
                node.entry.origin,
                places,
                _alternatives(node),
            )
            for text, node in self.written()
            if node
            for places in [sorted(node.tokens)]
        ]

    @property
    def unknown(self) -> list[str]:
        """The words that stayed in English because the lexicon lacks them."""
        pieces = self.rendering.pieces
        return [node.entry.english for _, node in pieces if node and node.entry.origin == UNKNOWN]

    def as_json(self) -> dict[str, Any]:
        return {
            "english": self.english,
            "hindi": self.hindi,
            "engine": self.rendering.engine,
            "confidence": self.confidence,
            "alternatives": self.alternatives,
            "parsed_whole": not self.analysis.fragments,
            "unknown": self.unknown,
            "examples": [use._asdict() for use in self.rendering.examples],
            "words": [word._asdict() for word in self.words],
        }


@dataclass(slots=True)
class Paragraph:
    """One line of output."""

    english: str
    hindi: str
    sentences: list[Sentence]

    def finish(self) -> str:
        """The Hindi, for a caller that is done with the sentences. Their trees are freed."""
        for sentence in self.sentences:
            sentence.rendering.free()
        return self.hindi

    def as_json(self) -> dict[str, Any]:
        sentences = [sentence.as_json() for sentence in self.sentences]
        return {"english": self.english, "hindi": self.hindi, "sentences": sentences}
