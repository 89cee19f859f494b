"""Read the clauses of an example's Hindi: its verb groups, and the words that agree."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from ebmt.hindi import FINITE, HindiReader, VerbForm
from ebmt.words import hindi_key
from rbmt.files import Source
from rbmt.hindi.morphology import Agreement
from rbmt.lexicon.entry import Entry
from rbmt.lexicon.store import CACHED_WORDS

_COPULAR = ("present", "past")


class Voice(Enum):
    ACTIVE = auto()
    ERGATIVE = auto()  # transitive and perfective, so it never agrees with its subject
    PASSIVE = auto()


class Group(NamedTuple):
    """The verbs that end a clause."""

    clause: range  # the words since the group before
    places: range
    verbs: tuple[VerbForm, ...]
    voice: Voice

    def shown(self, likely: Agreement) -> Agreement:
        """The agreement that the verbs show. `likely` decides what they leave open."""
        cells = self.verbs[-1].agreements
        for verb in reversed(self.verbs):
            cells = cells & verb.agreements or cells
        return max(cells, key=lambda cell: (sum(map(str.__eq__, cell, likely)), cell))


class ClauseReader:
    def __init__(self, words: HindiReader, table: Source) -> None:
        self.words = words
        self._lists = {name: hindi.split() for _, (name, hindi) in table.rows(("name", "hindi"))}
        self._relators = self._keys("relators")
        self.coordinators = self._keys("coordinators")
        self.anaphors = self._keys("anaphors")
        self.nominatives = words.nominatives | self.anaphors
        grammar = words.morphology.words
        others = (grammar["genitive"], grammar["reflexive"])
        self.possessives = frozenset(k for k, word in words.genitives.items() if word not in others)
        self.role_markers = self._keys("role_markers")
        self.linking_verbs = self._lists["linking_verbs"]
        self.adjective = lru_cache(maxsize=CACHED_WORDS)(self._adjective)

    def _keys(self, name: str) -> frozenset[str]:
        return frozenset(map(hindi_key, self._lists[name]))

    def is_relator(self, keys: Sequence[str], place: int) -> bool:
        """Whether a word is the second part of a compound postposition."""
        before, words = keys[place - 1] if place else "", self.words
        if keys[place] in self._relators:
            return before in words.links or before.endswith(words.fusing)
        compound = f"{words.morphology.words['masculine_link']} {keys[place]}"
        return before in words.links and words.lexicon.by_hindi(compound, "prep") is not None

    def groups(self, keys: Sequence[str]) -> list[Group]:
        groups: list[Group] = []
        verbs = [self._verb_at(keys, place) for place in range(len(keys))]
        for place, verb in enumerate(verbs):
            if verb and (verb.form in _COPULAR or verb.form in FINITE and self._ends(keys, place)):
                start, floor = place, groups[-1].places.stop if groups else 0
                while start > floor and self._goes_before(keys, verbs, start):
                    start -= 1
                places = range(start, place + 1)
                run = [*filter(None, verbs[start : place + 1])]
                group = self._group(keys, range(floor, start), places, run)
                if not self._is_adverbial(group, keys):
                    groups.append(group)
        return groups

    def _verb_at(self, keys: Sequence[str], place: int) -> VerbForm | None:
        """The reading of a word as a verb that its neighbours allow."""
        words, key = self.words, keys[place]
        verb = words.verb(key)
        if not verb or self.is_relator(keys, place):
            return None
        noun = words.lexicon.by_hindi(key, "n")
        if noun and "person" in noun.classes:
            return None
        following = words.verb(keys[place + 1]) if place + 1 < len(keys) else None
        if verb.form == "stem" and (not following or following.form in _COPULAR):
            # The stem of a causative is spelt like the perfective of its base.
            return words.verb_in(key, "perfective") or verb
        if following and verb.form in ("subjunctive", "present"):
            return words.verb_in(key, "stem") or verb
        return verb

    def _ends(self, keys: Sequence[str], place: int) -> bool:
        following = keys[place + 1] if place + 1 < len(keys) else "."
        subject = following in self.nominatives or following in self.words.ergatives
        return (
            following in self.words.openers
            or (not following[0].isalnum() and following != "-")
            or (subject and keys[place] not in self.words.postpositions)
        )

    def _is_adverbial(self, group: Group, keys: Sequence[str]) -> bool:
        """Whether these are participles that mean "while doing", and never agree."""
        *before, last = group.verbs
        if group.shown(Agreement())[:2] != ("m", "pl"):
            return False
        if not before:
            negated = not self.words.negations.isdisjoint(keys[n] for n in group.clause)
            return last.form == "imperfective" and not negated
        being = last.infinitive == self.words.morphology.words["copula"]
        return being and last.form == "perfective" and before[-1].agrees

    def _goes_before(self, keys: Sequence[str], verbs: list[VerbForm | None], place: int) -> bool:
        words, key = self.words, keys[place - 1]
        verb, after = verbs[place - 1], verbs[place]
        if not verb or not after or verb.form in ("oblique", "conjunctive", *_COPULAR):
            return False
        if key in words.postpositions:  # The genitive is spelt like a form of the light verb.
            return key in words.genitives and words.is_auxiliary(keys[place])
        noun = words.lexicon.by_hindi(key, "n") and after.form in _COPULAR
        return not (noun and verb.form in ("stem", "subjunctive"))

    def _group(
        self, keys: Sequence[str], clause: range, places: range, verbs: list[VerbForm]
    ) -> Group:
        voice = Voice.ACTIVE
        for n, place in enumerate(places[:-1]):
            if verbs[n + 1].infinitive in self._lists["passive"] and (
                participle := self.words.verb_in(keys[place], "perfective")
            ):
                verbs[n] = participle
                if participle.infinitive not in self._lists["never_passive"]:
                    voice = Voice.PASSIVE
        agent = not self.words.ergatives.isdisjoint(keys[: places[0]])
        main = next((verb for verb in reversed(verbs) if verb.form not in _COPULAR), None)
        modal = main is not verbs[0] and main and main.infinitive in self._lists["modal_verbs"]
        if agent and main and main.form == "perfective" and self.is_transitive(main) and not modal:
            voice = Voice.ERGATIVE
        return Group(clause, places, tuple(verbs), voice)

    def is_transitive(self, verb: VerbForm) -> bool:
        entry = self.words.lexicon.by_hindi(verb.infinitive, "v")
        ergative = self.words.morphology.words["ergative"]
        listed = entry is not None and entry.frame.get("subj") == ergative
        return listed and verb.infinitive not in self._lists["never_ergative"]

    def _adjective(self, word: str) -> str | None:
        """The citation form of a word that agrees: an adjective, a participle or a genitive."""
        endings, suffixes = self._lists["adjective_endings"], self._lists["agreeing_suffixes"]
        for citation in (word[:-cut] + ending for cut in (1, 2) for ending in endings):
            suffixed = citation.endswith(tuple(suffixes))
            if suffixed and hindi_key(word) in self.words.adjective_forms(citation):
                return citation
        return self.words.adjective(word, endings)

    def unlisted_adjective(self, word: str) -> str | None:
        """The citation form of a word that the lexicon lacks, if it ends as only adjectives do."""
        words = self.words
        citation = word[:-1] + self._lists["adjective_endings"][0]
        inflected = words.morphology.adjective(citation, "m", "pl", False) == word
        return citation if inflected and not words.is_listed(word) else None

    def of_other_sex(self, noun: Entry) -> Entry | None:
        """The word for a woman that goes with one for a man, or the reverse."""
        for pair in self._lists["feminine_endings"]:
            own, other = pair.split(":")[:: 1 if noun.gender == "m" else -1]
            if noun.hindi.endswith(own):
                entry = self.words.lexicon.by_hindi(noun.hindi.removesuffix(own) + other, "n")
                if entry and entry.gender != noun.gender and "person" in entry.classes:
                    return entry
        return None
