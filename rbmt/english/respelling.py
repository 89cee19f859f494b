"""Read what people type as the standard English that they mean."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from rbmt.files import Source
from rbmt.lexicon.store import CACHED_WORDS

LONGEST_MISSPELLING = 24  # letters


class Wordings:
    """Rewrites a line by the rows of wordings.tsv, except where `protected` matches."""

    def __init__(self, table: Source, protected: str) -> None:
        self._protected = re.compile(f"({protected})")
        self._rows = [
            (cue.replace("_", " "), layer.pattern(line, pattern, becomes), becomes)
            for layer in table.layers()
            for line, (cue, pattern, becomes) in layer.rows(("cue", "pattern", "becomes"), 2)
        ]

    def standard(self, line: str) -> str:
        padded = f" {line} "
        for cue, pattern, becomes in self._rows:
            if cue in padded and pattern.search(line):
                parts = self._protected.split(line)
                parts[::2] = [pattern.sub(becomes, part) for part in parts[::2]]
                line = "".join(parts)
        return line


class Misspellings:
    def __init__(self, table: Source, is_common: Callable[[str], bool]) -> None:
        self._is_common = is_common
        self._slips = [
            (layer.pattern(line, pattern, becomes), becomes)
            for layer in table.layers()
            for line, (pattern, becomes) in layer.rows(("pattern", "becomes"))
        ]
        self.mended = lru_cache(maxsize=CACHED_WORDS)(self._mended)

    def _mended(self, word: str) -> str:
        """What the first fitting slip turns a lower-case word into, if that is beyond doubt."""
        for pattern, becomes in self._slips if len(word) <= LONGEST_MISSPELLING else ():
            if found := {*filter(self._is_common, _changes(word, pattern, becomes))}:
                return found.pop() if len(found) == 1 else ""
        return ""


def _changes(word: str, pattern: re.Pattern[str], becomes: str) -> Iterator[str]:
    """The word with each single match replaced, overlapping ones too."""
    start = 0
    while start < len(word) and (match := pattern.search(word, start)):
        for choice in (match.expand(becomes) if "\\" in becomes else becomes).split("|"):
            yield word[: match.start()] + choice + word[match.end() :]
        start = match.start() + 1
