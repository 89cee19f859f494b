"""A program's messages, whose placeholders must still work in Hindi."""

import re
from collections.abc import Callable
from itertools import count

from anuvad.documents.passage import Kind, Passage, Run, Translation, has_words

_PRINTF = r"%(?:\d+\$|\(\w+\))?[-+#0']*(?:\d+|\*)?(?:\.(?:\d+|\*))?(?:hh?|ll?|[Lzjt])?[A-Za-z@]"
_PLACEHOLDER = re.compile(rf"(%%|{_PRINTF}(?:%%)?|\{{(?:[:!][^{{}}]*)?\}})")
_NUMBERABLE = re.compile(r"[^*]*[cdfgiosuxX@%}]")  # and not a date's %B
_STAND_IN = re.compile(r"(%\d+\$[ds])")
_ONE = re.compile(r"(?<![\w%])[1१](?![\w$])")
_BREAKS = re.compile(r"(\n|\t)")


def add_lines(passage: Passage, text: str) -> None:
    """Text in which line ends and tabs count."""
    for part in _BREAKS.split(text):
        if part == "\n":
            passage.line_end(part)
        elif part == "\t":
            passage.item(Kind.BREAK, part)
        else:
            passage.text(part)


class Message:
    """Hindi may need the placeholders in another order.

    Then they are numbered, if the program's language is one that `can_number` them. If it is not,
    the text between them is translated bit by bit.
    """

    def __init__(self, runs: list[Run], can_number: bool, singular: bool = False) -> None:
        self._found = _placeholders(runs)
        self._can_number = can_number and all(map(_NUMBERABLE.fullmatch, self._found))
        self._is_pattern = not any(has_words(_PLACEHOLDER.sub("", run.text)) for run in runs)
        numbers = count(1)
        self._stand_ins = {
            f"%{next(numbers)}${'d' if found[-1] in 'diuf%' else 's'}": found
            for found in self._found
        }
        # The singular of a plural message is translated as if its number were 1.
        counts = [stand_in for stand_in in self._stand_ins if stand_in[-1] == "d"]
        has_one = any(_ONE.search(_PLACEHOLDER.sub("", run.text)) for run in runs)
        self._one = counts[0] if singular and len(counts) == 1 and not has_one else ""
        stand_ins = iter("1" if text == self._one else text for text in self._stand_ins)
        self.passages = [runs]
        if self._found:
            numbered = _replaced(runs, _PLACEHOLDER, lambda _: next(stand_ins))
            self.passages += [numbered, [part for run in runs for part in _fixed(run)]]

    def chosen(self, translations: list[Translation]) -> Translation:
        if not self._found or translations[0].match == 100:
            return translations[0]
        plain, numbered, fixed = translations
        distinct = len(set(self._found)) == len(self._found)
        if plain.match and distinct and _placeholders(plain.runs) == self._found:
            return plain
        runs = _replaced(numbered.runs, _ONE, lambda one: self._one or one)
        order = _placeholders(runs)
        if self._is_pattern or sorted(order) != sorted(self._stand_ins):
            return fixed
        spellings = self._stand_ins
        unnamed = [s for s, found in spellings.items() if not re.search(r"[$(]|^%%", found)]
        if [stand_in for stand_in in order if stand_in in unnamed] != unnamed:
            if not self._can_number:
                return fixed
            spellings = spellings | {s: _numbered(spellings[s], n) for n, s in enumerate(unnamed)}
        return numbered._replace(runs=_replaced(runs, _STAND_IN, spellings.__getitem__))


def note(translations: list[Translation]) -> str:
    """What a reviewer is told about a new translation."""
    origins = ", ".join(dict.fromkeys(translation.origin for translation in translations))
    return f"Anuvad: {origins}, {min(translation.match for translation in translations)}% match"


def _numbered(placeholder: str, index: int) -> str:
    return (
        f"%{index + 1}${placeholder[1:]}"
        if placeholder[0] == "%"
        else f"{{{index}{placeholder[1:]}"
    )


def _placeholders(runs: list[Run]) -> list[str]:
    return [found for run in runs for found in _PLACEHOLDER.findall(run.text)]


def _replaced(runs: list[Run], pattern: re.Pattern[str], new: Callable[[str], str]) -> list[Run]:
    return [run._replace(text=pattern.sub(lambda m: new(m[0]), run.text)) for run in runs]


def _fixed(run: Run) -> list[Run]:
    if run.kind is not Kind.TEXT:
        return [run]
    parts = enumerate(_PLACEHOLDER.split(run.text))
    return [run._replace(text=part, kind=Kind.BREAK if n % 2 else Kind.TEXT) for n, part in parts]
