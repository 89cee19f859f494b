"""The Python interface."""

import io
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from anuvad.analyser import Analyser
from anuvad.auto.engine import AutoEngine
from anuvad.auto.fluency import Fluency
from anuvad.confidence import Rater
from anuvad.engines import EngineName
from anuvad.resources import Report, Resources
from anuvad.results import Paragraph, Sentence
from anuvad.settings import restyled
from rbmt.batching import batched
from rbmt.direct import DirectEngine
from rbmt.english.conllu import Analysis
from rbmt.english.paragraphs import unwrap
from rbmt.english.sentences import parted_at_colons
from rbmt.english.tokens import Token, spell
from rbmt.interlingua.engine import InterlinguaEngine
from rbmt.reference import Discourse
from rbmt.rules.engine import Trace
from rbmt.transfer import TransferEngine
from rbmt.transliteration.speller import Speller
from rbmt.workshop import Engine, Workshop

if TYPE_CHECKING:
    from anuvad.examples import Examples
    from anuvad.statistical.engine import StatisticalEngine
    from ebmt.engine import ExampleEngine

SPELLER_WEIGHTS = "grammars/hindi/transliteration.npz"
BATCH_CHARACTERS = 15_000
AHEAD = 24  # sentences whose trees are made together


def batches(text: str, lines: bool) -> Iterator[list[str]]:
    """The paragraphs of a text, or its lines, in groups that suit the parser."""
    rows = iter(io.StringIO(text, newline=None).read().split("\n"))
    return batched(rows if lines else unwrap(rows), lambda row: len(row) + 1, BATCH_CHARACTERS)


