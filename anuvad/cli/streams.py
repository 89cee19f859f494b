"""The command line's input and output."""

import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from rbmt.errors import InputError, Problem
from rbmt.files import Source, open_file, write_chunks


def report(message: str) -> None:
    print(message, file=sys.stderr)


def open_input(text: str | None, file: Path | None) -> tuple[str, BinaryIO]:
    """The name and the content of the argument, or else the file, or else standard input."""
    if text is not None and file:
        raise InputError(Problem("", 0, "give either a text or a file, not both"))
    if text is not None:
        if "." in text and os.path.isfile(text):
            report(f"Taking this as text. To read the file, write: -i {text}")
        return "the text", io.BytesIO(f"{text}\n".encode("utf-8-sig", errors="replace"))
    return (str(file), open_file(file)) if file else ("standard input", sys.stdin.buffer)


def read_input(text: str | None, file: Path | None) -> str:
    name, stream = open_input(text, file)
    with stream:
        return Source(name, stream.read()).text()


def write_bytes(chunks: Iterable[bytes], file: Path | None) -> None:
    if file:
        return write_chunks(chunks, file)
    sys.stdout.buffer.writelines(chunks)
    sys.stdout.buffer.flush()


def write_output(chunks: Iterable[str], file: Path | None = None) -> None:
    write_bytes(map(str.encode, chunks), file)


def write_lines(lines: Iterable[str]) -> None:
    write_output(line + "\n" for line in lines)


@contextmanager
def progress_bar(wanted: bool) -> Iterator[Callable[[float | None], None]]:
    """Gives a function to call with the share that is done. Only a terminal sees the bar."""
    if not (wanted and sys.stderr.isatty()):
        yield lambda _: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("Translating", total=None)
        yield lambda share: bar.update(task, completed=share, total=None if share is None else 1)
