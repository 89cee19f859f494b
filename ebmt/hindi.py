"""Read the Hindi of an example: stems, verb forms and verb groups."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from ebmt.words import hindi_key
from rbmt.hindi.morphology import Agreement, Morphology
from rbmt.lexicon.entry import Entry
from rbmt.lexicon.store import Lexicon

_CACHED = 200_000
_AGREEMENTS = [Agreement(*cell) for cell in product("mf", ("sg", "pl"), "312")]
_FINITE = ("present", "past", "future", "imperfective", "perfective", "subjunctive")
_FORMS = (*_FINITE, "polite", "infinitive", "oblique", "agreeing_infinitive", "conjunctive", "stem")


class VerbForm(NamedTuple):
    infinitive: str
    form: str
    agreements: frozenset[Agreement]


class HindiReader:
    """Its methods take keys (see words.hindi_key), and give real spellings."""

    def __init__(self, morphology: Morphology, lexicon: Lexicon) -> None:
        self.morphology, self.lexicon = morphology, lexicon
        words = morphology.words

        def keys(*names: str) -> frozenset[str]:
            return frozenset(hindi_key(word) for name in names for word in words[name].split())

        self.postpositions, self._openers = keys("postpositions"), keys("clause_openers")
        self.negations = keys("negation", "modal_negation", "prohibition")
        self._particles = keys("particles")
        self._irregular = words["irregular_verbs"].split()
        self._ending = re.compile(f"(?<=..)(?:{'|'.join(words['endings'].split())})$")
        rows = morphology.pronouns.values()
        self.ergatives = keys("ergative") | {
            hindi_key(row.ergative) for row in rows if row.ergative
        }
        self.datives = frozenset(hindi_key(row.dative) for row in rows if row.dative)
        self.nominatives = frozenset(hindi_key(row.direct) for row in rows if row.ergative)
        self.pronouns = frozenset(
            hindi_key(form)
            for row in rows
            for form in (row.direct, row.oblique, row.ergative, row.dative)
            if form
        )
        possessives = [words["genitive"], *(row.genitive for row in rows if row.genitive)]
        self.genitives = {
            form: word for word in possessives for form in self._adjective_forms(word)
        }
        self._relational = {
            form: word for word in words["agreeing"].split() for form in self._adjective_forms(word)
        }
        self.grammatical = self.postpositions | self._openers | self._particles | {*self.genitives}
        self._by_stem: dict[str, list[str]] = {}
        for verb in lexicon.hindi_verbs:
            self._by_stem.setdefault(
                hindi_key(morphology.verb(verb, "stem", Agreement())), []
            ).append(verb)
        self._forms = cache(self._conjugate)
        self.verb = lru_cache(maxsize=_CACHED)(self._verb)
        self.stem = lru_cache(maxsize=_CACHED)(self._stem)

    def _adjective_forms(self, word: str) -> set[str]:
        return {
            hindi_key(self.morphology.adjective(word, g, n, False))
            for g in "mf"
            for n in ("sg", "pl")
        }

    def _verb(self, key: str) -> VerbForm | None:
        prefixes = [key[:size] for size in range(len(key), max(len(key) - 6, 0), -1)]
        regular = (self._by_stem.get(prefix, ()) for prefix in prefixes)
        for infinitive in [*self._irregular, *(verb for verbs in regular for verb in verbs)]:
            if found := self._forms(infinitive).get(key):
                return found
        return None

    def _conjugate(self, infinitive: str) -> dict[str, VerbForm]:
        table: dict[str, VerbForm] = {}
        copula = infinitive == self.morphology.words["copula"]
        for form, cell, final in product(_FORMS[0 if copula else 2 :], _AGREEMENTS, (False, True)):
            key = hindi_key(self.morphology.verb(infinitive, form, cell, final))
            known = table.setdefault(key, VerbForm(infinitive, form, frozenset()))
            if known.form == form:
                table[key] = known._replace(agreements=known.agreements | {cell})
        return table

    def _stem(self, key: str) -> str:
        """What the inflected forms of a word have in common."""
        if key in self.grammatical or key.isascii():
            return key
        verb = self.verb(key)
        if verb and verb.form != "stem" and not self.lexicon.by_hindi(key, "n"):
            key = hindi_key(verb.infinitive)
        return self._ending.sub("", key)

    def is_auxiliary(self, key: str) -> bool:
        verb = self.verb(key)
        return (
            verb is not None
            and verb.infinitive in self._irregular
            and key not in self.postpositions
        )

    def is_content(self, key: str) -> bool:
        small = key in self.grammatical or key in self.pronouns or key in self.negations
        return key[0].isalpha() and not small and not self.is_auxiliary(key)

    def finite_groups(self, keys: Sequence[str]) -> list[range]:
        """The runs of verb forms that end a clause."""
        groups: list[range] = []
        for place, key in enumerate(keys):
            verb, following = self.verb(key), keys[place + 1] if place + 1 < len(keys) else "."
            if verb is None or verb.form not in _FINITE:
                continue
            ends = following in self._openers or not following[0].isalnum() and following != "-"
            if ends or verb.form in ("present", "past"):
                start = place
                floor = groups[-1].stop if groups else 0
                while start > floor and self._goes_before(keys[start - 1], keys[start]):
                    start -= 1
                groups.append(range(start, place + 1))
        return groups

    def _goes_before(self, key: str, following: str) -> bool:
        verb, after = self.verb(key), self.verb(following)
        if (
            verb is None
            or after is None
            or verb.form in ("oblique", "conjunctive", "present", "past")
        ):
            return False
        if key in self.postpositions:  # की is "did" only before an auxiliary.
            return self.is_auxiliary(following)
        noun = self.lexicon.by_hindi(key, "n") and after.form in ("present", "past")
        return not (noun and verb.form in ("stem", "subjunctive"))

    def adjective(self, word: str) -> str | None:
        """The citation form of a word that agrees with a noun: an adjective, participle or का."""
        key = hindi_key(word)
        if found := self.genitives.get(key) or self._relational.get(key):
            return found
        for citation in {word[:-1] + "ा", word[:-1] + "या", word[:-1] + "आ", word[:-2] + "ाँ"}:
            entry = self.lexicon.by_hindi(citation, "adj")
            if (
                entry
                and "invariant" not in entry.classes
                and key in self._adjective_forms(citation)
            ):
                return citation
        verb = self.verb(key)
        if (
            verb
            and verb.form in ("perfective", "imperfective")
            and not self.lexicon.by_hindi(word, "n")
        ):
            return self.morphology.verb(verb.infinitive, verb.form, Agreement())
        return None

    def noun(self, word: str) -> Entry | None:
        """An entry for the noun of which this is a form."""
        key = hindi_key(word)
        stem = word[: len(word) - len(key) + len(self._ending.sub("", key))]
        for citation in dict.fromkeys(
            [word, stem, stem + "ा", stem + "ी", stem + "ि", stem + "ु", stem + "िया"]
        ):
            if entry := self.lexicon.by_hindi(citation, "n"):
                kind = (
                    "always_plural"
                    if entry.plural
                    else "invariant" * ("invariant" in entry.classes)
                )
                cells = product(("sg", "pl"), (False, True))
                if any(
                    hindi_key(self.morphology.noun(citation, entry.gender, *c, kind)) == key
                    for c in cells
                ):
                    return entry
        return None
