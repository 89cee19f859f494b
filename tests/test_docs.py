"""The docs' commands give the output that they show. "..." stands for any text."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
BLOCK = re.compile(r"(?:`(\S+)`:\n\n)?```(console|rules)\n(.*?)```", re.S)


@pytest.mark.skipif(os.name != "posix", reason="the commands are for a POSIX shell")
@pytest.mark.parametrize("page", ["README.md", "docs/tutorial.md"])
def test_commands(page, tmp_path):
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    blocks = BLOCK.findall((ROOT / page).read_text("utf-8"))
    assert blocks
    for file, kind, text in blocks:
        if kind == "rules":
            (tmp_path / file).write_text(text, "utf-8")
            continue
        for step in text.split("$ ")[1:]:
            command, _, shown = step.partition("\n")
            done = subprocess.run(
                command, shell=True, cwd=tmp_path, env=environment, capture_output=True
            )
            assert done.returncode == 0, done.stderr.decode()
            pattern = ".*".join(map(re.escape, re.split(r"\.\.\.\n?", shown)))
            assert re.fullmatch(pattern, done.stdout.decode(), re.S), command


def test_the_divergence_examples_are_the_translators_own(translate):
    rows = re.findall(
        r"(?m)^\| `\w+` \| [^|]+ \| ([^|]+) \| ([^|]+) \| (.+) \|$",
        (ROOT / "docs/divergences.md").read_text("utf-8"),
    )
    assert len(rows) == 30
    for english, hindi, files in rows:
        assert translate(english) == hindi
        assert all((ROOT / "docs" / link).exists() for link in re.findall(r"\((\S+)\)", files))
