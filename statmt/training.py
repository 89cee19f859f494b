"""From sentence pairs to a model."""

from collections.abc import Callable, Iterable
from itertools import chain

import numpy as np

from statmt.alignment import Sentences, align
from statmt.corpus import Text, Vocabulary, new_vocabulary
from statmt.language_model import estimate, read_arpa
from statmt.model import FEATURES, Model
from statmt.phrases import phrase_table

STEPS = 3


def train(
    sources: Sentences,
    targets: Sentences,
    stem: Callable[[str], str] = str,
    monolingual: Sentences = (),
    arpa: Iterable[str] | None = None,
    done: Callable[[], object] = lambda: None,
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
    links = align(sources, targets, stem=stem)
    done()
    table = phrase_table(source, target, links)
    done()
    weights = np.array([*FEATURES.values()], np.float32)
    return Model(source_words, target_words, target, table, language, weights, {})
