"""Compare the CPU time of each command with that of plain `translate`, on one line and on many.

Usage: python benchmarks/commands.py ENGLISH.txt HINDI.txt [PATTERN]

The files are aligned by line; about 20,000 words suit. PATTERN is a regular expression that
chooses among the commands. Needs a POSIX system, and the `test` extra.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from html import escape
from pathlib import Path

import docx

PROGRAMS = {
    "Translator.translate(text)": "t.translate(open('en.txt').read(), lines=True)",
    "Translator.translate(line), each": "[t.translate(line) for line in open('en.txt')]",
    "translate_file": "anuvad.translate_file(t, 'en.txt', 'out.txt', lines=True)",
}
PLAIN = "translate --lines -i en.txt"
ENGINES = ("transfer", "direct", "interlingua", "example", "statistical")
FORMATS = ("md", "html", "docx", "srt", "vtt", "po", "xlf")
# A command may use what an earlier one wrote.
ON_BOTH = [
    *(f"{PLAIN} --engine {engine}" for engine in ENGINES),
    f"{PLAIN} --json",
    *(f"translate -i en.{suffix} -o out.{suffix}" for suffix in FORMATS),
    "explain",
    "parse",
    "interlingua encode --lines -o graphs.txt",
    "interlingua decode -i graphs.txt",
    "coverage --lines en.txt",
    "test suite.tsv",
    "examples import en.txt hi.txt --project mine",
    "examples search government --project mine",
    "examples export out.tmx --project mine",
    "examples stats --project mine",
    f"{PLAIN} --project mine",
    "align en.txt hi.txt",
    "score out.txt hi.txt",
]
ON_ONE = ["--help", "lookup book", "inflect book", "check", "examples add Yes. हाँ। --project mine"]


def write_inputs(folder: Path, english: list[str], hindi: list[str]) -> None:
    """The same lines in every format. Where it has markup, the second word is in bold."""
    parts = [re.split(r"(?<= )(\w+)|$", line, maxsplit=1) for line in english]
    bold = [f"{escape(a)}<b>{b or ''}</b>{escape(c)}" for a, b, c in parts]
    times = [f"{n // 60:02}:{n % 60:02}:00" for n in range(len(english) + 1)]
    cues = [f"{n + 1}\n{times[n]},000 --> {times[n + 1]},000\n{e}\n" for n, e in enumerate(english)]
    units = [
        f'<trans-unit id="{n}"><source>{escape(line)}</source></trans-unit>'
        for n, line in enumerate(english)
    ]
    files = {
        "en.txt": english,
        "hi.txt": hindi,
        "out.txt": hindi[1:] + hindi[:1],
        "suite.tsv": ["english\treference", *map("{}\t{}".format, english, hindi)],
        "en.md": [f"{a}**{b}**{c}\n" if b else f"{a}\n" for a, b, c in parts],
        "en.html": [f"<p>{line}</p>" for line in bold],
        "en.srt": cues,
        "en.vtt": ["WEBVTT\n", *(cue.replace(":00,000", ":00.000") for cue in cues)],
        "en.po": [f'msgid {json.dumps(e, ensure_ascii=False)}\nmsgstr ""\n' for e in english],
        "en.xlf": ['<xliff version="1.2"><file><body>', *units, "</body></file></xliff>"],
        "mine/anuvad.toml": [],
    }
    (folder / "mine").mkdir(parents=True)
    for name, lines in files.items():
        (folder / name).write_text("".join(line + "\n" for line in lines), "utf-8")
    document = docx.Document()
    for before, word, after in parts:
        paragraph = document.add_paragraph(before)
        paragraph.add_run(word).bold = True
        paragraph.add_run(after)
    document.save(folder / "en.docx")


def seconds(case: str, folder: Path) -> float:
    """A run that had to fill the cache is repeated."""
    if case in PROGRAMS:
        arguments = ["-c", f"import anuvad; t = anuvad.Translator(); {PROGRAMS[case]}"]
    else:
        arguments = ["-m", "anuvad", *shlex.split(case)]
    with (folder / "en.txt").open() as text, tempfile.TemporaryFile("w+") as log:
        process = subprocess.Popen(
            [sys.executable, *arguments],
            cwd=folder,
            stdin=text,
            stdout=subprocess.DEVNULL,
            stderr=log,
        )
        _, status, usage = os.wait4(process.pid, 0)
        log.seek(0)
        messages = log.read()
    if "Compiling" in messages and not case.startswith(("examples add", "examples import")):
        return seconds(case, folder)
    if status and messages and case != "check":  # `test` and `check` fail for what they find.
        sys.exit(f"{case} failed: {messages}")
    return usage.ru_utime + usage.ru_stime


def main(english: str, hindi: str, pattern: str = "") -> None:
    sides = [Path(file).read_text("utf-8").splitlines() for file in (english, hindi)]
    with tempfile.TemporaryDirectory() as scratch:
        folders = Path(scratch, "one"), Path(scratch, "many")
        write_inputs(folders[0], *(lines[:1] for lines in sides))
        write_inputs(folders[1], *sides)
        plain = [seconds(PLAIN, folder) for folder in folders]
        print(f"{'':48}{'one line':>16}{f'{len(sides[0]):,} lines':>16}")
        for case in [PLAIN, *ON_BOTH, *PROGRAMS, *ON_ONE]:
            if case == PLAIN or re.search(pattern, case):
                used = folders[:1] if case in ON_ONE else folders
                times = plain if case == PLAIN else [seconds(case, folder) for folder in used]
                cells = (f"{t:8.2f} s {t / p:4.1f}×" for t, p in zip(times, plain, strict=False))
                print(f"{case:48}{''.join(cells)}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
