"""How good a sentence's Hindi is likely to be, from what kinds of words it has and how it reads."""

import math
from collections import Counter
from collections.abc import Sequence

from anuvad.auto.fluency import Fluency
from anuvad.auto.options import CONTENT
from anuvad.resources import Resources
from rbmt.english.conllu import Analysis
from rbmt.english.tokens import Token
from rbmt.english.words import UNKNOWN
from rbmt.files import Source
from rbmt.lexicon.selection import TRANSLITERATED
from rbmt.workshop import Rendering

WEIGHTS = "grammars/statistical/confidence.tsv"
_COUNTED = CONTENT | {"name", "num", "pron"}


def read_weights(table: Source) -> dict[str, float]:
    rows = table.rows(("feature", "weight"))
    return {name: table.number(line, weight) for line, (name, weight) in rows}


class Rater:
    def __init__(self, resources: Resources, fluency: Fluency) -> None:
        self._weights, self._fluency = read_weights(resources.source(WEIGHTS)), fluency

    def signs(
        self, tokens: Sequence[Token], analysis: Analysis, rendering: Rendering
    ) -> dict[str, float]:
        """Mostly shares of the sentence's words."""
        nodes = [node for _, node in rendering.pieces if node]
        counts = Counter(node.pos for node in nodes if node.pos in _COUNTED)
        # Unknown words are too few in any corpus to be given a sound weight of their own.
        counts["unlisted"] = sum(n.entry.origin in (UNKNOWN, TRANSLITERATED) for n in nodes)
        counts["ambiguous"] = sum(len(node.senses) > 1 for node in nodes)
        counts["phrase"] = sum(node.pos != "v" and " " in node.word for node in nodes)
        counts["rare"] = sum(not self._fluency.knows(n.entry) for n in nodes if n.pos in CONTENT)
        return {name: count / (len(nodes) + 1) for name, count in counts.items()} | {
            "base": 1,
            "fluency": self._fluency.per_word(rendering.pieces),
            "fragments": bool(analysis.fragments),
            "length": math.log(len(nodes) + 1),
            "word length": sum(min(len(token.text), 12) for token in tokens) / max(len(tokens), 1),
        }

    def confidence(
        self, tokens: Sequence[Token], analysis: Analysis, rendering: Rendering
    ) -> float:
        """From 0 to 1: the expected chrF++, or for a reused example its similarity."""
        reused = [use.score for use in rendering.examples if use.way != "fragment"]
        found = self.signs(tokens, analysis, rendering)
        expected = sum(self._weights.get(name, 0) * value for name, value in found.items())
        return round(min(max(expected, 0, *reused), 1), 3)
