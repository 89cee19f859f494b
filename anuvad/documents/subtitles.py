"""SRT and WebVTT. A sentence is translated whole, and dealt out over the lines that it had."""

import re
from collections.abc import Callable, Iterator
from html import unescape
from typing import NamedTuple

from anuvad.documents.document import Document
from anuvad.documents.html import as_text
from anuvad.documents.passage import Kind, Passage, Slot, Translation, line_end, verbatim, written
from rbmt.english.words import WordReader

PAUSE = 5  # seconds of silence that end a sentence
LONGEST = 12  # cues that are joined while no sentence ends

_TIME = r"(?:(\d+):)?(\d+):(\d+)(?:[,.:]\d+)?"
_TIMING = re.compile(rf"\s*{_TIME}\s*--?>\s*{_TIME}")
_NOT_A_CUE = re.compile(r"(NOTE|STYLE|REGION)\b")
_SRT_TAG = r"(?i:</?(?:[bius]|font)(?:\s[^<>]*)?>)|\{\\[^{}]*\}"
_VTT_TAG = r"<[^<>\s][^<>]*>"
_STOP = re.compile(r"""[.!?…♪\])]["'”’]*(?:\s|$)""")
_NEW_VOICE = re.compile(r"\s*(?:[-–—♪\[(]|>>|[A-Z]+:)")


class _Line(NamedTuple):
    """The tags that wrap a whole line stay with that line."""

    before: str
    inner: str
    after: str
    plain: str


class _Cue(NamedTuple):
    head: str  # all since the text of the cue before
    start: int  # seconds
    end: int
    lines: list[str]


def read_srt(document: Document) -> Iterator[Slot[str]]:
    return _Subtitles(document, vtt=False).slots()


def read_vtt(document: Document) -> Iterator[Slot[str]]:
    return _Subtitles(document, vtt=True).slots()


