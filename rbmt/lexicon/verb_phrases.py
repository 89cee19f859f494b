"""Multi-word verbs, matched on the tree: "turn off", "take care of", "be afraid of"."""

from collections.abc import Sequence
from itertools import islice, product
from typing import NamedTuple

from rbmt.lexicon.entry import NO_CASE, Entry
from rbmt.lexicon.senses import best_sense
from rbmt.lexicon.store import Phrase
from rbmt.tree import Node

_PARTS = frozenset(
    """obj iobj obl obl_unmarked obl_agent pred compound_prt advmod nmod nmod_poss amod det compound
    xcomp advcl acl fixed expl nummod conj cc""".split()
)
_ARTICLES = frozenset(["a", "an", "the"])
_PARTICIPANTS = frozenset(["i", "we", "you"])  # No noun is either of them.
_ANY_POSSESSIVE, _ANY_REFLEXIVE, _INFINITIVE = "one's", "oneself", "to"


class Match(NamedTuple):
    entry: Entry
    words: Sequence[Node]
    obj: Node | None


def join_verb_phrase(verb: Node, phrases: dict[str, list[Phrase]]) -> bool:
    """Give the verb the longest phrase that fits, and take the phrase's words out of the tree."""
    parts: dict[str, list[Node]] = {}
    _collect(verb, parts, 3)
    found = [phrase for word in parts if word in phrases for phrase in phrases[word]]
    if len(found) > 1:
        found.sort(key=lambda phrase: (-len(phrase.words), parts[phrase.words[0]][0].index))
    for phrase in found:
        if phrase.words[-1] in parts and all(word in parts for word in phrase.words):
            for words in islice(product(*(parts[word] for word in phrase.words)), 20):
                if match := _check(verb, phrase, words):
                    _apply(verb, match)
                    return True
    return False


def _collect(head: Node, parts: dict[str, list[Node]], depth: int) -> None:
    for node in head.children:
        if node.role not in _PARTS or (head.pos == "v" and node.role in ("conj", "cc")):
            continue
        # The verb of a clause is no noun: "if you plan, make sure" has no "make a plan".
        clause = node.pos == "v" and node.role in ("advcl", "acl") and not node.marker
        names = [] if clause and node.tag != "VBG" else node.word.split()
        if node.lemma != node.word and node.pos == "n":
            names.append(node.lemma)
        if node.role == "nmod_poss":
            names.append(_ANY_POSSESSIVE)
        elif "reflexive" in node.classes:
            names.append(_ANY_REFLEXIVE)
        elif node.features.get("form") == "infinitive":
            names.append(_INFINITIVE)
        for name in names:
            parts.setdefault(name, []).append(node)
        if node.marker:
            for name in node.marker.word.split():
                parts.setdefault(name, []).append(node.marker)
        if depth > 1 and node.children and (node.pos != "v" or node.role == "pred"):
            _collect(node, parts, depth - 1)


def _check(verb: Node, phrase: Phrase, matched: Sequence[Node]) -> Match | None:
    words = list(dict.fromkeys(matched))
    if sum(len(node.word.split()) for node in words) < len(matched):
        return None
    obj = preposition = None
    written = set(phrase.entries[0].english.split())
    for node, name in zip(matched, phrase.words, strict=True):
        head = node.parent
        if " " in node.word and not set(node.word.split()) <= written:
            return None
        if node.marker in words and "article" in node.features and written.isdisjoint(_ARTICLES):
            return None  # "put in a warm place" is not "put in place".
        if preposition and node.pos == "n":
            return None  # "a place in India" is not "in place".
        if node.role == "case" and head and head not in words:
            if (
                obj not in (None, head)
                or head.index < verb.index
                and "relative" not in head.classes
                and "wh" not in head.classes
            ):
                return None
            obj, preposition, head = head, node, head.parent
        elif node.marker and node.marker not in words and node.role != "nmod_poss":
            return None
        elif name == _INFINITIVE and node.pos == "v":
            words.remove(node)
        elif (
            any(
                child.role in ("conj", "nummod", "acl_relcl", "compound") and child not in words
                for child in node.children
            )
            or " " in node.word
            and not set(node.word.split()[1:]) <= {*phrase.words, *_ARTICLES}
        ):
            return None
        if head is not verb and head not in words:
            return None
    if (predicate := verb.child("pred")) and predicate not in words and verb.child("obj") in words:
        return None  # "makes the discovery important"
    senses: Sequence[Entry] = phrase.entries
    if any(node.entry.is_term for node in words):
        senses = [entry for entry in senses if entry.is_term]
    if obj and preposition:
        if any(child.role == "obj" and child not in words for child in verb.children):
            return None
        if "particle" in preposition.classes and len(words) == 1:
            # "came in a car" and "went on Monday" are not "come in" and "go on".
            circumstance = obj.classes & {"time", "weekday", "month"} or obj.pos == "num"
            if circumstance or preposition.index != verb.index + 1:
                return None
            senses = [entry for entry in senses if _takes_object(entry)]
    entry = best_sense(verb, senses, words, obj)
    return Match(entry, words, obj) if entry else None


def _takes_object(entry: Entry) -> bool:
    if any(condition.key == "obj" and not condition.denied for condition in entry.conditions):
        return True
    return "obj" in entry.frame or (entry.frame["subj"] != NO_CASE and not entry.gender)


def _apply(verb: Node, match: Match) -> None:
    entry, words, obj = match
    written = entry.english.split()
    for node in words:
        if node.number == "pl" and node.role == "obj" and node.word not in written and entry.gender:
            verb.number = "pl"
        if node.role == "nmod_poss" and not _is_subjects(node, verb):
            verb.attach(node, node.role)
            continue
        for child in node.children:
            child.role = {"nmod": "obl", "acl": "xcomp"}.get(child.role, child.role)
        if "neg" in node.features:
            verb.features["neg"] = node.features["neg"]
        verb.tokens += node.tokens
        node.dissolve(verb)
    if obj:
        obj.marker = None
        verb.attach(obj, "obj")
    verb.lemma = entry.english
    verb.use(entry)


def _is_subjects(possessor: Node, verb: Node) -> bool:
    """Whether a possessive only repeats the subject: "lost his temper", not "broke her heart"."""
    subject = verb.child("nsubj")
    if possessor.pos != "pron" or not subject:
        return possessor.pos == "pron"
    if subject.pos == "pron":
        return subject.lemma == possessor.lemma
    return possessor.lemma not in _PARTICIPANTS
