"""Examples in gettext PO files."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import polib

from anuvad.exchange.markup import details, language, with_details, wrong_languages
from ebmt.example import Example, Status
from rbmt.errors import InputError, Problem
from rbmt.files import stream_lines

_PREFIX = "anuvad-"


def read_po(path: Path) -> Iterator[Example]:
    """A fuzzy message awaits review. A plural message gives two examples."""
    text = "".join(stream_lines(path))
    if not text.strip():
        raise InputError(Problem(str(path), 0, "is empty"))
    last = text.rstrip().rpartition("\n")[2].strip()
    if (
        last
        and not last.startswith("#")
        and not re.fullmatch(r'(msgstr\S*\s*)?"(\\.|[^"\\])*"', last)
    ):
        raise InputError(Problem(str(path), text.rstrip().count("\n") + 1, "not PO, or cut off"))
    try:
        catalogue = polib.pofile(text + "\n")
    except (OSError, ValueError, IndexError) as error:
        line = re.search(r"line (\d+)", str(error))
        raise InputError(
            Problem(str(path), int(line[1]) if line else 0, "not valid PO syntax")
        ) from None
    if language(code := catalogue.metadata.get("Language", "")) not in ("hi", ""):
        raise wrong_languages(path, {code})
    for entry in catalogue:
        plurals = [entry.msgstr_plural.get(n, "") for n in (0, 1)]
        pairs = (
            zip((entry.msgid, entry.msgid_plural), plurals, strict=True)
            if entry.msgid_plural
            else [(entry.msgid, entry.msgstr)]
        )
        for english, hindi in () if entry.obsolete else pairs:
            example = Example(english, hindi, source=path.name, origin=f"{path}:{entry.linenum}")
            example.status = Status.REVIEW if entry.fuzzy else Status.APPROVED
            notes = re.findall(r"(?m)^(\S+): ?(.*)", entry.comment)
            yield with_details(example, _PREFIX, notes)


def write_po(examples: Iterable[Example], path: Path) -> None:
    header = polib.POFile()
    header.metadata = {
        "Language": "hi",
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
    }
    with path.open("w", encoding="utf-8") as file:
        file.write(str(header))
        for example in examples:
            entry = polib.POEntry(
                msgctxt=str(example.id), msgid=example.english, msgstr=example.hindi
            )
            entry.comment = "\n".join(
                f"{_PREFIX}{name}: {value}" for name, value in details(example).items()
            )
            entry.flags = ["fuzzy"] * (example.status == Status.REVIEW)
            file.write("\n" + entry.__unicode__(wrapwidth=0))
