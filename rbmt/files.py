"""Read users' text files, and replace files safely."""

import io
import re
import shutil
import tempfile
import unicodedata
from codecs import iterdecode
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import chain
from math import inf
from pathlib import Path
from typing import BinaryIO

from rbmt.errors import InputError, Problem
from rbmt.tables import table_rows

_BLOCK = 1 << 16
_NOT_TEXT = "not a text file in UTF-8, UTF-16 or Windows-1252, or cut off"
# What is not valid UTF-8, yet has these, is damaged rather than Windows-1252.
_UTF8 = re.compile(rb"[\xc2\xc3][\x80-\xbf]|(\xe0[\xa4\xa5]|\xe2[\x80-\xbf])[\x80-\xbf]")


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
        return self.data.decode(_encoding(self.name, self.data))

    def normalised(self) -> str:
        """The content in NFC, with plain line ends, as resources are compared."""
        return unicodedata.normalize("NFC", io.StringIO(self.text(), newline=None).read())

    def layers(self) -> list["Source"]:
        return [replace(self, base=None), *self.base.layers()] if self.base else [self]

    def number(self, line: int, cell: str) -> float:
        try:
            return float(cell)
        except ValueError:
            raise InputError(Problem(self.name, line, f'"{cell}" is not a number')) from None

    def pattern(self, line: int, cell: str, replacement: str = "") -> re.Pattern[str]:
        """A regular expression, which must have the groups that its replacement names."""
        try:
            pattern = re.compile(cell)
            pattern.sub(replacement, "")
        except (re.error, IndexError) as error:
            raise InputError(Problem(self.name, line, f"bad pattern: {error}")) from None
        return pattern

    def require(self, kind: str, names: Iterable[str], present: Iterable[str]) -> None:
        """Refuse a table that lacks rows which the program depends on."""
        if missing := sorted({*names} - {*present}):
            raise InputError(Problem(self.name, 0, f"has no row for {kind} {', '.join(missing)}"))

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
    """What is valid Unicode is taken as that, however unlike prose it looks: "© 25°C"."""
    from charset_normalizer import from_bytes

    encodings = ["utf_8", "utf_16", "cp1252"]
    matches = from_bytes(data, cp_isolation=encodings, threshold=inf, preemptive_behaviour=False)
    match = min(matches, key=lambda match: encodings.index(match.encoding), default=None)
    if not match or "\0" in str(match) or (match.encoding == "cp1252" and _UTF8.search(data)):
        raise InputError(Problem(name, 0, _NOT_TEXT))
    return match.encoding.replace("utf_8", "utf_8_sig")


def _blocks(file: BinaryIO) -> Iterator[bytes]:
    """No block ends inside a character. Nothing is read after the end, which a terminal awaits."""
    while len(block := bytearray(file.read(_BLOCK))) == _BLOCK:
        while block[-1] > 0x7F and (more := file.read(2)):
            block += more
        yield bytes(block)
    yield bytes(block)


def _decoded(name: str, blocks: Iterator[bytes]) -> Iterator[str]:
    """ASCII is the same in UTF-8 and Windows-1252, so the first other block decides."""
    for block in blocks:
        if block.isascii() and 0 not in block:
            yield block.decode()
        else:
            yield from iterdecode(chain([block], blocks), _encoding(name, block))


def text_blocks(name: str, file: BinaryIO) -> Iterator[str]:
    """What Source.text gives, in blocks and with plain line ends."""
    held, line = "", 1
    try:
        for text in _decoded(name, _blocks(file)):
            if "\0" in text:
                raise InputError(Problem(name, line, _NOT_TEXT))
            text = held + text
            held = text[len(text.rstrip("\r")) :][-2:]  # A line feed may follow.
            yield (text := re.sub("\r\r?\n|\r", "\n", text.removesuffix(held)))
            line += text.count("\n")
    except UnicodeDecodeError as error:
        line += error.object.count(b"\n", 0, error.start)
        raise InputError(Problem(name, line, "changes its encoding, or is cut off")) from None
    yield "\n" * len(held)


def split_lines(blocks: Iterable[str], end: str = "") -> Iterator[str]:
    """The lines of some text, with `end` in place of each line end."""
    held: list[str] = []
    for block in blocks:
        *whole, rest = block.split("\n")
        for line in whole:
            yield "".join([*held, line, end])
            held = []
        held.append(rest)
    if any(held):
        yield "".join(held)


def stream_lines(path: Path, end: str = "\n") -> Iterator[str]:
    """The lines of a file that is too large to hold."""
    with open_file(path) as file:
        yield from split_lines(text_blocks(str(path), file), end)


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


def read_parallel(source: Source, target: Source) -> list[tuple[str, str]]:
    """The line pairs of two files that are aligned by line."""
    sides = [file.normalised().removesuffix("\n").split("\n") for file in (source, target)]
    if len(sides[0]) != len(sides[1]):
        message = f"has {len(sides[0])} lines, but {target.name} has {len(sides[1])}"
        raise InputError(Problem(source.name, 0, message))
    return list(zip(*sides, strict=True))
