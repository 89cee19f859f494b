"""Mistakes in what a user gave us, with their place."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from unicodedata import category


@dataclass(frozen=True, slots=True)
class Problem:
    """One mistake. Lines and columns count from 1; 0 means unknown."""

    file: str
    line: int
    message: str
    column: int = 0
    excerpt: str = ""
    width: int = 1
    mark: int = 0  # where to point in an excerpt that is not the line as written

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line, self.column) if part)
        text = f"{place}: {self.message}" if place else self.message
        if self.excerpt and (column := self.column or self.mark):
            # Vowel signs that sit above or below a letter take no room.
            indent = sum(category(letter) != "Mn" for letter in self.excerpt[: column - 1])
            text += f"\n{self.excerpt}\n{' ' * indent}{'^' * self.width}"
        return text


class InputError(Exception):
    """All the mistakes found in one go."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    """The message for a name that is not declared, with the nearest one that is."""
    close = get_close_matches(name, sorted(known), n=1)
    return f'unknown {kind} "{name}"' + (f'; did you mean "{close[0]}"?' if close else "")
