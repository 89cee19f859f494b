"""From sentence pairs to a model."""

from collections.abc import Callable, Iterable
from itertools import chain

import numpy as np

from statmt.alignment import Sentences, align
from statmt.corpus import UNKNOWN, Text, Vocabulary, new_vocabulary, sizes
from statmt.language_model import estimate, read_arpa
from statmt.model import FEATURES, Model
from statmt.phrases import GAIN, phrase_table
from statmt.trials import Baseline, gains

STEPS = 3


def train(
    sources: Sentences,
    targets: Sentences,
    stem: Callable[[str], str] = str,
    monolingual: Sentences = (),
    arpa: Iterable[str] | None = None,
    done: Callable[[], object] = lambda: None,
    baseline: Baseline | None = None,
) -> Model:
    """`monolingual` is more text in the target language. The lines of an `arpa` file replace the
    language model. `done` is called after each step.
    """
    source_words: Vocabulary = {}
    target_words = new_vocabulary()
    source, target = Text.of(sources, source_words), Text.of(targets, target_words)
    if arpa is None:
        text = Text.of(chain(targets, monolingual), target_words)
        language = estimate(text, len(target_words))
    else:
        language = read_arpa(arpa, target_words)
    done()
    table = phrase_table(source, target, align(sources, targets, stem=stem))
    done()
    if baseline:
        given = [target_words.get(baseline.supplied(word), UNKNOWN) for word in source_words]
        supplied = np.array(given, np.int32)[source.words]
        table.scores[:, GAIN] = gains(
            table, source, supplied, target, sizes(target_words), baseline.voters
        )
    done()
    weights = np.array([*FEATURES.values()], np.float32)
    return Model(source_words, target_words, target, table, language, weights, {})
