import io
import os
import subprocess
import sys
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from anuvad import InputError, jobs, translate_file
from anuvad.documents.files import Job
from anuvad.documents.formats import Format
from rbmt.files import Source, text_blocks

SENTENCE = "The boy gave {} old books to the students."


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("text", "The boy laughed.\n"),
        ("html", "<p>The boy <b>laughed</b>.</p>"),
        ("srt", "1\n00:00:01,000 --> 00:00:02,000\nThe boy laughed.\n\n"),
        ("po", 'msgid "The boy laughed."\nmsgstr ""\n\n'),
    ],
)
def test_output_starts_before_the_input_is_read(translator, small_batches, kind, text):
    file = io.BytesIO(text.encode() * 200_000)
    output = Job(translator(), Format(kind)).output("big", file)
    assert "लड़का" in b"".join(islice(output, 1 if kind == "text" else 5)).decode()
    assert file.tell() < 300_000


@settings(max_examples=25)
@given(st.integers(65_525, 65_540), st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))
def test_where_a_block_ends_does_not_change_the_text(size, encoding):
    text = ("The boy laughed. " * 4000)[
        : size // (1 + (encoding == "utf-16"))
    ] + "\r\n“café” £5\r\n"
    data = text.encode(encoding)
    assert "".join(text_blocks("a", io.BytesIO(data))) == Source("a", data).normalised()


def test_a_line_longer_than_a_batch_stays_one_line(translator, translate, tmp_path):
    text = " ".join(map(SENTENCE.format, range(400))) + "\n"
    (tmp_path / "en.txt").write_text(text)
    translate_file(translator(), tmp_path / "en.txt", tmp_path / "hi.txt", lines=True)
    assert (tmp_path / "hi.txt").read_text("utf-8") == translate(text)


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(jobs, "BATCH_CHARACTERS", 200)


def test_several_processes_write_the_same_document(translator, small_batches, tmp_path):
    (tmp_path / "en.md").write_text("".join(f"- *{SENTENCE.format(n)}*\n" for n in range(60)))
    for count in (1, 2):
        translate_file(translator(), tmp_path / "en.md", tmp_path / f"{count}.md", jobs=count)
    assert (tmp_path / "1.md").read_bytes() == (tmp_path / "2.md").read_bytes()


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_terminal_sees_a_progress_bar(own_cache, tmp_path):
    (tmp_path / "en.txt").write_text("The boy laughed.\n")
    screen, terminal = os.openpty()
    command = [sys.executable, "-m", "anuvad", "translate", "-i", tmp_path / "en.txt"]
    environment = os.environ | {"TERM": "xterm"}
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=terminal, env=environment)
    assert done.stdout.decode() == "लड़का हँसा।\n"
    assert b"Translating" in os.read(screen, 1 << 16)


@pytest.fixture
def cluster(own_cache):
    from distributed import LocalCluster

    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=0, silence_logs=50, **options) as local:
        yield local


def test_a_cluster_gives_the_same_output_though_a_worker_is_killed(
    translator, cluster, small_batches
):
    text = "".join(SENTENCE.format(n) + "\n" for n in range(200)).encode()
    address = cluster.scheduler_address
    command = [sys.executable, "-m", "distributed.cli.dask_worker", address, "--host", "127.0.0.1"]
    command += [
        "--no-nanny",
        "--no-dashboard",
        "--dashboard-address",
        "127.0.0.1:0",
        "--nthreads",
        "1",
    ]
    workers = [subprocess.Popen(command, stderr=subprocess.DEVNULL) for _ in range(2)]
    try:
        cluster.wait_for_workers(2, timeout=120)
        job = Job(translator(), workers=jobs.Workers(cluster=address))
        output = job.output("text", io.BytesIO(text))
        first = next(output)
        workers[0].kill()
        hindi = first + b"".join(output)
        assert len(cluster.scheduler.workers) == 1
    finally:
        for worker in workers:
            worker.kill()
            worker.wait()
    assert hindi.decode() == translator().translate(text.decode())


def test_a_cluster_without_workers_is_reported(translator, cluster, tmp_path, monkeypatch):
    monkeypatch.setattr(jobs, "PATIENCE", 1)
    (tmp_path / "en.txt").write_text("Milk\n")
    address = cluster.scheduler_address
    with pytest.raises(InputError, match="the cluster failed"):
        translate_file(translator(), tmp_path / "en.txt", tmp_path / "hi.txt", cluster=address)
    assert not (tmp_path / "hi.txt").exists()
