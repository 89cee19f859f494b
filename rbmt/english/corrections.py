"""A linguist's corrections to the tagger and the parser."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rbmt.english.labels import RESPELT_TAGS, ROLES, TAGS
from rbmt.errors import InputError, Problem, unknown
from rbmt.files import Source


class Correction(NamedTuple):
    place: int
    tag: str
    head: int  # -1 to leave the attachment alone
    role: str


class Corrections:
    def __init__(self, table: Source) -> None:
        self._rows: dict[str, list[tuple[list[str], str, str, str]]] = {}
        problems = []
        for layer in table.layers():
            for line, row in layer.rows(("word", "context", "tag", "head", "role")):
                word, context, tag, head, role = row
                tag, role = RESPELT_TAGS.get(tag.upper(), tag.upper()), role.replace(":", "_")
                words = context.lower().split() or [word.lower()]
                messages = [
                    tag and tag not in TAGS and unknown("tag", tag, TAGS),
                    role and role not in ROLES and unknown("role", role, ROLES),
                    word.lower() not in words and f'the context must contain "{word}"',
                    not tag and not head and "give the word a tag or a head",
                ]
                problems += [Problem(layer.name, line, text) for text in messages if text]
                self._rows.setdefault(word.lower(), []).append((words, tag, head.lower(), role))
        if problems:
            raise InputError(*problems)

    def __bool__(self) -> bool:
        return bool(self._rows)

    def find(self, sentence: Sequence[str]) -> Iterator[Correction]:
        """For each word, the first row whose context surrounds it and whose head is present."""
        words = [word.lower() for word in sentence]
        for place, word in enumerate(words):
            for context, tag, head, role in self._rows.get(word, ()):
                start = place - context.index(word)
                heads = [n for n, other in enumerate(words) if other == head and n != place]
                if (
                    start >= 0
                    and words[start : start + len(context)] == context
                    and (heads or not head)
                ):
                    nearest = min(heads, key=lambda n: abs(n - place), default=-1)
                    yield Correction(place, tag, nearest, role)
                    break
