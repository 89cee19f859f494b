"""Name the concept of a word, and find the word of a concept.

A concept is a sense of the lexicon: bank-n2 is the second noun sense of "bank". A word that has no
entry is a `name`, `number`, `text` or `word`, with its spelling as `value`.
"""

import re
from collections.abc import Mapping

from rbmt.english.tokens import Kind, Token
from rbmt.english.words import COPIED, WordReader, default_sense
from rbmt.lexicon.entry import Entry
from rbmt.lexicon.selection import TRANSLITERATED, Selector
from rbmt.tree import NO_ENTRY, Node

_SENSE = re.compile(r"(.+)-([a-z]+)(\d{1,3})")
_KINDS = {"number": (Kind.NUMBER, "CD"), "text": (Kind.LITERAL, "NNP"), "word": (Kind.WORD, "NN")}
_TAGS = {"v": "VB", "adj": "JJ", "adv": "RB", "prep": "IN"}


class UnknownConcept(Exception):
    """Its text says what is wrong."""


class Concepts:
    def __init__(self, reader: WordReader, selector: Selector) -> None:
        self._reader, self._selector = reader, selector

    def _senses(self, english: str, pos: str) -> list[Entry]:
        return [entry for entry in self._reader.lexicon.entries_of(english) if entry.pos == pos]

    def name(self, node: Node) -> tuple[str, dict[str, str]]:
        """The concept, and the attributes that it needs to stand for the word."""
        entry = node.entry
        if entry.origin == TRANSLITERATED:
            return "name", {"value": entry.english}
        if not entry.english:  # A project's analysis rule has put in Hindi.
            return "word", {"hindi": entry.hindi, **entry.frame}
        for number, sense in enumerate(self._senses(entry.english, entry.pos), 1):
            if sense.origin == entry.origin:
                return f"{entry.english.lower().replace(' ', '_')}-{entry.pos}{number}", {}
        if entry.pos == "num":
            return "number", {"value": entry.hindi}
        return "text" if entry.origin == COPIED else "word", {"value": node.text or entry.english}

    def word(self, concept: str, attributes: Mapping[str, str]) -> Node:
        text = attributes.get("value", "")
        if concept == "word" and "hindi" in attributes:
            frame = {key: attributes[key] for key in ("subj", "obj") if key in attributes}
            entry = Entry("", attributes["hindi"], "", "graph", frame=frame)
        elif concept == "name" and text:
            entry = self._selector.spell_name(text)
        elif concept in _KINDS and text.strip():
            kind, tag = _KINDS[concept]
            tag = _TAGS.get(attributes.get("pos", ""), tag) if kind is Kind.WORD else tag
            entry = self._reader.read(Token(text, kind, False, text), tag, "dep").entry
        else:
            entry = self._sense(concept)
        lemma = entry.english.lower()
        node = Node(0, text or entry.english, lemma, lemma, "", entry.pos, "dep", {}, [], NO_ENTRY)
        node.use(entry)
        node.settled = not entry.english
        return node

    def _sense(self, concept: str) -> Entry:
        """Without a part of speech and number, a concept is the word's usual sense."""
        match = _SENSE.fullmatch(concept)
        english = (match[1] if match else concept).replace("_", " ")
        entries = (
            self._senses(english, match[2]) if match else self._reader.lexicon.entries_of(english)
        )
        if not entries:
            raise UnknownConcept(f'unknown concept "{concept}"; see: anuvad lookup "{english}"')
        if not match:
            return default_sense(tuple(entries))
        if not 0 < int(match[3]) <= len(entries):
            raise UnknownConcept(
                f'unknown concept "{concept}": "{english}" has {len(entries)} such senses'
            )
        return entries[int(match[3]) - 1]
