"""The default engine: the project's examples, then rules, then statistics for what is left."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from rbmt.english.conllu import Analysis
from rbmt.english.tokens import Token
from rbmt.english.words import UNKNOWN
from rbmt.reference import Discourse
from rbmt.rules.engine import Trace
from rbmt.workshop import Engine, Rendering

if TYPE_CHECKING:
    from anuvad.statistical.engine import StatisticalEngine


class CombinedEngine:
    """The model is loaded when the first unknown word needs it."""

    def __init__(self, first: Engine, statistical: Callable[[], "StatisticalEngine"]) -> None:
        self._first, self._statistical = first, cache(statistical)

    def translate(
        self, tokens: list[Token], analysis: Analysis, discourse: Discourse, trace: Trace | None
    ) -> Rendering:
        rendering = self._first.translate(tokens, analysis, discourse, trace)
        if any(node and node.entry.origin == UNKNOWN for _, node in rendering.pieces):
            return self._statistical().fill_gaps(rendering)
        return rendering
