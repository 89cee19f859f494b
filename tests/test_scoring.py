"""`anuvad score` and `anuvad ratings`."""

import csv
import json
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook
from rapidfuzz.distance import Levenshtein
from sacrebleu import corpus_bleu, corpus_chrf
from sacrebleu.metrics.lib_ter import translation_edit_rate
from typer.testing import CliRunner

from anuvad.cli import app
from anuvad.scoring.edit_rates import cder_edits, character_rate
from anuvad.scoring.ter import ter_edits
from rbmt.errors import InputError

FILES = {
    "en": ["The boy reads a book at home.", "I have two sisters.", "=1+1 is a formula."],
    "ref": ["लड़का घर पर किताब पढ़ता है।", "मेरी दो बहनें हैं।", "=1+1 एक सूत्र है।"],
    "good": ["लड़का घर में किताब पढ़ता है।", "मेरी दो बहनें हैं।", "=1+1 सूत्र है।"],
    "poor": ["लड़के पढ़ते किताब", "मैं रखता दो बहन", "=1+1 सूत्र है।"],
}


def write(name, lines, encoding="utf-8"):
    Path(name).write_text("".join(line + "\n" for line in lines), encoding)


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, lines in FILES.items():
        write(name, lines)


def run(command):
    """In this process, which imports the libraries only once."""
    done = CliRunner().invoke(app, command.split(), catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.stdout


def scores(arguments):
    return json.loads(run(f"score {arguments} --json"))["systems"][0]["scores"]


def test_all_metrics_are_signed_and_chrf_leads(anuvad):
    done = anuvad("score", "-", "ref", stdin=Path("good").read_bytes())
    rows = [line.split() for line in done.stdout.splitlines()]
    assert [row[0] for row in rows] == "chrF++ BLEU TER↓ METEOR RIBES CharacTER↓ CDER↓".split()
    assert all("tok:intl" in row[2] for row in rows[1:])
    output, references = FILES["good"], [FILES["ref"]]
    assert rows[0][1] == f"{corpus_chrf(output, references, word_order=2).score:.2f}"
    assert rows[1][1] == f"{corpus_bleu(output, references, tokenize='intl').score:.2f}"
    assert not done.stderr


def test_start_up_imports_no_metric():
    code = "import sys, anuvad.cli; sys.exit('sacrebleu' in sys.modules or 'nltk' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_unequal_files_are_refused_with_both_counts(anuvad):
    write("short", FILES["good"][:2])
    done = anuvad("score", "short", "ref")
    assert (done.returncode, done.stderr) == (1, "short: has 2 lines, but ref has 3\n")


@pytest.mark.parametrize(
    ("lines", "message"), [([], "is empty"), ([""], "has no text"), (["घर " * 1001], "1000 words")]
)
def test_what_cannot_be_scored(lines, message):
    write("odd", lines)
    with pytest.raises(InputError, match=message):
        run("score odd odd")


def test_the_danda_is_a_word_and_endings_match_in_meteor():
    write("a", ["लड़के घर गए।"])
    write("b", ["लड़कों घर गए"])
    found = scores("b a")
    assert found["TER"] == 50
    assert found["METEOR"] == pytest.approx(100 * (1 - 0.5 / 27) * 0.75 / 0.975)


def test_encodings_and_blank_lines_change_no_score():
    composed = [unicodedata.normalize("NFC", line) for line in FILES["good"]]
    write("a", ["", *(line.replace("\u0921\u093c", "\u095c") for line in composed)], "utf-16")
    write("b", ["", *FILES["ref"]], "utf-8-sig")
    assert scores("a b") == scores("good ref")


def test_several_references_with_a_gap():
    write("second", [FILES["good"][0], "", FILES["good"][2]])
    found = scores("good ref second")
    assert [round(found[name]) for name in ("chrF++", "BLEU", "RIBES")] == [100] * 3
    assert [found[name] for name in ("TER", "CharacTER", "CDER")] == [0] * 3
    assert "nrefs:var" in run("score good ref second --sentences --json")


def test_blank_outputs_and_references():
    write("blank", ["", "", ""])
    assert list(scores("blank ref").values()) == [0, 0, 100, 0, 0, 100, 100]
    write("gap", ["", *FILES["ref"][1:]])
    assert run("score ref gap --sentences").splitlines()[1].split()[2:5] == ["0.00"] * 2 + [
        "100.00"
    ]


def test_sentences():
    lines = run("score good ref --sentences -m bleu -m ter").splitlines()
    assert (lines[0], lines[2]) == ("line\tsystem\tBLEU\tTER", "2\tgood\t100.00\t0.00")


@pytest.mark.parametrize("metric", ["chrf", "bleu", "cder"])
def test_ranking(metric):
    for name in ("ref", "good", "poor"):
        write(name, FILES[name] * 12)
    write("copy", FILES["good"] * 12)
    command = f"score poor ref --against good --against copy -m {metric}"
    result = json.loads(run(command + " --json"))
    assert [row["system"] for row in result["systems"]] == ["good", "copy", "poor"]
    assert [round(pair["p"], 2) for pair in result["comparisons"]] == [1, 0, 0]
    assert run(command).count("not significant") == 1


def test_edit_rates_by_hand():
    assert cder_edits("c d a b".split(), "a b c d".split()) == 3  # three jumps
    assert cder_edits("a x y z b".split(), "a b".split()) == 1
    assert character_rate("cc dd aaaa".split(), "aaaa cc dd".split()) == 2 / 10
    assert character_rate(["cats"], ["cat"]) == 1 / 4


WORDS = st.lists(st.sampled_from("घर में है लड़का लड़के किताब ।".split()), max_size=9)


@given(WORDS, WORDS)
def test_edit_rates_are_bounded_and_zero_only_for_a_copy(output, reference):
    edits, rate = cder_edits(output, reference), character_rate(output, reference)
    assert edits <= Levenshtein.distance(output, reference)
    assert 0 <= rate <= 1
    assert (edits == 0) == (rate == 0) == (output == reference)


def table(name):
    if name.endswith(".xlsx"):
        rows = list(load_workbook(name).active.iter_rows())
        assert all(cell.data_type != "f" for row in rows for cell in row)
        return [[cell.value or "" for cell in row] for row in rows]
    with open(name, encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file, delimiter="\t" if name.endswith(".tsv") else ","))
    assert not any(cell.startswith("=") for row in rows for cell in row)
    return rows


