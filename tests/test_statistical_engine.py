"""`anuvad train` and `--engine statistical`."""

import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from anuvad import Translator

PUZZLE = {
    "mib tor gal": "sunu keta ravo",
    "mib tor fen": "sunu lomi ravo",
    "dak tor gal": "peli keta ravo",
    "dak wup fen": "peli lomi nizu",
    "gal wup mib": "keta sunu nizu",
    "fen wup dak": "lomi peli nizu",
    "gal zor dak": "keta peli dumo",
    "fen zor mib": "lomi sunu dumo",
    "mib zor dak": "sunu peli dumo",
    "dak wup gal": "peli keta nizu",
    "fen tor gal": "lomi keta ravo",
    "gal zor fen": "keta lomi dumo",
}


def write(folder, pairs):
    (folder / "lexicons").mkdir(exist_ok=True)
    for name, lines in (("source", pairs), ("target", pairs.values())):
        (folder / name).write_text("\n".join(lines) + "\n", "utf-8")
    return folder / "source", folder / "target"


def test_it_solves_a_puzzle_in_two_invented_languages(anuvad, tmp_path):
    arpa = tmp_path / "model.arpa"
    for option in ("--write-arpa", "--read-arpa"):
        done = anuvad("train", *write(tmp_path, PUZZLE), "--project", tmp_path, option, arpa)
        assert done.returncode == 0, done.stderr
        translator = Translator(engine="statistical", project=tmp_path)
        assert translator.translate("gal tor mib") == "keta sunu ravo"
    [sentence] = next(translator.paragraphs("mib wup dak 42.")).sentences
    assert sentence.hindi == "sunu peli nizu 42."
    assert sentence.words[0].origin.startswith(f"{tmp_path / 'target'}:")


@pytest.mark.parametrize("version", [1, 2])
def test_a_stored_model_opens(tmp_path, version):
    (tmp_path / "models").mkdir()
    stored = Path(__file__).parent / "formats" / f"statistical-{version}.npz"
    shutil.copy(stored, tmp_path / "models" / "statistical.npz")
    translator = Translator(engine="statistical", project=tmp_path)
    assert translator.translate("gal tor mib") == "keta sunu ravo"


def test_files_of_unequal_length_are_refused_with_both_counts(anuvad, tmp_path):
    source, target = write(tmp_path, PUZZLE)
    target.write_text("sunu\nketa\n")
    done = anuvad("train", source, target, "--project", tmp_path)
    assert done.returncode == 1 and "12" in done.stderr and " 2" in done.stderr
    assert not (tmp_path / "models").exists()


def test_align_links_a_whole_hindi_word_group(anuvad, tmp_path):
    pairs = {"the work for mother": "माँ के लिए काम किया गया"}
    done = anuvad("align", "--tokenized", *write(tmp_path, pairs))
    assert done.stdout.split() == ["1-3", "1-4", "1-5", "2-1", "2-2", "3-0"]


def test_a_damaged_model_gets_a_message(anuvad, tmp_path):
    (tmp_path / "models").mkdir()
    (tmp_path / "models" / "statistical.npz").write_bytes(b"PK\x03\x04 cut off")
    done = anuvad("translate", "--engine", "statistical", "--project", tmp_path, "Hello")
    assert done.returncode == 1 and "cannot be read as a model" in done.stderr


@pytest.fixture(scope="module")
def shipped(translator):
    return translator(engine="statistical")


def test_the_shipped_model_needs_no_setting_up(shipped):
    assert shipped.translate("The girl wrote a letter.") == "लड़की ने एक पत्र लिखा।"


def test_what_it_learned_names_the_example_behind_it(shipped):
    table = (shipped.resources.root / "examples_db" / "travel.tsv").read_text("utf-8")
    text = "\n".join(row.split("\t")[0] for row in table.splitlines()[1:100])
    sentences = [s for line in shipped.paragraphs(text, lines=True) for s in line.sentences]
    assert any(word.origin.startswith("examples_db/") for s in sentences for word in s.words)


@settings(max_examples=40)
@given(st.integers(2, 99_999), st.sampled_from(["buy", "book", "need", "cancel"]), st.booleans())
def test_numbers_and_negations_are_neither_lost_nor_added(shipped, number, verb, negative):
    hindi = shipped.translate(f"We will {'not ' * negative}{verb} {number} tickets for {{name}}.")
    assert str(number) in hindi and "{name}" in hindi and ("नहीं" in hindi) == negative


def test_the_default_engine_takes_examples_then_rules_then_statistics(anuvad, tmp_path):
    corpus = {
        "The blorp is red.": "गुलगुला लाल है।",
        "I saw a blorp.": "मैंने एक गुलगुला देखा।",
        "This blorp is big.": "यह गुलगुला बड़ा है।",
    }
    assert anuvad("train", *write(tmp_path, corpus), "--project", tmp_path).returncode == 0
    (tmp_path / "examples_db").mkdir()
    (tmp_path / "examples_db" / "own.tsv").write_text("english\thindi\nGo on.\tचलते रहो।\n", "utf-8")
    [line] = Translator(project=tmp_path).paragraphs("Go on. The sky is blue. She sold a blorp.")
    assert line.hindi == "चलते रहो। आसमान नीला है। उसने एक गुलगुला बेचा।"
    results = [sentence.as_json() for sentence in line.sentences]
    assert [result["engine"] for result in results] == ["example", "transfer", "statistical"]
    assert results[0]["confidence"] == 1


def test_unknown_words_lower_the_confidence(translator):
    [line] = translator().paragraphs("The farmer sold his land. The blorp zibbed his frell.")
    known, unknown = line.sentences
    assert 0 <= unknown.confidence < known.confidence < 1


def test_a_word_lists_its_other_senses(translator):
    [line] = translator().paragraphs("The bank closed.")
    assert "किनारा" in line.sentences[0].words[0].alternatives
