"""Text with inline markup, as every format hands it to the translator and gets it back."""

import re
from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from itertools import takewhile
from typing import Generic, NamedTuple, TypeVar

from rbmt.english.paragraphs import unwrap

Output = TypeVar("Output", bound=str | bytes, covariant=True)
_NOTE_MARK = re.compile(r"[a-z]|\[\w+(?: \d+)?\]")
DEEPEST = 100  # Markup inside this many open tags stays where it is.


class Kind(Enum):
    TEXT = auto()
    WORD = auto()  # code, or a protected name: a noun that comes out unchanged
    PICTURE = auto()  # a word in the middle of a sentence, and a break at its edge
    ANCHOR = auto()  # a footnote mark or a comment: it clings to a word
    WRAP = auto()  # a line end inside a sentence: it stands as far into the Hindi
    BREAK = auto()  # no sentence crosses it


class Role(Enum):
    STYLE = auto()  # is repeated if its words move apart
    ONCE = auto()  # is never repeated
    LINK = auto()  # is never repeated, nor put inside another
    RAISED = auto()  # a style, but an anchor if it has no words: m², a footnote's number
    PROTECTED = auto()  # is a word, with all that it holds
    ICON = auto()  # is a picture, with all that it holds


class Mark(NamedTuple):
    """A pair of tags. They are numbered as they open."""

    number: int
    role: Role
    opening: str
    closing: str


class Run(NamedTuple):
    text: str
    raw: str = ""  # as the file spells it
    kind: Kind = Kind.TEXT
    marks: tuple[Mark, ...] = ()  # outermost first


class Translation(NamedTuple):
    runs: list[Run]
    origin: str  # the examples or the engines behind it
    match: int  # percent; 0 unless every sentence came from an example


class Slot(NamedTuple, Generic[Output]):
    """A stretch of a document: its passages, and how to write it once they are translated."""

    passages: list[list[Run]]
    write: Callable[[list[Translation]], Output]


def verbatim(text: str) -> Slot[str]:
    return Slot([], lambda _: text)


def has_words(text: str) -> bool:
    return any(letter.isalpha() for letter in text)


def line_end(before: str, after: str) -> Kind:
    """Whether a sentence runs on from one line into the next."""
    return Kind.WRAP if len(list(unwrap(iter([before, after])))) == 1 else Kind.BREAK


def written(runs: Iterable[Run], escape: Callable[[str], str] = str) -> str:
    parts: list[str] = []
    opened: Sequence[Mark] = ()
    for run in [*runs, Run("")]:
        pairs = zip(opened, run.marks, strict=False)
        kept = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
        parts += [mark.closing for mark in reversed(opened[kept:])]
        parts += [mark.opening for mark in run.marks[kept:]]
        parts.append(run.raw or escape(run.text))
        opened = run.marks
    return "".join(parts)


class Passage:
    """Builds runs from text and tags. A tag without a partner stays where it is."""

    def __init__(self) -> None:
        self._runs: list[Run] = []
        self._open: list[tuple[str, int, Mark]] = []
        self._count = 0

    def text(self, text: str, raw: str = "") -> None:
        self._runs.append(Run(text, raw))

    def item(self, kind: Kind, raw: str) -> None:
        self._runs.append(Run("", raw, kind))

    def open(self, name: str, raw: str, role: Role = Role.STYLE) -> None:
        self._count += 1
        if len(self._open) < DEEPEST:
            self._open.append((name, len(self._runs), Mark(self._count, role, raw, "")))
        self.item(Kind.BREAK, raw)

    def close(self, name: str, raw: str) -> None:
        depths = [depth for depth, (other, _, _) in enumerate(self._open) if other == name]
        if not depths:
            return self.item(Kind.BREAK, raw)
        _, start, mark = self._open[depths[-1]]
        mark, inner = mark._replace(closing=raw), self._runs[start + 1 :]
        del self._open[depths[-1] :], self._runs[start:]
        text, kinds = "".join(run.text for run in inner), {run.kind for run in inner}
        if mark.role in (Role.PROTECTED, Role.ICON):
            kind = Kind.WORD if mark.role is Role.PROTECTED else Kind.PICTURE
        elif mark.role is Role.RAISED and text.strip() in ("st", "nd", "rd", "th"):
            return self._runs.extend(inner)  # Hindi does not raise the ending of an ordinal.
        elif mark.role is Role.RAISED and (not has_words(text) or _NOTE_MARK.fullmatch(text)):
            kind = Kind.ANCHOR
        elif not text.strip() and Kind.WORD not in kinds:
            kind = Kind.PICTURE if Kind.PICTURE in kinds else Kind.ANCHOR
            if Kind.BREAK in kinds or text:
                kind = Kind.WRAP if kinds == {Kind.TEXT} and mark.role is Role.STYLE else Kind.BREAK
        else:
            self._runs += [run._replace(marks=(mark, *run.marks)) for run in inner]
            return
        self.item(kind, mark.opening + written(inner) + raw)

    def tag(self, tag: str, raw: str, role: Role = Role.STYLE) -> None:
        """An HTML-like tag, in a format that has only a few."""
        name = re.findall(r"\w+|$", tag)[0].lower()
        if tag.startswith("</"):
            self.close(name, raw)
        else:
            self.open(name, raw, Role.LINK if name == "a" else role)

    def line_end(self, raw: str) -> None:
        """A break or a wrap, as the lines on either side turn out."""
        self._runs.append(Run("\n", raw, Kind.BREAK))

    def runs(self) -> list[Run]:
        runs = self._runs.copy()
        ends = [n for n, run in enumerate(runs) if run.kind is Kind.BREAK and run.text]
        texts = ["x" if run.kind is Kind.WORD else run.text for run in runs]
        bounds = zip([-1, *ends], [*ends, len(runs)], strict=True)
        lines = [" ".join("".join(texts[a + 1 : b]).split()) for a, b in bounds]
        for place, before, after in zip(ends, lines, lines[1:], strict=False):
            runs[place] = runs[place]._replace(text="", kind=line_end(before, after))
        return runs
