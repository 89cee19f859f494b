"""Time the import and search of examples, and hold search against a full scan.

    python benchmarks/example_search.py CORPUS.en... [--size 1000000] [--keep DIR]

Each CORPUS.en has its CORPUS.hi beside it. Times are CPU time. Half of the queries are sentences
taken out of the database after the import; the others are stored ones with some words changed.
"""

import argparse
import multiprocessing
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from anuvad.examples import BATCH, DATABASE
from anuvad.exchange.tables import read_line_pairs
from ebmt.example import Example
from ebmt.retrieval import Memory
from ebmt.store import Store
from ebmt.words import english_keys

THRESHOLD = 0.7


def anuvad(*arguments: object) -> tuple[float, float]:
    """The CPU seconds and peak megabytes of a command."""
    command = [sys.executable, "-m", "anuvad", *map(str, arguments)]
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"failed: {' '.join(command)}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def changed(text: str, donors: list[str], chance: random.Random, edits: str = "rrid") -> str:
    """Replace, insert or delete up to a third of the words."""
    words = text.split()
    for _ in range(chance.randint(1, max(1, len(words) // 3))):
        place, word = chance.randrange(len(words)), chance.choice(chance.choice(donors).split())
        edit = chance.choice(edits) if len(words) > 1 else "r"
        words[place : place + (edit != "i")] = [word] * (edit != "d")
    return " ".join(words)


def imported(corpora: list[Path], project: Path, count: int) -> None:
    """Import the corpora in one command, then move `count` sentences to a file of queries."""
    anuvad("init", project)
    anuvad("examples", "stats", "--project", project)  # compiles the lexicon
    pairs = [pair for path in corpora for pair in read_line_pairs(path, path.with_suffix(".hi"))]
    files = project / "all.en", project / "all.hi"
    for path, side in zip(files, ("english", "hindi"), strict=True):
        path.write_text("".join(getattr(p, side).strip() + "\n" for p in pairs), "utf-8")
    seconds, memory = anuvad("examples", "import", *files, "--project", project)
    print(f"import of {len(pairs):,} pairs: {seconds:.0f} s, {memory:.0f} MB", flush=True)
    chance = random.Random(0)
    with closing(Store(project / DATABASE)) as store, store.writing():
        stored = list(store.select())
        donors = [example.english for example in stored]
        taken = chance.sample(stored, min(count // 2, len(stored) // 2))
        store.remove(example.id for example in taken)
    queries = [example.english for example in taken]
    queries += [changed(text, donors, chance) for text in chance.sample(donors, len(taken))]
    (project / "queries.txt").write_text("\n".join(queries), "utf-8")


def grow(project: Path, size: int) -> None:
    """Add copies with some English words replaced, so that every sentence has close rivals."""
    chance = random.Random(1)
    with closing(Store(project / DATABASE)) as store, store.writing():
        missing = size - store.count()
        stored = list(store.select()) if missing > 0 else []
        donors = [example.english for example in stored]

        def copies() -> Iterator[Example]:
            for example in chance.choices(stored, k=max(missing, 0)):
                yield replace(example, english=changed(example.english, donors, chance, "r"))

        made = copies()
        while batch := list(islice(made, BATCH)):
            store.add(batch)


def search(project: Path, scanned: int) -> None:
    queries = (project / "queries.txt").read_text("utf-8").split("\n")
    store = Store(project / DATABASE)
    memory = Memory([store])
    print(f"{store.count():,} examples, {len(queries):,} queries")
    best, mean = {}, 0.0
    for threshold, limit in ((THRESHOLD, 1), (THRESHOLD, 5), (0.6, 10)):
        times = []
        for query in queries:
            start = time.process_time()
            matches = memory.search(query, threshold, limit)
            times.append(1000 * (time.process_time() - start))
            if limit == 1:
                best[query] = matches[0].score if matches else 0
        mean = mean or float(np.mean(times))
        print(
            f"best {limit} at {threshold:.0%}: mean {np.mean(times):.2f} ms,"
            f" 95th percentile {np.percentile(times, 95):.2f} ms",
            flush=True,
        )
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"peak memory while searching: {megabytes:.0f} MB")
    # The scan is at its fastest: words are numbered beforehand, and a sentence is one string.
    numbers: dict[str, str] = {}

    def coded(text: str) -> str:
        return "".join(numbers.setdefault(k, chr(len(numbers))) for k in english_keys(text))

    sentences = [coded(example.english) for example in store.select()]
    sample = random.Random(2).sample(queries, min(scanned, len(queries)))
    scorer, cutoff = Levenshtein.normalized_similarity, THRESHOLD - 1e-6
    start = time.process_time()
    scans = [
        process.extractOne(coded(query), sentences, scorer=scorer, score_cutoff=cutoff)
        for query in sample
    ]
    each = 1000 * (time.process_time() - start) / len(sample)
    found = [best[q] >= scan[1] - 1e-6 for q, scan in zip(sample, scans, strict=True) if scan]
    print(f"full scan: mean {each:.1f} ms, {each / mean:.1f} times the search for the best match")
    print(f"search found the scan's best match for {sum(found)} of {len(found)} queries")


def start_up(project: Path) -> None:
    command = "translate", "--engine", "example", "The boy reads a book.", "--project", project
    seconds, memory = min(anuvad(*command) for _ in range(4))
    print(f"translating one sentence from a cold process: {seconds:.2f} s, {memory:.0f} MB")


def apart(step: Callable[..., None], *arguments: object) -> None:
    """A child inherits its parent's peak memory, so the large steps run in their own processes."""
    with multiprocessing.Pool(1) as pool:
        pool.apply(step, arguments)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("corpora", type=Path, nargs="+")
    parser.add_argument("--size", type=int, default=0, help="synthesise up to this many pairs")
    parser.add_argument("--queries", type=int, default=2000)
    parser.add_argument("--scanned", type=int, default=2000, help="queries to check by a scan")
    parser.add_argument("--keep", type=Path, help="keep the project here, and reuse it")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        project = options.keep or Path(scratch, "project")
        if not (project / "queries.txt").exists():
            apart(imported, options.corpora, project, options.queries)
        apart(grow, project, options.size)
        start_up(project)
        search(project, options.scanned)


if __name__ == "__main__":
    main()
