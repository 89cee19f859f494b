"""Read users' text files and tables, and replace files safely."""

import csv
import io
import re
import shutil
import tempfile
import unicodedata
from codecs import BOM_UTF16_BE, BOM_UTF16_LE, getincrementaldecoder
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from rbmt.errors import InputError, Problem

_BLOCK = 1 << 16
_NOT_TEXT = "not a text file in UTF-8, UTF-16 or Windows-1252"


@dataclass(frozen=True, slots=True)
class Source:
    """A resource file: the name that users are shown, and its bytes."""

    name: str
    data: bytes
    base: "Source | None" = None  # the table that this one's rows are laid over

    @classmethod
    def read(cls, path: Path, name: str | None = None) -> "Source":
        with open_file(path) as file:
            return cls(name or str(path), file.read())

    def text(self) -> str:
        """The content of a UTF-8, UTF-16 or Windows-1252 file."""
        return self.data.decode(_encoding(self.name, self.data)).removeprefix("\ufeff")

    def normalised(self) -> str:
        """The content in NFC, with plain line ends, as resources are compared."""
        return unicodedata.normalize("NFC", io.StringIO(self.text(), newline=None).read())

    def layers(self) -> list["Source"]:
        return [replace(self, base=None), *self.base.layers()] if self.base else [self]

    def rows(self, columns: Sequence[str], required: int = 1) -> Iterator[tuple[int, list[str]]]:
        """See table_rows."""
        yield from table_rows(self.name, io.StringIO(self.normalised()), columns, required)
        if self.base:
            yield from self.base.rows(columns, required)


def open_file(path: Path) -> BinaryIO:
    try:
        return path.open("rb")
    except OSError as error:
        raise InputError(Problem(str(path), 0, f"cannot read: {error.strerror}")) from None


def _encoding(name: str, data: bytes) -> str:
    from charset_normalizer import from_bytes

    encodings = ["utf_8", "utf_16", "cp1252"]
    match = from_bytes(data, cp_isolation=encodings, preemptive_behaviour=False).best()
    if match is None or "\0" in str(match):
        raise InputError(Problem(name, 0, _NOT_TEXT))
    return match.encoding


def text_blocks(name: str, file: BinaryIO) -> Iterator[str]:
    """What Source.text gives, in blocks and with plain line ends.

    The first block that is not ASCII decides the encoding.
    """
    decoder, text, held, line = None, "", "", 1
    while True:
        block = bytearray(file.read(_BLOCK))
        while not decoder and block[-1:] > b"\x7f" and (more := file.read(2)):
            block += more  # so that no character is cut in two
        if not decoder and (0 in block or not block.isascii()):
            encoding = _encoding(name, text.encode() + block)  # A short block needs its context.
            decoder = getincrementaldecoder(encoding.replace("utf_8", "utf_8_sig"))()
        try:
            text = decoder.decode(block, not block) if decoder else block.decode()
        except UnicodeDecodeError as error:
            line += block.count(b"\n", 0, error.start)
            raise InputError(Problem(name, line, "changes its encoding, or is cut off")) from None
        if "\0" in text:
            raise InputError(Problem(name, line, _NOT_TEXT))
        text = held + text
        held = "\r" * text[-2:].count("\r") if block and text.endswith("\r") else ""
        yield (text := re.sub("\r\r?\n|\r", "\n", text.removesuffix(held)))
        line += text.count("\n")
        if not block:
            return


def split_lines(blocks: Iterable[str]) -> Iterator[str]:
    """The lines of some text, without their ends."""
    held: list[str] = []
    for block in blocks:
        *whole, rest = block.split("\n")
        for line in whole:
            yield "".join([*held, line])
            held = []
        held.append(rest)
    if any(held):
        yield "".join(held)


@contextmanager
def replacing(file: Path) -> Iterator[Path]:
    """A path to write, which becomes `file` if all goes well."""
    try:
        if file.exists() and not file.is_file():  # a device or a pipe
            yield file
            return
        target = file.resolve()
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            draft = Path(scratch, file.name)
            yield draft
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        raise InputError(Problem(str(file), 0, f"cannot write: {error.strerror}")) from None


def write_chunks(chunks: Iterable[bytes], file: Path) -> None:
    """An existing file is replaced only once the new one is complete."""
    with replacing(file) as draft, draft.open("wb") as stream:
        stream.writelines(chunks)


def stream_lines(path: Path) -> Iterator[str]:
    """The lines of a file that is too large to hold. It has Hindi in it, so it is in Unicode."""
    with path.open("rb") as file:
        encoding = "utf-16" if file.peek(2)[:2] in (BOM_UTF16_LE, BOM_UTF16_BE) else "utf-8-sig"
        try:
            yield from io.TextIOWrapper(file, encoding)
        except UnicodeError:
            message = "not a text file in UTF-8 or UTF-16, or cut off"
            raise InputError(Problem(str(path), 0, message)) from None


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


def _header(name: str, lines: Iterator[str], columns: Sequence[str]) -> tuple[int, str, list[str]]:
    for number, line in enumerate(islice(lines, 50), 1):
        for delimiter in "\t,;|":
            header = [cell.strip().strip('"').lower() for cell in line.split(delimiter)]
            if all(column in header for column in columns):
                return number, delimiter, header
    raise InputError(Problem(name, 1, f"no header row names {' and '.join(columns)}"))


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
