"""The lexicon, indexed by first word and looked up in place."""

import sqlite3
from bisect import bisect_left
from collections.abc import Sequence, Set
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

from rbmt.lexicon.entry import Entry
from rbmt.lexicon.index import HEADED, PHRASE_WORD, PLAIN, VERB, Declarations

CACHED_WORDS = 16_000  # About as many as 100,000 words of text have, so memory levels off there.


@dataclass(slots=True)
class Phrase:
    """The senses of a multi-word entry. They are parsed only once its words have been seen."""

    words: list[str]  # after the first
    third: str  # of all its words; empty if it has two
    lines: list[str]
    _entries: list[Entry] | None = None

    @property
    def entries(self) -> list[Entry]:
        if self._entries is None:
            self._entries = [_entry(line) for line in self.lines]
        return self._entries


@dataclass(slots=True)
class Headword:
    """All that starts with one word. Phrases are keyed by their second word, longest first."""

    entries: list[Entry]
    phrases: dict[str, list[Phrase]]
    verb_phrases: dict[str, list[Phrase]]
    headed: dict[str, list[Phrase]]  # the phrases whose plural is on this word: "heads of state"


_NOTHING = Headword([], {}, {}, {})


def _entry(line: str) -> Entry:
    origin, *row = line.split("\t")
    return Entry.from_row(row, origin)


class Lexicon:
    """Indexes laid over one another. Senses from an earlier one come first.

    So do those from the file named `domain`, and then those of the class `register`.
    """

    def __init__(self, indexes: Sequence[Path], domain: str = "", register: str = "") -> None:
        self._databases = [
            sqlite3.connect(
                f"{path.resolve().as_uri()}?immutable=1", uri=True, check_same_thread=False
            )
            for path in indexes
        ]
        self.has_terms = len(indexes) > 1
        self._domain, self._register = domain, register
        # What was found stays, since entries are told apart by their identity.
        self._found: dict[str, Headword] = {}
        self.lookup = lru_cache(maxsize=CACHED_WORDS)(self._lookup)
        self._phrase_entries = lru_cache(maxsize=CACHED_WORDS)(self._find_phrase)

    def _lookup(self, word: str) -> Headword:
        """What the lexicon has under a lower-case word."""
        if word in self._found:
            return self._found[word]
        groups: dict[str, list[str]] = {}
        for database in self._databases:
            for (senses,) in database.execute("SELECT senses FROM words WHERE word = ?", (word,)):
                for group in senses.split("\f"):
                    key, *lines = group.split("\n")
                    groups.setdefault(key, []).extend(lines)
        if not groups:
            return _NOTHING
        headword = Headword([], {}, {}, {})
        kinds = {PLAIN: headword.phrases, VERB: headword.verb_phrases, HEADED: headword.headed}
        for key in sorted(groups, key=lambda key: -key.count(" ")):
            lines = groups[key]
            if self._domain or self._register:
                lines.sort(key=self._preference)
            if words := key[1:].split():
                kinds[key[0]].setdefault(words[0], []).append(
                    Phrase(words, "".join(words[1:2]), lines)
                )
            else:
                headword.entries = [_entry(line) for line in lines]
        return self._found.setdefault(word, headword)

    def _preference(self, line: str) -> tuple[bool, bool, bool]:
        entry = _entry(line)
        in_domain = Path(entry.origin.rpartition(":")[0]).stem == self._domain
        return not entry.is_term, not in_domain, self._register not in entry.classes

    def entries_of(self, english: str) -> list[Entry]:
        """Every sense of a word or phrase, whatever its letter case."""
        lower = english.lower()
        return self._phrase_entries(lower) if " " in lower else self.lookup(lower).entries

    def _find_phrase(self, lower: str) -> list[Entry]:
        headword = self.lookup((PHRASE_WORD.findall(lower) or [""])[0])
        return [
            entry
            for phrases in (*headword.phrases.values(), *headword.verb_phrases.values())
            for phrase in phrases
            if phrase.words[-1] in lower
            for entry in phrase.entries
            if entry.english.lower() == lower
        ]

    def by_hindi(self, hindi: str, pos: str) -> Entry | None:
        """Some entry for a Hindi noun, verb or adjective."""
        query = "SELECT sense FROM hindi WHERE word = ? AND pos = ?"
        for database in self._databases:
            for (line,) in database.execute(query, (hindi, pos)):
                return _entry(line)
        return None

    def with_hindi(self, hindi: str) -> list[Entry]:
        """Every entry with this Hindi. It reads the whole index."""
        query = "SELECT senses FROM words WHERE instr(replace(senses, '~', ''), ?)"
        lines = {
            line: None
            for database in self._databases
            for (senses,) in database.execute(query, (f"\t{hindi}\t",))
            for line in senses.replace("\f", "\n").split("\n")
            if line.replace("~", "").split("\t")[2:3] == [hindi]
        }
        return list(map(_entry, lines))

    @cached_property
    def _headwords(self) -> list[str]:
        query = "SELECT word FROM words"
        return sorted(word for each in self._databases for (word,) in each.execute(query))

    def first_from(self, letters: str) -> str:
        """The first headword at or after these letters, in alphabetical order."""
        place = bisect_left(self._headwords, letters)
        return self._headwords[place] if place < len(self._headwords) else ""

    @cached_property
    def hindi_verbs(self) -> list[str]:
        """Every infinitive of one word."""
        query = "SELECT word FROM hindi WHERE pos = 'v' AND NOT instr(word, ' ')"
        return [word for database in self._databases for (word,) in database.execute(query)]

    def is_hindi_verb(self, infinitive: str) -> bool:
        return self.by_hindi(infinitive, "v") is not None

    def declarations(self, classes: Set[str]) -> Declarations:
        """What a lexicon laid over this one may refer to."""
        [lists] = self._databases[-1].execute("SELECT * FROM declared")
        return Declarations(classes, *(set(words.split("\n")) for words in lists))
