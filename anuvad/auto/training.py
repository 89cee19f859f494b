"""Learn the clues, by logistic regression on what translators chose."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz import fuzz, process

from anuvad.auto import options
from anuvad.auto.clues import COLUMNS
from anuvad.auto.options import ALWAYS, SPELLING_OUT, Option
from anuvad.translator import Translator, batches
from ebmt.words import hindi_keys, tidy
from rbmt.hindi.morphology import AGREES
from rbmt.lexicon.entry import Entry
from rbmt.tree import Node

_HEADER = (
    "# Learned by `anuvad train-senses`; docs/engines.md explains the columns and credits the data."
)
_ENDING = re.compile("(?<=..)[ाेी]$")
FEWEST_WINS = 3  # An option that translators took less often is not worth a row.
FEWEST_SIGHTINGS = 2
LIGHTEST = 0.15
PRIOR = -1.0  # the log-odds of an option, before any evidence
SPREAD = {ALWAYS: 1.0, "near": 0.1, "": 0.4}  # the prior variance of a weight, by kind of clue
SAME_SPELLING = 75


class Sample(NamedTuple):
    option: Option
    clues: list[str]
    taken: bool


def _stem(entry: Entry) -> str:
    words = hindi_keys(entry.hindi.replace(AGREES, ""))
    if entry.pos == "v":
        return words[0] if len(words) > 1 else words[0][:-2]
    return _ENDING.sub("", max(words, key=len))


def _occurs(stem: str, words: Sequence[str]) -> bool:
    return any(word.startswith(stem) and len(word) <= 2 * len(stem) for word in words)


def _samples(top: Node, reference: list[str], translator: Translator) -> Iterator[Sample]:
    """The choices that the reference settles: it has one translation, and not the other."""
    nodes = [node for node in top.subtree() if node.pos in options.CONTENT and node.entry.hindi]
    around = sorted(options.sentence_clues(top))
    for node in top.subtree():
        if words := options.name_words(node):
            spell = translator.workshop.transliterate
            spelt = ["".join(hindi_keys(spell(word.text))) for word in words]
            votes = sum(
                bool(
                    process.extractOne(
                        text, reference, scorer=fuzz.ratio, score_cutoff=SAME_SPELLING
                    )
                )
                - _occurs(_stem(word.entry), reference)
                for word, text in zip(words, spelt, strict=True)
            )
            if votes:
                yield Sample(SPELLING_OUT, options.name_clues(node, words), votes > 0)
        if node not in nodes:
            continue
        usual = node.entry
        for rival in {r.hindi: r for r in options.rivals(usual, node.senses)}.values():
            # A word that the sentence needs anyway, such as a light verb, shows nothing.
            others = [w for n in nodes for w in hindi_keys(n.entry.hindi)[n is node :]]
            taken = _occurs(_stem(rival), reference)
            if taken != _occurs(_stem(usual), reference) and not _occurs(_stem(rival), others):
                option = Option(usual.english, usual.pos, usual.hindi, rival.hindi)
                yield Sample(option, [*dict.fromkeys(options.sense_clues(node)), *around], taken)


def _fit(samples: Sequence[Sample]) -> dict[tuple[Option, str], float]:
    seen = Counter((sample.option, clue) for sample in samples for clue in sample.clues)
    features = {f: n for n, f in enumerate(f for f in sorted(seen) if seen[f] >= FEWEST_SIGHTINGS)}
    rows, columns = np.array(
        [
            (row, features[option, clue])
            for row, (option, clues, _) in enumerate(samples)
            for clue in clues
            if (option, clue) in features
        ]
    ).T
    taken = np.array([sample.taken for sample in samples])
    prior = np.array([PRIOR * (clue == ALWAYS) for _, clue in features])
    spread = np.array([SPREAD.get(clue.partition("=")[0], SPREAD[""]) for _, clue in features])
    # A bound on the curvature gives each weight a step that cannot overshoot.
    curvature = np.bincount(columns, np.bincount(rows)[rows]) / 4 + 1 / spread
    weights = previous = prior
    for step in range(300):
        ahead = weights + step / (step + 3) * (weights - previous)
        error = 1 / (1 + np.exp(-np.bincount(rows, ahead[columns]))) - taken
        slope = np.bincount(columns, error[rows]) + (ahead - prior) / spread
        previous, weights = weights, ahead - slope / curvature
    return dict(zip(features, weights.tolist(), strict=True))


def clue_table(translator: Translator, pairs: Sequence[tuple[str, str]]) -> Iterator[str]:
    """The lines of grammars/english/clues.tsv."""
    workshop, references = translator.workshop, (hindi_keys(hindi) for _, hindi in pairs)
    samples: list[Sample] = []
    for rows in batches("\n".join([tidy(english) for english, _ in pairs]), lines=True):
        for [sentences], reference in zip(translator.analyse(rows), references, strict=False):
            for tokens, analysis in sentences:
                top = workshop.analysed(tokens, analysis, None).top
                workshop.selector.select(top, govern=False)
                samples += _samples(top, reference, translator)
    wins = Counter(sample.option for sample in samples if sample.taken)
    weights = _fit([sample for sample in samples if wins[sample.option] >= FEWEST_WINS])
    yield from ("\t".join(COLUMNS), _HEADER)
    for (option, clue), weight in weights.items():
        if abs(weight) >= LIGHTEST:
            yield "\t".join([*option, clue, f"{weight:.2f}"])
