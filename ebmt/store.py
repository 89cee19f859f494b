"""Examples in SQLite, with an index of their English words."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ebmt.example import FIELDS, Example, Status
from ebmt.words import english_keys, hindi_keys
from rbmt.errors import InputError, Problem

VERSION = 1
LENGTH_BITS = 8  # A posting is an example's id, then its length in words.
LAST_ID = 2 ** (32 - LENGTH_BITS) - 1
_ROWS = 3  # of postings for one word, before they are merged
_SCHEMA = f"""
CREATE TABLE examples (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    {", ".join(f"{name} TEXT NOT NULL" for name in FIELDS)},
    origin TEXT NOT NULL, english_key TEXT NOT NULL, hindi_key TEXT NOT NULL);
CREATE INDEX by_english ON examples (english_key);
-- A word has a few rows, from different writes. Postings may be stale: readers check the example.
CREATE TABLE postings (word TEXT NOT NULL, count INTEGER NOT NULL, ids BLOB NOT NULL);
CREATE INDEX by_word ON postings (word, count);
PRAGMA user_version = {VERSION}
"""
_SELECT = f"SELECT {', '.join(FIELDS)}, id, origin FROM examples"


class Store:
    """One database. It can be read while another process writes to it."""

    def __init__(self, path: Path, fixed: bool = False) -> None:
        """A `fixed` store is never written again."""
        self.path = path
        self._indexed: set[str] = set()  # the words that have gained postings in this write
        with self._reporting():
            address = path.resolve().as_uri() + "?immutable=1" * fixed
            self._database = sqlite3.connect(
                address, 30, uri=True, isolation_level=None, check_same_thread=False
            )
            if self._version() == 0:
                self._create()
            if self._version() > VERSION:
                message = "was made by a later version of Anuvad; upgrade to open it"
                raise InputError(Problem(str(path), 0, message))

    def _version(self) -> int:
        return int(self._database.execute("PRAGMA user_version").fetchone()[0])

    def _create(self) -> None:
        if self._database.execute("SELECT 1 FROM sqlite_master").fetchone() and not self._version():
            raise InputError(Problem(str(self.path), 0, "is not a database of examples"))
        self._database.execute("PRAGMA journal_mode = WAL")
        with self.writing():
            for statement in [] if self._version() else _SCHEMA.split(";"):
                self._database.execute(statement)

    def close(self) -> None:
        self._database.close()

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            busy = getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_BUSY
            message = "another process is writing to it; try again when that has finished"
            raise InputError(Problem(str(self.path), 0, message if busy else str(error))) from None

    @contextmanager
    def writing(self) -> Iterator[None]:
        """All the changes inside are made, or none."""
        with self._reporting(), self._database:
            self._database.execute("BEGIN IMMEDIATE")
            self._indexed.clear()
            yield
            self._merge_postings()

    @contextmanager
    def reading(self) -> Iterator[None]:
        """All the reads inside see the same examples."""
        with self._reporting(), self._database:
            self._database.execute("BEGIN")
            yield

    def add(self, examples: Sequence[Example]) -> None:
        """Gives each its id, and its dates if it has none."""
        now = _now()
        for example in examples:
            example.created = example.created or now
            example.updated = example.updated or example.created
            marks = ", ".join("?" * (len(FIELDS) + 3))
            row = self._database.execute(
                f"INSERT INTO examples VALUES (NULL, {marks})", _row(example)
            )
            example.id = row.lastrowid or 0
            if example.id > LAST_ID:
                raise InputError(Problem(str(self.path), 0, f"is full: {LAST_ID:,} examples"))
        self._index(examples)

    def update(self, example: Example) -> None:
        reworded = self.get(example.id).english != example.english
        example.updated = _now()
        columns = ", ".join(
            f"{name} = ?" for name in (*FIELDS, "origin", "english_key", "hindi_key")
        )
        self._database.execute(
            f"UPDATE examples SET {columns} WHERE id = ?", (*_row(example), example.id)
        )
        self._index([example] * reworded)

    def remove(self, ids: Iterable[int]) -> None:
        for number in ids:
            self._database.execute("DELETE FROM examples WHERE id = ?", (self.get(number).id,))

    def _index(self, examples: Sequence[Example]) -> None:
        postings = defaultdict(list)
        for example in examples:
            keys = english_keys(example.english)
            posting = example.id << LENGTH_BITS | min(len(keys), 2**LENGTH_BITS - 1)
            for key in set(keys):
                postings[key].append(posting)
        rows = [
            (key, len(ids), np.array(ids, "<u4").tobytes()) for key, ids in sorted(postings.items())
        ]
        self._database.executemany("INSERT INTO postings VALUES (?, ?, ?)", rows)
        self._indexed.update(postings)

    def _merge_postings(self) -> None:
        """One long row is read faster than many short ones."""
        for word in sorted(self._indexed):
            if len(self.query("SELECT word, count FROM postings WHERE word = ?", (word,))) > _ROWS:
                ids = np.unique(self.postings(word)).astype("<u4")
                self._database.execute("DELETE FROM postings WHERE word = ?", (word,))
                row = word, len(ids), ids.tobytes()
                self._database.execute("INSERT INTO postings VALUES (?, ?, ?)", row)

    def get(self, number: int) -> Example:
        for example in self.select("id = ?", (number if 0 < number <= LAST_ID else 0,)):
            return example
        raise InputError(Problem(str(self.path), 0, f"has no example {number}"))

    def select(
        self, condition: str = "1", values: Sequence[object] = (), order: str = "id"
    ) -> Iterator[Example]:
        """`condition` and `order` are SQL of ours; users' text goes in `values`."""
        with self._reporting():
            for row in self._database.execute(
                f"{_SELECT} WHERE {condition} ORDER BY {order}", values
            ):
                yield Example(*row)

    def count(self) -> int:
        with self._reporting():
            return int(self._database.execute("SELECT count(*) FROM examples").fetchone()[0])

    def revision(self) -> int:
        """Grows whenever the examples change, through this store or any other."""
        [(_, others)] = self.query("SELECT '', data_version FROM pragma_data_version")
        return others + self._database.total_changes

    def last_id(self) -> int:
        """Roughly the count, at no cost."""
        return self.query("SELECT '', coalesce(max(id), 0) FROM examples")[0][1]

    def with_english(self, keys: Sequence[str]) -> list[Example]:
        return list(self.select("english_key = ?", (" ".join(keys),)))

    def twin(self, example: Example) -> int:
        """The id of another example with the same two texts, or 0."""
        values = " ".join(english_keys(example.english)), example.english, example.hindi, example.id
        same = self.select("english_key = ? AND english = ? AND hindi = ? AND id != ?", values)
        return max((other.id for other in same), default=0)

    def query(self, sql: str, values: Sequence[object] = ()) -> list[tuple[str, int]]:
        with self._reporting():
            return self._database.execute(sql, values).fetchall()

    def keys(self, ids: Sequence[int], usable: bool = False) -> list[tuple[str, int]]:
        """The English keys of those examples that exist, each with its id."""
        return self.query(
            f"SELECT english_key, id FROM examples WHERE id IN ({','.join(map(str, ids))})"
            + f" AND status != '{Status.REVIEW}'" * usable
        )

    def frequencies(self, words: Sequence[str]) -> dict[str, int]:
        marks = ",".join("?" * len(words))
        return dict(
            self.query(
                f"SELECT word, sum(count) FROM postings WHERE word IN ({marks}) GROUP BY word",
                words,
            )
        )

    def postings(self, word: str) -> NDArray[np.uint32]:
        with self._reporting():
            rows = self._database.execute("SELECT ids FROM postings WHERE word = ?", (word,))
            return np.frombuffer(b"".join([ids for (ids,) in rows]), "<u4")


def _now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def _row(example: Example) -> tuple[str, ...]:
    keys = " ".join(english_keys(example.english)), " ".join(hindi_keys(example.hindi))
    return (*(str(getattr(example, name)) for name in FIELDS), example.origin, *keys)
