"""Train, store and find models."""

import sys
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from os.path import dirname
from pathlib import Path
from typing import NamedTuple

import numpy as np

from anuvad.confidence import read_weights
from anuvad.resources import Resources
from anuvad.statistical.words import Preparer, decoder_of, plain, split, stem, supplied
from anuvad.translator import Translator, batches
from ebmt.words import is_hindi, tidy
from rbmt.errors import InputError, Problem
from rbmt.files import Source
from statmt import training, tuning
from statmt.decoder import Word
from statmt.language_model import ArpaError
from statmt.model import FEATURES, Model
from statmt.trials import Baseline

WEIGHTS = "grammars/statistical/weights.tsv"
_RUN = 3000  # lines that share a vote. The shipped examples, in one folder and one style, have one.
Done = Callable[[], object]


class Pair(NamedTuple):
    source: str
    target: str
    file: str
    line: int


def shipped_pairs(resources: Resources) -> list[Pair]:
    return [
        Pair(english, hindi, table.name, line)
        for table in resources.shipped("examples_db/*.tsv")
        for line, (english, hindi) in table.rows(("english", "hindi"), 2)
    ]


def is_for_hindi(pairs: Sequence[Pair]) -> bool:
    return 2 * sum(is_hindi(pair.target) for pair in pairs) > len(pairs)


class Trainer:
    """For a model into Hindi, the rules put the English in Hindi order first."""

    def __init__(self, hindi: bool, done: Done = lambda: None) -> None:
        self._translator = Translator(engine="transfer") if hindi else None
        self._done = done

    def _sources(self, pairs: Sequence[Pair]) -> Iterator[list[Word]]:
        """Each pair counts as one step."""
        if self._translator is None:
            for pair in pairs:
                self._done()
                yield plain(split(pair.source))
            return
        preparer = Preparer(self._translator.workshop)
        for rows in batches("\n".join([tidy(pair.source) for pair in pairs]), lines=True):
            for paragraph in self._translator.translate_rows(rows):
                self._done()
                pieces = [p for sentence in paragraph.sentences for p in sentence.rendering.pieces]
                yield preparer.words(pieces)[0]

    def train(
        self, pairs: Sequence[Pair], monolingual: Iterable[str] = (), arpa: Source | None = None
    ) -> Model:
        # One copy of each word saves most of the memory.
        sources = [[sys.intern(w.text) for w in row] for row in self._sources(pairs)]
        targets = [[sys.intern(word) for word in split(p.target)] for p in pairs]
        voters = [(dirname(pair.file), pair.line // _RUN) for pair in pairs]
        baseline = Baseline(supplied, voters) if self._translator else None
        lines = arpa.normalised().split("\n") if arpa else None
        try:
            model = training.train(
                sources,
                targets,
                stem,
                [*map(split, monolingual)],
                lines,
                self._done,
                baseline,
            )
        except ArpaError as error:
            raise InputError(Problem(arpa.name if arpa else "", error.line, str(error))) from None
        files = {file: number for number, file in enumerate(dict.fromkeys(p.file for p in pairs))}
        model.notes = {
            "hindi": bool(self._translator),
            "files": list(files),
            "origins": [(files[pair.file], pair.line) for pair in pairs],
        }
        if self._translator:
            model.weights = _shipped_weights(self._translator.resources)
        return model

    def tune(self, model: Model, pairs: Sequence[Pair]) -> None:
        from sacrebleu.metrics.chrf import CHRF

        def gain(output: Sequence[str], reference: Sequence[str]) -> float:
            return float(metric.sentence_score(" ".join(output), [" ".join(reference)]).score)

        workshop = self._translator.workshop if self._translator else None
        metric, decoder = CHRF(word_order=2), decoder_of(model, workshop)
        references = [split(pair.target) for pair in pairs]
        tests = list(zip(self._sources(pairs), references, strict=True))
        model.weights = tuning.tune(decoder, tests, gain, self._done)


def _shipped_weights(resources: Resources) -> np.ndarray:
    weights = read_weights(table := resources.source(WEIGHTS))
    table.require("the feature", FEATURES, weights)
    return np.array([weights[name] for name in FEATURES], np.float32)


def model_of(resources: Resources) -> Model:
    """The project's own, or else one that is built from the shipped examples on first need."""

    def build(path: Path) -> None:
        Trainer(hindi=True).train(shipped_pairs(resources)).save(path)

    if not (path := resources.own_model):
        keys = [*resources.shipped("examples_db/*.tsv"), *resources.shipped(WEIGHTS)]
        path = resources.built("statistical model", keys, build)
    try:
        return Model.load(path)
    except (ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile) as error:
        raise InputError(Problem(str(path), 0, f"cannot be read as a model: {error}")) from None
