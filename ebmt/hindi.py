"""Read the words of an example's Hindi: stems, nouns and verb forms."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from ebmt.words import hindi_key
from rbmt.hindi.morphology import Agreement, Morphology
from rbmt.lexicon.entry import Entry
from rbmt.lexicon.store import CACHED_WORDS, Lexicon

_CACHED = 2 * CACHED_WORDS
_AGREEMENTS = [Agreement(*cell) for cell in product("mf", ("sg", "pl"), "312")]
FINITE = ("present", "past", "future", "imperfective", "perfective", "subjunctive")
_FORMS = (*FINITE, "polite", "infinitive", "oblique", "agreeing_infinitive", "conjunctive", "stem")


class VerbForm(NamedTuple):
    infinitive: str
    form: str
    agreements: frozenset[Agreement]

    @property
    def agrees(self) -> bool:
        return len(self.agreements) < len(_AGREEMENTS)


class HindiReader:
    """Its methods take keys (see words.hindi_key), and give real spellings."""

    def __init__(self, morphology: Morphology, lexicon: Lexicon) -> None:
        self.morphology, self.lexicon = morphology, lexicon
        words = morphology.words

        def keys(*names: str) -> frozenset[str]:
            return frozenset(hindi_key(word) for name in names for word in words[name].split())

        self.postpositions, self.openers = keys("postpositions"), keys("clause_openers")
        self.negations = keys("negation", "modal_negation", "prohibition")
        self.particles = keys("particles")
        self._irregular = words["irregular_verbs"].split()
        endings = words["endings"].split()
        # A citation form ends in nothing, or in the beginning of one of its inflections.
        beginnings = {ending[:size] for ending in endings for size in range(len(ending))}
        self._citation_endings = sorted(beginnings | {e for e in endings if len(e) == 1})
        vowels = [ending for ending in self._citation_endings if len(ending) == 1]
        self._ending = re.compile(f"(?<=..)(?:{'|'.join(endings + vowels)})$")
        sounds = words["same_sounds"].split()
        self._sound_of = {letter: group[0] for group in sounds for letter in group}
        rows = morphology.pronouns.values()
        self.ergatives = keys("ergative") | {
            hindi_key(row.ergative) for row in rows if row.ergative
        }
        self.datives = keys("dative") | {hindi_key(row.dative) for row in rows if row.dative}
        self.personal = {hindi_key(row.direct): row for row in rows if row.ergative}
        self.nominatives = frozenset(self.personal)
        self.pronouns = frozenset(
            hindi_key(form)
            for row in rows
            for form in (row.direct, row.oblique, row.ergative, row.dative)
            if form
        )
        possessives = [words["genitive"], *(row.genitive for row in rows if row.genitive)]
        self.genitives = {form: word for word in possessives for form in self.adjective_forms(word)}
        # What can stand before the second part of a compound postposition.
        self.links = frozenset(
            hindi_key(morphology.adjective(word, "m", "sg", True)) for word in possessives
        )
        self.fusing = tuple(keys("fusing"))
        self.grammatical = self.postpositions | self.openers | self.particles | {*self.genitives}
        self._by_stem: dict[str, list[str]] = {}
        for verb in lexicon.hindi_verbs:
            self._by_stem.setdefault(
                hindi_key(morphology.verb(verb, "stem", Agreement())), []
            ).append(verb)
        self._forms = cache(self._conjugate)
        self.verb = lru_cache(maxsize=_CACHED)(self._verb)
        self.noun = lru_cache(maxsize=_CACHED)(self._noun)
        self.sound = lru_cache(maxsize=_CACHED)(self._sound)
        self.stem = lru_cache(maxsize=_CACHED)(self._stem)

    def adjective_forms(self, word: str) -> set[str]:
        return {
            hindi_key(self.morphology.adjective(word, g, n, False))
            for g in "mf"
            for n in ("sg", "pl")
        }

    def _readings(self, key: str) -> Iterator[VerbForm]:
        prefixes = [key[:size] for size in range(len(key), max(len(key) - 6, 0), -1)]
        regular = (self._by_stem.get(prefix, ()) for prefix in prefixes)
        for infinitive in [*self._irregular, *(verb for verbs in regular for verb in verbs)]:
            yield from self._forms(infinitive).get(key, {}).values()

    def _verb(self, key: str) -> VerbForm | None:
        return next(self._readings(key), None)

    def verb_in(self, key: str, form: str) -> VerbForm | None:
        """The reading of a word as one form of a verb, where its place calls for that."""
        return next((verb for verb in self._readings(key) if verb.form == form), None)

    def _conjugate(self, infinitive: str) -> dict[str, dict[str, VerbForm]]:
        table: dict[str, dict[str, VerbForm]] = {}
        copula = infinitive == self.morphology.words["copula"]
        for form, cell, final in product(_FORMS[0 if copula else 2 :], _AGREEMENTS, (False, True)):
            key = hindi_key(self.morphology.verb(infinitive, form, cell, final))
            known = table.setdefault(key, {}).get(form, VerbForm(infinitive, form, frozenset()))
            table[key][form] = known._replace(agreements=known.agreements | {cell})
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

    def _sound(self, word: str) -> str:
        """A word's consonants, which two spellings of a name share."""
        skeleton = "".join(self._sound_of.get(letter, "") for letter in word)
        return re.sub(r"(.)\1", r"\1", skeleton)

    def adjective(self, word: str, endings: Sequence[str] = ()) -> str | None:
        """The citation form of a word that agrees: an adjective, a participle or a genitive.

        The citation form may end as a noun's does, or in one of `endings`.
        """
        key = hindi_key(word)
        if found := self.genitives.get(key):
            return found
        for cut, ending in product((1, 2), endings or self._citation_endings):
            entry = self.lexicon.by_hindi(word[:-cut] + ending, "adj")
            if entry and "invariant" not in entry.classes:
                forms = self.adjective_forms(entry.hindi)
                if key in forms and len(forms) > 1:
                    return entry.hindi
        verb = self.verb(key)
        participle = verb and verb.form in ("perfective", "imperfective")
        if verb and participle and not self.lexicon.by_hindi(word, "n"):
            return self.morphology.verb(verb.infinitive, verb.form, Agreement())
        return None

    def _noun(self, word: str) -> Entry | None:
        """An entry for the noun of which this is a form."""
        key = hindi_key(word)
        stem = word[: len(word) - len(key) + len(self._ending.sub("", key))]
        for citation in [word, *(stem + ending for ending in self._citation_endings)]:
            if entry := self.lexicon.by_hindi(citation, "n"):
                cells = product(("sg", "pl"), (False, True))
                if any(hindi_key(self.inflect(entry, *cell)) == key for cell in cells):
                    return entry
        return None

    def inflect(self, noun: Entry, number: str, oblique: bool) -> str:
        kind = "always_plural" if noun.plural else "invariant" * ("invariant" in noun.classes)
        return self.morphology.noun(noun.hindi, noun.gender, number, oblique, kind)

    def is_listed(self, word: str) -> bool:
        """Whether the lexicon has a word, in this form or another."""
        kinds = ("name", "adj", "adv", "det", "num", "pron", "conj")
        inflected = self.noun(word) or self.verb(hindi_key(word)) or self.adjective(word)
        return bool(inflected) or any(self.lexicon.by_hindi(word, pos) for pos in kinds)

    def looks_inflected(self, key: str) -> bool:
        """Whether a noun has a plural ending. Citation forms end in a single vowel sign at most."""
        return len(key) - len(self._ending.sub("", key)) > 1
