"""Compare the memory for 100,000 and 1,000,000 words, and the time on one core and on all.

Usage: python benchmarks/large_jobs.py ENGLISH.txt...

The files' lines are repeated until there are enough words. Needs a POSIX system.
"""

import filecmp
import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path


def write_words(lines: list[str], count: int, path: Path) -> Path:
    with path.open("w", encoding="utf-8") as file:
        for line in cycle(lines):
            if count <= 0:
                break
            file.write(line + "\n")
            count -= len(line.split())
    return path


def translate(source: Path, target: Path, *options: str) -> tuple[float, float]:
    """Seconds, and the peak megabytes of the largest process."""
    command = [sys.executable, "-m", "anuvad", "translate", "--lines", *options]
    start = time.perf_counter()
    process = subprocess.Popen([*command, "-i", source, "-o", target], stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if status:
        sys.exit(f"Translating {source} failed.")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    cpu = usage.ru_utime + usage.ru_stime
    label = f"{source.stem} words {' '.join(options)}"
    print(f"{label:26} {seconds:6.1f} s  {cpu:6.1f} s of CPU  {megabytes:5.0f} MB", flush=True)
    return seconds, megabytes


def main(*files: str) -> None:
    lines = [line for file in files for line in Path(file).read_text("utf-8").splitlines()]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        warm_up, small, large = (
            write_words(lines, count, folder / f"{count}.txt") for count in (10**3, 10**5, 10**6)
        )
        one, many = folder / "one.txt", folder / "many.txt"
        translate(warm_up, one)
        _, small_memory = translate(small, one, "--jobs", "1")
        one_time, large_memory = translate(large, one, "--jobs", "1")
        many_time, _ = translate(large, many)
        print(f"Ten times the words take {large_memory / small_memory:.2f} times the memory.")
        print(f"All cores are {one_time / many_time:.2f} times as fast as one.")
        print("The outputs are", "the same." if filecmp.cmp(one, many, False) else "DIFFERENT.")


if __name__ == "__main__":
    main(*sys.argv[1:])
