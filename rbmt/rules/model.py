"""Compiled rules, in the form that is cached."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from rbmt.lexicon.entry import Entry


class Stage(StrEnum):
    ANALYSIS = "analysis"  # dependents first, before senses are chosen
    TRANSFER = "transfer"  # heads first, after senses are chosen


class Example(NamedTuple):
    english: str
    hindi: str
    options: tuple[str, ...]


@dataclass(slots=True)
class Rule:
    name: str
    divergence: str
    origin: str
    examples: list[Example]


@dataclass(slots=True)
class Matcher:
    """One `match` line of a rule, and what a word must have for it to be worth trying."""

    rule: Rule
    stage: str
    function: str
    # "lemma", "pos", "role", "child_lemma" and "child_role" to the values that can match
    needs: dict[str, frozenset[str]]


@dataclass(slots=True)
class RuleSet:
    rules: list[Rule] = field(default_factory=list)
    matchers: list[Matcher] = field(default_factory=list)
    features: dict[str, frozenset[str]] = field(default_factory=dict)
    entries: list[Entry] = field(default_factory=list)  # the Hindi words that rules supply
    code: bytes = b""  # marshalled
