"""Decide a clause's cases together with what its verb agrees with."""

from typing import NamedTuple

from rbmt.hindi.morphology import DEFAULT, Agreement, Morphology
from rbmt.hindi.style import Politeness, Style
from rbmt.hindi.verb_group import VerbGroups, VerbSpec
from rbmt.lexicon.entry import NO_CASE, Entry
from rbmt.tree import NOMINAL, Node

_ENGLISH_FORMS = {"bare": "infinitive", "gerund": "infinitive", "participle": "perfective"}
_ADVERBIAL = Agreement("m", "pl")  # करते हुए
_PARTICIPLES = frozenset("imperfective perfective plain_imperfective plain_perfective".split())


class Understood(NamedTuple):
    """What a clause inside this one may take for granted."""

    subject: Node | None = None
    case: str = ""  # the subject's


class Plan(NamedTuple):
    verb: str
    finite: bool
    theme: Agreement  # what a predicate adjective agrees with
    understood: Understood


class ClausePlanner:
    def __init__(self, morphology: Morphology, verbs: VerbGroups, style: Style) -> None:
        self._morphology, self._verbs, self._style = morphology, verbs, style
        self._words = words = morphology.words
        self._entries: dict[tuple[str, str], Entry] = {}
        self._you = next(p for p in morphology.pronouns.values() if p.politeness == style.you)
        self._disjunctions = words["disjunction"].split()

    def plan(self, verb: Node, outer: Understood, participle: Agreement | None) -> Plan:
        """Mark the verb's arguments and inflect it. `participle` is the noun it modifies."""
        features = verb.features
        subject = obj = iobj = predicate = None
        for child in verb.children:
            role = child.role
            if role == "nsubj":
                subject = child
            elif role == "obj":
                obj = child
            elif role == "iobj":
                iobj = child
            elif role == "pred":
                predicate = child
        passive = "voice" in features
        spec = self._spec(verb, subject or obj)
        group = self._verbs.plan(spec)
        case = group.subject_case
        shares = verb.role == "conj" and not subject and not (passive and obj)
        doer = (obj if passive else subject) or (
            outer.subject if shares or not group.finite else None
        )
        if passive and shares:
            obj = doer
        elif subject and group.finite:
            self._mark_subject(subject, case)
        elif subject:
            self._mark(
                subject,
                case or self._words["agent" if obj and spec.subject != NO_CASE else "genitive"],
            )
        elif (
            shares
            and doer
            and group.finite
            and case != outer.case
            and self._words["ergative"] in (case, outer.case)
            or (shares and doer and case and case != outer.case and group.finite)
        ):
            self._resume(verb, doer, case)
        if iobj and not iobj.marker:
            self._mark(iobj, verb.frame.get("iobj") or self._words["dative"], verb)
        if obj and not obj.marker and obj.parent is verb:
            self._mark_object(
                obj,
                verb,
                bool(iobj)
                or case == self._words["dative"]
                or spec.subject not in (NO_CASE, self._words["ergative"]),
                bool(predicate),
            )

        free_object = obj if obj and not _is_marked(obj) and obj.pos != "v" else None
        noun = Agreement(verb.gender, verb.number) if verb.gender else None
        theme = noun or (self.agreement(free_object) if free_object else DEFAULT)
        if features.get("tense") in ("imperative", "request"):
            agreement = Agreement(self._style.listener.value, *self._you.agreement[::-1])
        elif participle and not (noun and passive):
            agreement = participle
            theme = participle if passive or not obj else theme
        elif not group.finite:
            adverbial = spec.tags[0] in _PARTICIPLES
            agreement = (
                _ADVERBIAL if adverbial and not participle else theme if passive else DEFAULT
            )
        elif doer and not passive and not case and not (subject and _is_marked(subject)):
            agreement = self.agreement(doer)
        elif (
            predicate
            and predicate.pos in NOMINAL
            and not free_object
            and not _is_marked(predicate)
            and not noun
        ):
            agreement = self.agreement(predicate)
        else:
            agreement = theme
        if (
            doer
            and not obj
            and not participle
            and not noun
            and not (case and group.finite)
            and doer.pos != "v"
        ):
            theme = self.agreement(doer)

        if self._style.drop_subject and subject and group.finite and not case:
            self._drop(subject)
        negation = self._negation(spec) if "neg" in features else ""
        plural_noun = verb.gender if verb.number == "pl" else ""
        text = self._verbs.inflect(group, agreement, theme, plural_noun, negation)
        addressed = features.get("tense") in ("imperative", "request") and not subject
        if addressed:
            doer = self._addressee(verb)
        return Plan(text, group.finite, theme, Understood(doer, case if not shares else case))

    def _spec(self, verb: Node, subject: Node | None) -> VerbSpec:
        get, frame = verb.features.get, verb.frame
        form = get("form", "finite")
        if form == "finite":
            tense = get("tense", "present")
            if tense == "request" and self._style.you != Politeness.AAP:
                tense = "imperative"
            tags: tuple[str, ...] = (form, tense, get("aspect", "simple"))
            if tense == "imperative":
                tags += (self._style.you.value,)
            elif (
                "neg" in verb.features
                and subject
                and subject.pos == "pron"
                and "person" in subject.classes
            ):
                tags += ("personal",)
        else:
            marker = verb.marker or (verb.role == "conj" and verb.parent and verb.parent.marker)
            marked = marker and marker.entry.hindi != NO_CASE or "oblique" in verb.features
            tags = (_ENGLISH_FORMS.get(form, form), "marked" if marked else "")
        if "neg" in verb.features:
            tags += ("negative",)
        hindi, subject_case = verb.entry.hindi, frame.get("subj")
        if verb.entry.pos not in ("v", "") or (not subject_case and not verb.settled):
            hindi, subject_case = f"{hindi} {self._words['light_verb']}", self._words["ergative"]
        return VerbSpec(
            hindi,
            subject_case or NO_CASE,
            tags,
            "stative" in verb.classes,
            bool(verb.gender),
            frame.get("vector"),
            get("cause"),
            get("voice"),
            get("phase"),
            get("modal"),
        )

    def agreement(self, node: Node) -> Agreement:
        """A noun phrase's gender, number and person, as a verb shows them."""
        gender, number, person = node.gender or "m", node.number, "3"
        if node.pos == "v":
            return DEFAULT
        if "honorific" in node.features:
            number = "pl"
        if node.pos == "pron" and (row := self._morphology.pronoun_row(node.entry.hindi, number)):
            person, number = row.agreement
        conjuncts = node.children and [child for child in node.children if child.role == "conj"]
        if not conjuncts:
            return Agreement(gender, number, person)
        last = self.agreement(conjuncts[-1])
        conjunction = conjuncts[-1].child("cc")
        animate = node.pos in ("name", "pron") or node.classes & {"person", "animal", "org"}
        if not animate or (conjunction and conjunction.entry.hindi in self._disjunctions):
            return last
        return Agreement("f" if gender == last.gender == "f" else "m", "pl")

    def _entry(self, hindi: str, pos: str, origin: str = "") -> Entry:
        key = hindi, origin
        if key not in self._entries:
            self._entries[key] = Entry("", hindi, pos, origin or self._morphology.origin)
        return self._entries[key]

    def _mark(self, node: Node, case: str, governor: Node | None = None) -> None:
        """Give a phrase a postposition. A genitive stands next to the noun in the verb."""
        if case and case != NO_CASE and not node.marker:
            node.mark(self._entry(case, "prep", governor.entry.origin if governor else ""))
            verb = node.parent
            if case == self._words["genitive"] and verb and "relative" not in node.classes:
                if verb.gender or verb.features.get("form") == "finite" or not verb.child("pred"):
                    node.features["slot"] = (
                        "genitive" if verb.gender else node.features.get("slot", "")
                    )
                if (
                    not verb.gender
                    and verb.features.get("form") != "finite"
                    and (verb.marker or "oblique" in verb.features)
                ):
                    node.mark(self._entry(self._words["masculine_link"], "prep"))

    def _mark_subject(self, subject: Node, case: str) -> None:
        if case:
            self._mark(subject, case)

    def _mark_object(self, obj: Node, verb: Node, crowded: bool, described: bool) -> None:
        """The frame's case, or को for a specific object if nothing else in the clause has को."""
        if case := verb.frame.get("obj"):
            self._mark(obj, case, verb)
            if obj.marker and "slot" not in obj.features and case != self._words["dative"]:
                obj.features["slot"] = "governed"
        elif (
            not crowded
            and not verb.gender
            and (
                "specific" in obj.features
                or described
                and "voice" not in verb.features
                and "wh" not in obj.classes
            )
        ):
            self._mark(obj, self._words["dative"])
        if obj.marker and obj.marker.entry.hindi == self._words["dative"]:
            obj.features.setdefault("slot", "marked_obj")

    def _resume(self, verb: Node, subject: Node, case: str) -> None:
        """Repeat a shared subject as a pronoun, since this verb needs it in another case."""
        personal = subject.pos == "pron" and subject.entry.hindi in self._morphology.pronouns
        pronoun = Node.new(
            subject.entry if personal else self._entry(self._words["anaphor"], "pron"), verb
        )
        pronoun.gender, pronoun.number, _ = self.agreement(subject)
        if personal and not subject.child("conj"):
            pronoun.number = subject.number
            pronoun.features = {name: "yes" for name in subject.features if name == "honorific"}
        verb.attach(pronoun, "nsubj")
        self._mark(pronoun, case)

    def _addressee(self, verb: Node) -> Node:
        listener = Node.new(self._entry(self._you.direct, "pron"), verb)
        listener.gender = self._style.listener.value
        return listener

    def _drop(self, subject: Node) -> None:
        row = self._morphology.pronouns.get(subject.entry.hindi)
        if row and "personal" in subject.classes and not subject.children and not subject.marker:
            subject.detach()

    def _negation(self, spec: VerbSpec) -> str:
        if (
            "imperative" in spec.tags
            and self._style.you != Politeness.AAP
            or "request" in spec.tags
        ):
            return self._words["prohibition"]
        indicative = spec.tags[0] == "finite" and spec.tags[1] not in ("imperative", "subjunctive")
        return self._words["negation" if indicative else "modal_negation"]

    def reflexivise(self, possessor: Node, understood: Understood) -> None:
        """A possessive pronoun that refers to the subject becomes अपना."""
        subject, above = understood.subject, possessor.parent
        if subject is None or "personal" not in possessor.classes:
            return
        while above and above.pos != "v":
            if above is subject or above.features.get("slot") in ("front", "preface"):
                return
            above = above.parent
        if self._corefers(possessor, subject):
            possessor.entry = self._entry(self._words["reflexive"], "pron")

    def _corefers(self, possessor: Node, subject: Node) -> bool:
        pronouns = self._morphology.pronouns
        own, theirs = pronouns.get(possessor.entry.hindi), pronouns.get(subject.entry.hindi)
        if own is None or subject.pos == "v":
            return False
        if own.person != "3" or (theirs and theirs.person != "3"):
            return own is theirs
        if possessor.number == "pl":
            plural = subject.number == "pl" or bool(subject.child("conj"))
            return plural or "org" in subject.classes or "indefinite" in subject.classes
        human = "person" in subject.classes or (subject.pos == "name" and not subject.gender)
        if subject.number == "pl" and not subject.entry.plural:
            return False
        if "person" not in possessor.classes:
            return "person" not in subject.classes
        unsexed = subject.pos != "pron" and not subject.gender or "relative" in subject.classes
        return (human or "animal" in subject.classes) and (
            unsexed or subject.gender == possessor.gender
        )


def _is_marked(node: Node) -> bool:
    return node.marker is not None and node.marker.entry.hindi != NO_CASE
