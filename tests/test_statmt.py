"""The language-independent statistical system."""

import math
import random
from itertools import islice

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nltk.translate import AlignedSent, IBMModel1
from nltk.translate.phrase_based import phrase_extraction

from statmt import alignment
from statmt.corpus import END, START, Text, new_vocabulary
from statmt.decoder import Decoder, Word
from statmt.language_model import ArpaError, arpa_lines, estimate, read_arpa
from statmt.ngram_index import NO_WORD, advance, index_of, log_probability
from statmt.phrases import GAIN, matches, phrase_table
from statmt.training import train
from statmt.trials import Baseline
from statmt.tuning import tune

CORPORA = st.lists(st.lists(st.sampled_from("abcde"), max_size=8), min_size=1, max_size=30)


def cipher(count, seed):
    """A language with other words, in which an adjective follows its noun."""
    chance = random.Random(seed)
    sources, targets = [], []
    for _ in range(count):
        adjective, verb = f"a{chance.randrange(6)}", f"v{chance.randrange(6)}"
        first, second = (f"n{n}" for n in chance.sample(range(12), 2))
        sources.append([adjective, first, verb, second])
        targets.append([word.upper() for word in (first, adjective, verb, second)])
    return sources, targets


def test_model_1_agrees_with_nltk():
    sources, targets = cipher(30, 1)
    theirs = IBMModel1([AlignedSent(t, s) for s, t in zip(sources, targets, strict=True)], 5)
    ours = alignment.Aligner(sources, targets, smoothing=0)
    for _ in range(5):
        ours.iterate(alignment.MODEL1)
    for source in sources[0]:
        for target in targets[0]:
            expected = theirs.translation_table[target][source]
            assert ours.probability(source, target) == pytest.approx(expected, abs=1e-4)


def test_alignment_finds_crossing_links():
    links = alignment.align(*cipher(200, 2))
    assert all(found == [(0, 1), (1, 0), (2, 2), (3, 3)] for found in links)


def test_a_dictionary_decides_what_counts_cannot():
    links = alignment.align([["p", "q"]], [["x", "y"]], [("p", "y"), ("q", "x")])
    assert links == [[(0, 1), (1, 0)]]


@given(st.lists(st.tuples(*[st.lists(st.sampled_from("abc"), max_size=6)] * 2), max_size=5))
def test_links_stay_within_their_sentences(pairs):
    links = alignment.align([a for a, _ in pairs], [b for _, b in pairs])
    for (source, target), found in zip(pairs, links, strict=True):
        assert all(i < len(source) and j < len(target) for i, j in found)


@given(st.sets(st.tuples(st.integers(0, 4), st.integers(0, 3)), min_size=1))
def test_the_phrase_pairs_are_those_of_nltk(links):
    source, target = Text.of(["abcde"], {}), Text.of(["wxyz"], {})
    table = phrase_table(source, target, [sorted(links)])
    ours = {
        ((start, end), (table.starts[row], table.starts[row] + table.lengths[row]))
        for start, end, row in matches(table.keys, source.words)
    }
    assert ours == {pair[:2] for pair in phrase_extraction("a b c d e", "w x y z", list(links))}


@settings(max_examples=60)
@given(CORPORA, st.lists(st.integers(0, 7), max_size=4))
def test_the_next_words_probabilities_sum_to_one(corpus, history):
    vocabulary = new_vocabulary()
    index = index_of(estimate(Text.of(corpus, vocabulary), len(vocabulary)))
    context, backoffs = np.full(3, NO_WORD, np.int32), np.zeros(3, np.float32)
    for word in [START, *(word for word in history if word not in (START, END))]:
        advance(index, context, backoffs, word)
    words = set(vocabulary.values()) - {START}
    total = sum(10 ** advance(index, context.copy(), backoffs.copy(), word) for word in words)
    assert total == pytest.approx(1, abs=1e-4)


@settings(max_examples=40)
@given(CORPORA)
def test_an_arpa_file_gives_the_same_scores(corpus):
    vocabulary = new_vocabulary()
    model = estimate(Text.of(corpus, vocabulary), len(vocabulary))
    again = read_arpa("\n".join(arpa_lines(model, vocabulary)).split("\n"), vocabulary)
    words = list(vocabulary.values())[3:]
    scores = [log_probability(index_of(each), words) for each in (model, again)]
    assert math.isclose(*scores, abs_tol=1e-4)


