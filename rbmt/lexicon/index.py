"""Check the lexicon's rows and write the SQLite index that store.py reads."""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from rbmt.errors import InputError, Problem
from rbmt.files import Source
from rbmt.lexicon.entry import COLUMNS, mistakes

_REGISTERS = frozenset(["official", "everyday"])
PLAIN, VERB, HEADED = "-vn"  # the first letter of a group's key; see Headword
PHRASE_WORD = re.compile(r"one's|[dlo]'\w{2,}|n't|'\w*|(?:(?!n't)[^\s',-])+")
_WHOLE_WORD = re.compile(PHRASE_WORD.pattern.replace(",-", ","))


class Row(NamedTuple):
    file: str
    line: int
    cells: list[str]  # in the order of COLUMNS

    def problem(self, message: str) -> Problem:
        """The mistake, shown under the row if the message quotes a part of it."""
        english, hindi, pos, *rest = self.cells
        excerpt = "  ".join(filter(None, [english, pos, hindi, *rest]))
        quoted = re.search('"([^"]+)"', message)
        column = excerpt.rfind(quoted[1]) + 1 if quoted else 0
        return Problem(
            self.file, self.line, message, 0, excerpt, len(quoted[1]) if quoted else 0, column
        )


class Declarations(NamedTuple):
    """What rows may refer to."""

    classes: Set[str]
    prepositions: Set[str] = frozenset()
    articles: Set[str] = frozenset()

    def including(self, rows: Sequence[Row]) -> "Declarations":
        return Declarations(
            self.classes,
            {*self.prepositions, *(row.cells[0] for row in rows if row.cells[2] == "prep")},
            {*self.articles, *(row.cells[0] for row in rows if "article" in row.cells[4].split())},
        )


def read_rows(sources: Iterable[Source]) -> list[Row]:
    return [
        Row(source.name, line, [" ".join(cell.split()) for cell in cells])
        for source in sources
        for line, cells in source.rows(COLUMNS, required=2)
    ]


def problems(rows: Sequence[Row], declared: Declarations) -> list[Problem]:
    declared = declared.including(rows)
    return [
        row.problem(message)
        for row in rows
        for message in mistakes(row.cells, declared.classes, declared.prepositions)
    ]


def duplicates(rows: Sequence[Row]) -> Iterator[Problem]:
    """Rows that can never be chosen, because an earlier one says the same or always wins."""
    seen: dict[tuple[str, ...], Row] = {}
    for row in rows:
        english, hindi, pos, _, classes, frame, when = row.cells
        # A register or a preferred domain can bring a later row forward.
        preference = [*_REGISTERS.intersection(classes.split()), row.file * ("domains" in row.file)]
        rival = (when, *preference) if when else (hindi, frame)
        first = seen.setdefault((english, pos, *rival), row)
        if first is not row:
            same = "has the same conditions as the entry at" if when else "is already at"
            yield row.problem(f'duplicate entry: "{english}" {same} {first.file}:{first.line}')


def keys(english: str, pos: str, articles: Set[str] = frozenset()) -> Iterator[list[str]]:
    """The word sequences under which an entry is found."""
    lower = english.lower().replace("’", "'")
    if " " not in lower:
        yield [lower]
        if "-" not in lower.strip("-") or pos == "v":
            return
    # A hyphenated word stays whole if the lexicon has it, or if it is a code: "COVID-19 test".
    spellings = [PHRASE_WORD.findall(lower)]
    if "-" in lower and (whole := _WHOLE_WORD.findall(lower)) not in spellings:
        spellings.append(whole)
    for words in spellings:
        if pos == "v":
            words = words[:1] + [word for word in words[1:] if word not in articles]
        if len(words) > 1:
            yield words


def build_index(rows: Sequence[Row], declared: Declarations, path: Path) -> None:
    """A word's senses keep the order of `rows`."""
    if found := problems(rows, declared):
        raise InputError(*found)
    declared = declared.including(rows)
    index: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    by_hindi: dict[tuple[str, str], str] = {}
    for file, line, cells in rows:
        record = "\t".join([f"{file}:{line}", *cells])
        for first, *rest in keys(cells[0], cells[2], declared.articles):
            kind = VERB if cells[2] == "v" and rest else PLAIN
            index[first][kind + " ".join(rest)].append(record)
            if cells[2] == "n" and rest and rest[0] in declared.prepositions:
                index[first][HEADED + " ".join(rest)].append(record)
        if cells[2] in ("n", "v", "adj") and "modifier" not in cells[6]:
            by_hindi.setdefault((cells[1], cells[2]), record)
    records = [
        (word, "\f".join("\n".join([key, *lines]) for key, lines in groups.items()))
        for word, groups in sorted(index.items())
    ]
    with closing(sqlite3.connect(path)) as database, database:
        database.executescript(
            """CREATE TABLE words (word TEXT PRIMARY KEY, senses TEXT);
            CREATE TABLE hindi (word TEXT, pos TEXT, sense TEXT, PRIMARY KEY (word, pos));
            CREATE TABLE declared (prepositions TEXT, articles TEXT);"""
        )
        database.executemany("INSERT INTO words VALUES (?, ?)", records)
        database.executemany(
            "INSERT INTO hindi VALUES (?, ?, ?)", [(*k, v) for k, v in by_hindi.items()]
        )
        lists = ["\n".join(sorted(words)) for words in (declared.prepositions, declared.articles)]
        database.execute("INSERT INTO declared VALUES (?, ?)", lists)
