"""A project's database of examples, and the read-only layers of TSV files under it."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from copy import copy
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cache, cached_property
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from anuvad.exchange.tables import table_examples
from anuvad.resources import Resources
from ebmt.example import FIELDS, LONGEST, Example, Status, parse_links, write_links
from ebmt.hindi import HindiReader
from ebmt.retrieval import Memory
from ebmt.store import Store
from ebmt.words import english_keys, is_hindi, tidy, words
from rbmt.errors import InputError, Problem
from rbmt.files import Source

if TYPE_CHECKING:
    from ebmt.aligning import Aligner
    from rbmt.workshop import Workshop
    from statmt.linking import Link

DATABASE = "examples_db/examples.sqlite"
BATCH = 10_000  # Examples are stored, and at most aligned together, in groups of this size.
_CELLS = 2_500_000  # The pairs of words in a group that is aligned together, which bound memory.
_STORED_DATE = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ")
_SHOWN = 5
_REPEATED = "already there"


@dataclass(slots=True)
class Outcome:
    added: int = 0
    held: int = 0  # those of them that await review
    skipped: Counter[str] = field(default_factory=Counter)  # by reason
    places: dict[str, list[str]] = field(default_factory=dict)  # the first few of each

    def skip(self, example: Example, reason: str) -> None:
        self.skipped[reason] += 1
        if self.skipped[reason] <= _SHOWN:
            self.places.setdefault(reason, []).append(example.origin)

    @property
    def faults(self) -> list[str]:
        """Why some could not be stored. Being there already is no fault."""
        return [reason for reason in self.skipped if reason != _REPEATED]

    def skips(self) -> Iterator[str]:
        for reason, count in self.skipped.items():
            where = ", ".join(filter(None, self.places[reason])) + ", …" * (count > _SHOWN)
            yield f"Skipped {count} ({reason}): {where}".removesuffix(": ")

    def __str__(self) -> str:
        added = f"Added {self.added} example{'s' * (self.added != 1)}."
        held = f"Not used until approved: {self.held}. See `anuvad examples list --status review`."
        return "\n".join([added, *[held] * bool(self.held), *self.skips()])


class Examples:
    def __init__(self, resources: Resources, workshop: Callable[[], "Workshop"]) -> None:
        """Only aligning calls for the `workshop`, which is slow to load."""
        self._resources, self._workshop = resources, cache(workshop)

    @cached_property
    def hindi(self) -> HindiReader:
        return HindiReader(self._workshop().generator.morphology, self._resources.lexicon)

    @cached_property
    def aligner(self) -> "Aligner":
        from ebmt.aligning import Aligner

        return Aligner(self._resources.reader, self.hindi, self._workshop().transliterate)

    @cached_property
    def database(self) -> Store:
        """The project's own, made if there is none."""
        if not self._resources.project:
            message = (
                "examples are kept in a project: run `anuvad init DIR`, then add --project DIR"
            )
            raise InputError(Problem("", 0, message))
        path = self._resources.project / DATABASE
        path.parent.mkdir(exist_ok=True)
        return Store(path)

    @cached_property
    def own(self) -> list[Store]:
        project, files = self._resources.project, self._resources.own("examples_db", ".tsv")
        stores = [self.database] if project and (project / DATABASE).exists() else []
        return [*stores, self._layer("project's examples", files)] if files else stores

    @cached_property
    def memory(self) -> Memory:
        return Memory(
            [*self.own, self._layer("examples", self._resources.shipped("examples_db/*.tsv"))]
        )

    def _layer(self, kind: str, files: list[Source]) -> Store:
        def build(path: Path) -> None:
            with closing(Store(path)) as store, store.writing():
                rows = (example for file in files for example in _of_layer(file))
                self._add(store, rows, outcome := Outcome(), keep_origins=True)
            del outcome.skipped[_REPEATED]
            for line in outcome.skips():
                self._resources.report(line)

        return Store(self._resources.built(kind, files, build), fixed=True)

    def add(self, examples: Iterable[Example]) -> Outcome:
        """Align and store them all, or, if anything goes wrong, none."""
        outcome = Outcome()
        with self.database.writing():
            self._add(self.database, examples, outcome, keep_origins=False)
        return outcome

    def _add(
        self, store: Store, examples: Iterable[Example], outcome: Outcome, keep_origins: bool
    ) -> None:
        examples = iter(examples)
        while batch := list(islice(examples, BATCH)):
            fresh: dict[tuple[str, str], Example] = {}
            for example in batch:
                reason = fault(_tidied(example))
                pair = example.english, example.hindi
                example.id = 0
                if reason or pair in fresh or store.twin(example):
                    outcome.skip(example, reason or _REPEATED)
                else:
                    fresh[pair] = example
                    example.origin = example.origin if keep_origins else ""
            self.align([example for example in fresh.values() if not example.links])
            store.add(list(fresh.values()))
            outcome.added += len(fresh)
            outcome.held += sum(example.status == Status.REVIEW for example in fresh.values())

    def align(self, examples: list[Example]) -> None:
        found = self.links((example.english, example.hindi) for example in examples)
        for example, links in zip(examples, found, strict=True):
            example.links = write_links(links)

    def links(self, pairs: Iterable[tuple[str, str]]) -> Iterator[list["Link"]]:
        """The word links of each pair, however many there are."""
        group: list[tuple[str, str]] = []
        cells = 0
        for english, hindi in pairs:
            group.append((english, hindi))
            cells += (english.count(" ") + 1) * (hindi.count(" ") + 1)
            if cells >= _CELLS or len(group) == BATCH:
                yield from self.aligner.align(group)
                group, cells = [], 0
        if group:
            yield from self.aligner.align(group)

    def edit(self, number: int, **changes: str | None) -> Example:
        """Change the fields that are not None. New wording, or empty links, are aligned again."""
        with self.database.writing():
            old = self.database.get(number)
            new = copy(old)
            for name, value in changes.items():
                setattr(new, name, getattr(old, name) if value is None else tidy(value))
            if (new.english, new.hindi) != (old.english, old.hindi):
                new.links = changes.get("links") or ""
            if reason := fault(_tidied(new)):
                raise InputError(Problem("", 0, f"not saved: {reason}"))
            if twin := self.database.twin(new):
                raise InputError(Problem("", 0, f"not saved: example {twin} is the same"))
            self.align([new] * (not new.links))
            self.database.update(new)
        return new

    def prefer(self, english: str, hindi: str) -> Example:
        """Make this the translation that is used, whatever else is stored for the English."""
        database, example = self.database, Example(english, hindi, source="correction")
        with database.writing():
            self._add(database, [example], outcome := Outcome(), keep_origins=False)
            if outcome.faults:
                raise InputError(Problem("", 0, f"not saved: {outcome.faults[0]}"))
            number = example.id or database.twin(example)
            for other in database.with_english(english_keys(example.english)):
                if other.id == number or other.status == Status.PREFERRED:
                    other.status = Status.PREFERRED if other.id == number else Status.APPROVED
                    database.update(other)
            return database.get(number)

    def remove(self, numbers: Iterable[int]) -> list[Example]:
        with self.database.writing():
            removed = [self.database.get(number) for number in dict.fromkeys(numbers)]
            self.database.remove(example.id for example in removed)
        return removed


