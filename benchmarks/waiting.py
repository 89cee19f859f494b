"""Time what a user waits for: the first run, one sentence, and an edit taking effect.

Usage: python benchmarks/waiting.py
It works on a copy of the checkout with an empty cache, and needs a POSIX system.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parent.parent


def translate(label: str, folder: Path, *options: str) -> None:
    command = [sys.executable, "-m", "anuvad", "translate", "The girl wrote a letter.", *options]
    environment = os.environ | {"ANUVAD_CACHE": str(folder / "cache")}
    start = time.perf_counter()
    process = subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{label}: the translation failed")
    print(f"{label}: {time.perf_counter() - start:.2f} s, {usage.ru_maxrss / 1024:.0f} MB")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch) / "checkout"
        shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".*", "__pycache__"))
        translate("first run", folder)
        translate("one sentence", folder)
        subprocess.run([sys.executable, "-m", "anuvad", "init", "mine"], cwd=folder, check=True)
        translate("a new project", folder, "--project", "mine")
        for pattern in (
            "mine/lexicons/*",
            "mine/**/*.rules",
            "lexicons/*/nouns.tsv",
            "grammars/t*/*",
        ):
            path = min(folder.glob(pattern))
            with path.open("a", encoding="utf-8") as file:
                file.write("\n")
            translate(f"after editing {path.relative_to(folder)}", folder, "--project", "mine")


if __name__ == "__main__":
    main()
