"""Show a word's entries and its paradigm."""

import unicodedata
from collections.abc import Iterator

from anuvad.resources import Resources
from rbmt.errors import InputError, Problem
from rbmt.hindi.morphology import Agreement, Morphology
from rbmt.hindi.verb_group import VerbGroups, VerbSpec
from rbmt.lexicon.entry import Entry

_CELLS = [(number, case) for case in (False, True) for number in ("sg", "pl")]
_TENSES = [
    *(
        (tense, aspect)
        for tense in ("present", "past")
        for aspect in ("simple", "progressive", "perfect")
    ),
    ("past", "habitual"),
    *((tense, "simple") for tense in ("future", "subjunctive", "counterfactual")),
]
PHRASES_SHOWN = 40


class WordTools:
    def __init__(self, resources: Resources) -> None:
        self._lexicon = resources.lexicon
        self._reader = resources.reader
        self._tables = resources.tables("grammars/hindi")
        self._morphology = Morphology(self._tables)

    def _entries(self, word: str) -> list[Entry]:
        word = unicodedata.normalize("NFC", " ".join(word.split()))
        entries = self._lexicon.entries_of(word) if word else []
        if word and " " not in word:
            entries = [*dict.fromkeys(entry for _, entry in self._reader.forms(word))]
        entries = entries or self._lexicon.with_hindi(word)
        if not entries:
            raise InputError(Problem("", 0, f'"{word}" is not in the lexicon'))
        return entries

    def lookup(self, word: str) -> Iterator[str]:
        entries = self._entries(word)
        for entry in entries:
            senses = [e for e in self._lexicon.entries_of(entry.english) if e.pos == entry.pos]
            number = [sense.origin for sense in senses].index(entry.origin) + 1
            gender = entry.gender + ".pl" * entry.plural
            details = [entry.hindi, gender, " ".join(sorted(entry.classes))]
            details.append(", ".join(f"{key}={case}" for key, case in entry.frame.items()))
            details.append(
                "when " + ", ".join(map(str, entry.conditions)) if entry.conditions else ""
            )
            yield "  ".join(
                filter(None, [f"{entry.english}-{entry.pos}{number}", *details, entry.origin])
            )
        headword = self._lexicon.lookup(entries[-1].english.lower())
        groups = [*headword.verb_phrases.values(), *headword.phrases.values()]
        names = sorted({phrase.entries[0].english for group in groups for phrase in group})
        if names:
            more = len(names) - PHRASES_SHOWN
            yield "Phrases: " + ", ".join(names[:PHRASES_SHOWN]) + f" and {more} more" * (more > 0)

    def inflect(self, word: str) -> Iterator[str]:
        """The paradigm of the word's first sense in each part of speech."""
        first: dict[str, Entry] = {}
        for entry in self._entries(word):
            first.setdefault(entry.pos, entry)
        for pos, entry in first.items():
            facts = ", ".join(filter(None, [entry.english, pos, entry.gender]))
            yield f"{entry.hindi.replace('~', '')} ({facts})"
            yield from ("  " + row for row in self._paradigm(entry))

    def _paradigm(self, entry: Entry) -> Iterator[str]:
        morphology, fixed = self._morphology, "invariant" in entry.classes
        if entry.pos == "v":
            yield from self._conjugation(entry)
        elif entry.pos == "pron":
            for name in ("ergative", "dative", "genitive"):
                case, number = morphology.words[name], "pl" if entry.plural else "sg"
                form = morphology.pronoun(entry.hindi, number, case, True, ("m", "sg", False))
                yield f"{name}: {form}"
        elif entry.pos in ("n", "adj", "det"):
            kind = "always_plural" if entry.plural else "invariant" * fixed
            for number, oblique in _CELLS:
                if entry.pos == "n":
                    forms = [morphology.noun(entry.hindi, entry.gender, number, oblique, kind)]
                else:
                    forms = [
                        morphology.adjective(entry.hindi, g, number, oblique, fixed) for g in "mf"
                    ]
                yield f"{'oblique' if oblique else 'direct'} {number}: {' / '.join(forms)}"
        else:
            yield "does not inflect"

    def _conjugation(self, entry: Entry) -> Iterator[str]:
        """Each form for the masculine and the feminine, in each person."""
        verbs = VerbGroups(self._tables, self._morphology, self._lexicon.is_hindi_verb)
        persons = [*dict.fromkeys(row.agreement for row in self._morphology.pronouns.values())]
        spec = VerbSpec(
            entry.hindi, stative="stative" in entry.classes, has_noun=bool(entry.gender)
        )
        yield "persons: " + ", ".join(" ".join(person) for person in persons)
        for tense in _TENSES:
            group = verbs.plan(spec._replace(tags=("finite", *tense)))
            for gender in "mf":
                cells = [Agreement(gender, number, person) for person, number in persons]
                forms = ", ".join(verbs.inflect(group, cell, cell, "", "") for cell in cells)
                yield f"{' '.join(tense)} {gender}: {forms}"
        for tags, cell in [
            (("infinitive", "marked"), Agreement()),
            (("conjunctive",), Agreement()),
            (("finite", "imperative"), Agreement("m", "pl", "2")),
            (("finite", "request"), Agreement()),
        ]:
            form = verbs.inflect(verbs.plan(spec._replace(tags=tags)), cell, cell, "", "")
            yield f"{' '.join(tags).removeprefix('finite ').replace('marked', 'oblique')}: {form}"
