"""How well Hindi reads, by a language model of the shipped examples, built on first need."""

import pickle
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from anuvad.auto.clues import Choice
from anuvad.resources import Resources
from rbmt.hindi.generator import GLUE, Piece
from rbmt.hindi.morphology import AGREES
from rbmt.lexicon.entry import Entry
from statmt import language_model, ngram_index
from statmt.corpus import UNKNOWN, Text, Vocabulary, new_vocabulary

ORDER = 3
TIE = 0.5  # A choice is a tie when neither side leads by more, in log-odds.
WEIGHT = 0.5  # of a power of ten in the language model, in log-odds


def _words(text: str) -> list[str]:
    return text.replace(GLUE, " ").replace(",", " ,").replace("।", " ।").split()


class Fluency:
    def __init__(self, resources: Resources) -> None:
        self._resources = resources

    @cached_property
    def _model(self) -> tuple[Vocabulary, ngram_index.Index]:
        def build(path: Path) -> None:
            rows = (row for table in tables for _, row in table.rows(("english", "hindi"), 2))
            vocabulary = new_vocabulary()
            text = Text.of((_words(hindi) for _, hindi in rows), vocabulary)
            index = ngram_index.index_of(language_model.estimate(text, len(vocabulary), ORDER))
            path.write_bytes(pickle.dumps((vocabulary, index)))

        tables = self._resources.shipped("examples_db/*.tsv")
        path = self._resources.built("language model", tables, build)
        vocabulary, index = pickle.loads(path.read_bytes())
        return vocabulary, index

    def knows(self, entry: Entry) -> bool:
        """Whether the examples use an entry's first word."""
        return entry.hindi.replace(AGREES, "").partition(" ")[0] in self._model[0]

    def per_word(self, pieces: Sequence[Piece]) -> float:
        """The mean log probability of a sentence's words."""
        words = _words(" ".join([text for text, _ in pieces]))
        return self._score(words) / (len(words) + 1)

    def weighed(self, choice: Choice, pieces: Sequence[Piece]) -> Choice:
        """The choice again, counting how well each sense reads between its neighbours."""
        if not choice.usual or not choice.rival or abs(choice.lead) > TIE:
            return choice
        usual, rival = (e.hindi.replace(AGREES, "").split() for e in (choice.usual, choice.rival))
        while choice.node.pos == "v" and usual and usual[-1:] == rival[-1:]:  # the light verb
            usual, rival = usual[:-1], rival[:-1]
        written = rival if choice.lead > 0 else usual
        for place, (text, node) in enumerate(pieces):
            # An inflected word has no place where the other's citation form would fit.
            if node is choice.node and written and text.split()[: len(written)] == written:
                before = _words(" ".join([text for text, _ in pieces[max(place - 2, 0) : place]]))
                after = _words(" ".join([text for text, _ in pieces[place : place + 3]]))
                old, new = (
                    self._score([*before[1 - ORDER :], *words, *after[len(written) :][: ORDER - 1]])
                    for words in (usual, rival)
                )
                return choice._replace(lead=choice.lead + WEIGHT * (new - old))
        return choice

    def _score(self, words: list[str]) -> float:
        vocabulary, index = self._model
        return ngram_index.log_probability(index, [vocabulary.get(w, UNKNOWN) for w in words])
