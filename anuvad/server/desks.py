"""Threads that each own translators, and keep them up to date with the files."""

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


class _Loaded:
    """One reading of the files. Mistakes in them are remembered, because compiling is slow."""

    def __init__(self, settings: dict[str, Any]) -> None:
        self._mistakes: tuple[Problem, ...] = ()
        self.revision = 0  # of the examples
        try:
            self._translator = Translator(**settings)
            self._translator.analyser.parser.parse([["Ready"]])
        except InputError as error:
            self._mistakes = error.problems

    def translator(self) -> Translator:
        """Examples are read in place, but the fragments found in them are cached."""
        if self._mistakes:
            raise InputError(*self._mistakes)
        translator = self._translator
        revision = sum(store.revision() for store in translator.examples.own)
        if revision != self.revision and (engine := translator._example_engine):
            engine.fragments._find.cache_clear()
        self.revision = revision
        return translator


class Desk:
    """Does one job at a time, so a slow job delays only those at the same desk.

    It watches the project, or without one the shipped data.
    """

    def __init__(self, **settings: Any) -> None:
        self._settings = settings
        self._root = Path(settings.get("project") or data_root())
        self._files: frozenset[object] = frozenset()
        self._loaded: dict[tuple[object, ...], _Loaded] = {}
        self._thread = ThreadPoolExecutor(1)
        self._waiting = 0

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
        files = self._stamp(PROJECT_PARTS)
        if files != self._files:
            self._files = files
            self._loaded.clear()
            gc.collect()  # Translators hold open files, in cycles.
        key = tuple(style.items())
        if key not in self._loaded:
            self._loaded[key] = _Loaded(self._settings | style)
        return self._loaded[key].translator()

    async def revision(self) -> str:
        """Differs after any change to the files, the examples or the suites."""

        def job(_: Translator) -> str:
            return f"{hash((self._files, self._stamp(['tests']), self._loaded[()].revision)):x}"

        return await self.run(job)

    def _stamp(self, parts: Iterable[str]) -> frozenset[object]:
        database = str(self._root / DATABASE)
        return frozenset(s for part in parts for s in _stamps(str(self._root / part), database))
