"""No construction loses a negation, a number or a name."""

import random
import re

import pytest

from anuvad.resources import data_root

AUXILIARY = re.compile(r"(?<=\w )(is|are|was|were|will|should|must|has(?= been))(?= \w)")
NEGATIVE = re.compile(r"\b(not?|never|nor|without|until|unless)\b|n't", re.IGNORECASE)
HINDI_NEGATION = re.compile("(?<![ऀ-ॣ])(नहीं|न|मत|बिना)(?![ऀ-ॣ])")


@pytest.fixture(scope="module")
def statements():
    tables = sorted((data_root() / "examples_db").glob("*.tsv"))
    rows = [row.split("\t")[0] for table in tables for row in table.read_text("utf-8").split("\n")]
    return random.Random(0).sample([row for row in rows if row.endswith(".")], 3000)


def translated(translator, sentences):
    return translator().paragraphs("\n".join(sentences), lines=True)


def test_a_negation_survives_wherever_it_is_put(translator, statements):
    plain = [s for s in statements if AUXILIARY.search(s) and not NEGATIVE.search(s)]
    lines = translated(translator, [AUXILIARY.sub(r"\1 not", s, count=1) for s in plain])
    assert len(plain) > 500
    assert [line.english for line in lines if not HINDI_NEGATION.search(line.hindi)] == []


def test_every_number_and_name_is_behind_some_hindi_word(translator, statements):
    lost = []
    for line in translated(translator, statements):
        for sentence in line.sentences:
            used = {place for word in sentence.words for place in word.tokens}
            tagged = enumerate(zip(sentence.tokens, sentence.analysis.tags, strict=True))
            lost += [
                (token.text, line.english)
                for place, (token, tag) in tagged
                if place not in used and (tag == "NNP" or token.text.isdecimal())
            ]
    assert lost == []


@pytest.mark.parametrize("figure", ["200,000", "2.1.3", "10:45"])
def test_a_figure_that_follows_letters_stays_whole(translate, figure):
    assert figure in translate(f"The label says KRW{figure} on the back.")


def test_coordinates_are_copied(translate):
    assert "45°30'N" in translate("The island lies at 45°30'N in the ocean.")
