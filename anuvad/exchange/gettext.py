"""Examples in gettext PO files."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import polib

from anuvad.exchange.markup import details, language, with_details, wrong_languages
from ebmt.example import Example, Status
from rbmt.errors import InputError, Problem
from rbmt.files import stream_lines

HEADER = {
    "Language": "hi",
    "MIME-Version": "1.0",
    "Content-Type": "text/plain; charset=UTF-8",
    "Content-Transfer-Encoding": "8bit",
}
_PREFIX = "anuvad-"
_OPENS = re.compile(r"\s*(#(?!~\s*(\"|msgstr))|msgctxt|msgid\s)")
_ANSWER = re.compile(r"\s*(#~\s*)?msgstr")
_WHOLE_ANSWER = re.compile(r'(msgstr\S*\s*)?"(\\.|[^"\\])*"')
_IS_HEADER = re.compile(r'(?m)^\s*msgid\s+""\s+msgstr')
# Without a header before it, polib would take an entry's comments for the file's.
_NO_HEADER = 'msgid ""\nmsgstr ""\n'


class Block(NamedTuple):
    """The header or one entry, as it was written and as polib reads it."""

    line: int
    text: str
    catalogue: polib.POFile
    is_header: bool


def po_blocks(name: str, lines: Iterable[str]) -> Iterator[Block]:
    """Parse one entry at a time, so that memory stays flat. `lines` have no line ends."""
    held: list[str] = []
    start, answered = 1, False
    for line in lines:
        if answered and _OPENS.match(line):
            yield _block(name, start, held)
            start, held, answered = start + len(held), [], False
        answered = answered or bool(_ANSWER.match(line))
        held.append(line)
    if start == 1 and not "".join(held).strip():
        raise InputError(Problem(name, 0, "is empty"))
    yield _block(name, start, held)


def _block(name: str, start: int, lines: list[str]) -> Block:
    text = "\n".join(lines) + "\n"
    last = text.rstrip().rpartition("\n")[2].strip()
    if not last.startswith("#") and not (
        _WHOLE_ANSWER.fullmatch(last) and any(map(_ANSWER.match, lines))
    ):
        raise InputError(Problem(name, start + text.rstrip().count("\n"), "not PO, or cut off"))
    is_header = start == 1 and bool(_IS_HEADER.search(text))
    before = "" if is_header else _NO_HEADER
    offset = start - 1 - before.count("\n")
    try:
        catalogue = polib.pofile(before + text, encoding="utf-8", wrapwidth=0)
    except (OSError, ValueError, IndexError) as error:
        line = re.search(r"line (\d+)", str(error))
        place = offset + int(line[1]) if line else start
        raise InputError(Problem(name, place, "not valid PO syntax")) from None
    return Block(start, text, catalogue, is_header)


def pairs_of(entry: polib.POEntry) -> list[tuple[str, str]]:
    if not entry.msgid_plural:
        return [(entry.msgid, entry.msgstr)]
    forms = entry.msgstr_plural
    return [(entry.msgid, forms.get(0, "")), (entry.msgid_plural, forms.get(1, ""))]


def read_po(path: Path) -> Iterator[Example]:
    """A fuzzy message awaits review. A plural message gives two examples."""
    for block in po_blocks(str(path), stream_lines(path, end="")):
        if language(code := block.catalogue.metadata.get("Language", "")) not in ("hi", ""):
            raise wrong_languages(path, {code})
        for entry in block.catalogue:
            for english, hindi in () if entry.obsolete else pairs_of(entry):
                example = Example(english, hindi, source=path.name, origin=f"{path}:{block.line}")
                example.status = Status.REVIEW if entry.fuzzy else Status.APPROVED
                notes = re.findall(r"(?m)^(\S+): ?(.*)", entry.comment)
                yield with_details(example, _PREFIX, notes)


def write_po(examples: Iterable[Example], path: Path) -> None:
    header = polib.POFile()
    header.metadata = HEADER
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
