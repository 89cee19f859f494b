"""The example engine: an exact match, else a repaired one, else fragments joined by rules."""

from collections.abc import Callable
from copy import copy

from ebmt.clauses import ClauseReader
from ebmt.differences import Differences, Unaccounted, Version
from ebmt.draft import Draft, word_places
from ebmt.example import Example
from ebmt.fragments import Fragments, Scope
from ebmt.hindi import HindiReader
from ebmt.repair import Repair
from ebmt.retrieval import Match, Memory
from rbmt.english.conllu import Analysis
from rbmt.english.tokens import Token, spell
from rbmt.hindi.generator import Piece
from rbmt.hindi.text import join
from rbmt.lexicon.selection import Revise
from rbmt.reference import Discourse
from rbmt.rules.engine import Trace
from rbmt.rules.model import Stage
from rbmt.workshop import Rendering, Use, Workshop

# The least similarity at which a match is repaired: a project's own, and a shipped one.
OWN_THRESHOLD, SHIPPED_THRESHOLD = 0.6, 0.8
TRIED = 4

Analyse = Callable[[str], tuple[list[Token], Analysis]]


class ExampleEngine:
    def __init__(
        self,
        workshop: Workshop,
        memory: Memory,
        own_stores: int,
        hindi: HindiReader,
        analyse: Analyse,
    ) -> None:
        self._workshop, self._analyse = workshop, analyse
        self._clauses = ClauseReader(hindi, workshop.tables["reading"])
        self._own, self._shipped = (
            Memory(memory.stores[:own_stores]),
            Memory(memory.stores[own_stores:]),
        )
        self.fragments = Fragments(memory, own_stores, self._clauses)

    def knows(self, text: str) -> bool:
        """Whether a text of several parts is stored as one example, or can be repaired from one."""
        matches = self._own.search(text, OWN_THRESHOLD, 1)
        matches = matches or self._shipped.search(text, SHIPPED_THRESHOLD, 1)
        if not matches or matches[0].score == 1:
            return bool(matches)
        return self._reuse(*self._analyse(text), Discourse()) is not None

    def translate(
        self,
        tokens: list[Token],
        analysis: Analysis,
        discourse: Discourse,
        trace: Trace | None,
        revise: Revise | None = None,
    ) -> Rendering:
        return self._reuse(tokens, analysis, discourse) or self._recombine(
            tokens, analysis, discourse, trace, Scope.PHRASES, revise
        )

    def _reuse(
        self, tokens: list[Token], analysis: Analysis, discourse: Discourse
    ) -> Rendering | None:
        """The best match that is exact or can be repaired."""
        text = spell(tokens)
        own = self._own.search(text, OWN_THRESHOLD, TRIED)
        # The shipped examples know nothing of a project's style or glossary.
        plain = self._workshop.has_default_style
        shipped = self._shipped.search(text, SHIPPED_THRESHOLD, TRIED) if plain else []
        if not own and not shipped:
            return None
        after = copy(discourse)
        # Word by word, so that the two sentences are cut into the same pieces. A stored sentence
        # needs no repair, and only its nouns matter: later pronouns take their gender.
        scope = Scope.NOUNS if own and own[0].example.english == text else Scope.WORDS
        new = Version(tokens, self._recombine(tokens, analysis, after, None, scope))
        has_terms = any(node and node.entry.is_term for _, node in new.rendering.pieces)
        for match in sorted(own if has_terms else own + shipped, key=lambda match: -match.score):
            if self._reads_as(match.example, text):
                match = Match(1.0, match.example)
                places = word_places(tokens, match.example.english) or []
                pieces = Draft(match.example, places, self._clauses).pieces(
                    {n: n for n in range(len(places))}
                )
            elif not (pieces := self._repaired(match.example, new, discourse)):
                continue
            discourse.follow(after)
            way = (
                "exact" if match.score == 1 and join(pieces) == match.example.hindi else "repaired"
            )
            return Rendering(new.rendering.tree, pieces, [_use(match, way)], "example")
        return None

    def _recombine(
        self,
        tokens: list[Token],
        analysis: Analysis,
        discourse: Discourse,
        trace: Trace | None,
        scope: Scope,
        revise: Revise | None = None,
    ) -> Rendering:
        workshop = self._workshop
        sentence = workshop.analysed(tokens, analysis, trace)
        workshop.selector.select(sentence.top, govern=False, revise=revise)
        used = [
            _use(match, "fragment")
            for match in self.fragments.substitute(sentence.top, tokens, scope)
        ]
        workshop.selector.govern(sentence.top)
        workshop.referents.resolve(sentence.top, discourse)
        workshop.apply(Stage.TRANSFER, sentence.top, trace)
        rendering = workshop.render(sentence, "example" if used else "transfer")
        rendering.examples = used
        return rendering

    def _reads_as(self, example: Example, text: str) -> bool:
        """The tokeniser rewrites a few words, such as "gonna", in the example as in the input."""
        return example.english == text or spell(self._analyse(example.english)[0]) == text

    def _repaired(self, example: Example, new: Version, discourse: Discourse) -> list[Piece]:
        """Empty if the example cannot be repaired."""
        tokens, analysis = self._analyse(example.english)
        covered = word_places(tokens, example.english)
        if covered is None:
            return []
        old = Version(tokens, self._recombine(tokens, analysis, copy(discourse), None, Scope.WORDS))
        draft = Draft(example, covered, self._clauses)
        try:
            return Repair(draft, Differences(old, new), self._workshop).run()
        except Unaccounted:
            return []


def _use(match: Match, way: str) -> Use:
    example = match.example
    return Use(example.name, way, round(match.score, 2), example.english, example.hindi)
