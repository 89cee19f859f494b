"""The command line's input and output."""

import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from rbmt.errors import InputError, Problem
from rbmt.files import Source


def report(message: str) -> None:
    print(message, file=sys.stderr)


def read_input(text: str | None, file: Path | None) -> str:
    """The argument, or else the file, or else standard input."""
    if text is not None and file:
        raise InputError(Problem("", 0, "give either a text or a file, not both"))
    if text is not None:
        return text.encode(errors="replace").decode() + "\n"
    return (Source.read(file) if file else Source("standard input", sys.stdin.buffer.read())).text()


def write_output(chunks: Iterable[str], file: Path | None = None) -> None:
    """Write UTF-8. An existing file is replaced only once the new one is complete."""
    if file is None:
        sys.stdout.buffer.writelines(chunk.encode() for chunk in chunks)
        sys.stdout.buffer.flush()
        return
    with replacing(file) as draft, draft.open("wb") as stream:
        stream.writelines(chunk.encode() for chunk in chunks)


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


def write_lines(lines: Iterable[str]) -> None:
    write_output(line + "\n" for line in lines)
