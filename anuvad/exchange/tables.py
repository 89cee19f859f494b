"""Examples in TSV, CSV and XLSX files, and in pairs of line-aligned files."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import zip_longest
from pathlib import Path

from anuvad.spreadsheets import sheet_rows
from ebmt.example import FIELDS, Example, Status
from rbmt.errors import InputError, Problem
from rbmt.files import Source, stream_lines, table_rows

Rows = Callable[[Sequence[str], int], Iterator[tuple[int, list[str]]]]
SHEET_ROWS = 1_048_575
# A spreadsheet would take these for a formula, so an apostrophe goes in front, and comes off again.
_FORMULA = re.compile(r"'*[=+@-]")


def table_examples(name: str, rows: Rows, guarded: bool = True) -> Iterator[Example]:
    for line, cells in rows(FIELDS, 2):
        if guarded:
            cells = [
                cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell for cell in cells
            ]
        english, hindi, domain, source, status, created, updated, links = cells
        status = status.lower() or Status.APPROVED
        yield Example(
            english, hindi, domain, source, status, created, updated, links, 0, f"{name}:{line}"
        )


def read_text_table(path: Path) -> Iterator[Example]:
    return table_examples(
        str(path), partial(table_rows, str(path), stream_lines(path), comments=False)
    )


def read_workbook(path: Path) -> Iterator[Example]:
    return table_examples(str(path), partial(sheet_rows, Source.read(path)), guarded=False)


def write_text_table(examples: Iterable[Example], path: Path) -> None:
    tabs = path.suffix.lower() == ".tsv"
    with path.open("w", encoding="utf-8" if tabs else "utf-8-sig", newline="") as file:
        writer = csv.writer(file, "excel-tab" if tabs else "excel")
        writer.writerow(FIELDS)
        for example in examples:
            cells = (getattr(example, name) for name in FIELDS)
            writer.writerow("'" + cell if _FORMULA.match(cell) else cell for cell in cells)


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
    counts = [0, 0]
    for pair in zip_longest(stream_lines(english), stream_lines(hindi)):
        counts = [count + (line is not None) for count, line in zip(counts, pair, strict=True)]
        if any(line and line.strip() for line in pair):
            if None in pair:
                totals = [sum(1 for _ in stream_lines(path)) for path in (english, hindi)]
                message = f"has {totals[0]} lines, but {hindi} has {totals[1]}"
                message += "; for documents, add --sentences"
                raise InputError(Problem(str(english), 0, message))
            yield Example(pair[0], pair[1], origin=f"{english}:{counts[0]}")
