"""Find every mistake in the resources at once."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from anuvad.resources import GLOSSARY_SUFFIXES, Resources
from anuvad.tools.suites import own_suites, read_suite
from anuvad.translator import Translator
from rbmt.english.corrections import Corrections
from rbmt.english.tokens import Tokeniser
from rbmt.errors import InputError, Problem
from rbmt.files import Source
from rbmt.lexicon import index
from rbmt.rules.lint import never_firing

_READ = {
    "grammars": (".rules", ".lark", ".tsv", ".npz"),
    "lexicons": GLOSSARY_SUFFIXES,
    "examples_db": (".tsv",),
}
_OTHERS = (".md", ".bak", "~", ".sqlite", ".sqlite-wal", ".sqlite-shm", "thumbs.db", "desktop.ini")


def find_problems(resources: Resources) -> list[Problem]:
    problems = list(_unread_files(resources.project)) if resources.project else []

    @contextmanager
    def noting() -> Iterator[None]:
        try:
            yield
        except InputError as error:
            problems.extend(error.problems)

    for part in ("style", "grammar", "rules"):
        with noting():
            getattr(resources, part)
    with noting():
        Corrections(resources.tables("grammars/english")["corrections"])
    for suite in own_suites(resources):
        with noting():
            read_suite(suite)
    with noting():
        _check_lexicons(resources, problems)
    with noting():
        problems += never_firing(resources.rules, _rule_files(resources), resources.reader)
        translator = Translator(project=resources.project)  # reads the remaining tables
        terms, _ = resources.glossaries(resources.rules.features["class"], [])
        problems += _unmatched(terms, translator.analyser.tokeniser)
    return sorted(set(problems), key=lambda problem: (problem.file, problem.line, problem.message))


def _unread_files(project: Path) -> Iterator[Problem]:
    for folder, suffixes in _READ.items():
        for path in (project / folder).rglob("[!.~]*"):
            if path.is_file() and not path.name.lower().endswith((*suffixes, *_OTHERS)):
                message = f"is not read: {folder}/ takes {', '.join(suffixes)}"
                advice = "; see: anuvad examples import --help" * (folder == "examples_db")
                yield Problem(str(path), 0, message + advice)


def _rule_files(resources: Resources) -> list[Source]:
    return [*resources.shipped("grammars/**/*.rules"), *resources.own("grammars", ".rules")]


def _check_lexicons(resources: Resources, problems: list[Problem]) -> None:
    """Classes are read off their declarations, so a broken rule hides no broken entry."""
    files = _rule_files(resources)
    lists = (re.findall(r"(?m)^feature\s+class\s*=([^#\n]*)", file.normalised()) for file in files)
    declared = index.Declarations({name for found in lists for name in " ".join(found).split()})
    shipped = index.read_rows(resources.lexicon_sources())
    problems += [*index.problems(shipped, declared), *index.duplicates(shipped)]
    rows, doubts = resources.glossaries(declared.classes, problems)
    problems += [
        *doubts,
        *index.problems(rows, declared.including(shipped)),
        *index.duplicates(rows),
    ]


def _unmatched(rows: Iterable[index.Row], tokeniser: Tokeniser) -> Iterator[Problem]:
    """Entries whose English is not cut into the words under which the lexicon keeps it."""
    for row in rows:
        english, pos = row.cells[0].replace("’", "'").replace("one's", "his"), row.cells[2]
        words = [token.text.lower() for token in tokeniser.tokenise(english)]
        if len(words) > 1 and [w for w in words if w not in ",-"] not in index.keys(english, pos):
            yield row.problem(
                "no text can match this; give one term, without notes or alternatives"
            )
