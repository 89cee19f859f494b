"""The Python interface."""

import io
from collections.abc import Iterator, Sequence

from anuvad.analyser import Analyser
from anuvad.resources import Report, Resources
from anuvad.results import Paragraph, Sentence
from rbmt.english.sentences import unwrap
from rbmt.hindi.generator import Generator
from rbmt.hindi.style import Gender, Politeness, Style
from rbmt.lexicon.selection import Selector
from rbmt.reference import Discourse
from rbmt.rules.engine import Trace
from rbmt.transfer import TransferEngine
from rbmt.transliteration.speller import Speller

SPELLER_WEIGHTS = "grammars/hindi/transliteration.npz"
BATCH_CHARACTERS = 15_000


def batches(text: str, lines: bool) -> Iterator[list[str]]:
    """The paragraphs of a text, or its lines, in groups that suit the parser."""
    rows = iter(io.StringIO(text, newline=None).read().split("\n"))
    batch: list[str] = []
    size = 0
    for row in rows if lines else unwrap(rows):
        if size >= BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
        batch.append(row)
        size += len(row) + 1
    yield batch


class Translator:
    """Translates English to Hindi. Make one and keep it: it caches what it looks up.

    `you` is "aap", "tum" or "tu". `speaker` and `listener` are "m" or "f", the genders of "I" and
    "you". `drop_subject` leaves out a pronoun subject wherever the verb shows it. `report` is told
    when a resource is being compiled.
    """

    def __init__(
        self,
        *,
        you: str = "aap",
        speaker: str = "m",
        listener: str = "m",
        drop_subject: bool = False,
        report: Report = lambda _: None,
    ) -> None:
        self.style = style = Style(Politeness(you), Gender(speaker), Gender(listener), drop_subject)
        resources = Resources(report=report)
        self._analyser = Analyser(resources)
        reader = self._analyser.reader
        tables = resources.tables("grammars/hindi")
        generator = Generator(tables, resources.lexicon.is_hindi_verb, style)
        speller = Speller(resources.source(SPELLER_WEIGHTS).data, tables)
        selector = Selector(reader, speller.spell)
        self._engine = TransferEngine(reader, selector, resources.rules, generator, style)

    def translate(self, text: str, *, lines: bool = False) -> str:
        """Hard-wrapped lines are joined into paragraphs, unless `lines` is set."""
        return "\n".join(part.hindi for part in self.paragraphs(text, lines=lines))

    def paragraphs(
        self, text: str, *, lines: bool = False, trace: bool = False
    ) -> Iterator[Paragraph]:
        """The translation in detail. `trace` also records the rules that fire."""
        for rows in batches(text, lines):
            yield from self.translate_rows(rows, trace)

    def translate_rows(self, rows: Sequence[str], tracing: bool = False) -> Iterator[Paragraph]:
        """Translate paragraphs that have no line breaks. Tabs separate cells, and stay."""
        split = self._analyser.splitter.split
        cells = [[split(cell) for cell in row.split("\t")] for row in rows]
        words = [[t.seen_as for t in tokens] for row in cells for cell in row for tokens in cell]
        analyses = iter(self._analyser.parser.parse(words))
        for english, row in zip(rows, cells, strict=True):
            discourse = Discourse()
            sentences: list[Sentence] = []
            texts = []
            for cell in row:
                first = len(sentences)
                for tokens in cell:
                    analysis = next(analyses)
                    trace: Trace | None = [] if tracing else None
                    result = self._engine.translate(tokens, analysis, discourse, trace)
                    sentences.append(Sentence(tokens, analysis, result, trace or []))
                texts.append(" ".join([sentence.hindi for sentence in sentences[first:]]))
            indent = english[: len(english) - len(english.lstrip(" "))]
            yield Paragraph(english, indent + "\t".join(texts), sentences)
