"""Read XLSX workbooks as tables."""

import io
from collections.abc import Iterator, Sequence
from zipfile import BadZipFile

from rbmt.errors import InputError, Problem
from rbmt.files import Source


def sheet_rows(
    source: Source, columns: Sequence[str], required: int
) -> Iterator[tuple[int, list[str]]]:
    """Like Source.rows, over every sheet that has the header. A formula gives its last value."""
    from openpyxl import load_workbook

    try:
        workbook = load_workbook(io.BytesIO(source.data), read_only=True, data_only=True)
    except (BadZipFile, KeyError, ValueError, SyntaxError, OSError):
        raise InputError(Problem(source.name, 0, "not an XLSX workbook")) from None
    found = False
    for sheet in workbook.worksheets:
        sheet.reset_dimensions()
        header: list[str] = []
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            cells = ["" if value is None else str(value).strip() for value in values]
            if header and any(cells):
                row = dict(zip(header, cells, strict=False))
                yield number, [row.get(name, "") for name in columns]
            elif {cell.lower() for cell in cells}.issuperset(columns[:required]):
                header, found = [cell.lower() for cell in cells], True
    if not found:
        message = f"no header row names {' and '.join(columns[:required])}"
        raise InputError(Problem(source.name, 1, message))
