"""The lexicon, indexed in SQLite by first word and looked up in place."""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from contextlib import closing
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from rbmt.errors import InputError, Problem
from rbmt.files import Source
from rbmt.lexicon.entry import COLUMNS, Entry, mistakes

CACHED_WORDS = 100_000
_PHRASE_WORD = re.compile(r"one's|n't|'\w*|(?:(?!n't)[^\s',-])+")


@dataclass(slots=True)
class Phrase:
    """The senses of a multi-word entry. They are parsed only once its words have been seen."""

    words: list[str]  # after the first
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

    entries: list[Entry] = field(default_factory=list)
    phrases: dict[str, list[Phrase]] = field(default_factory=dict)
    verb_phrases: dict[str, list[Phrase]] = field(default_factory=dict)


_NOTHING = Headword()


def _entry(line: str) -> Entry:
    origin, *row = line.split("\t")
    return Entry.from_row(row, origin)


def _keys(english: str, pos: str, articles: Set[str]) -> Iterator[list[str]]:
    """The word sequences under which an entry is found."""
    lower = english.lower().replace("’", "'")
    if " " not in lower:
        yield [lower]
        if "-" not in lower.strip("-") or pos == "v":
            return
    words = _PHRASE_WORD.findall(lower)
    if pos == "v":
        words = words[:1] + [word for word in words[1:] if word not in articles]
    if len(words) > 1:
        yield words


def build_index(sources: Sequence[Source], classes: Set[str], path: Path) -> None:
    """Check the lexicon's files and write their index. Earlier files come first in each word."""
    rows = [
        (source.name, line, [" ".join(cell.split()) for cell in row])
        for source in sources
        for line, row in source.rows(COLUMNS, required=2)
    ]
    prepositions = {row[0] for _, _, row in rows if row[2] == "prep"}
    articles = {row[0] for _, _, row in rows if "article" in row[4].split()}
    problems = [
        Problem(name, line, message)
        for name, line, row in rows
        for message in mistakes(row, classes, prepositions)
    ]
    if problems:
        raise InputError(*problems)
    index: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for name, line, row in rows:
        for first, *rest in _keys(row[0], row[2], articles):
            key = ("v" if row[2] == "v" and rest else "-") + " ".join(rest)
            index[first][key].append("\t".join([f"{name}:{line}", *row]))
    records = [
        (word, "\f".join("\n".join([key, *lines]) for key, lines in groups.items()))
        for word, groups in sorted(index.items())
    ]
    verbs = {(row[1],) for _, _, row in rows if row[2] == "v" and " " not in row[1]}
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("CREATE TABLE words (word TEXT PRIMARY KEY, senses TEXT)")
        database.executemany("INSERT INTO words VALUES (?, ?)", records)
        database.execute("CREATE TABLE hindi_verbs (verb TEXT PRIMARY KEY)")
        database.executemany("INSERT INTO hindi_verbs VALUES (?)", sorted(verbs))


class Lexicon:
    def __init__(self, path: Path) -> None:
        address = f"{path.resolve().as_uri()}?immutable=1"
        self._database = sqlite3.connect(address, uri=True, check_same_thread=False)
        self.lookup = lru_cache(maxsize=CACHED_WORDS)(self._lookup)

    def _lookup(self, word: str) -> Headword:
        """What the lexicon has under a lower-case word."""
        query = "SELECT senses FROM words WHERE word = ?"
        record = self._database.execute(query, (word,)).fetchone()
        if record is None:
            return _NOTHING
        headword = Headword()
        groups = record[0].split("\f")
        if len(groups) > 2:
            groups.sort(key=lambda group: -group.count(" ", 0, group.index("\n")))
        for group in groups:
            key, *lines = group.split("\n")
            if words := key[1:].split():
                phrases = headword.verb_phrases if key[0] == "v" else headword.phrases
                phrases.setdefault(words[0], []).append(Phrase(words, lines))
            else:
                headword.entries = [_entry(line) for line in lines]
        return headword

    def is_hindi_verb(self, infinitive: str) -> bool:
        query = "SELECT 1 FROM hindi_verbs WHERE verb = ?"
        return self._database.execute(query, (infinitive,)).fetchone() is not None
