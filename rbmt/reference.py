"""Work out whom pronouns refer to, since Hindi shows their gender and their rank."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from rbmt.hindi.morphology import Morphology
from rbmt.hindi.style import Style
from rbmt.lexicon.entry import Entry
from rbmt.lexicon.senses import best_sense
from rbmt.tree import Node

_ARGUMENTS = frozenset(["nsubj", "obj"])
_DESCRIPTIONS = frozenset(["det", "amod", "compound", "nmod", "nmod_poss"])
_PERSON = frozenset(["person"])
_NOT_SURNAMES = frozenset("country city org title kin literal term weekday month".split())


@dataclass(slots=True)
class Discourse:
    """The likeliest antecedents so far in a paragraph."""

    man: Node | None = None
    woman: Node | None = None
    thing: Node | None = None
    group: Node | None = None

    def __copy__(self) -> "Discourse":
        return Discourse(self.man, self.woman, self.thing, self.group)

    def follow(self, later: "Discourse") -> None:
        self.man, self.woman = later.man or self.man, later.woman or self.woman
        self.thing, self.group = later.thing or self.thing, later.group or self.group


class Referents:
    def __init__(self, morphology: Morphology, style: Style, spell: Callable[[str], Entry]) -> None:
        self._pronouns, self._style, self._spell = morphology.pronouns, style, spell
        self._you = morphology.second_person(style.you).direct

    def resolve(self, top: Node, discourse: Discourse, addressing: bool = True) -> None:
        """`addressing` also settles "I" and "you", which are no part of the meaning."""
        nodes = [
            n
            for n in top.subtree()
            if n.pos == "pron" or n.role in _ARGUMENTS or "person" in n.classes
        ]
        nodes.sort(key=lambda node: node.index)
        local = Discourse()
        for node in nodes:
            if node.role == "nmod_poss" and node.pos == "pron" and self._is_he_or_she(node):
                self._claim_subject(node, nodes, discourse)
        for node in nodes:
            if node.pos == "pron":
                if "personal" in node.classes:
                    self._pronoun(node, local, discourse)
                    if addressing:
                        self.address(node)
            elif node.pos in ("n", "name"):
                self._noun(node, local)
        for node in nodes:
            if (
                (
                    node.role == "nsubj"
                    or node.parent
                    and "voice" in node.parent.features
                    and node.role == "obj"
                )
                and node.gender == "f"
                and "person" in node.classes
                and node.parent
            ):
                for description in _descriptions(node.parent):
                    _make_female(description)
        discourse.follow(local)

    def _is_he_or_she(self, node: Node) -> bool:
        row = self._pronouns.get(node.entry.hindi)
        personal = "person" in node.classes and "personal" in node.classes
        return personal and node.number == "sg" and row is not None and row.person == "3"

    def _claim_subject(self, possessor: Node, nodes: list[Node], earlier: Discourse) -> None:
        """With nobody else in sight, "her" shows that the subject is a woman, even ahead of it.

        A capitalised word is then a name, whatever else it means: "Potter lost his way".
        """
        clause = possessor.parent
        while clause and not (clause.pos == "v" and clause.child("nsubj")):
            if clause.role == "nsubj":
                return
            clause = clause.parent
        subject = clause.child("nsubj") if clause else None
        female = possessor.gender == "f"
        if not subject or subject.pos not in ("n", "name") or subject.child("conj"):
            return
        own = subject.subtree()
        if (earlier.woman if female else earlier.man) or any(
            node.index < possessor.index and "person" in node.classes and node.number == "sg"
            for node in nodes
            if node.pos != "pron" and node not in own
        ):
            return
        if _may_be_surname(subject):
            if subject.pos == "n":
                subject.entry, subject.senses, subject.pos = self._spell(subject.text), (), "name"
            subject.classes, subject.gender, subject.number = _PERSON, possessor.gender, "sg"
        elif female and "person" in subject.classes and subject.number == "sg":
            _make_female(subject)

    def _noun(self, node: Node, local: Discourse) -> None:
        if node.role in ("flat", "nmod_desc", "compound"):
            return
        person = "person" in node.classes or (node.pos == "name" and not node.gender)
        if person and node.children:
            parts = [
                c for c in node.children if c.role in ("appos", "nmod_desc", "compound", "amod")
            ]
            if any(
                c.gender == "f" and "person" in c.classes or "feminine" in c.classes for c in parts
            ):
                _make_female(node)
            if node.gender == "f":
                for part in parts:
                    if "person" in part.classes:
                        _make_female(part)
        kind = (
            "group"
            if node.number == "pl"
            else "thing"
            if not person
            else "woman"
            if node.gender == "f"
            else "man"
        )
        if node.role == "nsubj" or getattr(local, kind) is None:
            setattr(local, kind, node)

    def address(self, node: Node) -> None:
        """Give "I" and "you" the gender and politeness that the style asks for."""
        row = self._pronouns.get(node.entry.hindi)
        if row and row.person == "1":
            node.gender = self._style.speaker.value if row.agreement[1] == "sg" else "m"
        elif row and row.person == "2":
            node.entry = replace(node.entry, hindi=self._you)
            node.gender = self._style.listener.value

    def _pronoun(self, node: Node, local: Discourse, earlier: Discourse) -> None:
        row = self._pronouns.get(node.entry.hindi)
        if row is None or row.person != "3":
            return
        if node.number == "pl":
            group = local.group or earlier.group
            node.gender = group.gender if group else "m"
        elif "person" not in node.classes:
            thing = local.thing or earlier.thing
            if thing and not (node.parent and node.parent.child("pred")):
                node.gender = thing.gender
        else:
            unclaimed = node.gender == "f" and not local.woman and not earlier.woman
            if unclaimed and local.man and local.man.role == "nsubj" and _may_be_female(local.man):
                _make_female(local.man)
                local.woman, local.man = local.man, None
            referent = (
                (local.woman or earlier.woman) if node.gender == "f" else (local.man or earlier.man)
            )
            if referent and "honorific" in referent.features:
                node.features["honorific"] = "yes"
            elif referent and "unresolved" in referent.features:
                node.features["unresolved"] = "yes"
            elif referent is None:
                node.features["unresolved"] = "yes"
                setattr(local, "woman" if node.gender == "f" else "man", node)


def _descriptions(verb: Node) -> list[Node]:
    """What a clause calls its subject: "is a poet and singer", "works as a teacher"."""
    active = verb.child("nsubj") and (obj := verb.child("obj")) and "person" in obj.classes
    found = [
        child
        for child in verb.children
        if not active and (child.role == "pred" or child.marker and child.marker.lemma == "as")
    ]
    found += [conjunct for node in found for conjunct in node.children if conjunct.role == "conj"]
    return [node for node in found if "person" in node.classes and node.number == "sg"]


def _may_be_surname(node: Node) -> bool:
    """A bare capitalised word that the lexicon does not have as someone's name."""
    return (
        ("proper" in node.features or node.index > 1 and node.text.istitle())
        and not (node.pos == "name" and "person" in node.classes)
        and node.classes.isdisjoint(_NOT_SURNAMES)
        and "article" not in node.features
        and not any(child.role in _DESCRIPTIONS for child in node.children)
    )


def _may_be_female(node: Node) -> bool:
    if node.pos == "name":
        return not node.gender or "surname" in node.classes
    return node.pos == "n" and not node.classes & {"kin", "masculine"}


def _make_female(node: Node) -> None:
    if node.gender != "f" and _may_be_female(node):
        node.features["female"] = "yes"
        node.use(best_sense(node, node.senses) or node.entry)
        node.gender = "f"
