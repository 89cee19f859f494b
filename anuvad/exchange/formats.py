"""Choose a reader or writer by a file's extension, and check what a reader gives."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from anuvad.exchange import gettext, markup, tables
from ebmt.example import Example
from ebmt.words import is_hindi
from rbmt.errors import InputError, Problem

Reader = Callable[[Path], Iterator[Example]]
Writer = Callable[[Iterable[Example], Path], None]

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
    """Refuse a file that was saved in the wrong encoding, or that is in another language."""
    foreign, seen = None, False
    for example in examples:
        seen = seen or bool(example.links) or is_hindi(example.hindi)
        if not foreign and example.hindi.strip() not in ("", example.english.strip()):
            foreign = example.origin, example.hindi.strip()[:40]
        yield example
    if foreign and not seen:
        message = (
            f'has no Devanagari on its Hindi side ("{foreign[1]}" at {foreign[0]});'
            " check which side is which, and that it was saved as UTF-8"
        )
        raise InputError(Problem(str(path), 0, message))
