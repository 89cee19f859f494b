"""Translate a long text in parts, on one process or several, with the same result."""

import json
import multiprocessing
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from typing import Any

from anuvad.translator import Translator, batches

Settings = tuple[tuple[str, Any], ...]
Part = tuple[str, list[str]]  # some output, and the unknown words in it


def translate_parts(
    translator: Translator, text: str, lines: bool, as_json: bool, jobs: int
) -> Iterator[Part]:
    parts = list(batches(text.removesuffix("\n").removesuffix("\r"), lines)) if text else []
    if jobs == 1 or len(parts) < 2:
        yield from (_translate(translator, as_json, rows) for rows in parts)
        return
    yield _translate(translator, as_json, parts[0])  # This also builds the caches, once.
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(min(jobs, len(parts), multiprocessing.cpu_count()), context) as pool:
        yield from pool.map(partial(_work, tuple(translator.settings.items()), as_json), parts[1:])


@cache
def _own_translator(settings: Settings) -> Translator:
    return Translator(**dict(settings))


def _work(settings: Settings, as_json: bool, rows: list[str]) -> Part:
    return _translate(_own_translator(settings), as_json, rows)


def _translate(translator: Translator, as_json: bool, rows: list[str]) -> Part:
    output, unknown = [], []
    for paragraph in translator.translate_rows(rows):
        output.append(
            json.dumps(paragraph.as_json(), ensure_ascii=False) if as_json else paragraph.hindi
        )
        for sentence in paragraph.sentences:
            unknown += sentence.unknown
    return "\n".join(output) + "\n", unknown
