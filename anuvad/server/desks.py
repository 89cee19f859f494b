"""Threads that each own a translator, and keep it up to date with the files."""

import asyncio
import gc
import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from fastapi import HTTPException

from anuvad.examples import DATABASE
from anuvad.resources import PROJECT_PARTS, data_root
from anuvad.translator import Translator
from rbmt.errors import InputError, Problem

T = TypeVar("T")
MOST_WAITING = 256  # requests at one desk


def _stamps(path: str, database: str) -> Iterator[tuple[object, ...]]:
    """What changes when a file under `path` does. The database tells of its own changes."""
    with suppress(OSError):  # A part may be absent, and an editor's files come and go.
        if os.path.isdir(path):
            for name in os.listdir(path):
                if not name.startswith("."):
                    yield from _stamps(os.path.join(path, name), database)
        elif path == database:
            yield path, os.stat(path).st_ino
        elif not path.startswith(database + "-"):
            status = os.stat(path)
            yield path, status.st_mtime_ns, status.st_ctime_ns, status.st_size


class Desk:
    """Does one job at a time, so a slow job delays only those at the same desk.

    It watches the project, or without one the shipped data.
    """

    def __init__(self, **settings: Any) -> None:
        self._settings = settings
        self._root = Path(settings.get("project") or data_root())
        self._thread = ThreadPoolExecutor(1)
        self._waiting = 0
        self._loaded_from: object = None  # the files and the style
        self._translator: Translator | None = None
        self._mistakes: tuple[Problem, ...] = ()  # remembered, because compiling is slow

    async def run(self, job: Callable[[Translator], T], **style: object) -> T:
        if self._waiting >= MOST_WAITING:
            raise HTTPException(429, "too many requests are waiting", {"Retry-After": "1"})
        self._waiting += 1
        try:
            return await asyncio.wrap_future(
                self._thread.submit(lambda: job(self.translator(**style)))
            )
        finally:
            self._waiting -= 1

    def translator(self, **style: object) -> Translator:
        """For the desk's own thread, or before any job has started."""
        wanted = self._stamp(PROJECT_PARTS), tuple(style.items())
        if wanted != self._loaded_from:
            self._load(style)
            self._loaded_from = wanted
        if not (translator := self._translator):
            raise InputError(*self._mistakes)
        return translator

    def _load(self, style: dict[str, Any]) -> None:
        self._translator = self._loaded_from = None
        gc.collect()  # A translator holds much memory and some open files, in cycles.
        try:
            translator = Translator(**self._settings | style)
            translator.analyser.parser.parse([["Ready"]])
            self._translator = translator
        except InputError as error:
            self._mistakes = error.problems

    async def revision(self) -> str:
        """Differs after any change to the files, the examples or the suites."""

        def job(translator: Translator) -> str:
            examples = sum(store.revision() for store in translator.examples.own)
            return f"{hash((self._loaded_from, self._stamp(['tests']), examples)):x}"

        return await self.run(job)

    def _stamp(self, parts: Iterable[str]) -> frozenset[object]:
        database = str(self._root / DATABASE)
        return frozenset(s for part in parts for s in _stamps(str(self._root / part), database))
