"""A file that is being read for translation."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import BinaryIO

from anuvad.exchange.markup import language
from rbmt.english.words import WordReader
from rbmt.errors import InputError, Problem
from rbmt.files import split_lines, text_blocks

LARGEST = 100_000_000  # bytes, in the formats that are held in memory


@dataclass(frozen=True, slots=True)
class Document:
    name: str
    file: BinaryIO
    words: WordReader

    def blocks(self) -> Iterator[str]:
        return text_blocks(self.name, self.file)

    def lines(self) -> Iterator[str]:
        return split_lines(self.blocks())

    def data(self) -> bytes:
        data = self.file.read(LARGEST + 1)
        self.check_size(len(data))
        return data

    def check_size(self, size: int) -> None:
        if size > LARGEST:
            raise self.mistake(f"holds more than {LARGEST // 10**6} MB; divide it")

    def check_languages(self, source: str, target: str, line: int = 0) -> None:
        """A file need not name them."""
        if language(target) not in ("hi", ""):
            raise self.mistake(f'is meant for the language "{target}", not Hindi', line)
        if language(source) not in ("en", ""):
            raise self.mistake(f'is written in the language "{source}", not English', line)

    def mistake(self, message: str, line: int = 0) -> InputError:
        return InputError(Problem(self.name, line, message))
