"""What a noun phrase is to the words that agree with it or refer to it."""

from rbmt.hindi.morphology import DEFAULT, Agreement, Morphology
from rbmt.lexicon.entry import NO_CASE, Entry
from rbmt.tree import Node

_ANIMATE = frozenset(["person", "animal", "org"])
_UNKNOWN = frozenset(["indefinite", "negative", "wh"])
_DUTIES = ("should", "must")


def is_marked(node: Node) -> bool:
    """Whether a phrase has a postposition."""
    return node.marker is not None and node.marker.entry.hindi != NO_CASE


def _is_elliptical(node: Node) -> bool:
    """Whether a noun stands for a clause of its own: "and his brother too"."""
    return node.role in ("conj", "parataxis") and node.parent is not None and node.parent.pos == "v"


class Concord:
    def __init__(self, morphology: Morphology) -> None:
        self._morphology = morphology
        self._disjunctions = morphology.words["disjunction"].split()
        self._reflexive = Entry("", morphology.words["reflexive"], "pron", morphology.origin)

    def of(self, node: Node) -> Agreement:
        """Gender, number and person, as a verb shows them."""
        if node.pos == "v":
            return DEFAULT
        gender, person = node.gender or "m", "3"
        number = "pl" if "honorific" in node.features else node.number
        if node.pos == "pron" and (row := self._morphology.pronoun_row(node.entry.hindi, number)):
            person, number = row.agreement[0], "pl" if number == "pl" else row.agreement[1]
        conjuncts = node.children and [child for child in node.children if child.role == "conj"]
        if not conjuncts:
            return Agreement(gender, number, person)
        # Beings add up to a plural. After "or", and mostly of things, the last one decides.
        last, conjunction = self.of(conjuncts[-1]), conjuncts[-1].child("cc")
        animate = node.pos in ("name", "pron") or node.classes & _ANIMATE
        if conjunction and conjunction.entry.hindi in self._disjunctions:
            return last
        if not animate:
            state = node.parent and "stative" in node.parent.classes
            listed = len(conjuncts) > 1 or node.role == "obj"
            return last._replace(number="pl") if state and listed else last
        return Agreement("f" if gender == last.gender == "f" else "m", "pl")

    def reflexivise(self, possessor: Node, subject: Node | None) -> None:
        """A possessive pronoun that refers to the subject of its clause becomes अपना."""
        if (
            subject is None
            or "personal" not in possessor.classes
            or "another" in possessor.features
        ):
            return
        above = possessor.parent
        while above and above.pos != "v":
            if above is subject or above.role == "nsubj" or _is_elliptical(above):
                return
            above = above.parent
        inside = above
        while inside:  # "his attempt to sell his house failed"
            if inside is subject and not subject.child("nmod_poss"):
                return
            inside = inside.parent
        if self._corefers(possessor, subject):
            possessor.entry = self._reflexive

    def _corefers(self, possessor: Node, subject: Node) -> bool:
        pronouns = self._morphology.pronouns
        own, theirs = pronouns.get(possessor.entry.hindi), pronouns.get(subject.entry.hindi)
        if own is None or subject.pos == "v":
            return False
        if own.person != "3" or (theirs and theirs.person != "3"):
            return own is theirs
        if possessor.number == "pl":
            plural = subject.number == "pl" or bool(subject.child("conj"))
            own_too = possessor.parent and any(c.lemma == "own" for c in possessor.parent.children)
            return bool(plural or own_too or subject.classes & {"org", "indefinite"})
        if "person" not in possessor.classes:
            single = subject.number != "pl" or (subject.entry.plural and subject.pos != "pron")
            return single and "person" not in subject.classes
        unknown = subject.classes & _UNKNOWN and "relative" not in subject.classes
        if subject.pos == "pron" and unknown:  # Only a rule for everyone calls them "he".
            return bool(subject.parent and subject.parent.features.get("modal") in _DUTIES)
        if subject.number == "pl" or (subject.pos != "n" and subject.child("conj")):
            return False
        unsexed = not subject.gender or subject.classes & {"relative", "surname", "indefinite"}
        animate = subject.classes & {"person", "animal"} or subject.pos == "name" and unsexed
        return bool(animate and (unsexed or subject.gender == possessor.gender))
