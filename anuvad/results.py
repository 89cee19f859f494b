"""A translation in detail."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from rbmt.english.conllu import Analysis
from rbmt.english.tokens import Token, spell
from rbmt.english.words import UNKNOWN
from rbmt.hindi.text import join
from rbmt.rules.engine import Trace
from rbmt.transfer import Transferred


class Word(NamedTuple):
    """Some Hindi, the English that it translates (if any), and the file and line behind it."""

    hindi: str
    english: str
    origin: str


@dataclass(slots=True)
class Sentence:
    tokens: list[Token]
    analysis: Analysis
    transferred: Transferred
    rules: Trace

    @property
    def english(self) -> str:
        return spell(self.tokens)

    @property
    def hindi(self) -> str:
        return join(self.transferred.pieces)

    @property
    def words(self) -> list[Word]:
        pieces = self.transferred.pieces
        return [Word(text, node.text, node.entry.origin) for text, node in pieces if node]

    @property
    def unknown(self) -> list[str]:
        """The words that stayed in English because the lexicon lacks them."""
        pieces = self.transferred.pieces
        return [node.entry.english for _, node in pieces if node and node.entry.origin == UNKNOWN]

    def as_json(self) -> dict[str, Any]:
        return {
            "english": self.english,
            "hindi": self.hindi,
            "parsed_whole": not self.analysis.fragments,
            "unknown": self.unknown,
            "words": [word._asdict() for word in self.words],
        }


@dataclass(slots=True)
class Paragraph:
    """One line of output."""

    english: str
    hindi: str
    sentences: list[Sentence]

    def as_json(self) -> dict[str, Any]:
        sentences = [sentence.as_json() for sentence in self.sentences]
        return {"english": self.english, "hindi": self.hindi, "sentences": sentences}
