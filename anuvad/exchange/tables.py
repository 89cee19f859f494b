"""Examples in TSV, CSV and XLSX files, and in pairs of line-aligned files."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, zip_longest
from pathlib import Path

from anuvad.spreadsheets import sheet_rows
from ebmt.example import FIELDS, Example, Status
from ebmt.words import is_hindi
from rbmt.errors import InputError, Problem
from rbmt.files import open_file, stream_lines
from rbmt.tables import header_of, table_rows

Rows = Callable[[Sequence[str], int], Iterator[tuple[int, list[str]]]]
SHEET_ROWS = 1_048_575
# A spreadsheet would take these for a formula, so an apostrophe goes in front, and comes off again.
_FORMULA = re.compile(r"'*[=+@-]")
_QUOTED = r'(?:[^"\t]|"")*+'
_OPEN_CELL, _INSIDE_CELL = re.compile(rf'(?:^|\t)"{_QUOTED}$'), re.compile(_QUOTED)
_CELL_END = re.compile(rf'{_QUOTED}"(?:\t|$)')
_TABBED_ENGLISH = re.compile(r'"(?:[^"\u0900-\u097f]|"")*+"(?=\t)')


def table_examples(name: str, rows: Rows, guarded: bool = True) -> Iterator[Example]:
    for line, cells in rows(FIELDS, 2):
        if guarded:
            cells = [
                cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell for cell in cells
            ]
        english, hindi, domain, source, status, created, updated, links = cells
        status = status or Status.APPROVED
        yield Example(
            english, hindi, domain, source, status, created, updated, links, 0, f"{name}:{line}"
        )


def read_text_table(path: Path) -> Iterator[Example]:
    """A table whose first row is English and then Hindi needs no header."""

    def rows(columns: Sequence[str], required: int) -> Iterator[tuple[int, list[str]]]:
        first = next((line for line in stream_lines(path) if line.strip()), "")
        header = implied_header(first)
        lines: Iterator[str] = chain(header, _whole_lines(path))
        lines = _unbroken(lines) if path.suffix.lower() == ".tsv" else lines
        for line, cells in table_rows(str(path), lines, columns, required, comments=False):
            yield line - len(header), cells

    return _from_file(table_examples(str(path), rows), path)


def implied_header(line: str) -> list[str]:
    for delimiter in "\t,;":
        cells = (
            line.split("\t") if delimiter == "\t" else next(csv.reader([line], delimiter=delimiter))
        )
        if (
            [*map(is_hindi, cells)] == [False, True]
            and (delimiter == "\t") == ("\t" in line)
            and not header_of(cells, FIELDS[:2])
        ):
            return [delimiter.join(FIELDS[:2])]
    return []


def _unbroken(lines: Iterator[str]) -> Iterator[str]:
    """A spreadsheet quotes a TSV cell that has line breaks, or tabs. They become spaces.

    A quotation mark that is never closed in that way is just text.
    """
    held: list[str] = []
    tabs = 1  # in the widest row so far
    for line in lines:
        if held and _CELL_END.match(line) and (held[0] + line).count("\t") <= tabs:
            yield from "\n" * len(held)  # to keep the line numbers right
            line, held = "".join(held).replace("\n", " ") + line, []
        elif held and not _INSIDE_CELL.fullmatch(line):
            yield from held
            held = []
        if not held and (cell := _TABBED_ENGLISH.match(line)):
            line = cell[0].replace("\t", " ") + line[cell.end() :]
        if held or _OPEN_CELL.search(line):
            held.append(line)
        else:
            tabs = max(tabs, line.count("\t"))
            yield line
    yield from held


def _whole_lines(path: Path) -> Iterator[str]:
    """An export ends with a line break, so one that does not was cut off."""
    exported, line, number = False, "\n", 0
    for number, line in enumerate(stream_lines(path), 1):
        exported = exported or (number == 1 and re.findall(r"\w+", line) == list(FIELDS))
        yield line
    if exported and not line.endswith("\n"):
        message = "seems to be cut off; if it is whole, end it with a line break"
        raise InputError(Problem(str(path), number, message))


def _from_file(examples: Iterable[Example], path: Path) -> Iterator[Example]:
    """The file is the source of its examples, unless they were exported with none."""
    for example in examples:
        if not example.source and not example.updated:
            example.source = path.name
        yield example


def read_workbook(path: Path) -> Iterator[Example]:
    with open_file(path) as file:
        rows = partial(sheet_rows, str(path), file)
        yield from _from_file(table_examples(str(path), rows, guarded=False), path)


def table_lines(
    examples: Iterable[Example], columns: Sequence[str] = FIELDS, delimiter: str = "\t"
) -> Iterator[str]:
    """The header and the rows, with their line ends."""
    rows = ([getattr(example, name) for name in columns] for example in examples)
    for row in chain([columns], rows):
        line = io.StringIO()
        cells = ("'" + cell if _FORMULA.match(cell) else cell for cell in row)
        csv.writer(line, delimiter=delimiter, lineterminator="\n").writerow(cells)
        yield line.getvalue()


def write_text_table(examples: Iterable[Example], path: Path) -> None:
    tabs = path.suffix.lower() == ".tsv"
    # Without a byte-order mark, Excel does not read CSV as UTF-8.
    with path.open("w", encoding="utf-8" if tabs else "utf-8-sig") as file:
        file.writelines(table_lines(examples, delimiter="\t" if tabs else ","))


def write_workbook(examples: Iterable[Example], path: Path) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    workbook = Workbook(write_only=True)
    for number, example in enumerate(examples):
        if number % SHEET_ROWS == 0:
            sheet = workbook.create_sheet()
            sheet.append(FIELDS)
        cells = [WriteOnlyCell(sheet, getattr(example, name)) for name in FIELDS]
        for cell in cells:
            cell.data_type = "s"  # never a formula
        sheet.append(cells)
    if not workbook.worksheets:
        workbook.create_sheet().append(FIELDS)
    workbook.save(path)


def read_line_pairs(english: Path, hindi: Path) -> Iterator[Example]:
    for number, pair in enumerate(zip_longest(stream_lines(english), stream_lines(hindi)), 1):
        if any(line and line.strip() for line in pair):
            if None in pair:
                totals = [sum(1 for _ in stream_lines(path)) for path in (english, hindi)]
                message = f"has {totals[0]} lines, but {hindi} has {totals[1]}"
                message += "; for documents, add --sentences"
                raise InputError(Problem(str(english), 0, message))
            yield Example(pair[0], pair[1], source=english.name, origin=f"{english}:{number}")


def write_line_pairs(examples: Iterable[Example], english: Path, hindi: Path) -> int:
    """Returns how many were written."""
    count = 0
    with english.open("w", encoding="utf-8") as left, hindi.open("w", encoding="utf-8") as right:
        for example in examples:
            left.write(example.english + "\n")
            right.write(example.hindi + "\n")
            count += 1
    return count
