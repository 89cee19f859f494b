"""Translate a file of any format, as a stream."""

import os
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import BinaryIO

from anuvad.documents.document import Document
from anuvad.documents.formats import Format, format_of
from anuvad.documents.passage import Run, Slot
from anuvad.documents.text import read_text, translate_text
from anuvad.documents.translation import translate_passages
from anuvad.jobs import Workers, batched, in_order
from anuvad.translator import Translator
from rbmt.files import open_file, write_chunks

Reader = Callable[[Document], Iterable[Slot[str | bytes]]]  # a list, if it has read the whole file
_MODULES = {Format.SRT: "subtitles", Format.VTT: "subtitles", Format.PO: "gettext"}
_SLOT_SIZE = 10  # What a slot counts for beside its text, so that a batch of tags ends too.
_UNKNOWN_KEPT = 10_000


def translate_file(
    translator: Translator,
    source: str | Path,
    target: str | Path,
    *,
    format: str | None = None,
    lines: bool = False,
    jobs: int | None = 1,
    cluster: str | None = None,
) -> Counter[str]:
    """Write the translation of `source`. Returns the words that stayed in English, with counts."""
    source, target = Path(source), Path(target)
    kind = Format(format) if format else format_of(source, target)
    job = Job(translator, kind, lines, workers=Workers(jobs, cluster))
    write_chunks(job.output(str(source), open_file(source)), target)
    return job.unknown


@dataclass(slots=True)
class Job:
    """`progress` is told the share that is done, or None for a pipe."""

    translator: Translator
    format: Format = Format.TEXT
    lines: bool = False
    as_json: bool = False
    workers: Workers = Workers()
    progress: Callable[[float | None], None] = lambda _: None
    unknown: Counter[str] = field(default_factory=Counter)

    def output(self, name: str, file: BinaryIO) -> Iterator[bytes]:
        """Closes the file."""
        with file:
            document = Document(name, file, self.translator.analyser.reader)
            if self.format is Format.TEXT:
                yield from self._text(document)
            elif self.lines or self.as_json:
                message = f"is {self.format}, and --lines and --json are for --format text"
                raise document.mistake(message)
            else:
                yield from self._slots(document, _reader(self.format)(document))

    def _text(self, document: Document) -> Iterator[bytes]:
        rows = read_text(document, self.lines, self.as_json)
        batches = batched(rows, lambda row: len(row[0]))
        work = partial(translate_text, self.as_json)
        for hindi, unknown in in_order(self.translator, work, batches, self.workers):
            self._note(unknown, _share_read(document.file))
            yield hindi.encode()

    def _slots(self, document: Document, slots: Iterable[Slot[str | bytes]]) -> Iterator[bytes]:
        waiting: deque[list[Slot[str | bytes]]] = deque()

        def batches() -> Iterator[list[list[Run]]]:
            for batch in batched(slots, _size):
                waiting.append(batch)
                yield [passage for slot in batch for passage in slot.passages]

        count = 0
        for found, unknown in in_order(
            self.translator, translate_passages, batches(), self.workers
        ):
            translations = iter(found)
            for slot in waiting.popleft():
                output = slot.write([next(translations) for _ in slot.passages])
                yield output.encode() if isinstance(output, str) else output
                count += 1
            held = isinstance(slots, list) and count / len(slots)
            self._note(unknown, held or _share_read(document.file))

    def _note(self, unknown: list[str], share: float | None) -> None:
        self.unknown.update(
            w for w in unknown if w in self.unknown or len(self.unknown) < _UNKNOWN_KEPT
        )
        self.progress(share)


def _reader(kind: Format) -> Reader:
    """Only this format's libraries are imported."""
    module = import_module(f"anuvad.documents.{_MODULES.get(kind, kind)}")
    reader: Reader = getattr(module, f"read_{kind}")
    return reader


def _size(slot: Slot[str | bytes]) -> int:
    return _SLOT_SIZE + sum(len(run.raw or run.text) for runs in slot.passages for run in runs)


def _share_read(file: BinaryIO) -> float | None:
    if not file.seekable():
        return None
    place, size = file.tell(), file.seek(0, os.SEEK_END)
    file.seek(place)
    return place / size if size else None
