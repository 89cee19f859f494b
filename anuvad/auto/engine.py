"""The project's examples, then rules and clues, then statistics for what is left."""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from functools import cache
from typing import TYPE_CHECKING

from anuvad.auto.check import keeps_essentials
from anuvad.auto.clues import Choice, Chooser, Clues, read_clues
from anuvad.auto.fluency import Fluency
from anuvad.resources import Resources
from rbmt.english.conllu import Analysis
from rbmt.english.tokens import Token
from rbmt.english.words import UNKNOWN
from rbmt.hindi.style import Register
from rbmt.reference import Discourse
from rbmt.rules.engine import Trace
from rbmt.transfer import TransferEngine
from rbmt.workshop import Rendering, Workshop

if TYPE_CHECKING:
    from anuvad.statistical.engine import StatisticalEngine
    from ebmt.engine import ExampleEngine

CLOSEST = 3  # choices that give a sentence's alternatives


class AutoEngine:
    """`statistical` loads the project's model, when the first unknown word needs it."""

    def __init__(
        self,
        workshop: Workshop,
        resources: Resources,
        fluency: Fluency,
        examples: "ExampleEngine | None",
        statistical: Callable[[], "StatisticalEngine"],
    ) -> None:
        self._workshop, self._fluency, self._examples = workshop, fluency, examples
        self._transfer = TransferEngine(workshop)
        self._statistical = cache(statistical) if resources.own_model else None
        # A house style that prefers some senses overrules what other texts preferred.
        preferring = resources.style.domain or resources.style.register != Register.NEUTRAL
        self._clues = None
        if not preferring:
            table = workshop.tables["clues"]
            weights = resources.pickled("clues", table.layers(), lambda: read_clues(table))
            self._clues = Clues(weights)
        self._negations = workshop.negations

    def translate(
        self, tokens: list[Token], analysis: Analysis, discourse: Discourse, trace: Trace | None
    ) -> Rendering:
        before = copy(discourse)
        best = self._chosen(self._examples or self._transfer, tokens, analysis, discourse, trace)
        if best.examples:
            best = self._better(best, self._chosen(self._transfer, tokens, analysis, before, None))
        if self._statistical and any(n and n.entry.origin == UNKNOWN for _, n in best.pieces):
            best = self._better(self._statistical().fill_gaps(best), best)
        return best

    def _better(self, candidate: Rendering, best: Rendering) -> Rendering:
        """What a translator stored for this very sentence needs no check."""
        stored = [use.way for use in candidate.examples] == ["exact"]
        if candidate is best or not (stored or keeps_essentials(candidate, best, self._negations)):
            return best
        candidate.alternatives = lambda: [best, *best.alternatives()]
        return candidate

    def _chosen(
        self,
        engine: "TransferEngine | ExampleEngine",
        tokens: list[Token],
        analysis: Analysis,
        discourse: Discourse,
        trace: Trace | None,
    ) -> Rendering:
        """The engine's Hindi with the senses that clues and the language model prefer."""
        if not (clues := self._clues):
            return engine.translate(tokens, analysis, discourse, trace)

        def again(overruled: Sequence[Choice], trace: Trace | None = None) -> Rendering | None:
            chooser = Chooser(clues, spell, overruled)
            other = engine.translate(tokens, analysis, copy(before), trace, chooser)
            return other if keeps_essentials(other, first, self._negations) else None

        def alternatives() -> Iterator[Rendering]:
            for choice in sorted(weighed, key=lambda choice: abs(choice.lead))[:CLOSEST]:
                changed = [c for c in overruled if c is not choice]
                if other := again(changed if choice in overruled else [*changed, choice]):
                    yield other

        before, spell = copy(discourse), self._workshop.selector.spell_name
        chooser = Chooser(clues, spell)
        best = first = engine.translate(tokens, analysis, discourse, trace, chooser)
        weighed = [self._fluency.weighed(choice, first.pieces) for choice in chooser.choices]
        overruled = [
            new
            for old, new in zip(chooser.choices, weighed, strict=True)
            if (old.lead > 0) != (new.lead > 0)
        ]
        retrace: Trace | None = None if trace is None else []
        if overruled and (second := again(overruled, retrace)):
            best = second
            if trace and retrace:
                trace[:] = retrace
        best.alternatives = alternatives
        return best
