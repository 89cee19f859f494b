"""Choose among a word's senses by the conditions in their `when` column."""

from collections.abc import Iterable, Sequence

from rbmt.lexicon.entry import TERM, Condition, Entry
from rbmt.tree import Node

_MODIFIERS = frozenset("amod compound advmod det nummod nmod_poss nmod_desc flat".split())
_TERM_WEIGHT = 100.0
_TOPIC_WEIGHT = 0.01  # A neighbour that a condition names outweighs the topic.
_CLAUSES = frozenset(["xcomp", "ccomp", "acl", "advcl", "csubj"])


def best_sense(
    node: Node, senses: Sequence[Entry], phrase: Sequence[Node] = (), obj: Node | None = None
) -> Entry | None:
    """The sense with the most conditions, of those whose conditions all hold.

    For a verb phrase, `phrase` has its other words and `obj` its preposition's object.
    """
    best, most = None, -1.0
    found: dict[str, Sequence[Node]] = {"obj": [obj]} if obj else {}  # the fillers, by key
    for entry in senses:
        weight = _TERM_WEIGHT if TERM in entry.classes else 0.0
        for condition in entry.conditions:
            if (key := condition.key) == "topic":
                topics = () if "proper" in node.features else node.summit().classes
                if condition.lemmas.isdisjoint(topics) != condition.denied:
                    break
                weight += _TOPIC_WEIGHT
                continue
            if key not in found:
                found[key] = _fillers(node, key, phrase)
            if (fillers := found[key]) and (near := closeness(condition, fillers)):
                if condition.denied:
                    break
                weight += 1 + near
            elif condition.denied:
                weight += 1
            else:
                break
        else:
            if weight > most:
                best, most = entry, weight
    return best


def closeness(condition: Condition, fillers: Iterable[Node]) -> float:
    """0 if the condition fails. A named word counts a little more than a class, to break ties."""
    key, lemmas, classes = condition.key, condition.lemmas, condition.classes
    for filler in fillers:
        if not lemmas and not classes:
            return 0.001 if filler.role == "ccomp" and key == "obj" else 0.01
        lemma = filler.lemma
        if (
            lemma in lemmas
            or filler.word in lemmas
            or (" " in lemma and lemma.rpartition(" ")[2] in lemmas)
        ):
            return 0.005 if key == "near" else 0.03
        if classes and not classes.isdisjoint(filler.classes):
            return 0.005 if key == "near" else 0.02
    return 0


def _fillers(node: Node, key: str, phrase: Sequence[Node]) -> Sequence[Node]:
    """The words that a condition is about. A condition on the word's own form gives the word."""
    children = node.children
    if phrase:
        children = [c for word in (node, *phrase) for c in word.children if c not in phrase]
    match key:
        case "obj":
            return _objects(node, children)
        case "subj":
            return _subjects(node)
        case "head":
            return _heads(node)
        case "mod":
            return children and [child for child in children if child.role in _MODIFIERS]
        case "near":
            return [word for word in node.summit().subtree() if word is not node]
        case "prep":
            return [node.marker] if node.marker else []
        case "iobj":
            return [child for child in children if child.role == "iobj"]
        case "comp":
            return [child for child in children if child.role == "pred"]
        case "inf" | "ing" | "that":
            return [child for child in children if complement_kind(child) == key]
        case "plural":
            holds = node.number == "pl"
        case "passive":
            holds = "voice" in node.features
        case "negated" | "question":
            clause = node if node.pos == "v" or not node.parent else node.parent
            holds = (
                "neg" in clause.features
                if key == "negated"
                else clause.features.get("sentence") == key
            )
        case "modifier":
            holds = node.role in ("compound", "nmod_desc")
        case "predicate":
            holds = node.role == "pred"
        case "female" | "proper":
            holds = key in node.features
        case _:
            return [child for child in children if child.marker and child.marker.lemma == key]
    return [node] if holds else []


def complement_kind(child: Node) -> str:
    """ "inf", "ing" or "that" for a clause that completes its head, otherwise nothing."""
    if child.role not in _CLAUSES or child.marker:
        return ""
    form = child.features.get("form")
    if child.role == "advcl":
        adjective = child.parent and (child.parent.pos == "adj" or child.parent.child("pred"))
        return "inf" if form == "infinitive" and adjective and not child.pause else ""
    if form == "finite":
        return "that"
    return (
        "inf"
        if form in ("infinitive", "bare")
        else "ing"
        if form == "gerund" and child.role != "acl"
        else ""
    )


def _objects(node: Node, children: list[Node]) -> list[Node]:
    parent = node.parent
    if node.pos != "v":
        return [parent] if parent and node.role in ("case", "mark") else []
    found = [child for child in children if child.role in ("obj", "ccomp")]
    if found or parent is None:
        return [_antecedent(child) for child in found]
    if node.role == "root" and not children and "sentence" not in node.features:
        return [node]  # A button's "Open" has an object that goes unsaid.
    if "voice" in node.features:
        return (
            _heads(node)
            if node.role in ("acl", "amod")
            else [(node.role == "conj" and parent.child("obj")) or node]
        )
    return []


def _antecedent(node: Node) -> Node:
    clause = node.parent
    if "relative" in node.classes and clause and clause.role == "acl_relcl" and clause.parent:
        return clause.parent
    return node


def _subjects(node: Node) -> list[Node]:
    clause: Node | None = node
    while clause:
        if subject := clause.child("nsubj"):
            return [_antecedent(subject)]
        if clause.role in ("acl", "amod") and clause.parent and "voice" not in clause.features:
            return [clause.parent]
        clause = clause.parent if clause.role in ("xcomp", "conj", "pred", "advcl") else None
    return []


def _heads(node: Node) -> list[Node]:
    parent = node.parent
    if parent is None:
        return []
    if node.role in ("case", "conj"):
        return _heads(parent) if node.role == "conj" else [parent.parent] if parent.parent else []
    if node.role == "pred":
        obj = parent.child("obj")
        return [obj] if obj else [*_subjects(parent), parent]
    return [parent]
