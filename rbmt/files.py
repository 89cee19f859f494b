"""Read users' text files and tables."""

import csv
import io
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from rbmt.errors import InputError, Problem


@dataclass(frozen=True, slots=True)
class Source:
    """A resource file: the name that users are shown, and its bytes."""

    name: str
    data: bytes
    base: "Source | None" = None  # the table that this one's rows are laid over

    @classmethod
    def read(cls, path: Path, name: str | None = None) -> "Source":
        try:
            return cls(name or str(path), path.read_bytes())
        except OSError as error:
            raise InputError(Problem(str(path), 0, f"cannot read: {error.strerror}")) from None

    def text(self) -> str:
        """The content of a UTF-8, UTF-16 or Windows-1252 file."""
        from charset_normalizer import from_bytes

        encodings = ["utf_8", "utf_16", "cp1252"]
        match = from_bytes(self.data, cp_isolation=encodings, preemptive_behaviour=False).best()
        if match is None or "\0" in (text := str(match)):
            message = "not a text file in UTF-8, UTF-16 or Windows-1252"
            raise InputError(Problem(self.name, 0, message))
        return text

    def normalised(self) -> str:
        """The content in NFC, with plain line ends, as resources are compared."""
        return unicodedata.normalize("NFC", io.StringIO(self.text(), newline=None).read())

    def layers(self) -> list["Source"]:
        return [replace(self, base=None), *self.base.layers()] if self.base else [self]

    def rows(self, columns: Sequence[str], required: int = 1) -> Iterator[tuple[int, list[str]]]:
        """A table's rows with their line numbers, in the order of `columns`.

        The header is the first line that names the first `required` columns. Blank rows and
        rows that start with "# " are skipped.
        """
        lines = self.normalised().split("\n")
        start, delimiter, header = self._header(lines, columns[:required])
        places = [header.index(name) if name in header else None for name in columns]
        # A spreadsheet quotes a whole cell; a quotation mark inside a TSV cell is just text.
        tabs = delimiter == "\t"
        reader = csv.reader(lines[start:], delimiter=delimiter, quotechar=None if tabs else '"')
        try:
            for row in reader:
                cells = [cell.strip() for cell in row]
                if tabs:
                    cells = [_unquoted(cell) if '"' in cell else cell for cell in cells]
                if any(cells) and not cells[0].startswith("# "):
                    cells += [""] * (len(header) - len(cells))
                    yield start + reader.line_num, ["" if p is None else cells[p] for p in places]
        except csv.Error as error:
            raise InputError(Problem(self.name, start + reader.line_num, str(error))) from None
        if self.base:
            yield from self.base.rows(columns, required)

    def _header(self, lines: list[str], names: Sequence[str]) -> tuple[int, str, list[str]]:
        for number, line in enumerate(lines[:50], 1):
            for delimiter in "\t,;|":
                header = [cell.strip(' "').lower() for cell in line.split(delimiter)]
                if all(name in header for name in names):
                    return number, delimiter, header
        raise InputError(Problem(self.name, 1, f"no header row names {' and '.join(names)}"))


def _unquoted(cell: str) -> str:
    inner = cell[1:-1]
    whole = len(cell) > 1 and cell[0] == cell[-1] == '"' and '"' not in inner.replace('""', "")
    return inner.replace('""', '"') if whole else cell


def read_parallel(source: Source, target: Source) -> list[tuple[str, str]]:
    """The line pairs of two files that are aligned by line."""
    sides = [file.normalised().removesuffix("\n").split("\n") for file in (source, target)]
    if len(sides[0]) != len(sides[1]):
        message = f"has {len(sides[0])} lines, but {target.name} has {len(sides[1])}"
        raise InputError(Problem(source.name, 0, message))
    return list(zip(*sides, strict=True))
