"""Read a project's glossaries: CSV, TSV, XLSX and TBX files with columns english and hindi."""

import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING
from xml.parsers import expat

from anuvad.exchange.markup import language
from anuvad.spreadsheets import sheet_rows
from ebmt.words import is_hindi
from rbmt.english.lemmas import Lemmatiser
from rbmt.errors import InputError, Problem
from rbmt.files import Source
from rbmt.lexicon.entry import COLUMNS, TERM
from rbmt.lexicon.index import Row

if TYPE_CHECKING:
    from rbmt.lexicon.store import Lexicon

_COLUMNS = (*COLUMNS, "translate")
_OF_FORM = {"invariant", "mass", "stative"}  # Classes of a Hindi word rather than of its meaning.
_NOT_MEANING = _OF_FORM | {"official", "everyday"}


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
        rows = []
        for source in sources:
            try:
                for line, cells in _cells(source):
                    cells = [unicodedata.normalize("NFC", " ".join(c.split())) for c in cells]
                    if cells[1] or cells[-1]:
                        rows.append(self._completed(Row(source.name, line, cells)))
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
        if english.startswith("to ") and pos == "v":
            english = english.removeprefix("to ")
        senses = self._shipped.entries_of(english)
        pos = pos or self._likeliest_pos(hindi, bool(gender), [entry.pos for entry in senses])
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

    def _likeliest_pos(self, hindi: str, gendered: bool, known: list[str]) -> str:
        last = hindi.rpartition(" ")[2]
        verb = self._shipped.is_hindi_verb(last)
        if gendered:
            return "n"
        if verb and (hindi != last or "v" in known) and not self._shipped.by_hindi(hindi, "n"):
            return "v"
        if "adj" in known and self._shipped.by_hindi(hindi, "adj"):
            return "adj"
        return "n" if "n" in known or not known else known[0]


def _cells(source: Source) -> Iterator[tuple[int, list[str]]]:
    suffix = Path(source.name).suffix.lower()
    if suffix == ".tbx":
        return _tbx_rows(source)
    if suffix == ".xlsx":
        return sheet_rows(source.name, io.BytesIO(source.data), _COLUMNS, 2)
    return source.rows(_COLUMNS, 2)


class _TermBase:
    """Collects each concept's terms, with their notes, by language."""

    def __init__(self) -> None:
        self.parser = expat.ParserCreate()
        self.parser.StartElementHandler = self.start
        self.parser.EndElementHandler = self.end
        self.concepts: list[tuple[int, dict[str, list[dict[str, str]]]]] = []
        self.terms: list[dict[str, str]] = []
        self.text, self.field = io.StringIO(), ""
        self.parser.CharacterDataHandler = lambda text: self.text.write(text)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        name = tag.rpartition(":")[2]
        if name in ("termEntry", "conceptEntry"):
            self.concepts.append((self.parser.CurrentLineNumber, {}))
        elif name in ("langSet", "langSec") and self.concepts:
            self.terms = self.concepts[-1][1].setdefault(
                language(attributes.get("xml:lang", "")), []
            )
        elif name == "term":
            self.terms.append({})
        if name != "hi":  # <hi> highlights a part of a term.
            self.text, self.field = io.StringIO(), attributes.get("type", name)

    def end(self, tag: str) -> None:
        if self.terms and self.field and tag != "hi":
            self.terms[-1].setdefault(self.field, self.text.getvalue())
            self.field = ""


def _tbx_rows(source: Source) -> Iterator[tuple[int, list[str]]]:
    base = _TermBase()
    try:
        base.parser.Parse(source.data, True)
    except expat.ExpatError as error:
        message = f"not well-formed XML: {expat.ErrorString(error.code)}"
        raise InputError(Problem(source.name, error.lineno, message)) from None
    languages = {code for _, terms in base.concepts for code in terms}
    if not {"en", "hi"} <= languages:
        message = f"needs terms in en and hi, but has {', '.join(sorted(languages)) or 'none'}"
        raise InputError(Problem(source.name, 0, message))
    for line, terms in base.concepts:
        usable = [
            t for t in terms.get("hi", []) if "deprecated" not in t.get("administrativeStatus", "")
        ]
        for hindi in sorted(
            usable, key=lambda t: "preferred" not in t.get("administrativeStatus", "")
        )[:1]:
            for english in terms.get("en", []):
                pos = english.get("partOfSpeech") or hindi.get("partOfSpeech", "")
                cells = [english.get("term", ""), hindi.get("term", ""), pos]
                yield line, [*cells, hindi.get("grammaticalGender", ""), "", "", "", ""]
