"""Show what an edit changed in the translation of a corpus. A snapshot says nothing of quality."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from anuvad.translator import Translator
from rbmt.errors import InputError, Problem
from rbmt.files import Source


@dataclass(slots=True)
class Comparison:
    path: Path
    before: dict[str, str]
    now: dict[str, str]
    first: bool

    @property
    def changes(self) -> list[str]:
        return [line for line, hindi in self.now.items() if self.before.get(line, hindi) != hindi]

    def stored(self) -> Iterator[str]:
        for pair in self.now.items():
            yield json.dumps(pair, ensure_ascii=False) + "\n"

    def summary(self, accepted: bool) -> Iterator[str]:
        if self.first:
            yield f"Saved {len(self.now)} lines in {self.path}. Nobody has judged them."
            return
        changes = self.changes
        for english in changes:
            yield f"{english}\n  was  {self.before[english]}\n  now  {self.now[english]}"
        new = len(self.now.keys() - self.before.keys())
        same = len(self.now) - new - len(changes)
        yield f"{len(changes)} changed, {new} new, {same} unchanged (not checked for correctness)"
        if changes or new:
            yield f"Saved in {self.path}." if accepted else "To keep this output, add --accept."


def compare(translator: Translator, corpus: Path) -> Comparison:
    """The corpus has a sentence on each line. Its snapshot is a file beside it."""
    lines = [
        *dict.fromkeys(filter(None, map(str.strip, Source.read(corpus).normalised().split("\n"))))
    ]
    hindi = translator.translate("\n".join(lines), lines=True).split("\n")
    path = corpus.with_name(f"{corpus.name}.{translator.engine_name}.snapshot")
    before: dict[str, str] = {}
    for number, line in enumerate(Source.read(path).text().split("\n") if path.exists() else [], 1):
        try:
            before.update([json.loads(line)] if line.strip() else [])
        except (ValueError, TypeError):
            raise InputError(Problem(str(path), number, "not a line of a snapshot")) from None
    return Comparison(path, before, dict(zip(lines, hindi, strict=False)), not path.exists())
