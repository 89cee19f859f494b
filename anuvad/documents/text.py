"""Plain text."""

import json
import re
from collections.abc import Iterator

from anuvad.documents.document import Document
from anuvad.translator import BATCH_CHARACTERS, Translator
from rbmt.english.paragraphs import unwrap

Row = tuple[str, str]  # some English, and what to write after its Hindi
_SENTENCE_END = re.compile(r"(?<=[a-z]{4}[.!?]) +(?=[A-Z])")


def read_text(document: Document, lines: bool, whole: bool) -> Iterator[Row]:
    """Unless rows must be `whole`, one that is longer than a batch is cut between sentences."""
    for row in document.lines() if lines else unwrap(document.lines()):
        start = 0
        while not whole and (end := _SENTENCE_END.search(row, start + BATCH_CHARACTERS)):
            yield row[start : end.start()], " "
            start = end.end()
        yield row[start:], "\n"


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