class _Subtitles:
    def __init__(self, document: Document, vtt: bool) -> None:
        self._document, self._vtt = document, vtt
        tag = _VTT_TAG if vtt else _SRT_TAG
        self._tag = re.compile(f"({tag})")
        self._read: Callable[[str], str] = unescape if vtt else str
        self._spell: Callable[[str], str] = as_text if vtt else str
        self._rest = ""  # what follows the last cue

    def slots(self) -> Iterator[Slot[str]]:
        group: list[tuple[_Cue, list[_Line]]] = []
        unended = 0
        for cue in self._cues():
            lines = list(map(self._line, cue.lines))
            if group:
                previous, said = group[-1]
                unended = 0 if any(_STOP.search(line.plain) for line in said) else unended + 1
                short = unended < LONGEST and len(group) < LONGEST**2
                close = short and cue.start - previous.end <= PAUSE
                if not (close and said and lines and self._runs_on(said[-1], lines[0])):
                    yield self._slot(group)
                    group, unended = [], 0
            group.append((cue, lines))
        yield self._slot(group)
        yield verbatim(self._rest)

    def _cues(self) -> Iterator[_Cue]:
        cue = None
        body: list[str] = []
        for number, line in enumerate(self._document.lines(), 1):
            if timing := _TIMING.match(line):
                size = self._text_size(body, before_cue=True) if cue else 0
                if cue:
                    yield cue._replace(lines=body[:size])
                head = "\n".join([*body[size:], line]) + "\n"
                if not cue:
                    head = re.sub(r"(?m)^Language: *en\b.*", "Language: hi", head)
                start, end = (_seconds(timing.groups("0")[n : n + 3]) for n in (0, 3))
                cue, body = _Cue(head, start, end, []), []
            elif re.match(r"\s*\d+:\d.*-->|\s*\d+:\d\d:\d\d,\d+ *-*$", line):
                raise self._document.mistake("cannot read this cue's times", number)
            else:
                body.append(line)
        size = self._text_size(body, before_cue=False) if cue else 0
        self._rest = "".join(line + "\n" for line in body[size:])
        if cue:
            yield cue._replace(lines=body[:size])
        elif self._rest.strip() and not self._rest.lstrip().startswith("WEBVTT"):
            raise self._document.mistake("has no cues; for plain text, add --format text")

    def _text_size(self, body: list[str], before_cue: bool) -> int:
        """How many of the lines after a cue's times are its text."""
        size = len(body)
        if before_cue and body:
            named = self._vtt and len(body) > 1 and not body[-2].strip()
            size -= named or body[-1].strip().isdecimal()
        for place in range(1, size if self._vtt else 0):
            if not body[place - 1].strip() and _NOT_A_CUE.match(body[place]):
                size = place
                break
        while size and not body[size - 1].strip():
            size -= 1
        return size

    def _line(self, text: str) -> _Line:
        parts = self._tag.split(text)
        plain = self._read("".join(parts[::2])).strip()
        said = [place for place in range(0, len(parts), 2) if parts[place].strip(" -–")]
        before = after = ""
        if len(said) == 1:
            before, after = "".join(parts[: said[0]]), "".join(parts[said[0] + 1 :])
            text = parts[said[0]]
        inner = re.sub(r"^\s*(?:[-–—] ?|>> ?)?(?![\d.])", "", text)
        return _Line(before + text[: len(text) - len(inner)], inner.rstrip(), after, plain)

    def _runs_on(self, line: _Line, following: _Line) -> bool:
        voices = [re.findall(r"<v[ .][^<>]*>", x.before + x.inner) for x in (line, following)]
        if voices[1] not in ([], voices[0]) or _NEW_VOICE.match(following.plain):
            return False
        return _is_one_sentence(line.plain, following.plain, self._document.words)

    def _slot(self, group: list[tuple[_Cue, list[_Line]]]) -> Slot[str]:
        lines = [line for _, said in group for line in said]
        passage = Passage()
        for place, line in enumerate(lines):
            if place:
                passage.item(
                    Kind.WRAP if self._runs_on(lines[place - 1], line) else Kind.BREAK, "\n"
                )
            for number, part in enumerate(self._tag.split(line.inner)):
                if number % 2 == 0:
                    passage.text(self._read(part).replace("\n", " "), part)
                elif part[1].isdecimal():  # a time within the cue
                    passage.item(Kind.WRAP, " " + part)
                else:
                    passage.tag(part, part)

        def write(translations: list[Translation]) -> str:
            runs = [r._replace(marks=()) if r.raw == "\n" else r for r in translations[0].runs]
            texts = iter(re.sub(" +", " ", written(runs, self._spell)).split("\n"))
            output, shown = [], ""
            for cue, said in group:
                own = [next(texts).strip() for _ in said]
                if not any(own):  # The Hindi has fewer words than there are cues.
                    own = [shown, *own[1:]][: len(own)]
                shown = " ".join(own).strip()
                output += [cue.head, _cue_text(said, own)]
            return "".join(output)

        return Slot([passage.runs()], write)


def _cue_text(lines: list[_Line], texts: list[str]) -> str:
    """A line that is left with no words passes its tags to another."""
    rows, held = [], ""
    for line, text in zip(lines, texts, strict=True):
        held += line.before + text + line.after
        if text or not line.inner:
            rows.append(held)
            held = ""
    return "\n".join(rows) + held + "\n" if lines else ""


def _seconds(parts: tuple[str, ...]) -> int:
    hours, minutes, seconds = map(int, parts)
    return 3600 * hours + 60 * minutes + seconds


def _is_one_sentence(first: str, second: str, words: WordReader) -> bool:
    if not first or not second:
        return False
    last, opening = first.split()[-1], re.findall(r"[A-Za-z]+|$", second)[0]
    if _STOP.search(last):
        return last[-1] == "." and line_end(first.rjust(21), second) is Kind.WRAP
    if last[-1] == "," or opening == "I" or not opening.istitle() or words.is_function_word(last):
        return True
    return words.usual_case(opening).istitle()  # a name
