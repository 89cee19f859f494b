"""Inflect single words, by the tables in grammars/hindi/."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from rbmt.errors import InputError, Problem
from rbmt.files import Source
from rbmt.hindi.style import Politeness
from rbmt.lexicon.store import CACHED_WORDS

AGREES = "~"
_LETTER_CLASSES = {"C": "[\u0915-\u0939\u093c]", "V": "[\u0904-\u0914\u093e-\u094c]"}
_MARKED = re.compile(f"([^{AGREES}-]*){AGREES}")


class Agreement(NamedTuple):
    gender: str = "m"
    number: str = "sg"
    person: str = "3"


DEFAULT = Agreement()


class Paradigm:
    """Rows of tags, an ending and its replacement. The first row that fits gives the form."""

    def __init__(self, table: Source) -> None:
        self._rows = []
        for line, (when, ending, becomes) in table.rows(("when", "ending", "becomes")):
            pattern = "".join(_LETTER_CLASSES.get(letter, letter) for letter in ending)
            self._rows.append((frozenset(when.split()), f"(?:{pattern})$", becomes, line))
        self._name = table.name
        self._fitting = lru_cache(maxsize=None)(self._rows_for)

    def _rows_for(self, tags: tuple[str, ...]) -> list[tuple[re.Pattern[str], str]]:
        rows = []
        for when, ending, becomes, line in self._rows:
            try:
                if when.issubset(tags):
                    rows.append((re.compile(ending), becomes))
            except re.error as error:
                raise InputError(Problem(self._name, line, f"bad ending: {error}")) from None
        return rows

    def inflect(self, word: str, *tags: str) -> str:
        for ending, becomes in self._fitting(tags):
            if match := ending.search(word, max(len(word) - 12, 0)):
                return word[: match.start()] + (
                    match.expand(becomes) if "\\" in becomes else becomes
                )
        return word


@dataclass(frozen=True, slots=True)
class Pronoun:
    direct: str
    person: str
    agreement: tuple[str, str]  # person and number, as the verb shows them
    plural: str
    oblique: str
    ergative: str
    dative: str
    genitive: str
    politeness: str


class Morphology:
    def __init__(self, tables: Mapping[str, Source]) -> None:
        self._nouns = Paradigm(tables["nouns"])
        self._adjectives = Paradigm(tables["adjectives"])
        self._verbs = Paradigm(tables["verbs"])
        self.words = dict([row for _, row in tables["words"].rows(("name", "hindi"))][::-1])
        self.origin = tables["words"].name
        self._agreeing = self.words["agreeing"].split()
        self.genitives = {self.words[n] for n in ("genitive", "masculine_link", "feminine_link")}
        columns = "pronoun person agreement plural oblique ergative dative genitive politeness"
        self.pronouns = {
            name: Pronoun(name.rstrip("*"), person, (agreement[0], agreement[2:]), *forms)
            for _, (name, person, agreement, *forms) in tables["pronouns"].rows(columns.split())
        }
        levels = [row.politeness for row in self.pronouns.values()]
        tables["pronouns"].require("the politeness", Politeness, levels)
        self.noun = lru_cache(maxsize=CACHED_WORDS)(self._noun)
        self.adjective = lru_cache(maxsize=CACHED_WORDS)(self._adjective)
        self.postposition = lru_cache(maxsize=CACHED_WORDS)(self._postposition)
        self.verb = lru_cache(maxsize=CACHED_WORDS)(self._verb)
        self.pronoun = lru_cache(maxsize=CACHED_WORDS)(self._pronoun)

    def _noun(self, hindi: str, gender: str, number: str, oblique: bool, kind: str = "") -> str:
        """`kind` is "invariant", "always_plural", "name" (which never changes) or empty."""
        *before, last = hindi.split(" ")
        case = "oblique" if oblique else "direct"
        if kind != "name" and not last.endswith(AGREES):
            last = self._nouns.inflect(last, gender, number, case, kind)
        return " ".join(self.agree([*before, last], gender, number, oblique))

    def agree(self, words: list[str], gender: str, number: str, oblique: bool) -> list[str]:
        """Inflect those words of a phrase that agree with its head."""
        tags = gender, number, "oblique" if oblique else "direct"
        return [
            self._adjectives.inflect(word, *tags)
            if word in self._agreeing
            else _MARKED.sub(lambda part: self._adjectives.inflect(part[1], *tags), word)
            if AGREES in word
            else word
            for word in words
        ]

    def _adjective(
        self, hindi: str, gender: str, number: str, oblique: bool, fixed: bool = False
    ) -> str:
        """An adjective, determiner or genitive postposition. A `fixed` last word does not agree."""
        words = hindi.split(" ")
        if (
            oblique
            and words[0] in self.pronouns
            and words[-1].rstrip(AGREES) == self.words["nominative_only"]
        ):
            words.pop()
        for place, word in enumerate(words):
            if (pronoun := self.pronoun_row(word, number)) and word != self.words["reflexive"]:
                words[place] = pronoun.oblique if oblique else pronoun.direct
                fixed = fixed or place == len(words) - 1
        if not fixed and not words[-1].endswith(AGREES):
            words[-1] += AGREES
        return " ".join(self.agree(words, gender, number, oblique))

    def _postposition(self, hindi: str, gender: str, number: str, oblique: bool) -> str:
        return " ".join(self.agree(hindi.split(" "), gender, number, oblique))

    def _verb(self, infinitive: str, form: str, agreement: Agreement, final: bool = False) -> str:
        first, _, second = infinitive.partition("-")
        if second and first[-2:] == second[-2:]:  # आना-जाना is two verbs.
            one = self._verb(first, form, agreement)
            return f"{one}-{self._verb(second, form, agreement, final)}"
        if form == "future":
            infinitive = self._verbs.inflect(infinitive, "subjunctive", *agreement)
        return self._verbs.inflect(infinitive, *form.split(), *agreement, "final" * final)

    def pronoun_row(self, word: str, number: str) -> Pronoun | None:
        row = self.pronouns.get(word)
        return self.pronouns[row.plural] if row and row.plural and number == "pl" else row

    def second_person(self, politeness: str) -> Pronoun:
        return next(row for row in self.pronouns.values() if row.politeness == politeness)

    def _pronoun(
        self, hindi: str, number: str, postposition: str, oblique: bool, host: tuple[str, str, bool]
    ) -> str:
        """A pronoun together with its postposition. A genitive agrees with `host`."""
        row, words = self.pronoun_row(hindi, number), self.words
        bare, _, particle = hindi.rpartition(" ")
        if bare and particle in words["particles"].split():
            return f"{self._pronoun(bare, number, postposition, oblique, host)} {particle}"
        if row is None or not row.genitive or not postposition:
            stem = self._adjective(hindi, "m", number, oblique or bool(postposition), True)
            return f"{stem} {self._postposition(postposition, *host)}".rstrip()
        if postposition == words["genitive"]:
            return self._adjective(row.genitive + AGREES, *host)
        first, _, rest = self._postposition(postposition, *host).partition(" ")
        linked = self._adjectives.inflect(row.genitive, "m", "oblique")
        fused = {
            words["ergative"]: row.ergative,
            words["dative"]: row.dative,
            words["masculine_link"]: linked,
            words["feminine_link"]: self._adjectives.inflect(row.genitive, "f"),
            words["agent"]: f"{linked} {first}",
            **{word: row.oblique + word for word in words["fusing"].split()},
        }
        return f"{fused.get(first) or row.oblique + ' ' + first} {rest}".rstrip()
