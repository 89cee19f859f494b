"""Read XLSX workbooks as tables."""

import zlib
from collections.abc import Iterator, Sequence
from typing import BinaryIO
from zipfile import BadZipFile

from rbmt.errors import InputError, Problem
from rbmt.tables import header_of


def sheet_rows(
    name: str, file: BinaryIO, columns: Sequence[str], required: int
) -> Iterator[tuple[int, list[str]]]:
    """Like Source.rows, over every sheet that has the header. A formula gives its last value."""
    found = False
    header: list[str] = []
    for number, cells in _cells(name, file):
        header = header if number > 1 else []
        if header and any(cells):
            row = dict(zip(header, cells, strict=False))
            yield number, [row.get(column, "") for column in columns]
        elif named := header_of(cells, columns[:required]):
            header, found = named, True
    if not found:
        raise InputError(
            Problem(name, 1, f"no header row names {' and '.join(columns[:required])}")
        )


def _cells(name: str, file: BinaryIO) -> Iterator[tuple[int, list[str]]]:
    """The rows of each sheet in turn, numbered from 1."""
    from openpyxl import load_workbook

    try:
        for sheet in load_workbook(file, read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()
            for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
                yield number, ["" if value is None else str(value).strip() for value in values]
    except (BadZipFile, LookupError, ValueError, SyntaxError, OSError, EOFError, zlib.error):
        raise InputError(Problem(name, 0, "not an XLSX workbook, or damaged")) from None
