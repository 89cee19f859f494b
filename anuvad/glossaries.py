"""Read a project's glossaries: CSV, TSV, XLSX and TBX files with columns english and hindi."""

import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from anuvad.exchange.tables import implied_header
from anuvad.spreadsheets import sheet_rows
from anuvad.termbases import tbx_rows
from ebmt.words import is_hindi
from rbmt.english.lemmas import Lemmatiser
from rbmt.errors import InputError, Problem
from rbmt.files import Source
from rbmt.lexicon.entry import COLUMNS, TERM, Entry
from rbmt.lexicon.index import Row
from rbmt.tables import table_rows

if TYPE_CHECKING:
    from rbmt.lexicon.store import Lexicon

_COLUMNS = (*COLUMNS, "translate")
_OF_FORM = {"invariant", "mass", "stative"}  # Classes of a Hindi word rather than of its meaning.
_NOT_MEANING = _OF_FORM | {"official", "everyday"}
_BRACKETED = re.compile(r"(.+?) ?\(([^()]+)\)")


class GlossaryReader:
    """Fills in what a glossary leaves out from the shipped lexicon, and notes its doubts."""

    def __init__(self, shipped: "Lexicon", lemmatiser: Lemmatiser, defaults: Source) -> None:
        self._shipped, self._lemmatiser = shipped, lemmatiser
        self._defaults: dict[str, dict[str, str]] = {}
        for _, (kind, written, value) in defaults.rows(("kind", "written", "value")):
            self._defaults.setdefault(kind, {}).update(dict.fromkeys(written.split("|"), value))
        self.doubts: list[Problem] = []

    def read(self, sources: Sequence[Source], problems: list[Problem]) -> list[Row]:
        """A row whose Hindi is still to be filled in is skipped."""
        rows: list[Row] = []
        for source in sources:
            try:
                for line, cells in _cells(source):
                    cells = [unicodedata.normalize("NFC", " ".join(c.split())) for c in cells]
                    if cells[1] or cells[-1]:
                        rows += map(self._completed, _abbreviated(Row(source.name, line, cells)))
            except InputError as error:
                problems += error.problems
        return rows

    def _usual(self, kind: str, written: str) -> str:
        return self._defaults[kind].get(written.lower().rstrip("."), written.lower())

    def _by_ending(self, kind: str, hindi: str) -> str:
        return next(
            value for ending, value in self._defaults[kind].items() if hindi.endswith(ending)
        )

    def _doubt(self, row: Row, message: str) -> None:
        self.doubts.append(row._replace(cells=row.cells[:-1]).problem(message))

    def _completed(self, row: Row) -> Row:
        english, hindi, pos, gender, classes, frame, when, translate = row.cells
        pos, gender = self._usual("pos", pos), self._usual("gender", gender)
        if self._usual("translate", translate) == "no" or hindi == english:
            cells = [english, english, "name", gender or "m", f"{classes} literal {TERM}", "", when]
            return row._replace(cells=cells)
        if is_hindi(english) and not is_hindi(hindi):
            self._doubt(row, "the Hindi is where the English should be")
        if re.search(r"[\u0900-\u097f] ?[/;] ?[\u0900-\u097f]", hindi):
            self._doubt(row, "all of this goes into the translation; give one Hindi term")
        if pos in ("", "v") and not gender:
            english, hindi, pos = self._as_verb(english, hindi) or (english, hindi, pos)
        english = english.removeprefix("to ") if pos == "v" else english
        senses = self._senses(english)
        pos = pos or self._likeliest_pos(english, hindi, bool(gender))
        if pos == "v" and self._by_ending("subject", hindi) == "none":
            hindi += " " + self._defaults["light_verb"][""]
        same = self._shipped.by_hindi(hindi, pos)
        head = same or self._shipped.by_hindi(hindi.rpartition(" ")[2], pos)
        plural = self._by_ending("plural", hindi) if pos == "n" and self._is_plural(english) else ""
        if plural in ("m", "f") and not head:
            gender = (gender[:1] or plural) + ".pl"
        if pos in ("n", "name") and not gender:
            gender = head.gender + ".pl" * head.plural if head else self._by_ending("guess", hindi)
            if not head and hindi:
                self._doubt(
                    row, f'"{english}" has no gender, so {gender} is guessed; give it m or f'
                )
        # The lexicon knows that "sales" is a singular in Hindi, and that पानी has no plural.
        singular = any(e.pos == "n" and not e.plural for e in senses)
        if plural == "unmarked" and gender == "m" and not singular:
            gender += "" if head and "mass" in head.classes else ".pl"
        if pos == "v" and "subj" not in frame:
            usual = same.frame if same else {"subj": self._by_ending("subject", hindi)}
            gender = gender or (same.gender if same else "")
            frame = ", ".join([*(f"{key}={case}" for key, case in usual.items()), frame])
        if not classes:
            meant = next((entry.classes for entry in senses if entry.pos == pos), frozenset())
            inherited = (meant - _NOT_MEANING) | (head.classes & _OF_FORM if head else set())
            classes = " ".join(sorted(inherited))
        gender = gender if pos in ("n", "name", "v", "pron") else ""
        return row._replace(cells=[english, hindi, pos, gender, f"{classes} {TERM}", frame, when])

    def _is_plural(self, english: str) -> bool:
        analyses = self._lemmatiser.analyses(english.rpartition(" ")[2].lower()) if english else ()
        lemmas = [lemma for tag, lemma in analyses if tag == "NNS"]
        return any(
            entry.pos == "n" for lemma in lemmas for entry in self._shipped.entries_of(lemma)
        )

    def _senses(self, english: str) -> list[Entry]:
        """An abbreviation is not the word that it spells: IT, WHO."""
        senses = self._shipped.entries_of(english)
        short = english.isupper() and len(english) < 4
        return [entry for entry in senses if not short or entry.english.isupper()]

    def _as_verb(self, english: str, hindi: str) -> tuple[str, str, str] | None:
        """A verb that is listed with "to", or as a button's command: Cancel, रद्द करें."""
        bare = english.removeprefix("to ")
        if not any(entry.pos == "v" for entry in self._senses(bare.partition(" ")[0])):
            return None
        for ending, infinitive in self._defaults["command"].items():
            verb = hindi.removesuffix(ending) + infinitive
            listed = hindi.endswith(ending) and (ending or bare != english)
            if listed and self._shipped.is_hindi_verb(verb.rpartition(" ")[2]):
                return bare, verb, "v"
        return None

    def _likeliest_pos(self, english: str, hindi: str, gendered: bool) -> str:
        known = [entry.pos for entry in self._senses(english)]
        words = [[entry.pos for entry in self._senses(word)] for word in english.split(" ")]
        last = hindi.rpartition(" ")[2]
        # An infinitive can also translate a noun: "isolation", अलग रखना.
        verb = self._shipped.is_hindi_verb(last) and ("v" in words[0] or not any(words))
        if gendered:
            return "n"
        if verb and (hindi != last or "v" in known) and not self._shipped.by_hindi(hindi, "n"):
            return "v"
        if "adj" in known and self._shipped.by_hindi(hindi, "adj"):
            return "adj"
        return "n" if "n" in known or not known else known[0]


def _abbreviated(row: Row) -> list[Row]:
    """ "Fixed deposit (FD)" is two terms, and "holder(s)" is one."""
    english, hindi, *rest = row.cells
    english = re.sub(r"(?<=\w)\(e?s\)", "", english)
    terms = [(english, hindi)]
    if (full := _BRACKETED.fullmatch(english)) and full[2].isupper():
        both = _BRACKETED.fullmatch(hindi)
        terms = [*zip(full.groups(), both.groups() if both else (hindi, full[2]), strict=True)]
    return [row._replace(cells=[*term, *rest]) for term in terms]


def _cells(source: Source) -> Iterator[tuple[int, list[str]]]:
    suffix = Path(source.name).suffix.lower()
    if suffix == ".tbx":
        return tbx_rows(source)
    if suffix == ".xlsx":
        return sheet_rows(source.name, io.BytesIO(source.data), _COLUMNS, 2)
    text = source.normalised()
    header = implied_header(text.lstrip("\n").partition("\n")[0])
    rows = table_rows(source.name, chain(header, io.StringIO(text)), _COLUMNS, 2)
    return ((line - len(header), cells) for line, cells in rows)
