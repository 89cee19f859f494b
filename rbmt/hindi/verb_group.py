"""Build the verb group: a conjunct verb's first part, the verb, and its auxiliaries."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from rbmt.files import Source
from rbmt.hindi.morphology import AGREES, DEFAULT, Agreement, Morphology
from rbmt.lexicon.entry import NO_CASE
from rbmt.lexicon.store import CACHED_WORDS

_OPERATORS = ("vector", "voice", "phase", "modal")
_ONGOING = frozenset(["progressive", "perfect_progressive"])
_INFINITIVES = frozenset(["infinitive", "agreeing_infinitive", "oblique"])
_ABSENT = "-"  # the case of the subject of a passive
OBLIQUE = Agreement("m", "pl")  # करते हुए, किए जाने के बाद
_FIXED = ""  # the form of a word that is not a verb


class VerbSpec(NamedTuple):
    """What a clause asks of its verb. The values are those of grammars/features.rules."""

    hindi: str
    subject: str = NO_CASE  # the case that the verb's frame gives its subject
    tags: tuple[str, ...] = ()  # for tenses.tsv
    stative: bool = False
    has_noun: bool = False  # the first part of the verb is a noun
    vector: str | None = None
    cause: str | None = None
    voice: str | None = None
    phase: str | None = None
    modal: str | None = None
    stress: str | None = None  # a particle that picks out the verb itself: पढ़ भी सकता है


@dataclass(frozen=True, slots=True, eq=False)
class VerbGroup:
    conjunct: tuple[str, ...]  # the words before the place of a negation
    words: tuple[tuple[str, str], ...]  # each with its form
    subject_case: str  # empty for none
    finite: bool
    intransitive: bool  # an English passive that Hindi says without a passive
    stress: str = ""


class VerbGroups:
    def __init__(
        self, tables: Mapping[str, Source], morphology: Morphology, is_verb: Callable[[str], bool]
    ) -> None:
        self._morphology, self._is_verb = morphology, is_verb
        self._words = morphology.words
        self._tenses = [
            (frozenset(when.split()), words.split())
            for _, (when, words) in tables["tenses"].rows(("when", "words"))
        ]
        columns = ("feature", "value", "form", "verb", "subject", "kind")
        self._operators: dict[tuple[str, str | None], list[str]] = {
            (row[0], row[1]): row[2:] for _, row in tables["operators"].rows(columns)
        }
        self._kinds = {row[1]: row[3] for row in self._operators.values() if row[3] != "state"}
        self._pattern = lru_cache(maxsize=None)(self._find_pattern)
        self.plan = lru_cache(maxsize=CACHED_WORDS // 2)(self._plan)
        self.inflect = lru_cache(maxsize=CACHED_WORDS // 2)(self._inflect)

    def _find_pattern(self, tags: tuple[str, ...]) -> list[str]:
        return next((words for when, words in self._tenses if when.issubset(tags)), ["infinitive"])

    def _split(self, spec: VerbSpec) -> tuple[list[str], list[str], str, str | None]:
        """The conjunct part, the inseparable part, the verb, and the vector of a compound verb."""
        *before, verb = spec.hindi.split(" ")
        if before and before[-1] in self._words["inseparable"].split():
            return before[:-1], before[-1:], verb, None
        compound = (
            before
            and ("vector", verb) in self._operators
            and not (spec.has_noun and len(before) == 1)
            and before[-1] not in self._words["postpositions"].split()
        )
        if compound and self._is_verb(main := before[-1] + verb[-2:]):
            return before[:-1], [], main, verb
        return before, [], verb, None

    def _as_progressive(self, spec: VerbSpec) -> VerbSpec:
        """The state सो रहा होना is the progressive of सोना, and has that verb's other forms."""
        *before, verb = spec.hindi.split(" ")
        ongoing = len(before) > 1 and before[-1] in self._words["progressive"].split()
        if not ongoing or verb != self._words["copula"]:
            return spec
        tags = spec.tags
        if not (spec.phase or spec.modal or "imperative" in tags):
            tags = tuple("progressive" if tag in ("simple", "perfect") else tag for tag in tags)
        return spec._replace(hindi=" ".join(before[:-1]) + verb[-2:], tags=tags, stative=False)

    def _plan(self, spec: VerbSpec) -> VerbGroup:
        """The words of the group, and the case of its subject."""
        ergative, copula = self._words["ergative"], self._words["copula"]
        spec = self._as_progressive(spec)
        conjunct, fixed, verb, vector = self._split(spec)
        tags, subject, voice = set(spec.tags), spec.subject, spec.voice
        if "negative" in tags and conjunct and conjunct[-1] in self._words["resulting"].split():
            fixed.insert(0, conjunct.pop())
        whole = "finite" in tags and not (spec.phase or spec.modal or "negative" in tags)
        if not whole or tags & _ONGOING:
            fixed = [word for word in fixed if word not in self._words["affirmative"].split()]
        completed = {"past", "simple"} <= tags or "perfect" in tags
        vector = vector or (spec.vector if completed and not spec.stative else None)
        kind = "state" if spec.stative else self._kinds.get(verb, "")
        if spec.cause and (derived := self._morphology.verb(verb, spec.cause, DEFAULT)) != verb:
            *extra, verb = derived.split(" ")
            conjunct, fixed, kind = conjunct + extra, [], ""
            subject = NO_CASE if spec.cause == "anticausative" else ergative
            vector = (
                self._words["intransitive_vector"] if subject == NO_CASE and completed else None
            )
            voice = None if subject == NO_CASE else voice
        if subject != ergative and (subject != NO_CASE or verb == copula):
            voice = None  # Hindi has no passive of "be needed" or "be received".
        if not whole or spec.stress or tags & _ONGOING or (voice and subject != ergative):
            vector = None
        if spec.voice and voice is None and subject != NO_CASE:
            subject = _ABSENT
        if "perfective" in tags and self._is_participle(conjunct, verb, spec):
            return VerbGroup(tuple(conjunct), (), "", False, False)

        words = [(word, _FIXED) for word in fixed]
        for feature in zip(_OPERATORS, (vector, voice, spec.phase, spec.modal), strict=True):
            if operator := self._operators.get(feature):
                form, auxiliary, takes, kind = operator
                *extra, following = auxiliary.split(" ")
                words += [(verb, form), *((word, _FIXED) for word in extra)]
                verb = following
                if feature[0] == "voice":
                    tags.add("passive")
                    subject, kind = _ABSENT, "state" if spec.stative else ""
                elif takes and subject in (ergative, NO_CASE):
                    subject = _ABSENT if spec.voice else takes
        tags |= {"becoming"} if verb == copula else set()
        tags |= {kind, "copula"} if kind == "state" and verb == copula else {kind}
        pattern = self._pattern(tuple(sorted(tags)))
        for place, item in enumerate(pattern):
            word, _, form = item.rpartition(":")
            words.append((word, form) if word else (item, _FIXED) if place else (verb, form))
        finite = "finite" in tags
        perfective = finite and pattern[0] == "perfective"
        unmarked = subject in (NO_CASE, _ABSENT) or (subject == ergative and not perfective)
        intransitive = bool(spec.voice) and not voice
        case = "" if unmarked else subject
        return VerbGroup(
            tuple(conjunct), tuple(words), case, finite, intransitive, spec.stress or ""
        )

    def _is_participle(self, conjunct: list[str], verb: str, spec: VerbSpec) -> bool:
        """Whether the conjunct part can modify a noun without its verb: आयोजित बैठक."""
        endings = tuple(self._words["participle_endings"].split())
        if not conjunct or spec.has_noun:
            return False
        sanskrit = verb == self._words["light_verb"] and conjunct[-1].endswith(endings)
        return sanskrit or verb == self._words["copula"]

    def _inflect(
        self, group: VerbGroup, agreement: Agreement, theme: Agreement, noun: str, negation: str
    ) -> str:
        """The verbs follow `agreement`, and an adjective in the conjunct part follows `theme`.

        `noun` is the gender of the conjunct part if that is a plural noun.
        """
        morphology = self._morphology
        forms = [form for _, form in group.words]
        if group.conjunct and group.conjunct[-1].endswith(self._words["imperfective_ending"]):
            theme = OBLIQUE if forms and forms[0] in _INFINITIVES else agreement
        # Before an infinitive, "keep doing" agrees with nothing: करते रहना चाहिए.
        keeping = forms[:1] == ["imperfective"] and not _INFINITIVES.isdisjoint(forms[1:2])
        if keeping and forms[1] == "agreeing_infinitive":
            agreement = DEFAULT
        # An inner का belongs to the noun after it, whose gender the entry has allowed for.
        conjunct = [
            morphology.agree([word], theme.gender, theme.number, False)[0]
            if AGREES in word or place == len(group.conjunct)
            else word
            for place, word in enumerate(group.conjunct, 1)
        ]
        if noun and len(conjunct) == 1:
            conjunct[-1] = morphology.noun(conjunct[-1], noun, "pl", False)
        words: list[str] = []
        for place, (word, form) in enumerate(group.words, 1):
            if form == _FIXED:
                words += morphology.agree([word], agreement.gender, agreement.number, False)
            else:
                final = group.finite and place == len(group.words)
                own = OBLIQUE if keeping and place == 1 else agreement
                words.append(morphology.verb(word, form, own, final))
        # A particle follows the conjunct part or else the main verb. The negation comes next.
        at = 0
        if group.stress and not conjunct:
            at = next(place for place, (_, form) in enumerate(group.words, 1) if form != _FIXED)
        words[at:at] = filter(None, (group.stress, negation))
        return " ".join(conjunct + words)
