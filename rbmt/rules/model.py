"""Compiled rules, in the form that is cached."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from rbmt.errors import Problem
from rbmt.lexicon.entry import Entry


class Stage(StrEnum):
    ANALYSIS = "analysis"  # dependents first, before senses are chosen
    TRANSFER = "transfer"  # heads first, after senses are chosen
    ENCODE = "encode"  # heads first, from the English tree to the meaning graph
    DECODE = "decode"  # heads first, from the meaning graph to the tree that transfer rules read
    GROUPING = "grouping"  # the direct engine, last word first, before senses are chosen
    ORDERING = "ordering"  # the direct engine again, on the groups
    FINISHING = "finishing"  # the direct engine, heads first, after senses are chosen


class Example(NamedTuple):
    english: str
    hindi: str
    options: tuple[str, ...]


@dataclass(slots=True)
class Rule:
    name: str
    divergence: str
    origin: str
    stage: str
    examples: list[Example]


class Need(NamedTuple):
    """The values of which a fact about a word must have one, or none if they are `denied`."""

    fact: str
    values: frozenset[str | None]
    denied: bool = False


@dataclass(slots=True)
class Matcher:
    """One `match` line of a rule, and what a word must have for it to be worth trying."""

    rule: Rule
    code: bytes  # marshalled
    entries: list[Entry]  # the Hindi words that it supplies
    needs: list[Need]
    renames: bool  # Firing may bring new English words into the sentence.


class Definition(NamedTuple):
    """A rule as its file gives it. Another file may replace it, or switch it off."""

    rule: Rule
    place: Problem  # of its name
    stage: str  # empty if the file names none
    matchers: list[Matcher]


@dataclass(slots=True)
class RuleSet:
    rules: list[Rule] = field(default_factory=list)
    matchers: list[Matcher] = field(default_factory=list)
    features: dict[str, frozenset[str]] = field(default_factory=dict)
    declared: list[str] = field(default_factory=list)  # the features that are not built in
    files: dict[bytes, list[Definition]] = field(default_factory=dict)  # by a digest


class Step(NamedTuple):
    """A rule that matched at a word. `lost` says why it did not fire, if it did not."""

    rule: Rule
    word: str
    lost: str = ""
