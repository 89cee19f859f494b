"""Write one English token in Devanagari: as a word, letter by letter, or a mixture."""

import re
import unicodedata
from collections.abc import Mapping
from string import ascii_lowercase

from rbmt.errors import InputError, Problem
from rbmt.files import Source
from rbmt.transliteration.network import Network

LONGEST_TOKEN = 40
SHORTEST_CAPITAL_WORD = 4
# Capitals are a word if their surprise is below this, which grows with each letter.
SURPRISE_ALLOWED, SURPRISE_PER_LETTER = 2.3, 0.25

_RUN = re.compile(r"[A-Za-z]+(?:['’][A-Za-z]+)*")
# Capitals, less any plural ending, or else a word: "NGOs" has one part, and "ChatGPT" has two.
_PART = re.compile(r"([A-Z]{2,})(?:s(?![a-z])|(?![a-z]))|(Mc[A-Z]{3,}|(?:Mc)?[A-Z]?[a-z]+|[A-Z])")
_VOWEL = re.compile("[aeiouy]")
_BASE_LETTER = re.compile(r"LATIN (?:SMALL|CAPITAL) .*?\b([A-Z]{1,2})\b")


class Speller:
    def __init__(self, weights: bytes, tables: Mapping[str, Source]) -> None:
        self._network = Network(weights)
        self._names = dict(row for _, row in tables["letters"].rows(["letter", "hindi"], 2))
        self._plain = dict(row for _, row in tables["accents"].rows(["letter", "plain"], 2))
        if missing := [letter for letter in ascii_lowercase if not self._names.get(letter)]:
            message = f"no Hindi name for {', '.join(missing)}; each of a to z needs a row"
            raise InputError(Problem(tables["letters"].name, 0, message))

    def spell(self, text: str) -> str:
        """Digits, hyphens and whatever else is not a Latin letter stay as they are."""
        if len(text) > LONGEST_TOKEN:
            return text
        plain = text if text.isascii() else self._unaccented(text)
        spelt, runs = _RUN.subn(self._run, plain)
        return unicodedata.normalize("NFC", spelt) if runs else text

    def _run(self, match: re.Match[str]) -> str:
        run = match[0].replace("'", "").replace("’", "")
        return "".join(
            self._capitals(capitals.lower()) if capitals else self._word(word.lower())
            for capitals, word in _PART.findall(run)
        )

    def _capitals(self, letters: str) -> str:
        size = len(letters)
        limit = SURPRISE_ALLOWED + SURPRISE_PER_LETTER * size
        if size >= SHORTEST_CAPITAL_WORD and self._network.surprise(letters) < limit:
            return self._word(letters)
        return self._letter_by_letter(letters)

    def _word(self, letters: str) -> str:
        sayable = len(letters) > 1 and _VOWEL.search(letters)
        return (sayable and self._network.spell(letters)) or self._letter_by_letter(letters)

    def _letter_by_letter(self, letters: str) -> str:
        return "".join([self._names[letter] for letter in letters])

    def _unaccented(self, text: str) -> str:
        """Latin letters become a to z, and lose the marks that follow them."""
        plain, latin = "", False
        for character in unicodedata.normalize("NFC", text):
            if latin and unicodedata.category(character).startswith("M"):
                continue
            base = _BASE_LETTER.match(unicodedata.name(character, ""))
            letters = self._plain.get(character.lower()) or (base[1].lower() if base else "")
            latin = bool(letters)
            if character.isupper() or text.isupper():
                letters = letters.upper() if text.isupper() else letters.capitalize()
            plain += letters or character
        return plain
