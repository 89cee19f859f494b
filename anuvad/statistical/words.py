"""The words that the statistical system sees."""

import re
from collections.abc import Iterator, Sequence

from anuvad.resources import Resources
from ebmt.words import tidy
from rbmt.english.words import UNKNOWN
from rbmt.hindi.generator import GLUE, Piece
from rbmt.hindi.morphology import AGREES
from rbmt.hindi.text import join
from rbmt.lexicon.index import read_rows
from rbmt.workshop import Workshop
from statmt.decoder import Decoder, Word
from statmt.model import Model

_WORD = re.compile(r"[\w\u0900-\u0963]+(?:[-.,:'][\w\u0900-\u0963]+)*|\S")
_HINDI = re.compile(r"[\u0900-\u0963-]*[\u0900-\u0963]")
_LINK = "="
_STEM, _LATIN_STEM = 4, 5


def split(text: str) -> list[str]:
    return _WORD.findall(tidy(text).lower())


def is_word(text: str) -> bool:
    """Not a number or a mark."""
    return text[0].isalpha()


def supplied(word: str) -> str:
    """The rules' Hindi in a source word."""
    return word.rpartition(_LINK)[2]


def stem(word: str) -> str:
    """A word's first letters stand in for its stem, in any language."""
    word = supplied(word)
    return word[: _LATIN_STEM if word.isascii() else _STEM]


def dictionary(resources: Resources) -> Iterator[tuple[str, str]]:
    """The lexicon's single English words, with each word of their Hindi."""
    rows = [row.cells for row in read_rows(resources.lexicon_sources())]
    for english, hindi, *_ in rows:
        if " " not in english:
            yield from ((english.lower(), word) for word in hindi.replace(AGREES, "").split())


def plain(words: Sequence[str]) -> list[Word]:
    """The words of a language that the lexicon does not know."""
    return [
        Word(word, word, fixed=not is_word(word), wall=not word[0].isalnum(), copied=True)
        for word in words
    ]


class Preparer:
    """English in Hindi order, each word together with the lexicon's Hindi for it."""

    def __init__(self, workshop: Workshop) -> None:
        self._negations = workshop.negations
        # The corpus knows nothing of the speaker's gender, or of the chosen politeness.
        self._styled = () if workshop.has_default_style else ("v", "pron", "adj")

    def is_guarded(self, hindi: str) -> bool:
        """Whether statistics may neither add nor remove it: a number, a mark or a negation."""
        return hindi in self._negations or not _HINDI.fullmatch(hindi)

    def words(self, pieces: Sequence[Piece]) -> tuple[list[Word], list[Piece]]:
        """The decoder's input, and a piece for each of its words."""
        words: list[Word] = []
        singles: list[Piece] = []
        for piece in pieces:
            text, node = piece
            if node is None or GLUE in text:
                mark = join([piece]).strip()
                words.append(Word(mark, mark, fixed=True, wall=True))
                singles.append(piece)
                continue
            kept = node.entry.is_term or node.pos in ("name", "num", *self._styled)
            kept = kept or "negative" in node.classes
            for hindi in text.split(" "):
                unknown = node.entry.origin == UNKNOWN
                fixed = not unknown and (kept or self.is_guarded(hindi))
                words.append(Word(node.lemma + _LINK + hindi, hindi, fixed, fixed, unknown))
                singles.append((hindi, node))
        return words, singles


def decoder_of(model: Model, workshop: Workshop | None) -> Decoder:
    """A decoder that invents no number or mark and, given the Hindi workshop, no negation."""
    if workshop:
        return Decoder(model, Preparer(workshop).is_guarded)
    return Decoder(model, lambda word: not is_word(word))
