"""A program's messages, whose placeholders must still work in Hindi."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count

from anuvad.documents.passage import Kind, Passage, Run, Translation, has_words

_PRINTF = (
    r"%(?:\d+\$|\(\w+\))?[-+#0']*(?:\d+|\*)?(?:\.(?:\d+|\*))?(?:hh?|ll?|[Lzjt])?"
    r"(?:[A-Za-z@]|<PRI\w+>)"
)
_NAMED = r"%#@\w+@|%L\d+|%\{\w+\}|%[A-Z_]{2,}%|\$\d(?![.,]?\d)"
# Placeholders that are written together stay together: %H:%M, %dx%d, %dth.
_JOINED = rf"{_PRINTF}(?:[:x/.-]?{_PRINTF})*(?:%%|[a-z]{{1,2}}\b)?"
_PLACEHOLDER = re.compile(rf"(%%|{_NAMED}|{_JOINED}|\{{(?:[:!][^{{}}]*)?\}})")
_ENCLOSED = re.compile(rf"""([("'“‘]?(?:{_PLACEHOLDER.pattern[1:-1]})(?:["'”’](?!\w))?\)?)""")
_HAS_NAME = re.compile(rf"[$(]|^%%|{_NAMED}")
_SINGLE = re.compile(rf"%%|{_PRINTF}|\{{[^{{}}]*\}}")
_NUMBERABLE = re.compile(r"[^*]*[cdfgiosuxX@%}>]")  # and not a date's %B
_IS_NUMBER = re.compile(r"[diuf>]$|%%$|^%L\d|\bcount\b")
_DATE = re.compile(r"(?=.*(?:yy|MM|dd|mm))(?:(?:y+|M+|d+|E+|H+|h+|m+|s+|a)(?:\W+|$))+")
_CHOICE = r"\{\s*\w+\s*,\s*(?:plural|select|selectordinal)\s*,"
_ARGUMENT = r"\{\s*\w+\s*(?:,\s*(?:number|date|time)\b[^{}]*)?\}"
_ICU = re.compile(rf"({_CHOICE}|{_ARGUMENT}|[{{}}#])")
_STAND_IN = re.compile(r"(%\d+\$[ds])")
_ONE = re.compile(r"(?<![\w%])[1१](?![\w$])")
_BREAKS = re.compile(r"(\r?\n|\t| {3,})")
_ESCAPED_BREAK = r"\\n(?![a-z])"  # but not in C:\name
_INLINE = r"[abius]|big|em|small|span|strong|su[bp]|tt|\d+"
_BLOCK = r"blockquote|br|div|h[1-6]|li|[ou]l|p|t[dhr]|table"
_MARKUP = re.compile(rf"(</?(?:{_INLINE}|{_BLOCK})(?:\s[^<>]*)?/?>|{_ESCAPED_BREAK})")


def add_text(
    passage: Passage, text: str, keeps_space: bool = True, spell: Callable[[str], str] = str
) -> None:
    """A message's text, with the HTML in it. `spell` writes a tag as the file must have it."""
    for place, part in enumerate(_MARKUP.split(text)):
        if place % 2 == 0:
            (_add_lines if keeps_space else Passage.text)(passage, part)
        elif re.match(rf"\\|</?(?:{_BLOCK})\b", part) or (_unnamed(part) and _unnamed(text)[1:]):
            passage.item(Kind.BREAK, spell(part))  # <a href="%s"> must keep its turn.
        else:
            passage.tag(part, spell(part))


def _add_lines(passage: Passage, text: str) -> None:
    """Line ends, tabs and the gaps between columns count."""
    for place, part in enumerate(_BREAKS.split(text)):
        if part == "\n":
            passage.line_end(part)
        elif place % 2:
            passage.item(Kind.BREAK, part)
        else:
            passage.text(part)


class Message:
    """Hindi may need the placeholders in another order.

    Then they are numbered, if the program's language is one that `can_number` them. If it is not,
    the text between them is translated bit by bit.
    """

    def __init__(self, runs: list[Run], can_number: bool, singular: bool = False) -> None:
        if any(re.search(_CHOICE, run.text) for run in runs):
            runs = list(_icu_cases(runs))
        elif len(runs) == 1 and _DATE.fullmatch(runs[0].text):
            runs = [runs[0]._replace(kind=Kind.BREAK)]
        self._found = _placeholders(runs)
        singles = _SINGLE.findall(" ".join(_unnamed(" ".join(self._found))))
        can_number &= not any(_unnamed(run.raw) for run in runs if run.kind is Kind.BREAK)
        self._can_number = can_number and all(map(_NUMBERABLE.fullmatch, singles))
        self._is_pattern = not any(has_words(_PLACEHOLDER.sub("", run.text)) for run in runs)
        numbers = count(1)
        self._stand_ins = {
            f"%{next(numbers)}${'d' if _IS_NUMBER.search(found) else 's'}": found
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
        unnamed = [s for s, found in spellings.items() if _unnamed(found)]
        if [stand_in for stand_in in order if stand_in in unnamed] != unnamed:
            if not self._can_number:
                return fixed
            number = partial(_numbered, count())
            spellings = spellings | {s: _SINGLE.sub(number, spellings[s]) for s in unnamed}
        return numbered._replace(runs=_replaced(runs, _STAND_IN, spellings.__getitem__))


def note(translations: list[Translation]) -> str:
    """What a reviewer is told about a new translation."""
    origins = ", ".join(dict.fromkeys(translation.origin for translation in translations))
    return f"Anuvad: {origins}, {min(translation.match for translation in translations)}% match"


def _icu_cases(runs: list[Run]) -> Iterator[Run]:
    """In {n, plural, one {# file} other {# files}}, only the cases are text."""
    in_text = [True]
    for run in runs:
        if run.kind is not Kind.TEXT:
            yield run
            continue
        for place, part in enumerate(_ICU.split(run.text)):
            kind = Kind.TEXT if in_text[-1] else Kind.BREAK
            if place % 2 and not in_text[-1] and re.fullmatch(_ARGUMENT, part):  # a one-word case
                yield from (Run("{", "", kind, run.marks), Run(part[1:-1], marks=run.marks))
                part = "}"
            elif part == "{" or re.fullmatch(_CHOICE, part):
                kind = Kind.BREAK
                in_text.append(part == "{")
            elif part == "}" and len(in_text) > 1:
                kind = Kind.BREAK
                in_text.pop()
            elif place % 2 and in_text[-1]:
                kind = Kind.WORD
            yield Run(part, "", kind, run.marks)


def _numbered(indexes: Iterator[int], placeholder: re.Match[str]) -> str:
    if (text := placeholder[0]) == "%%":
        return text
    return f"%{next(indexes) + 1}${text[1:]}" if text[0] == "%" else f"{{{next(indexes)}{text[1:]}"


def _unnamed(text: str) -> list[str]:
    """The placeholders that are filled in the order in which they stand."""
    return [found for found in _PLACEHOLDER.findall(text) if not _HAS_NAME.search(found)]


def _placeholders(runs: list[Run]) -> list[str]:
    return [found for run in runs for found in _PLACEHOLDER.findall(run.text)]


def _replaced(runs: list[Run], pattern: re.Pattern[str], new: Callable[[str], str]) -> list[Run]:
    return [run._replace(text=pattern.sub(lambda m: new(m[0]), run.text)) for run in runs]


def _fixed(run: Run) -> list[Run]:
    if run.kind is not Kind.TEXT:
        return [run]
    parts = enumerate(_ENCLOSED.split(run.text))
    return [run._replace(text=part, kind=Kind.BREAK if n % 2 else Kind.TEXT) for n, part in parts]