def _tidied(example: Example) -> Example:
    for name in FIELDS:
        setattr(example, name, tidy(getattr(example, name)))
    example.status = example.status.lower()
    example.created, example.updated = _in_utc(example.created), _in_utc(example.updated)
    return example


def _in_utc(date: str) -> str:
    """Any ISO 8601 date in the stored form. Without a zone, it is taken to be in UTC."""
    try:
        moment = datetime.fromisoformat(date)
        moment = moment.astimezone(UTC) if moment.tzinfo else moment
    except (ValueError, OverflowError):
        return date
    return moment.replace(tzinfo=None).isoformat(timespec="seconds") + "Z"


def fault(example: Example) -> str:
    """Why an example cannot be stored, if it cannot."""
    if not example.english or not example.hindi:
        return "one side is empty"
    if is_hindi(example.english) and not is_hindi(example.hindi):
        return "the Hindi is where the English should be"
    if not all(_STORED_DATE.fullmatch(date) for date in (example.created, example.updated) if date):
        return "a date is not like 2024-01-31"
    if max(len(example.english), len(example.hindi)) > LONGEST:
        return f"longer than {LONGEST:,} characters"
    if example.status not in list(Status):
        return f"the status is not one of {', '.join(Status)}"
    if not re.fullmatch(r"\s*(\d{1,5}-\d{1,5}(\s+|$))*", example.links):
        return 'the links are not like "0-0 1-2"'
    if example.links:
        sizes = len(words(example.english)), len(words(example.hindi))
        if any(word >= sizes[0] or place >= sizes[1] for word, place in parse_links(example.links)):
            return "a link points past the last word"
    return ""


def _of_layer(file: Source) -> Iterator[Example]:
    for example in table_examples(file.name, file.rows):
        example.domain = example.domain or Path(file.name).stem
        yield example
