"""Whether a difference is of a kind that can be made in place.

One word can stand in for another only if the sentence round it is built the same way.
"""

from ebmt.differences import Differences
from ebmt.draft import Draft
from ebmt.words import hindi_keys
from rbmt.english.words import UNKNOWN
from rbmt.tree import NOMINAL, Node

_CORE = frozenset(["root", "nsubj", "obj", "iobj", "pred", "xcomp", "ccomp", "mark"])
_ENCLOSING = frozenset("()[]{}\"'‘’“”|")


def are_akin(node: Node, twin: Node) -> bool:
    """Whether two words are both names, numbers or words for people, which take each other's
    place in any sentence, however the parser read them."""
    if node.pos == twin.pos and node.pos in ("name", "num", "sym"):
        return node.classes & {"time", "place"} == twin.classes & {"time", "place"}
    people = ["person" in word.classes for word in (node, twin)]
    named = [word.pos == "name" or not word.entry.gender for word in (node, twin)]
    either = all(person or name for person, name in zip(people, named, strict=True))
    return any(people) and either and {node.pos, twin.pos} <= {"n", "name", "adj"}


def can_replace(node: Node, twin: Node) -> bool:
    """Whether the two have the same part in their sentences, and the same postposition."""
    if are_akin(node, twin) or node.pos == twin.pos and node.role == twin.role == "case":
        return True
    kinds = {"nominal" if word.pos in NOMINAL else word.pos for word in (node, twin)}
    modifiers = {node.role, twin.role} <= {"amod", "compound"}
    guessed = UNKNOWN in (node.entry.origin, twin.entry.origin) and "v" not in kinds
    alike = modifiers or guessed or len(kinds) == 1 and node.role == twin.role
    return alike and (node.marker is None) == (twin.marker is None)


def is_optional(node: Node) -> bool:
    """Whether a word can come or go and leave the rest of its sentence as it is."""
    return node.pos != "v" and node.role not in _CORE


def is_paraphrased(draft: Draft, differences: Differences, span: list[int]) -> bool:
    """Whether the Hindi has words near a stretch that no English word explains. They may belong to
    the word that is about to go, as "hen's" does in "hen's egg"."""
    free = draft.free()
    before, after = span[0] - 1, span[-1] + 1
    before -= before > 0 and draft.keys[before] in draft.reader.genitives
    # A free word in front of a verb is part of that verb.
    near = before in free or after in free and not draft.in_group(after + 1)
    unlinked = [
        node
        for node in differences.old_text
        if node.pos in ("n", "name", "adj", "adv", "v")
        and node.tokens
        and not draft.places(node.tokens)
        and node.entry.hindi != draft.reader.morphology.words["copula"]
    ]
    hyphenated = "-" in draft.keys[max(span[0] - 1, 0) : span[-1] + 2]
    broken = hyphenated and not any("-" in token.text for token in differences.old.tokens)
    return broken or near and len(free) > len(unlinked)


def is_built_alike(draft: Draft, differences: Differences) -> bool:
    """Whether the example has the clauses and cases that the rules give its English, so that the
    rules' form of another verb will fit it."""
    reader = draft.reader
    rules = hindi_keys(" ".join(differences.old_text.values()))
    cases = (reader.ergatives, reader.datives & reader.pronouns)
    same_cases = all(case.isdisjoint(rules) == case.isdisjoint(draft.keys) for case in cases)
    verbs = sum(node.pos == "v" for node in differences.old_text)
    return same_cases and len(draft.groups) <= verbs


def keeps_enclosures(differences: Differences) -> bool:
    """Whether the two sentences have the same brackets and quotation marks."""
    old, new = (
        [version.tokens[n].text for n in sorted(changed) if version.tokens[n].text in _ENCLOSING]
        for version, changed in (
            (differences.old, differences.edited),
            (differences.new, differences.fresh),
        )
    )
    return len(old) == len(new)
