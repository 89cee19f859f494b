"""Choose a reader or writer by a file's extension, and check what a reader gives."""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from anuvad.exchange import gettext, markup, tables
from ebmt.example import Example, Status
from ebmt.words import is_hindi
from rbmt.errors import InputError, Problem

Reader = Callable[[Path], Iterator[Example]]
Writer = Callable[[Iterable[Example], Path], None]

_PLAIN = re.compile(r"[A-Za-z,;]\s[a-z]{2,}(?![./:@_-]?\w)")  # Names and codes may stay Latin.

FORMATS: dict[str, tuple[Reader, Writer]] = {
    ".tsv": (tables.read_text_table, tables.write_text_table),
    ".csv": (tables.read_text_table, tables.write_text_table),
    ".xlsx": (tables.read_workbook, tables.write_workbook),
    ".tmx": (markup.read_tmx, markup.write_tmx),
    ".xlf": (markup.read_xliff, markup.write_xliff),
    ".xliff": (markup.read_xliff, markup.write_xliff),
    ".po": (gettext.read_po, gettext.write_po),
}


def format_of(path: Path) -> tuple[Reader, Writer]:
    if path.suffix.lower() not in FORMATS:
        message = (
            f"is not one of {', '.join(FORMATS)}; for plain text, give an English and a Hindi file"
        )
        if path.suffix.lower() == ".tbx":
            message = "is a glossary; put it in the project's lexicons/"
        raise InputError(Problem(str(path), 0, message))
    return FORMATS[path.suffix.lower()]


def with_hindi(examples: Iterable[Example], path: Path) -> Iterator[Example]:
    """Refuse a file that was saved in the wrong encoding, or that is in another language.

    Running text with no Devanagari (a copied source, or an old font's codes) awaits review, unless
    it has links, and so comes from an export.
    """
    foreign, seen = None, False
    for example in examples:
        seen = seen or bool(example.links) or is_hindi(example.hindi)
        if not foreign and example.hindi.strip() not in ("", example.english.strip()):
            foreign = example.origin, example.hindi.strip()[:40]
        if not (example.links or is_hindi(example.hindi)) and _PLAIN.search(example.hindi):
            example.status = Status.REVIEW
        yield example
    if foreign and not seen:
        message = (
            f'has no Devanagari on its Hindi side ("{foreign[1]}" at {foreign[0]});'
            " check which side is which, and that it was saved as UTF-8"
        )
        raise InputError(Problem(str(path), 0, message))
