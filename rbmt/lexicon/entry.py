"""One sense of a word or phrase, as docs/lexicon.md describes it."""

import re
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import cache
from sys import intern

from rbmt.errors import unknown

COLUMNS = ("english", "hindi", "pos", "gender", "classes", "frame", "when")
PARTS_OF_SPEECH = frozenset("n name v adj adv prep conj det pron num intj".split())
GENDERS = frozenset(["", "m", "f", "m.pl", "f.pl"])
FRAME_KEYS = frozenset("subj obj iobj inf ing vector then".split())
CONDITION_KEYS = frozenset(
    """obj subj iobj inf ing that comp head mod near plural passive negated question modifier
    predicate female proper prep topic""".split()
)
NO_CASE = "0"
TERM = "term"
_CASE = re.compile(r"0|obj|[\u0900-\u097f ]+")


@dataclass(frozen=True, slots=True)
class Condition:
    key: str
    denied: bool
    lemmas: frozenset[str]
    classes: frozenset[str]

    def __str__(self) -> str:
        values = "|".join([*sorted(self.lemmas), *(f"@{name}" for name in sorted(self.classes))])
        return "!" * self.denied + self.key + f"={values}" * bool(values)


@dataclass(slots=True, eq=False)
class Entry:
    """A row of the lexicon, or a Hindi word that a rule supplies."""

    english: str
    hindi: str
    pos: str
    origin: str  # file:line
    gender: str = ""
    plural: bool = False
    classes: frozenset[str] = frozenset()
    frame: Mapping[str, str] = field(default_factory=dict)
    conditions: tuple[Condition, ...] = ()

    @property
    def is_term(self) -> bool:
        """Whether it comes from a user's project, and so wins over shipped entries and rules."""
        return TERM in self.classes

    @classmethod
    def from_row(cls, row: Sequence[str], origin: str) -> "Entry":
        english, hindi, pos, gender, classes, frame, when = row
        return cls(
            english,
            intern(hindi),
            intern(pos),
            origin,
            gender[:1],
            gender.endswith(".pl"),
            _classes(classes),
            _frame(frame),
            _conditions(when) if when else (),
        )


def _items(text: str) -> Iterator[tuple[str, str]]:
    for item in text.split(","):
        key, _, value = item.partition("=")
        if item.strip():
            yield intern(key.strip()), intern(value.strip())


@cache
def _classes(text: str) -> frozenset[str]:
    return frozenset(map(intern, text.split()))


@cache
def _frame(text: str) -> Mapping[str, str]:
    return dict(_items(text))


@cache
def _conditions(text: str) -> tuple[Condition, ...]:
    conditions = []
    for key, value in _items(text):
        values = [*filter(None, map(str.strip, value.split("|")))]
        names = [part for part in values if part[0] == "@"] if "@" in value else []
        lemmas = frozenset(map(str.lower, set(values).difference(names)))
        classes = frozenset([intern(name[1:]) for name in names]) if names else _classes("")
        conditions.append(Condition(key.lstrip("!"), key.startswith("!"), lemmas, classes))
    return tuple(conditions)


def mistakes(row: Sequence[str], classes: Set[str], prepositions: Set[str]) -> Iterator[str]:
    """What is wrong with a row."""
    entry = Entry.from_row(row, "")
    if not entry.english or not entry.hindi:
        yield "an entry needs both its English and its Hindi"
    if entry.pos not in PARTS_OF_SPEECH:
        yield unknown("part of speech", entry.pos, PARTS_OF_SPEECH)
    if row[3] not in GENDERS:
        yield unknown("gender", row[3], GENDERS)
    elif entry.pos in ("n", "name") and not entry.gender:
        yield f'"{entry.english}" needs a gender, m or f'
    if entry.pos == "v" and "subj" not in entry.frame:
        yield f'"{entry.english}" needs a frame that gives the case of its subj'
    for key, case in entry.frame.items():
        if key not in FRAME_KEYS and key not in prepositions:
            yield unknown("dependent", key, {*FRAME_KEYS, *prepositions})
        if not _CASE.fullmatch(case):
            yield f'"{key}" needs a postposition, 0 or obj'
    named = set(entry.classes)
    for condition in entry.conditions:
        named |= condition.classes
        if condition.key not in CONDITION_KEYS and condition.key not in prepositions:
            yield unknown("condition", condition.key, {*CONDITION_KEYS, *prepositions})
    for name in sorted(named - classes):
        yield unknown("class", name, classes)
