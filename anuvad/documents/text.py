"""Plain text."""

import json
import re
from collections.abc import Iterator
from itertools import groupby

from anuvad.documents.document import Document
from anuvad.translator import BATCH_CHARACTERS, Translator
from rbmt.english.sentences import unwrap

Row = tuple[str, str]  # some English, and what to write after its Hindi
_SENTENCE_END = re.compile(r"(?<=[a-z]{4}[.!?]) +(?=[A-Z])")
_ALONE = re.compile(r"(?:From|To|B?[Cc]c|Subject|Date|Sent|Reply-To): |\s*([-=_*~])\1{2,}\s*$")


def read_text(document: Document, lines: bool, whole: bool) -> Iterator[Row]:
    """Unless rows must be `whole`, one that is longer than a batch is cut between sentences."""
    for row in document.lines() if lines else _paragraphs(document.lines()):
        start = 0
        while not whole and (end := _SENTENCE_END.search(row, start + BATCH_CHARACTERS)):
            yield row[start : end.start()], " "
            start = end.end()
        yield row[start:], "\n"


def _paragraphs(lines: Iterator[str]) -> Iterator[str]:
    """A quoted message is wrapped behind its marks. A mail's header and a rule join no line."""
    for (marks, alone), group in groupby(lines, _margin):
        texts = (line.removeprefix(marks) for line in group)
        for text in texts if alone else unwrap(texts):
            yield marks + text


def _margin(line: str) -> tuple[str, bool]:
    marks = re.findall(r"^(?:> ?)*", line)[0]
    return marks, bool(_ALONE.match(line, len(marks)))


def translate_text(as_json: bool, translator: Translator, rows: list[Row]) -> tuple[str, list[str]]:
    """The output, and the unknown words in it."""
    output, unknown = [], []
    paragraphs = translator.translate_rows([english for english, _ in rows])
    for paragraph, (_, end) in zip(paragraphs, rows, strict=True):
        hindi = json.dumps(paragraph.as_json(), ensure_ascii=False) if as_json else paragraph.hindi
        output.append(hindi + end)
        unknown += [word for sentence in paragraph.sentences for word in sentence.unknown]
        paragraph.finish()
    return "".join(output), unknown
