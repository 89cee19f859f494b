"""Time the server: one client's latency, then many clients while examples are being added.

Usage: python benchmarks/server.py ENGLISH HINDI [--requests 10000] [--clients 16]
The two files are aligned by line. Their sentences of 18 to 22 words are translated, and their other
pairs are stored as approved examples: by turns through the server and by another process.
"""

import argparse
import http.client
import itertools
import json
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from anuvad import Translator
from anuvad.tools.new_project import create
from ebmt.example import Example
from ebmt.words import is_hindi
from rbmt.files import Source, read_parallel

REQUESTS_PER_EXAMPLE = 20
LATENCY_REQUESTS = 1000


class Client:
    def __init__(self, port: int, outcomes: list[str]) -> None:
        self._connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
        self._outcomes = outcomes

    def post(self, path: str, **fields: str) -> float:
        """Returns the milliseconds taken. An answer must have Hindi in it."""
        start = time.perf_counter()
        try:
            headers = {"Content-Type": "application/json"}
            self._connection.request("POST", path, json.dumps(fields), headers)
            response = self._connection.getresponse()
            good = is_hindi(response.read().decode()) and response.status == 200
            self._outcomes.append("ok" if good else f"{path}: status {response.status}")
        except (OSError, http.client.HTTPException) as error:
            self._outcomes.append(f"{path}: {error!r}")
            self._connection.close()
        return 1000 * (time.perf_counter() - start)

    def translate(self, sentences: list[str]) -> list[float]:
        return [self.post("/translate", q=text, source="en", target="hi") for text in sentences]


def spread(times: list[float]) -> str:
    cuts = statistics.quantiles(times, n=100)
    return f"median {cuts[49]:.1f} ms, 95% {cuts[94]:.1f} ms, 99% {cuts[98]:.1f} ms"


def measure(port: int, project: Path, options: argparse.Namespace) -> bool:
    pairs = read_parallel(Source.read(options.english), Source.read(options.hindi))
    sentences = [english for english, _ in pairs if 18 <= len(english.split()) <= 22]
    others = [pair for pair in pairs if all(pair) and pair[0] not in sentences]
    examples, done = Translator(project=project).examples, threading.Event()
    outcomes: list[str] = []

    def repeated(count: int) -> list[str]:
        return list(itertools.islice(itertools.cycle(sentences), count))

    def add_examples() -> None:
        client = Client(port, outcomes)
        first = len(outcomes)
        for number, (english, hindi) in enumerate(others):
            while len(outcomes) < first + number * REQUESTS_PER_EXAMPLE:
                if done.wait(0.01):
                    return
            if number % 2:
                examples.add([Example(english, hindi)])
            else:
                client.post("/workbench/examples", english=english, hindi=hindi)
        outcomes.append("the examples ran out before the requests did; give longer files")

    times = Client(port, outcomes).translate(repeated(max(LATENCY_REQUESTS, len(sentences))))
    print(f"one client, {len(sentences)} new sentences: {spread(times[: len(sentences)])}")
    print(f"one client, {len(times)} requests: {spread(times)}")

    shares = [repeated(options.requests)[n :: options.clients] for n in range(options.clients)]
    start = time.perf_counter()
    with ThreadPoolExecutor(options.clients + 1) as pool:
        adding = pool.submit(add_examples)
        found = pool.map(lambda share: Client(port, outcomes).translate(share), shares)
        times = [each for share in found for each in share]
        done.set()
        adding.result()
    rate = len(times) / (time.perf_counter() - start)
    print(f"{options.clients} clients, {len(times)} requests: {rate:.0f} a second, {spread(times)}")
    errors = Counter(outcome for outcome in outcomes if outcome != "ok")
    print(f"{examples.database.count()} examples added meanwhile, {errors.total()} errors")
    for error, count in errors.items():
        print(f"  {count} × {error}")
    return not errors


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("english", type=Path)
    parser.add_argument("hindi", type=Path)
    parser.add_argument("--requests", type=int, default=10_000)
    parser.add_argument("--clients", type=int, default=16)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as project:
        create(Path(project))
        command = [sys.executable, "-m", "anuvad", "serve", "--port", "0", "--project", project]
        with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as server:
            try:
                ready = next(line for line in server.stderr if line.startswith("Anuvad is at"))
                threading.Thread(target=sys.stderr.writelines, args=[server.stderr]).start()
                passed = measure(int(ready.rpartition(":")[2].strip("/\n")), Path(project), options)
            finally:
                server.terminate()
    used = os.times()
    print(f"the server's CPU time in all: {used.children_user + used.children_system:.1f} s")
    sys.exit(not passed)


if __name__ == "__main__":
    main()
