"""What a tagged token is: its lemma, part of speech, features and possible senses."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from sys import intern

from rbmt.english.labels import TAGS
from rbmt.english.lemmas import Lemmatiser
from rbmt.english.respelling import Misspellings
from rbmt.english.tokens import Kind, Token
from rbmt.errors import InputError, Problem
from rbmt.files import Source
from rbmt.lexicon.entry import TERM, Entry
from rbmt.lexicon.store import CACHED_WORDS, Lexicon, Phrase

COPIED, UNKNOWN = "copied", "unknown"  # the origins of words that no entry gives
FUNCTION_WORDS = frozenset(["pron", "det", "conj", "prep"])
_LONGEST_ENDING = 4  # letters that an inflection changes
_ANY_TAG = tuple("NN NNS JJ RB VB VBG VBN VBZ VBD JJR JJS IN CC DT PRP CD UH NNP".split())
# The classes that tell the parser nothing about where a word attaches.
_IDLE_CLASSES = frozenset([TERM, "invariant", "official", "everyday"])


@dataclass(frozen=True, slots=True, eq=False)
class TagRow:
    """A row of tags.tsv."""

    tag: str
    pos: str
    features: Mapping[str, str]
    tried: tuple[str, ...]


@dataclass(slots=True)
class Reading:
    word: str
    lemma: str
    pos: str
    features: dict[str, str]
    number: str
    entry: Entry  # the default sense
    senses: tuple[Entry, ...]  # all senses, if context can choose another
    phrases: dict[str, list[Phrase]]


def default_sense(senses: tuple[Entry, ...]) -> Entry:
    if len(senses) == 1:
        return senses[0]
    return min(senses, key=lambda entry: (bool(entry.conditions), TERM not in entry.classes))


class WordReader:
    def __init__(
        self, lexicon: Lexicon, lemmatiser: Lemmatiser, tables: Mapping[str, Source]
    ) -> None:
        self.lexicon, self._lemmatiser = lexicon, lemmatiser
        tags, derivations = tables["tags"], tables["derivations"]
        self._misspellings = Misspellings(tables["misspellings"], self._is_common)
        self._rows_by_role: dict[str, dict[str, TagRow]] = defaultdict(dict)
        for line, row in tags.rows(("tag", "roles", "pos", "features", "tried")):
            tag, roles, pos, features, tried = map(intern, row)
            pairs = [[*map(intern, feature.split("="))] for feature in features.split()]
            if any(len(pair) != 2 for pair in pairs):
                raise InputError(Problem(tags.name, line, "write each feature as name=value"))
            values = dict(pairs)
            tag_row = TagRow(tag, pos, values, tuple(tried.split()))
            self._rows_by_role[tag].update(dict.fromkeys(roles.split() or [""], tag_row))
        self._rows = {tag: rows[""] for tag, rows in self._rows_by_role.items() if "" in rows}
        tried_tags = [tag for row in self._rows.values() for tag in row.tried]
        tags.require("the tag", [*TAGS, *tried_tags], self._rows)
        columns = ("pattern", "pos", "hindi", "base", "gender", "classes")
        self._derivations = [
            (layer.pattern(line, row[0]), row[1:], f"{layer.name}:{line}")
            for layer in derivations.layers()
            for line, row in layer.rows(columns)
        ]
        self._analyses = lru_cache(maxsize=CACHED_WORDS)(lambda w: [*lemmatiser.analyses(w)])
        self._reading = lru_cache(maxsize=2 * CACHED_WORDS)(self._read)

    def senses(self, word: str, pos: str) -> tuple[Entry, ...]:
        """A word's entries. A short one written in capitals, such as US, needs those capitals."""
        entries = self.lexicon.entries_of(word)
        any_case = word.isupper() or len(word) > 3 or pos == "pron"
        return tuple([e for e in entries if e.pos == pos and (any_case or not e.english.isupper())])

    def forms(self, word: str) -> Iterator[tuple[str, Entry]]:
        """Every entry that a word could be a form of, with the tag of the inflection."""
        lower = word.lower().replace("’", "'")
        for entry in self.lexicon.lookup(lower).entries:
            yield "", entry
        for tag, lemma in self._analyses(lower):
            pos = self._rows[tag].pos
            for entry in self.lexicon.lookup(lemma).entries:
                if entry.pos == pos:
                    yield tag, entry

    def lemma_of(self, word: str) -> str:
        """The lemma of an inflected word, or nothing."""
        return next((entry.english.lower() for tag, entry in self.forms(word) if tag), "")

    def is_known(self, word: str) -> bool:
        return any(self.forms(word))

    def meant(self, word: str) -> str:
        """The word itself, unless it is a misspelling of one in the lexicon."""
        if not (word.islower() and word.isalpha()) or self.is_known(word):
            return word
        mended = self._misspellings.mended(word)
        return mended if mended and not self._derive(word, self._rows["NN"]) else word

    def _is_common(self, guess: str) -> bool:
        """Most guesses are no word, and are kept out of the caches."""
        first_from, stem = self.lexicon.first_from, guess[:-_LONGEST_ENDING]
        if not first_from(stem).startswith(stem):
            return False
        lemmas = [guess, *(lemma for _, lemma in self._lemmatiser.analyses(guess))]
        listed = any(first_from(lemma) == lemma for lemma in lemmas)
        return listed and any(entry.pos != "name" for _, entry in self.forms(guess))

    def is_function_word(self, word: str) -> bool:
        return any(e.pos in FUNCTION_WORDS or "sentence" in e.classes for _, e in self.forms(word))

    def is_speech_verb(self, word: str) -> bool:
        return any("speech" in entry.classes for _, entry in self.forms(word))

    def is_measure(self, word: str) -> bool:
        return any(entry.classes & {"unit", "multiplier"} for _, entry in self.forms(word))

    def usual_case(self, word: str, beside_number: bool = False) -> str:
        entries = [entry for _, entry in self.forms(word)]
        names = [entry for entry in entries if entry.pos == "name"]
        if beside_number and any("month" in entry.classes for entry in names):
            return word.capitalize()
        if len(names) < len(entries) and not any("country" in e.classes for e in names):
            return word.lower()
        if any(entry.pos in FUNCTION_WORDS for entry in entries):
            return word.lower()
        return names[0].english if names else word if len(word) < 5 else word.capitalize()

    def evidence(self, word: str) -> list[str]:
        """What the lexicon can tell the parser about a word."""
        facts: dict[str, None] = {}
        first: dict[str, Entry] = {}
        for tag, entry in self.forms(word):
            first.setdefault(entry.pos, entry)
            facts[f"can be {tag or entry.pos}"] = None
        if verb := first.get("v"):
            facts.update(dict.fromkeys([f"verb {verb.english}", f"subj {verb.frame['subj']}"]))
        for pos, entry in first.items():
            for name in sorted(entry.classes - _IDLE_CLASSES):
                facts["class " + name] = None
            for key in entry.frame:
                if key != "subj":
                    facts[f"{pos} takes {key}"] = None
        return list(facts) or ["not in the lexicon"]

    def read(self, token: Token, tag: str, role: str) -> Reading:
        rows = self._rows_by_role[tag]
        return self._reading(token.text, token.kind, rows.get(role) or rows[""])

    def _read(self, text: str, kind: Kind, row: TagRow) -> Reading:
        word = text.lower().replace("’", "'")
        if kind is not Kind.WORD and kind is not Kind.MARK:
            pos = {Kind.NUMBER: "num", Kind.LITERAL: "name"}.get(kind, "sym")
            derived = self._derive(word, row) if kind is Kind.NUMBER else None
            entry = derived or Entry(text, text, pos, COPIED, classes=frozenset(["literal"]))
            return self._reading_of(word, word, replace(row, pos=pos, features={}), (entry,))
        text = text.replace("’", "'")
        if self.lexicon.has_terms and (term := self._read_as_term(text, row)):
            return term
        conditional = None
        last_resort = _ANY_TAG if text.islower() else ()
        tried = row.tried[1:] + row.tried[:1] if row.pos == "name" and text.islower() else row.tried
        for spelling in dict.fromkeys([text, text.replace("-", ""), text.replace(".", "")]):
            for tag in dict.fromkeys(tried + last_resort) if spelling else ():
                reading = self._read_as(spelling, self._rows[tag], row)
                if reading and conditional and reading.pos == "v":
                    break
                if reading and not reading.entry.conditions:
                    if conditional and conditional.pos != "v" != reading.pos:
                        special = conditional.senses or (conditional.entry,)
                        reading.senses = special + (reading.senses or (reading.entry,))
                    return reading
                conditional = conditional or reading
        if conditional:
            return conditional
        if derived := self._derive(word, row):
            features = row.features if derived.pos == row.pos else {}
            return self._reading_of(
                word, word, replace(row, pos=derived.pos, features=features), (derived,)
            )
        if (meant := self.meant(text)) != text:
            return self._read(meant, kind, row)
        lemma = next((lemma for tag, lemma in self._analyses(word) if tag == row.tag), word)
        pos = "sym" if kind is Kind.MARK else "name" if not text.islower() else row.pos
        entry = Entry(text, text, pos, COPIED if kind is Kind.MARK else UNKNOWN)
        features = row.features if pos == row.pos else {}
        if pos == "name" and not text.islower():
            features = {**features, "proper": "yes"}
        return self._reading_of(word, lemma, replace(row, pos=pos, features=features), (entry,))

    def _read_as_term(self, text: str, tagged: TagRow) -> Reading | None:
        """A project's term wins under any tag, but no verb or known adverb is taken for a noun."""
        if tagged.pos == "adv" and (adverbs := self.senses(text, "adv")) and not adverbs[0].is_term:
            return None
        verb = tagged.pos == "v" and tagged is self._rows[tagged.tag]
        for tag in () if tagged.pos in FUNCTION_WORDS else dict.fromkeys(tagged.tried + _ANY_TAG):
            row = self._rows[tag]
            if (row.pos == "v") == verb or row.pos == tagged.pos:
                reading = self._read_as(text, row, tagged)
                if reading and reading.entry.is_term:
                    return reading
        return None

    def _read_as(self, text: str, row: TagRow, tagged: TagRow) -> Reading | None:
        """The reading under one tag, if the lexicon has one."""
        word = text.lower()
        lemmas = [lemma for tag, lemma in self._analyses(word) if tag == row.tag]
        cased = str.upper if text[:-1].isupper() else str  # MPs
        for lemma in lemmas:
            if inherited := self.senses(cased(lemma), row.pos):
                break
        else:
            lemma, inherited = word, ()
        if lemma == word and row is not tagged and row.features.get("inflected") and not lemmas:
            return None
        own = self.senses(text, row.pos) if lemma == word or row.pos != "v" else ()
        # "Worse" has a degree of its own, which the senses of "bad" would lose.
        graded = row.pos in ("adj", "adv") and bool(own) and not own[0].conditions
        senses = own if lemma == word or graded else own + inherited
        if not senses or (
            text.isupper()
            and tagged.pos == "name" != row.pos
            and len(text) < 4
            and not senses[0].english.isupper()
            and not senses[0].is_term
        ):
            return None
        if tagged is self._rows[tagged.tag] and tagged.pos == "v" != row.pos:
            # A verb that the lexicon has only as a noun or adjective takes a light verb.
            row = tagged if row.pos == "n" or tagged.features["form"] in ("finite", "bare") else row
        elif tagged.pos == row.pos == "v" and tagged.tag in ("VB", "VBD", "VBN"):
            row = tagged
        reading = self._reading_of(word, lemma, row, senses)
        if tagged.pos == "name":
            reading.features["proper"] = "yes"
            if row.pos == "name" and (self.senses(word, "n") or self.senses(word, "adj")):
                reading.features["common"] = "yes"
        if graded:
            reading.features.pop("degree", None)
        return reading

    def _reading_of(self, word: str, lemma: str, row: TagRow, senses: tuple[Entry, ...]) -> Reading:
        features = dict(row.features)
        features.pop("inflected", None)
        number = features.pop("number", "sg")
        entry = default_sense(senses)
        phrases = self.lexicon.lookup(word).phrases
        if number == "pl" and lemma != word and (headed := self.lexicon.lookup(lemma).headed):
            phrases = headed | phrases
        choice = senses if len(senses) > 1 else ()
        return Reading(
            intern(word), intern(lemma), row.pos, features, number, entry, choice, phrases
        )

    def _derive(self, word: str, row: TagRow) -> Entry | None:
        """An entry from derivations.tsv, for a word such as "21st" or "non-violent"."""
        for pattern, columns, origin in self._derivations if len(word) <= 40 else ():
            if not (match := pattern.fullmatch(word)):
                continue
            pos, hindi, base, gender, classes = columns
            entry = Entry(word, match[1], pos, origin, gender, classes=frozenset(classes.split()))
            if base:
                bases = [e for _, e in self.forms(match[1]) if e.pos == base]
                if not bases or (row.pos == "name" and "-" not in word):
                    continue
                source = default_sense(tuple(bases))
                entry.hindi, entry.frame = source.hindi, source.frame
                if pos == base:
                    entry.gender, entry.classes = source.gender, source.classes
            entry.hindi = hindi.replace("{}", entry.hindi)
            return entry
        return None
