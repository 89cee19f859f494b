"""Files that are aligned by line."""

from collections.abc import Sequence
from dataclasses import dataclass

from rbmt.errors import InputError, Problem
from rbmt.files import Source, read_parallel


@dataclass(frozen=True, slots=True)
class Texts:
    """The lines that have text in at least one file."""

    numbers: list[int]
    systems: dict[str, list[str]]
    others: list[tuple[str, list[str]]]  # references or the English, each with its file's name


def read_texts(outputs: Sequence[Source], others: Sequence[Source]) -> Texts:
    if empty := [
        Problem(file.name, 0, "is empty") for file in (*outputs, *others) if not file.data
    ]:
        raise InputError(*empty)
    names = [source.name for source in outputs]
    problems = [
        Problem(name, 0, "is given twice") for name in dict.fromkeys(names) if names.count(name) > 1
    ]
    files = []
    for source in [*outputs, *others]:
        try:
            files.append([" ".join(line.split()) for line, _ in read_parallel(source, others[0])])
        except InputError as error:
            problems += error.problems
    if problems:
        raise InputError(*dict.fromkeys(problems))
    kept = [index for index, row in enumerate(zip(*files, strict=True)) if any(row)]
    named = [
        (source.name, [lines[index] for index in kept])
        for source, lines in zip([*outputs, *others], files, strict=True)
    ]
    given = named[len(outputs) :]
    if empty := [Problem(name, 0, "has no text") for name, lines in given if not any(lines)]:
        raise InputError(*empty)
    return Texts([index + 1 for index in kept], dict(named[: len(outputs)]), given)
