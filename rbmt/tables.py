"""Find the header and the rows of a table, as people write them."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from rbmt.errors import InputError, Problem

# What else a column may be called. A name counts only if one cell alone has it.
_DETAIL = r"([ _]?(term|word|phrase|text|string|segment|sentence|translation)s?)?( ?\(.*\))?"
_NAMES = {
    f"(english|अंग्रेज\u093c?ी){_DETAIL}": "english",
    f"(hindi|हिंदी|हिन्दी){_DETAIL}": "hindi",
    "part[ _]?of[ _]?speech": "pos",
}
_CODES = {"en([-_][a-z]{2})?": "english", "hi([-_][a-z]{2})?": "hindi"}
_SIDES = {f"source{_DETAIL}": "english", f"target{_DETAIL}": "hindi"}


def table_rows(
    name: str, lines: Iterator[str], columns: Sequence[str], required: int, comments: bool = True
) -> Iterator[tuple[int, list[str]]]:
    """A table's rows with their line numbers, in the order of `columns`.

    The header is the first line that names the first `required` columns. Blank rows are skipped,
    and so are `comments`, which start with "# ".
    """
    start, delimiter, header = _header(name, lines, columns[:required])
    places = [header.index(column) if column in header else None for column in columns]
    # A spreadsheet quotes a whole cell; a quotation mark inside a TSV cell is just text.
    tabs = delimiter == "\t"
    reader = csv.reader(
        lines,
        delimiter=delimiter,
        quotechar=None if tabs else '"',
        strict=True,
        skipinitialspace=True,
    )
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            if tabs:
                cells = [_unquoted(cell) if '"' in cell else cell for cell in cells]
            if not any(cells) or (comments and cells[0].startswith("# ")):
                continue
            if not tabs and any(cells[len(header) :]):
                message = f'has more cells than the header; quote any that holds "{delimiter}"'
                raise InputError(Problem(name, start + reader.line_num, message))
            cells += [""] * (len(header) - len(cells))
            yield start + reader.line_num, ["" if p is None else cells[p] for p in places]
    except csv.Error as error:
        raise InputError(
            Problem(name, start + reader.line_num, f"bad or cut-off CSV: {error}")
        ) from None


def header_of(cells: Sequence[str], required: Sequence[str]) -> list[str]:
    """The columns that a row names, if it names the `required` ones."""
    written = [cell.strip().strip('"').lower() for cell in cells]
    # In "1,en,hi,fever,बुखार" the codes are data.
    is_data = any(re.search(r"^\d+$|[\u0900-\u097f]", cell) for cell in written)
    for others in _NAMES, _NAMES | ({} if is_data else _CODES), _NAMES | _SIDES:
        header = written.copy()
        for pattern, name in others.items():
            places = [place for place, cell in enumerate(written) if re.fullmatch(pattern, cell)]
            if len(places) == 1 and name not in written:
                header[places[0]] = name
        if all(column in header for column in required):
            return header
    return []


def _header(name: str, lines: Iterator[str], columns: Sequence[str]) -> tuple[int, str, list[str]]:
    for number, line in enumerate(islice(lines, 50), 1):
        for delimiter in "\t,;|":
            if header := header_of(line.split(delimiter), columns):
                return number, delimiter, header
    raise InputError(Problem(name, 1, f"no header row names {' and '.join(columns)}"))


def _unquoted(cell: str) -> str:
    inner = cell[1:-1]
    whole = len(cell) > 1 and cell[0] == cell[-1] == '"' and '"' not in inner.replace('""', "")
    return inner.replace('""', '"') if whole else cell
