import re
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from rbmt.errors import InputError
from rbmt.files import Source
from rbmt.transliteration.sounds import to_devanagari, to_sounds
from rbmt.transliteration.speller import Speller
from rbmt.transliteration.training import train, training_pairs

HINDI = Path(__file__).parent.parent / "grammars" / "hindi"
TABLES = {path.stem: Source.read(path) for path in HINDI.glob("*.tsv")}
WEIGHTS = (HINDI / "transliteration.npz").read_bytes()
SPELLER = Speller(WEIGHTS, TABLES)
WELL_FORMED = re.compile("(?:(?:(?:[क-ह]़?्)*[क-ह]़?[ा-ौ]?|[अ-औ])ं?|[^\u0900-\u097fA-Za-z])+")
DAKSHINA = "कमल\tkamal\t3\nकमला\tkamla\t2\nमाला\tmala\t1\nलाल\tlal\t2\nकाम\tkam\t1\nमल\tmal\t1\n"


@pytest.mark.parametrize(
    ("english", "hindi"),
    [
        ("Venkatesh", "वेंकटेश"),
        ("Raghunathan", "रघुनाथन"),
        ("Hutchinson", "हचिंसन"),
        ("Fleetwood", "फ़्लीटवुड"),
        ("NHS", "एनएचएस"),
        ("NDTV", "एनडीटीवी"),
        ("IAEA", "आईएईए"),
        ("U.P.", "यू.पी."),
        ("J.", "जे."),
        ("NGOs", "एनजीओ"),
        ("PhD", "पीएचडी"),
        ("SHARMA", "शर्मा"),
        ("H5N1", "एच5एन1"),
        ("G20", "जी20"),
        ("COVID-19", "कोविड-19"),
        ("ChatGPT", "चैटजीपीटी"),
    ],
)
def test_spelling(english: str, hindi: str) -> None:
    assert SPELLER.spell(english) == hindi


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("José", "Jose"),
        ("Jose\u0301", "Jose"),
        ("Møller", "Moller"),
        ("Šimon", "Shimon"),
        ("O’Brien", "O'Brien"),
        ("McALLISTER", "McAllister"),
        ("UNCTAD", "Unctad"),
    ],
)
def test_variants_sound_alike(written: str, plain: str) -> None:
    assert SPELLER.spell(written) == SPELLER.spell(plain)


@pytest.mark.parametrize("text", ["", "2024", "दिल्ली", "Москва", "\u095b", "a" * 41])
def test_left_alone(text: str) -> None:
    assert SPELLER.spell(text) == text


@seed(1)
@settings(deadline=None, database=None, max_examples=300)
@given(
    st.text("abcdefghijklmnopqrstuvwxyzAEHMNSX'-.5", min_size=1, max_size=40)
    | st.text(st.characters(min_codepoint=0xC0, max_codepoint=0x17F), min_size=1, max_size=40)
)
def test_output_is_well_formed(text: str) -> None:
    spelt = SPELLER.spell(text)
    assert WELL_FORMED.fullmatch(spelt)
    assert unicodedata.is_normalized("NFC", spelt)
    assert re.findall("[-.5]", spelt) == re.findall("[-.5]", text)
    assert SPELLER.spell(text) == spelt


@pytest.mark.parametrize("word", ["कमला", "शर्मा", "ऑस्ट्रेलिया", "फ़्रांस", "मुंबई", "गढ़"])
def test_sounds_round_trip(word: str) -> None:
    assert to_devanagari(to_sounds(word)) == word


def test_missing_letter_is_reported() -> None:
    letters = Source("letters.tsv", "letter\thindi\na\tए\n".encode())
    with pytest.raises(InputError, match="letters.tsv: no Hindi name for b, c"):
        Speller(WEIGHTS, TABLES | {"letters": letters})


def test_bad_training_row_is_reported() -> None:
    with pytest.raises(InputError, match="words.tsv:7: expected Devanagari"):
        training_pairs(Source("words.tsv", (DAKSHINA + "kamal\n").encode()), [])


def test_training_learns_names_but_not_translations(tmp_path: Path) -> None:
    rows = "english\tpos\thindi\nKamal Lal\tname\tकमल लाल\nlake\tn\tझील\n"
    pairs = training_pairs(Source("words", DAKSHINA.encode()), [Source("names", rows.encode())])
    assert {"Kamal", "Lal", "lake"} & {word for word, _, _ in pairs} == {"Kamal", "Lal"}
    train(pairs, tmp_path / "weights.npz", steps=60)
    assert Speller((tmp_path / "weights.npz").read_bytes(), TABLES).spell("Kamal") == "कमल"
