"""Add terms to a project, and take them out again. They are kept in one glossary of their own."""

import csv
import io
from collections.abc import Sequence
from dataclasses import astuple, dataclass, fields
from pathlib import Path

from anuvad.resources import Resources
from ebmt.words import tidy
from rbmt.errors import InputError, Problem
from rbmt.files import Source
from rbmt.lexicon import index

FILE = "lexicons/added.tsv"
LONGEST = 200  # characters in a cell


@dataclass(frozen=True, slots=True)
class Term:
    """A row of a glossary. With the English as its Hindi, it stays in English."""

    english: str
    hindi: str
    pos: str = ""
    gender: str = ""


_HEADER = [field.name for field in fields(Term)]


def rows(resources: Resources) -> list[index.Row]:
    """The terms of all the project's glossaries, the winning ones first."""
    problems: list[Problem] = []
    found, _ = resources.glossaries(resources.rules.features["class"], problems)
    if problems:
        raise InputError(*problems)
    return found


def add(resources: Resources, term: Term) -> None:
    """It replaces an added term with the same English and part of speech."""
    path, cells = _path(resources), [tidy(cell) for cell in astuple(term)]
    if not all(cells[:2]) or max(map(len, cells)) > LONGEST:
        raise _refusal(f"a term needs its English and its Hindi, of up to {LONGEST} characters")
    if any(cell.startswith((*"=+-@", "# ")) for cell in cells):
        raise _refusal(
            "a spreadsheet would take a cell that starts with = + - @ or # for a formula"
        )
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows([_HEADER, cells])
    reader = resources.glossary_reader(resources.rules.features["class"])
    row, *_ = reader.read([Source(str(path), text.getvalue().encode())], [])
    declared = resources.lexicon.declarations(resources.rules.features["class"])
    if problems := index.problems([row], declared):
        raise _refusal(problems[0].message)
    same = _rows_for(resources, row.cells[0], row.cells[2])
    if same and Path(same[0].file) < path:
        raise _refusal(f"the term at {same[0].file}:{same[0].line} would win; change it there")
    _rewrite(path, same, text.getvalue().split("\n")[1:2])


def remove(resources: Resources, english: str, pos: str) -> None:
    path, same = _path(resources), _rows_for(resources, english, pos)
    if all(Path(row.file) != path for row in same):
        raise InputError(Problem(str(path), 0, f'has no term "{english}"'))
    _rewrite(path, same, [])


def _refusal(message: str) -> InputError:
    return InputError(Problem("", 0, f"not saved: {message}"))


def _path(resources: Resources) -> Path:
    if not resources.project:
        message = "terms are kept in a project: run `anuvad init DIR`, then add --project DIR"
        raise InputError(Problem("", 0, message))
    return resources.project / FILE


def _rows_for(resources: Resources, english: str, pos: str) -> list[index.Row]:
    """Those that hold in any context."""
    wanted = english.lower(), pos, ""
    return [r for r in rows(resources) if (r.cells[0].lower(), r.cells[2], r.cells[6]) == wanted]


def _rewrite(path: Path, gone: Sequence[index.Row], new: list[str]) -> None:
    """Other lines stay as they are. The file is replaced whole, by a draft that is hidden."""
    text = Source.read(path).normalised() if path.exists() else "\t".join(_HEADER)
    lines = text.rstrip("\n").split("\n")
    if lines[0].lower().split("\t")[: len(_HEADER)] != _HEADER:
        message = f"to be changed here, it must start with {', '.join(_HEADER)}, between tabs"
        raise InputError(Problem(str(path), 1, f"{message}; mend that, or rename the file"))
    numbers = {row.line for row in gone if Path(row.file) == path}
    kept = [line for number, line in enumerate(lines, 1) if number not in numbers]
    path.parent.mkdir(exist_ok=True)
    draft = path.with_name(f".{path.name}")
    draft.write_text("\n".join([*kept, *new, ""]), "utf-8")
    draft.replace(path)