@pytest.mark.parametrize(
    ("lines", "line"), [(["\\1-grams:", "-1 a", "b", "\\end\\"], 3), (["\\1-grams:", "-1 a"], 0)]
)
def test_a_broken_arpa_file_names_its_line(lines, line):
    with pytest.raises(ArpaError) as error:
        read_arpa(lines, new_vocabulary())
    assert error.value.line == line


@pytest.fixture(scope="module")
def model():
    return train(*cipher(300, 3))


def plain(words):
    return [Word(word, word, copied=True) for word in words]


def test_the_decoder_reorders_new_sentences(model):
    decoder = Decoder(model)
    for source, target in zip(*cipher(20, 4), strict=True):
        assert next(decoder.translations(plain(source))).words == target


@pytest.mark.parametrize("limit", [0, 2, 6])
def test_no_jump_passes_the_distortion_limit(model, limit):
    decoder = Decoder(model, distortion=limit)
    decoder.weights = model.weights.copy()
    decoder.weights[1] = -2  # Jumps are rewarded.
    phrases = decoder.best(plain(["a1", "n2", "v3", "n4"] * 4))
    ends = [0, *(phrase.end for phrase in phrases)]
    longest = max(abs(phrase.start - end) for phrase, end in zip(phrases, ends, strict=False))
    assert min(limit, 1) <= longest <= limit


def test_phrases_have_up_to_seven_words():
    text = Text.of(["abcdefghi"], {})
    table = phrase_table(text, text, [[(n, n) for n in range(9)]])
    assert sorted(table.lengths) == [n for n in range(1, 8) for _ in range(10 - n)]


def test_monolingual_text_joins_the_language_model():
    model = train([["p"]], [["x"]], monolingual=[["y", "z"]] * 3)
    y, z = model.targets["y"], model.targets["z"]
    assert log_probability(model.index, [y, z]) > log_probability(model.index, [z, y])


def test_an_n_best_list_goes_from_the_best_down(model):
    found = list(islice(Decoder(model).translations(plain(["a1", "n2", "v3", "n4"])), 30))
    scores = [translation.features @ model.weights for translation in found]
    assert len({tuple(translation.words) for translation in found}) > 1
    assert all(a >= b - 1e-3 for a, b in zip(scores, scores[1:], strict=False))


@settings(max_examples=40)
@given(st.lists(st.sampled_from(["a1", "n2", "v3", "new", ","]), max_size=150))
def test_each_word_is_translated_once_and_none_crosses_a_wall(model, words):
    phrases = Decoder(model).best([Word(w, w, w == ",", w == ",", True) for w in words])
    order = [place for phrase in phrases for place in range(phrase.start, phrase.end)]
    assert sorted(order) == list(range(len(words)))
    for place, word in enumerate(words):
        assert word != "," or max(order[: place + 1]) == order[place] == place


def test_only_corrections_that_help_elsewhere_have_a_gain():
    sources, targets = cipher(300, 6)
    for n, (source, target) in enumerate(zip(sources, targets, strict=True)):
        target[:] = [word.upper() for word in source]
        source += ["wrong", "right"]
        target += ["mended", "RIGHT" if n % 3 else "rarer"]
    model = train(sources, targets, baseline=Baseline(str.upper, [n // 50 for n in range(300)]))

    def gains(word):
        table, spelling = model.table, list(model.targets)
        rows = matches(table.keys, np.array([model.sources[word]], np.int32))[:, 2]
        return {spelling[model.text.words[table.starts[n]]]: table.scores[n, GAIN] for n in rows}

    assert gains("wrong")["mended"] > 0
    assert gains("right") == {"RIGHT": 0, "rarer": 0}


def test_tuning_mends_bad_weights(model):
    decoder = Decoder(model)
    decoder.weights = model.weights * np.float32(0.1)
    decoder.weights[1:4] = 0.1, -0.3, -0.3  # The rarer an order, the better it scores.
    decoder.weights[10] = 1  # And so do short phrases.
    pairs = [(plain(source), target) for source, target in zip(*cipher(20, 5), strict=True)]

    def right():
        return sum(next(decoder.translations(words)).words == target for words, target in pairs)

    before = right()
    tune(decoder, pairs, lambda output, reference: float(list(output) == reference))
    assert before < right() == len(pairs)
