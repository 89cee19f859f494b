"""Choose between a word's translations by the words around it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from anuvad.auto import options
from anuvad.auto.options import SPELLING_OUT, Option
from rbmt.files import Source
from rbmt.lexicon.entry import Entry
from rbmt.tree import Node

COLUMNS = (*Option._fields, "clue", "weight")
MARGIN = 1.0  # The log-odds that another sense needs to displace the usual one.


Weights = dict[tuple[str, ...], dict[str, float]]  # by the fields of an option, and then by clue


def read_clues(table: Source) -> Weights:
    weights: Weights = {}
    for layer in table.layers():
        for line, (*option, clue, weight) in layer.rows(COLUMNS):
            weights.setdefault(tuple(option), {}).setdefault(clue, layer.number(line, weight))
    return weights


class Clues:
    """Each clue that is present adds its weight to the log-odds of an option."""

    def __init__(self, weights: Weights) -> None:
        self.weights = defaultdict(dict, weights)
        self.rivals = lru_cache(maxsize=10_000)(self._rivals)

    def _rivals(
        self, usual: Entry, senses: tuple[Entry, ...]
    ) -> list[tuple[Entry, dict[str, float]]]:
        return [
            (sense, weights)
            for sense in options.rivals(usual, senses)
            if (
                weights := self.weights.get(
                    Option(usual.english, usual.pos, usual.hindi, sense.hindi)
                )
            )
        ]


class Choice(NamedTuple):
    """A choice between the usual translation and its strongest rival, which wins above 0."""

    node: Node
    lead: float
    usual: Entry | None = None  # These two are for senses; a name has neither.
    rival: Entry | None = None

    @property
    def key(self) -> tuple[int, bool]:
        return self.node.index, self.rival is None


class Chooser:
    """Makes one sentence's choices, and records them. Those in `overruled` go the other way."""

    def __init__(
        self, clues: Clues, spell: Callable[[str], Entry], overruled: Iterable[Choice] = ()
    ) -> None:
        self._clues, self._spell = clues, spell
        self._overruled = {choice.key for choice in overruled}
        self._around: set[str] | None = None
        self.choices: list[Choice] = []

    def __call__(self, node: Node) -> None:
        if node.children and (words := options.name_words(node)):
            weights = self._clues.weights.get(SPELLING_OUT, {})
            if self._wins(Choice(node, _lead(weights, options.name_clues(node, words)))):
                options.spell_out(words, self._spell)
        if node.senses and (rivals := self._clues.rivals(node.entry, node.senses)):
            if self._around is None:
                self._around = options.sentence_clues(node)
            clues = self._around.union(options.sense_clues(node))
            leads = [_lead(weights, clues) - MARGIN for _, weights in rivals]
            rival, _ = rivals[leads.index(max(leads))]
            if self._wins(Choice(node, max(leads), node.entry, rival)):
                node.use(rival)

    def _wins(self, choice: Choice) -> bool:
        self.choices.append(choice)
        return (choice.lead > 0) != (choice.key in self._overruled)


def _lead(weights: Mapping[str, float], clues: Iterable[str]) -> float:
    """Rounded, so that the order of the sum does not matter."""
    return round(sum([weights[clue] for clue in weights.keys() & clues]), 3)
