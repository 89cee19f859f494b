"""Curating and searching a project's examples."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from anuvad import InputError, Translator
from anuvad.examples import BATCH, DATABASE
from ebmt.example import Example, Status
from ebmt.retrieval import Memory
from ebmt.store import VERSION, Store

FERRY = "The ferry leaves at noon.", "नौका दोपहर को छूटती है।"
VALVE = "Close the blue valve.", "नीला वाल्व बंद करें।"


@pytest.fixture
def project(tmp_path):
    (tmp_path / "examples_db").mkdir()
    return tmp_path


@pytest.fixture
def examples(project):
    return Translator(project=project).examples


@pytest.fixture
def run(anuvad, project):
    return lambda *arguments: anuvad("examples", *arguments, "--project", project)


def many(count):
    """Rows that have links, so that nothing is aligned."""
    return "english\thindi\tlinks\n" + "".join(f"Gate {n}\tद्वार {n}\t0-0\n" for n in range(count))


def test_add_edit_list_and_remove(run):
    assert run("add", *FERRY, "--domain", "travel").stdout == "Added example 1.\n"
    assert "already there" in run("add", *FERRY).stderr
    run("add", *VALVE, "--status", "review")
    assert run("list", "--domain", "travel").stdout == "example 1 (travel)\n  {}\n  {}\n".format(
        *FERRY
    )
    edited = run("edit", 1, "--hindi", "नाव दोपहर को जाती है।", "--domain", "")
    assert edited.stdout.startswith("example 1\n") and "नाव" in edited.stdout
    assert "has no example 7" in run("remove", 2, 7).stderr
    assert json.loads(run("stats", "--json").stdout)["status"] == {"approved": 1, "review": 1}
    assert VALVE[0] in run("remove", 2).stdout
    assert json.loads(run("stats", "--json").stdout)["count"] == 1


def test_without_a_project_the_command_says_how_to_make_one(anuvad):
    done = anuvad("examples", "add", *FERRY)
    assert done.returncode == 1 and "anuvad init" in done.stderr


def test_an_alignment_is_shown_and_corrected(run, examples):
    examples.add([Example(*VALVE)])
    assert "2-0  blue  नीला" in run("show", 1).stdout
    assert "0-3  Close  करें" in run("show", 1, "--links", "0-2 0-3").stdout
    assert examples.edit(1, domain="works").links == "0-2 0-3"
    assert examples.edit(1, english="Close the blue valve now.").links != "0-2 0-3"


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"links": "0-40"}, "past the last word"),
        ({"links": "0:1"}, "not like"),
        ({"hindi": " "}, "empty"),
        ({"english": FERRY[0], "hindi": FERRY[1]}, "example 2 is the same"),
    ],
)
def test_a_bad_edit_changes_nothing(examples, changes, message):
    examples.add([Example(*VALVE), Example(*FERRY)])
    before = examples.database.get(1)
    with pytest.raises(InputError, match=message):
        examples.edit(1, **changes)
    assert examples.database.get(1) == before


def test_search_shows_differences_and_phrases(run, examples):
    other = Example(FERRY[0], "नाव दोपहर में जाती है।", status=Status.PREFERRED)
    examples.add([other, Example(*FERRY)])
    near = run("search", "The ferry leaves at dawn.").stdout
    assert near.startswith("83% example 1") and "at [-noon-] {+dawn+}" in near
    exact = run("search", FERRY[0], "--limit", 1, "--json").stdout.splitlines()
    assert [json.loads(line)["id"] for line in exact] == [1, 2]
    assert run("search", "नौका दोपहर").stdout.startswith("example 2")
    assert run("search", "FERRY leaves", "--concordance").stdout.startswith("example 1")


def test_dedupe_keeps_the_preferred_one(run, examples):
    kept = Example("learn  HINDI", "हिंदी सीखिए", status=Status.PREFERRED)
    examples.add([Example("Learn Hindi", "हिन्दी सीखिये"), kept, Example("Learn Hindi", "हिंदी पढ़ो")])
    assert run("dedupe", "--dry-run").stdout.endswith("repeats example 2\n1 to remove.\n")
    run("dedupe")
    assert [example.id for example in examples.database.select()] == [2, 3]


def test_check_finds_each_kind_of_suspect(run, examples):
    pairs = [
        ("Pay 50 rupees.", "60 रुपये दीजिए।"),
        ("Delete %s?", "मिटाएँ?"),
        ("Please read all of these instructions before you begin.", "पढ़ें।"),
        ("Save changes", "Save changes"),
        ("Stop.", "रुकिए।"),
        ("Stop.", "बंद करें।"),
        ("Pay 1,500 rupees.", "१५०० रुपये दीजिए।"),
        ("Open %s in %s", "%2$s में %1$s खोलें"),
        ("E_xit Thunderbird", "Thunderbird छोड़ें (_x)"),
    ]
    examples.add(Example(*pair) for pair in pairs)
    done = run("check")
    reasons = sorted(line.split(":")[0].strip() for line in done.stdout.splitlines()[3::4])
    assert reasons == "conflict conflict length numbers placeholders untranslated".split()
    assert done.returncode == 1


def test_terms_are_whole_phrases_in_citation_form(run, examples):
    pairs = [
        ("The village water committee met today.", "ग्राम जल समिति आज मिली।"),
        ("Ask the village water committee.", "ग्राम जल समिति से पूछिए।"),
        ("The village water committees need money.", "ग्राम जल समितियों को पैसा चाहिए।"),
    ]
    examples.add(Example(*pair) for pair in pairs)
    assert run("terms").stdout.splitlines()[1:] == [
        "village water committee\tn\tग्राम जल समिति\tf\t3"
    ]


def test_a_cut_off_file_adds_nothing(run, examples, project):
    examples.add([Example(*FERRY)])
    (project / "cut.tsv").write_bytes(f"{many(BATCH + 2000)}Gate\tद्वार".encode()[:-1])
    done = run("import", project / "cut.tsv")
    assert done.returncode == 1 and "cut off" in done.stderr and "Traceback" not in done.stderr
    assert "Read 10,000" in done.stderr
    assert examples.database.count() == 1


@pytest.mark.skipif(os.name != "posix", reason="needs named pipes")
def test_an_import_can_be_read_past_and_killed(run, examples, project):
    examples.add([Example(*FERRY)])
    english, hindi = project / "a.en", project / "a.hi"
    os.mkfifo(english)
    hindi.write_text("द्वार\n" * 4 * BATCH, "utf-8")
    command = "-m", "anuvad", "examples", "import", english, hindi, "--project", project
    with (
        subprocess.Popen([sys.executable, *command], stderr=subprocess.PIPE) as importer,
        english.open("w") as pipe,
    ):
        try:
            pipe.writelines(f"Gate {n % (BATCH // 5)}\n" for n in range(3 * BATCH))
            pipe.flush()
            # By now one batch is written, and the pipe holds the import open.
            assert any(b"20,000" in line for line in importer.stderr)
            assert run("stats").stdout.startswith("1 example")
        finally:
            importer.kill()
    assert [example.english for example in examples.database.select()] == [FERRY[0]]
    assert examples.database.frequencies(["gate"]) == {}
    assert examples.add([Example(*VALVE)]).added == 1


def test_a_later_format_is_refused_and_left_alone(run, project):
    with closing(sqlite3.connect(project / DATABASE)) as database:
        database.execute(f"PRAGMA user_version = {VERSION + 1}")
    before = (project / DATABASE).read_bytes()
    done = run("add", *FERRY)
    assert done.returncode == 1 and "later version of Anuvad" in done.stderr
    assert (project / DATABASE).read_bytes() == before


def test_a_file_that_is_no_database_is_refused(project):
    (project / DATABASE).write_text("english\thindi\n" * 20)
    with pytest.raises(InputError, match="examples.sqlite: file is not a database"):
        Store(project / DATABASE)


def test_format_1_opens_whole(examples, project):
    shutil.copy(Path(__file__).parent / "formats/examples-1.sqlite", project / DATABASE)
    dates = "2024-01-31T09:00:00Z", "2025-06-01T10:30:00Z"
    stored = [
        Example(*FERRY, "travel", "timetable", "preferred", *dates, "1-0 2-3 4-1", 1),
        Example(*VALVE, "works", "manual.tmx", "approved", *dates, "0-2 2-0 3-1", 2),
        Example("Pay ₹1,500.", "₹1,500 दीजिए।", "", "", "review", *dates, "0-2 2-1", 4),
    ]
    assert list(examples.database.select()) == stored
    memory = Memory([examples.database])
    for example in stored:
        assert memory.search(example.english + " Now", usable=False)[0].example == example
        assert list(memory.concordance(example.hindi)) == [example]
    examples.add([new := Example("Yes", "हाँ")])
    assert new.id == 5


def test_a_bad_row_of_a_projects_table_is_reported(project):
    (project / "examples_db/own.tsv").write_text("english\thindi\nYes\tहाँ\nNo\t\n", "utf-8")
    messages = []
    [layer] = Translator(project=project, report=messages.append).examples.own
    assert layer.count() == 1 and messages[-1].endswith("own.tsv:3")


sentences = st.lists(st.sampled_from("abcdef"), min_size=1, max_size=7).map(" ".join)


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    with closing(Store(tmp_path_factory.mktemp("store") / "examples.sqlite")) as store:
        yield store


@given(
    st.lists(st.tuples(sentences, st.sampled_from(Status)), min_size=1, max_size=60),
    sentences,
    sentences,
    st.sampled_from([0.3, 0.6, 0.7, 1.0]),
    st.integers(1, 5),
)
def test_search_agrees_with_a_full_scan(scratch, rows, edited, query, threshold, limit):
    """The store is kept between runs, so its index is full of removed and edited examples."""
    stored = [Example(english, "क", status=status) for english, status in rows]
    with scratch.writing():
        scratch.remove([example.id for example in scratch.select()])
        scratch.add(stored)
        stored[0].english = edited
        scratch.update(stored[0])
    scores = [
        Levenshtein.normalized_similarity(query.split(), example.english.split())
        for example in stored
        if example.status != Status.REVIEW
    ]
    best = sorted((score for score in scores if score >= threshold - 1e-9), reverse=True)
    found = Memory([scratch]).search(query, threshold, limit)
    assert [match.score for match in found] == best[: max(limit, best.count(1))]
