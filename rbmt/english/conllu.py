"""Read and write CoNLL-U."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from rbmt.english.labels import PENN_TAGS, RESPELT_TAGS, role_of
from rbmt.errors import InputError, Problem


@dataclass(slots=True)
class Analysis:
    """A sentence's words with their tags and dependencies. The root's head is -1."""

    words: Sequence[str]
    tags: list[str] = field(default_factory=list)
    heads: list[int] = field(default_factory=list)
    roles: list[str] = field(default_factory=list)
    fragments: int = 0  # 0 when the grammar parsed it whole


def _sentences(text: str, name: str) -> Iterator[list[tuple[int, list[str]]]]:
    rows: list[tuple[int, list[str]]] = []
    for number, line in enumerate([*text.split("\n"), ""], 1):
        columns = line.rstrip("\r").split("\t")
        if not line.strip():
            if rows:
                yield rows
            rows = []
        elif line.startswith("#"):
            continue
        elif len(columns) < 2 or not columns[0][:1].isdecimal() or not columns[1].strip():
            message = "expected a CoNLL-U row: a number, a tab and a word"
            raise InputError(Problem(name, number, message))
        elif columns[0].isdecimal():
            if columns[0] == "1" and rows:
                yield rows
                rows = []
            rows.append((number, columns))


def read_words(text: str, name: str) -> list[list[str]]:
    """The words of each sentence."""
    return [[columns[1] for _, columns in rows] for rows in _sentences(text, name)]


def read_trees(text: str, name: str) -> Iterator[Analysis]:
    """The annotated sentences of a treebank."""
    for rows in _sentences(text, name):
        for number, columns in rows:
            if len(columns) < 8 or not columns[6].isdecimal() or int(columns[6]) > len(rows):
                raise InputError(Problem(name, number, "the word needs XPOS, HEAD and DEPREL"))
        yield Analysis(
            [columns[1] for _, columns in rows],
            [RESPELT_TAGS.get(columns[4], columns[4]) for _, columns in rows],
            [int(columns[6]) - 1 for _, columns in rows],
            [role_of(columns[7]) for _, columns in rows],
        )


def write(analysis: Analysis, lemmas: Sequence[str]) -> str:
    """One sentence, with a comment that says whether the grammar parsed it whole."""
    outcome = f"{analysis.fragments} fragments" if analysis.fragments else "whole"
    lines = [f"# text = {' '.join(analysis.words)}", f"# parse = {outcome}"]
    rows = zip(analysis.words, lemmas, analysis.tags, analysis.heads, analysis.roles, strict=True)
    for number, (word, lemma, tag, head, role) in enumerate(rows, 1):
        relation = role.replace("_", ":") if head >= 0 else "root"
        columns = (number, word, lemma, "_", PENN_TAGS.get(tag, tag), "_", head + 1, relation)
        lines.append("\t".join(map(str, columns)) + "\t_\t_")
    return "\n".join(lines) + "\n\n"