class Translator:
    """Translates English to Hindi. Make one and keep it: it caches what it looks up.

    `engine` is "auto", "transfer", "direct", "interlingua", "example" or "statistical".
    `you` is "aap", "tum" or "tu".
    `speaker` and `listener` are "m" or "f", the genders of "I" and "you". `drop_subject` leaves out
    a pronoun subject wherever the verb shows it. Those four default to the settings of `project`.
    `report` is told when a resource is being compiled.
    """

    def __init__(
        self,
        *,
        engine: str = "auto",
        project: str | Path | None = None,
        you: str | None = None,
        speaker: str | None = None,
        listener: str | None = None,
        drop_subject: bool | None = None,
        report: Report = lambda _: None,
    ) -> None:
        self.engine_name = EngineName(engine)
        self.resources = resources = Resources(Path(project) if project else None, report)
        choices = {
            "you": you,
            "speaker": speaker,
            "listener": listener,
            "drop_subject": drop_subject,
        }
        self.settings = {"engine": engine, "project": project, **choices}
        style = restyled(resources.style, choices)
        self.analyser = Analyser(resources)
        tables = {
            name: table
            for folder in ("english", "hindi", "interlingua")
            for name, table in resources.tables(f"grammars/{folder}").items()
        }
        self._fluency = Fluency(resources)
        self.rater = Rater(resources, self._fluency)
        speller = Speller(resources.source(SPELLER_WEIGHTS).data, tables)
        self.workshop = Workshop(
            self.analyser.reader, resources.rules, tables, speller.spell, style
        )

    @cached_property
    def _engine(self) -> Engine:
        if self.engine_name == EngineName.DIRECT:
            return DirectEngine(self.workshop)
        if self.engine_name == EngineName.INTERLINGUA:
            return InterlinguaEngine(self.workshop)
        if self.engine_name == EngineName.STATISTICAL:
            return self._statistical_engine()
        if self.engine_name == EngineName.AUTO:
            examples = self._example_engine
            return AutoEngine(
                self.workshop, self.resources, self._fluency, examples, self._statistical_engine
            )
        return self._example_engine or TransferEngine(self.workshop)

    def _statistical_engine(self) -> "StatisticalEngine":
        from anuvad.statistical.engine import StatisticalEngine
        from anuvad.statistical.models import model_of

        return StatisticalEngine(self.workshop, model_of(self.resources))

    @cached_property
    def examples(self) -> "Examples":
        from anuvad.examples import Examples

        return Examples(self.resources, lambda: self.workshop)

    @cached_property
    def _example_engine(self) -> "ExampleEngine | None":
        """The default engine uses a project's own examples, and not the shipped ones."""
        if self.engine_name == EngineName.EXAMPLE:
            stores = self.examples.memory.stores
        elif self.engine_name == EngineName.AUTO and self.resources.project and self.examples.own:
            stores = self.examples.own
        else:
            return None
        from ebmt.engine import ExampleEngine
        from ebmt.retrieval import Memory

        @lru_cache(maxsize=10_000)
        def analyse(text: str) -> tuple[list[Token], Analysis]:
            tokens = [
                token for sentence in self.analyser.splitter.split(text) for token in sentence
            ]
            return tokens, self.analyser.parser.parse([[token.seen_as for token in tokens]])[0]

        examples = self.examples
        return ExampleEngine(
            self.workshop, Memory(stores), len(examples.own), examples.hindi, analyse
        )

    def _sentences(self, text: str) -> list[list[Token]]:
        """What an example can translate whole is not cut up."""
        sentences, examples = self.analyser.splitter.split(text), self._example_engine
        if len(sentences) > 1 and examples and examples.knows(text):
            return [[token for sentence in sentences for token in sentence]]
        if ":" not in text:
            return sentences
        cut = []
        for sentence in sentences:
            parts = parted_at_colons(sentence)
            whole = len(parts) > 1 and examples and examples.knows(spell(sentence))
            cut += [sentence] if whole else parts
        return cut

    def translate(self, text: str, *, lines: bool = False) -> str:
        """Hard-wrapped lines are joined into paragraphs, unless `lines` is set."""
        return "\n".join(part.finish() for part in self.paragraphs(text, lines=lines))

    def paragraphs(
        self, text: str, *, lines: bool = False, trace: bool = False
    ) -> Iterator[Paragraph]:
        """The translation in detail. `trace` also records the rules that fire."""
        for rows in batches(text, lines):
            yield from self.translate_rows(rows, trace)

    def analyse(self, rows: Sequence[str]) -> list[list[list[tuple[list[Token], Analysis]]]]:
        """The sentences of each cell of each row. Tabs separate cells."""
        split, parser = self._sentences, self.analyser.parser
        cells = [[split(cell) for cell in row.split("\t")] for row in rows]
        words = [[t.seen_as for t in tokens] for row in cells for cell in row for tokens in cell]
        direct = self.engine_name == EngineName.DIRECT
        analyses = iter(parser.tag(words) if direct else parser.parse(words))
        return [[[(tokens, next(analyses)) for tokens in cell] for cell in row] for row in cells]

    def translate_rows(self, rows: Sequence[str], tracing: bool = False) -> Iterator[Paragraph]:
        """Translate paragraphs that have no line breaks. Their tabs and indentation stay."""
        translate = self._engine.translate
        if self._example_engine:
            self._example_engine.fragments.refresh()
        analysed = self.analyse(rows)
        ahead = (sentence for row in analysed for cell in row for sentence in cell)
        preparing, done = not tracing and self.engine_name != EngineName.DIRECT, 0
        for english, row in zip(rows, analysed, strict=True):
            discourse = Discourse()
            sentences: list[Sentence] = []
            texts = []
            for cell in row:
                first = len(sentences)
                for tokens, analysis in cell:
                    if preparing and done % AHEAD == 0:
                        self.workshop.prepare([*islice(ahead, AHEAD)])
                    done += 1
                    trace: Trace | None = [] if tracing else None
                    rendering = translate(tokens, analysis, discourse, trace)
                    sentences.append(Sentence(tokens, analysis, rendering, trace or [], self.rater))
                texts.append(" ".join([sentence.hindi for sentence in sentences[first:]]))
            yield Paragraph(english, indentation(english) + "\t".join(texts), sentences)


def indentation(row: str) -> str:
    return row[: len(row) - len(row.lstrip(" "))]
