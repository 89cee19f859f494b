import json
import re

import pytest

from anuvad.resources import data_root

ENGLISH = "The girl’s café costs £5.\nThe boy laughed.\n"


def test_a_forgotten_option_is_pointed_out(anuvad, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "anuvad.toml").touch()
    (tmp_path / "in.txt").write_text("Milk\n")
    warnings = anuvad("parse", "in.txt").stderr
    assert "-i in.txt" in warnings and "--project ." in warnings
    assert "\tMilk\t" in anuvad("parse", "-i", "in.txt").stdout


def test_the_version_is_shown(anuvad):
    assert re.fullmatch(r"anuvad \d\S+\n", anuvad("--version").stdout)


def test_text_from_an_argument_standard_input_or_a_file(anuvad, tmp_path):
    (tmp_path / "in.txt").write_text("The boy laughed.\n")
    assert anuvad("translate", "The boy laughed.").stdout == "लड़का हँसा।\n"
    assert anuvad("translate", stdin=b"The boy laughed.").stdout == "लड़का हँसा।\n"
    anuvad("translate", "-i", tmp_path / "in.txt", "-o", tmp_path / "in.txt")
    assert (tmp_path / "in.txt").read_text("utf-8") == "लड़का हँसा।\n"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings_and_line_ends_read_alike(anuvad, translate, encoding):
    saved = ENGLISH.replace("\n", "\r\n").encode(encoding)
    assert anuvad("translate", stdin=saved).stdout == translate(ENGLISH)


@pytest.mark.parametrize("name", ["picture.png", "missing.txt"])
def test_a_bad_file_gets_one_line_and_leaves_the_output_alone(anuvad, tmp_path, name):
    (tmp_path / "picture.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)))
    (tmp_path / "out.txt").write_text("earlier work")
    done = anuvad("translate", "-i", tmp_path / name, "-o", tmp_path / "out.txt")
    assert done.returncode == 1
    [message] = done.stderr.splitlines()
    assert name in message
    assert (tmp_path / "out.txt").read_text() == "earlier work"


def test_lines_gives_a_line_for_each_line(anuvad):
    done = anuvad("translate", "--lines", stdin=b"the water is very\ncold\n\n\nmilk\n")
    assert done.stdout.split("\n")[1:] == ["ठंडा", "", "", "दूध", ""]


def test_options_reach_the_generator(anuvad):
    options = ["--you", "tum", "--speaker", "f", "--listener", "f", "--drop-subject"]
    done = anuvad("translate", "I am singing. You will laugh.", *options)
    assert done.stdout == "गा रही हूँ। हँसोगी।\n"


def test_unknown_words_are_reported_on_standard_error_and_in_json(anuvad):
    done = anuvad("translate", "--json", "I saw a zorblik.")
    assert "zorblik" in done.stderr
    assert json.loads(done.stdout)["sentences"][0]["unknown"] == ["zorblik"]


def test_jobs_and_hash_seeds_change_nothing(anuvad):
    text = "".join(
        f"The teacher gave {n} old books to her students.\n" for n in range(900)
    ).encode()
    one = anuvad("translate", stdin=text, PYTHONHASHSEED="1").stdout
    assert one.count("\n") == 900
    assert anuvad("translate", "--jobs", 2, stdin=text, PYTHONHASHSEED="2").stdout == one


def test_the_first_run_says_what_it_builds(anuvad, tmp_path):
    assert "lexicon" in anuvad("translate", "milk", ANUVAD_CACHE=str(tmp_path)).stderr
    assert anuvad("translate", "milk", ANUVAD_CACHE=str(tmp_path)).stderr == ""


def test_parse_prints_conllu_for_text_and_for_given_words(anuvad, tmp_path):
    output = anuvad("parse", "The girls sang.").stdout
    rows = [line.split("\t") for line in output.splitlines() if line[:1].isdigit()]
    assert [(row[2], row[4], row[6], row[7]) for row in rows] == [
        ("the", "DT", "2", "det"),
        ("girl", "NNS", "3", "nsubj"),
        ("sing", "VBD", "0", "root"),
        (".", ".", "3", "punct"),
    ]
    (tmp_path / "words.conllu").write_text("1\tThe\n2\tgirls\n3\tsang\n4\t.\n")
    assert anuvad("parse", "--conllu", tmp_path / "words.conllu").stdout == output
    (tmp_path / "words.conllu").write_text("1\tThe\ngirls sang\n")
    assert "words.conllu:2: " in anuvad("parse", "--conllu", tmp_path / "words.conllu").stderr


def test_explain_points_at_the_lines_of_rules_and_entries(anuvad):
    output = anuvad("explain", "I have two sisters.").stdout

    def line_at(pattern):
        file, number = re.search(pattern + r".* (\S+):(\d+)\n", output).groups()
        return (data_root() / file).read_text("utf-8").split("\n")[int(number) - 1]

    assert "obj: sisters [NNS]" in output
    assert line_at("possession-kin").startswith("rule possession-kin")
    assert line_at("बहनें  ← sisters").startswith("sister\tn\tबहन\tf")


def test_the_format_comes_from_an_extension_or_the_option(anuvad, tmp_path):
    english, hindi = "Ravi read <b>the new book</b>.", "रवि ने <b>नई किताब</b> पढ़ी।"
    assert anuvad("translate", "--format", "html", stdin=english.encode()).stdout == hindi
    (tmp_path / "in.html").write_text(english)
    anuvad("translate", "-i", tmp_path / "in.html", "-o", tmp_path / "out.html")
    assert (tmp_path / "out.html").read_text("utf-8") == hindi
    done = anuvad("translate", "-i", tmp_path / "in.html", "-o", tmp_path / "out.docx")
    assert "formats are not converted" in done.stderr and not (tmp_path / "out.docx").exists()
