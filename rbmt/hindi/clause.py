"""Decide a clause's cases together with what its verb agrees with."""

from functools import cache
from typing import NamedTuple

from rbmt.hindi.agreement import Concord, is_marked
from rbmt.hindi.morphology import DEFAULT, Agreement, Morphology
from rbmt.hindi.style import Politeness, Style
from rbmt.hindi.verb_group import OBLIQUE, VerbGroup, VerbGroups, VerbSpec
from rbmt.lexicon.entry import NO_CASE, Entry
from rbmt.tree import NOMINAL, Node

_ENGLISH_FORMS = {"bare": "infinitive", "gerund": "infinitive", "participle": "perfective"}
_PARTICIPLES = frozenset("imperfective perfective plain_imperfective plain_perfective".split())
_COMMANDS = ("imperative", "request")


class Understood(NamedTuple):
    """What a clause inside this one may take for granted."""

    subject: Node | None = None
    case: str = ""  # the subject's


class Plan(NamedTuple):
    verb: str
    conjunct: int  # how many of its words are the first part of a conjunct verb
    finite: bool
    theme: Agreement  # what a predicate adjective or a genitive argument agrees with
    understood: Understood


class ClausePlanner:
    def __init__(
        self, morphology: Morphology, verbs: VerbGroups, concord: Concord, style: Style
    ) -> None:
        self._morphology, self._verbs, self._concord = morphology, verbs, concord
        self._style = style
        self._words = words = morphology.words
        self._ergative, self._dative = words["ergative"], words["dative"]
        self._you = morphology.second_person(style.you)
        self._entry = cache(lambda hindi, pos, origin: Entry("", hindi, pos, origin))

    def plan(self, verb: Node, outer: Understood, modified: Agreement | None) -> Plan:
        """Mark the verb's arguments and inflect it. `modified` is the noun of a participle."""
        arguments = {child.role: child for child in verb.children}
        subject, obj = arguments.get("nsubj"), arguments.get("obj")
        passive = "voice" in verb.features
        spec = self._spec(verb, subject or obj)
        group = self._verbs.plan(spec)
        case = group.subject_case

        # The doer is the English subject, which may be that of an earlier verb.
        doer = (obj if passive else subject) or (passive and arguments.get("iobj")) or None
        shared = not doer and verb.role == "conj"
        if shared or not (doer or group.finite):
            doer = (verb.role == "xcomp" and _controller(verb)) or outer.subject
        if subject:
            self._mark_subject(subject, verb, group, bool(obj) and spec.subject != NO_CASE)
        elif shared and doer and group.finite and not passive and case != outer.case:
            # ने can be shared with a verb that has no case, and a pronoun's को cannot.
            spoken_of = "personal" in doer.classes and spec.tags[1] not in _COMMANDS
            if case or (spoken_of and outer.case != self._ergative):
                self._resume(verb, doer, case)
        if iobj := arguments.get("iobj"):
            self._mark(iobj, verb.frame.get("iobj") or self._dative, verb)
        if obj and not obj.marker:
            quirky = spec.subject not in (NO_CASE, self._ergative)
            crowded = iobj or quirky or group.intransitive or verb.gender
            self._mark_object(obj, verb, bool(crowded), "pred" in arguments and not passive)
        elif passive and shared:
            obj = doer

        theme = self._theme(verb, obj, arguments.get("pred"), doer, group)
        conjunct = None  # what the first part of the verb agrees with, if not the theme
        if verb.features.get("tense") in _COMMANDS:
            agreement = Agreement(self._style.listener.value, *self._you.agreement[::-1])
            doer = subject or self._addressee(verb)
            if spec.subject == NO_CASE and not (verb.gender or obj or iobj):  # खड़े हों
                theme = agreement
        elif modified and not (passive and verb.gender):
            agreement = modified
            theme = modified if (passive or not obj) and not verb.gender else theme
        elif not group.finite:
            oblique = spec.tags[0] in _PARTICIPLES or "marked" in spec.tags
            agreeing = passive and spec.tags[0] != "infinitive"
            agreement = OBLIQUE if oblique else theme if agreeing else DEFAULT
            alone = spec.subject == NO_CASE and not (subject or obj or passive or verb.gender)
            if alone and "marked" in spec.tags and doer and "person" in doer.classes:
                conjunct = OBLIQUE  # खड़े होने के लिए
        elif doer and not passive and not case and not (subject and is_marked(subject)):
            agreement = self._concord.of(doer)
        else:
            agreement = theme

        if self._style.drop_subject and subject and group.finite and not case:
            self._drop(subject)
        negation = self._negation(spec) if "neg" in verb.features else ""
        plural_noun = verb.gender if verb.number == "pl" and not verb.entry.plural else ""
        text = self._verbs.inflect(group, agreement, conjunct or theme, plural_noun, negation)
        return Plan(text, len(group.conjunct), group.finite, theme, Understood(doer, case))

    def _theme(
        self, verb: Node, obj: Node | None, pred: Node | None, doer: Node | None, group: VerbGroup
    ) -> Agreement:
        """The nearest noun without a postposition: the verb's own, its object, or its subject."""
        if verb.gender:
            return Agreement(verb.gender, verb.number)
        if obj and not is_marked(obj):
            return self._concord.of(obj)
        intransitive = verb.frame.get("subj") == NO_CASE and "voice" not in verb.features
        if (obj and not intransitive) or group.subject_case:
            bare = pred and pred.pos in NOMINAL and not obj and not is_marked(pred)
            return self._concord.of(pred) if pred and bare else DEFAULT
        return self._concord.of(doer) if doer else DEFAULT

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
            elif get("neg") and subject and subject.pos == "pron" and "person" in subject.classes:
                tags += ("personal",)
        else:
            first = verb.parent if verb.role == "conj" and not verb.marker else verb
            marked = first and (is_marked(first) or "oblique" in first.features)
            tags = (_ENGLISH_FORMS.get(form, form), "marked" if marked else "")
        if get("neg"):
            tags += ("negative",)
        hindi, case = verb.entry.hindi, frame.get("subj")
        if not case and not verb.settled:  # The lexicon has no verb for this word.
            hindi, case = f"{hindi} {self._words['light_verb']}", self._ergative
        return VerbSpec(
            hindi,
            case or NO_CASE,
            tags,
            "stative" in verb.classes,
            bool(verb.gender),
            None if get("wh") and verb.role == "root" else frame.get("vector"),
            get("cause"),
            get("voice"),
            get("phase"),
            get("modal"),
            get("stress"),
        )

    def _mark(self, node: Node, case: str, governor: Node | None = None) -> None:
        """Give a phrase a postposition. A genitive stands next to the noun in the verb."""
        if case and case != NO_CASE and not node.marker:
            origin = governor.entry.origin if governor else self._morphology.origin
            node.mark(self._entry(case, "prep", origin))
            fronted = node.features.get("slot") == "mark" or bool(
                node.parent and "split" in node.parent.features
            )
            if case == self._words["genitive"] and not fronted and node.parent:
                node.features["slot"] = "genitive" if node.parent.gender else "marked_obj"

    def _mark_subject(self, subject: Node, verb: Node, group: VerbGroup, transitive: bool) -> None:
        """The subject of a non-finite verb is its genitive, or its agent: उसके आने से पहले."""
        case = group.subject_case
        if not case and not group.finite:
            oblique = is_marked(verb) or "oblique" in verb.features
            if oblique and subject.marker and subject.marker.entry.hindi == self._words["genitive"]:
                subject.marker = None  # "my going": मेरे जाने पर
            case = self._words[
                "agent" if transitive else "masculine_link" if oblique else "genitive"
            ]
        self._mark(subject, case, verb if case == verb.frame.get("subj") else None)

    def _mark_object(self, obj: Node, verb: Node, crowded: bool, described: bool) -> None:
        """The frame's case, or को for a specific object unless the clause is `crowded`."""
        case = verb.frame.get("obj", "")
        if case:
            self._mark(obj, case, verb)
        elif not crowded and ("specific" in obj.features or described and "wh" not in obj.classes):
            case = self._dative
            self._mark(obj, case)
        if case:
            obj.features.setdefault("slot", "marked_obj" if case == self._dative else "governed")

    def _resume(self, verb: Node, subject: Node, case: str) -> None:
        """Repeat a shared subject as a pronoun, since this verb needs it in another case."""
        personal = subject.pos == "pron" and subject.entry.hindi in self._morphology.pronouns
        anaphor = self._entry(self._words["anaphor"], "pron", self._morphology.origin)
        pronoun = Node.new(subject.entry if personal else anaphor, verb)
        pronoun.pos = "pron"
        pronoun.gender, pronoun.number, _ = self._concord.of(subject)
        if personal and self._morphology.pronouns[subject.entry.hindi].person != "3":
            pronoun.number = subject.number
        verb.attach(pronoun, "nsubj")
        self._mark(pronoun, case)

    def _addressee(self, verb: Node) -> Node:
        listener = Node.new(self._entry(self._you.direct, "pron", self._morphology.origin), verb)
        listener.gender = self._style.listener.value
        return listener

    def _drop(self, subject: Node) -> None:
        if "personal" in subject.classes and not subject.children and not subject.marker:
            subject.detach()

    def _negation(self, spec: VerbSpec) -> str:
        blunt = self._style.you != Politeness.AAP or spec.stress  # सोचें भी मत
        if ("imperative" in spec.tags and blunt) or "request" in spec.tags:
            return self._words["prohibition"]
        indicative = spec.tags[0] == "finite" and spec.tags[1] not in ("imperative", "subjunctive")
        return self._words["negation" if indicative else "modal_negation"]


def _controller(verb: Node) -> Node | None:
    """The person who is told, helped or allowed to do what an infinitive says."""
    for node in verb.parent.children if verb.parent else ():
        if node.role in ("obj", "iobj") and "person" in node.classes:
            return node
    return None
