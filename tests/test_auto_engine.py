"""What the default engine adds to the rules."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from anuvad import Translator
from rbmt.errors import InputError

CLUES = "english\tpos\tusual\tother\tclue\tweight\n"


def project(folder, name, text):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(text, "utf-8")
    return Translator(project=folder)


def sentence(translator, english):
    [only] = next(translator.paragraphs(english)).sentences
    return only


def test_a_clue_chooses_a_synonym_and_the_verb_agrees_with_it(tmp_path):
    row = "book\tn\tकिताब\tपुस्तक\tnear=priest\t20\n"
    translator = project(tmp_path, "grammars/english/clues.tsv", CLUES + row)
    chosen = sentence(translator, "The priest bought two books.")
    assert "दो पुस्तकें खरीदीं" in chosen.hindi
    assert chosen.hindi.replace("पुस्तकें", "किताबें") in chosen.alternatives
    assert "किताबें" in translator.translate("The boy bought two books.")


def test_the_language_model_breaks_a_tie_but_not_a_clear_lead(tmp_path):
    for weight, hindi in (("1.1", "दरवाज़ा"), ("3", "द्वार")):
        row = f"door\tn\tदरवाज़ा\tद्वार\talways\t{weight}\n"
        translator = project(tmp_path, "grammars/english/clues.tsv", CLUES + row)
        assert hindi in translator.translate("The door is closed.")


def test_no_clue_overrules_a_glossary(tmp_path):
    project(tmp_path, "grammars/english/clues.tsv", CLUES + "book\tn\tकिताब\tपुस्तक\talways\t20\n")
    translator = project(tmp_path, "lexicons/own.csv", "english,hindi,gender\nbook,किताब,f\n")
    assert "किताब" in translator.translate("The priest bought a book.")


def test_a_bad_weight_names_its_line(tmp_path):
    translator = project(
        tmp_path, "grammars/english/clues.tsv", CLUES + "a\tn\tक\tख\tplural\tbig\n"
    )
    with pytest.raises(InputError, match='clues.tsv:2.*"big"'):
        translator.translate("Hello")


def test_a_name_may_be_transliterated_or_translated(translator):
    chosen = sentence(translator(), "They joined the Green Valley Music Society.")
    assert "म्यूज़िक" in chosen.hindi
    assert "संगीत" in translator().translate("They like music.")


def test_an_example_has_the_rules_hindi_as_its_alternative(tmp_path):
    translator = project(
        tmp_path, "examples_db/own.tsv", "english\thindi\nI have 2 cows.\tदो गायें हैं।\n"
    )
    stored = sentence(translator, "I have 2 cows.")
    assert stored.hindi == "दो गायें हैं।" and "2" in stored.alternatives[0]


def test_a_repair_that_lacks_a_number_gives_way_to_the_rules(tmp_path):
    row = "The farmer sold 14 goats at the market today.\tकिसान ने आज बाज़ार में बकरियाँ बेचीं।\n"
    translator = project(tmp_path, "examples_db/own.tsv", "english\thindi\n" + row)
    assert "14" in translator.translate("The teacher sold 14 goats at the market today.")


@settings(max_examples=30)
@given(st.integers(2, 9999), st.sampled_from(["patients", "books", "pictures"]), st.booleans())
def test_every_alternative_keeps_numbers_and_negations(translator, number, noun, negative):
    english = f"The professor did {'not ' * negative}see {number} {noun} at the university."
    chosen = sentence(translator(), english)
    assert chosen.alternatives and chosen.hindi not in chosen.alternatives
    for hindi in chosen.alternatives:
        assert str(number) in hindi and ("नहीं" in hindi) == negative


def test_the_topic_of_a_sentence_chooses_a_sense(tmp_path):
    project(tmp_path, "grammars/english/topics.tsv", "topic\tcues\nsport\tkabaddi\n")
    translator = Translator(project=tmp_path)
    assert "मुकाबला" in translator.translate("The kabaddi clash ended early.")
    assert "मुकाबला" not in translator.translate("The border clash ended early.")
