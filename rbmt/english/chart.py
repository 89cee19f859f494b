"""Find the best tree that the grammar allows, under the network's scores."""

import re

import numpy as np

from rbmt.english import chart_kernels as kernels
from rbmt.english.chart_kernels import Ints
from rbmt.english.grammar import Grammar
from rbmt.english.labels import MARKS, ROLES, TAGS
from rbmt.english.network import Scores

BEAM = 10.0
TAG_MARGIN = 5.0
FRAGMENT_COST = 8.0  # A whole parse may be this much worse for each fragment that it saves.
ROOM = 32_000  # Items: real sentences need fewer. One that needs more ends up in fragments.
WORD_TERMINALS = 4  # The most that one word can match.


class ChartParser:
    def __init__(self, grammar: Grammar) -> None:
        rules, symbols = grammar.rules, len(grammar.as_sentence)
        lefts, rights = rules[:, :2].T.astype(np.int64)
        precedes = np.zeros((symbols, symbols + -symbols % 64), np.bool_)
        precedes[rights, lefts] = True
        rule_counts = np.bincount(lefts * symbols + rights, minlength=symbols**2)
        self._tables = kernels.Tables(
            np.append(0, rule_counts.cumsum()).astype(np.int32),
            np.packbits(precedes, 1, "little").view("<i8"),
            np.ascontiguousarray(rules[:, 2:5], np.int32),
            np.ascontiguousarray(rules[:, 5], np.float32),
            np.array([symbol for symbol, _ in grammar.terminals.values()], np.int32),
            np.array([bonus for _, bonus in grammar.terminals.values()], np.float32),
            np.array(grammar.as_sentence, np.float32),
            np.array(grammar.as_fragment, np.float32),
            np.array([tag in grammar.ignored for tag in TAGS]),
            np.array([tag in MARKS for tag in TAGS]),
            ROLES.index("punct"),
            ROLES.index("dep"),
        )
        self._words = [re.compile(pattern, re.IGNORECASE) for pattern in grammar.words.values()]
        self._any_word = re.compile("|".join(grammar.words.values()), re.IGNORECASE)

    def terminals(self, word: str) -> list[int]:
        """The word terminals that a word matches, padded with -1."""
        found = []
        if self._any_word.fullmatch(word):
            found = [n for n, regex in enumerate(self._words, len(TAGS)) if regex.fullmatch(word)]
        return (found + [-1] * WORD_TERMINALS)[:WORD_TERMINALS]

    def parse(self, scores: Scores, terminals: Ints, starts: Ints) -> tuple[Ints, Ints]:
        """Each word's tag, head and role, and each sentence's fragments (0 for a whole parse)."""
        result: tuple[Ints, Ints] = kernels.parse(
            self._tables,
            starts,
            scores.tags,
            terminals,
            scores.heads,
            scores.roles,
            ROOM,
            BEAM,
            TAG_MARGIN,
            FRAGMENT_COST,
        )
        return result