def fill(name, rows):
    book = load_workbook("blank.xlsx") if name.endswith(".xlsx") else None
    if not book:
        with open(name, "w", encoding="utf-8", newline="") as file:
            csv.writer(file, delimiter="\t" if name.endswith(".tsv") else ";").writerows(rows)
        return
    for number, row in enumerate(rows, 1):
        book.active.cell(number, 4, row[3])
        book.active.cell(number, 5, row[4])
    book.save(name)


@pytest.mark.parametrize("kind", ["xlsx", "csv", "tsv"])
def test_a_blind_sheet_is_filled_and_summed_up(kind):
    run(f"ratings export en good poor --sheet blank.{kind} --key key.{kind} --seed 1")
    header, *rows = table(f"blank.{kind}")
    assert header == "item english hindi adequacy fluency comment".split()
    assert len(rows) == 5  # The systems agree on one line.
    assert "good" not in str(rows)
    for row in rows:
        row[3:5] = [2, ""] if row[2] in FILES["poor"][:2] else [5, 4]
    fill(f"filled.{kind}", [header, *rows])
    lines = run(f"ratings summary filled.{kind} --key key.{kind}").splitlines()
    assert lines[1].split() == "good 5.00 ± 0.00 3/3 4.00 ± 0.00 3/3".split()
    assert lines[2].split() == "poor 3.00 ± 1.96 3/3 4.00 1/3".split()


def test_a_seed_repeats_the_draw_and_nothing_is_overwritten():
    command = "ratings export en good --reference ref --sample 2 --seed 3 --key k{0} --sheet s{0}"
    run(command.format("1.csv"))
    run(command.format("2.csv"))
    assert table("s1.csv") == table("s2.csv")
    assert (len(table("s1.csv")), table("s1.csv")[0][2]) == (3, "reference")
    with pytest.raises(InputError, match="exists already"):
        run(command.format("1.csv"))


def test_raters_are_averaged_and_mistakes_are_listed_together():
    write("key.csv", ["item,line,system", "a,1,good", "b,2,good"])
    write("one.csv", ["item,adequacy,fluency", "a,5,", "b,2,"])
    write("two.csv", ["item,adequacy,fluency", "a,३,"])
    result = json.loads(run("ratings summary one.csv two.csv --key key.csv --json"))
    assert result["systems"][0]["adequacy"]["mean"] == 3
    write("bad.csv", ["item,adequacy,fluency", "a,6,4", "a,1,1", "c,1,1"])
    write("other.csv", ["item,adequacy,fluency", "z,1,1"])
    with pytest.raises(InputError) as caught:
        run("ratings summary bad.csv other.csv --key key.csv")
    assert [problem.line for problem in caught.value.problems] == [2, 3, 4, 0]


@settings(max_examples=40)
@given(*[st.lists(st.sampled_from("abcdefghijkl"), max_size=14)] * 2, st.sampled_from([0, 20, 60]))
def test_ter_is_sacrebleus_on_and_off_the_diagonal(output, reference, extra):
    filler = [f"w{number}" for number in range(extra)]
    output, reference = [*filler, *output], [*reference, *filler[: extra // 3]]
    assert ter_edits(output, reference) == translation_edit_rate(output, reference)[0]
