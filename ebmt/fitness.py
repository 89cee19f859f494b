"""Whether a difference is of a kind that can be made in place.

One word can stand in for another only if the sentence round it is built the same way.
"""

from ebmt.differences import Differences
from ebmt.draft import Draft
from ebmt.words import hindi_keys
from rbmt.english.tokens import Kind
from rbmt.english.words import UNKNOWN
from rbmt.tree import NOMINAL, Node

_CORE = frozenset(["root", "nsubj", "obj", "iobj", "pred", "xcomp", "ccomp", "mark"])
_QUOTES = str.maketrans('‘’“”"', "'''''")
_LIGHT = frozenset(",-.")  # marks that may come or go inside a sentence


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
    return is_half(draft, differences, span) or near and len(free) > len(unlinked)


def is_half(draft: Draft, differences: Differences, span: list[int]) -> bool:
    """Whether a stretch is a part of a hyphenated word that English does not hyphenate."""
    hyphenated = draft.is_hyphen(span[0] - 1) or draft.is_hyphen(span[-1] + 1)
    return hyphenated and not any("-" in token.text for token in differences.old.tokens)


def says_more(draft: Draft, differences: Differences, span: list[int], node: Node) -> bool:
    """Whether the stretch linked to a word translates something else too, which would be lost."""
    keys, rules = [draft.keys[n] for n in span], hindi_keys(differences.old_text[node])
    if keys == rules:
        return False
    pronouns = draft.reader.pronouns
    pronoun = node.pos == "adv" and not pronouns.isdisjoint(keys) and pronouns.isdisjoint(rules)
    # रोज़ is both words of "every day".
    return pronoun or any(
        child.role in ("det", "amod", "nummod")
        and child.tokens
        and child in differences.old_text
        and "article" not in child.classes
        and not (draft.places(child.tokens) or draft.find(differences.old_text[child]))
        for child in node.children
    )


def strands_marker(draft: Draft, span: list[int], node: Node) -> bool:
    """Whether an adverb has a postposition of its own, as कहाँ से has for "where"."""
    adverb = node.pos == "adv" or node.role == "advmod"
    return bool(span) and adverb and not node.marker and draft.is_marked(span[-1])


def is_built_alike(draft: Draft, differences: Differences) -> bool:
    """Whether the example has the clauses and cases that the rules give its English, so that the
    rules' form of another verb will fit it."""
    reader = draft.reader
    rules = hindi_keys(" ".join(differences.old_text.values()))
    cases = (reader.ergatives, reader.datives & reader.pronouns)
    same_cases = all(case.isdisjoint(rules) == case.isdisjoint(draft.keys) for case in cases)
    verbs = sum(node.pos == "v" for node in differences.old_text)
    return same_cases and len(draft.groups) <= verbs


def keeps_marks(differences: Differences) -> bool:
    """Whether the two sentences have the same brackets, quotation marks and inner punctuation."""
    if differences.old.bullet not in ("", differences.new.bullet):
        return False
    old, new = (
        [
            token.text.translate(_QUOTES)
            for n, token in enumerate(version.tokens[: len(version.tokens) - bool(version.stop)])
            if n in changed and token.kind is Kind.MARK and token.text not in _LIGHT
            if n or not version.bullet
        ]
        for version, changed in (
            (differences.old, differences.edited),
            (differences.new, differences.fresh),
        )
    )
    return old == new


def keeps_quantities(draft: Draft, differences: Differences) -> bool:
    """Whether a number or its unit can change. Not if the translator has converted the quantity,
    as "2 million" is 20 लाख, or has added its equivalent."""
    rules = hindi_keys(" ".join(differences.old_text.values()))
    converted = any(key[0].isdecimal() and key not in rules for key in draft.keys)
    for node, text in differences.old_text.items():
        if node.pos == "num":
            head = node.parent if node.role in ("nummod", "compound") else None
            unit = head and "person" not in head.classes and differences.is_edited(head)
            reworded = not set(hindi_keys(text)) <= set(draft.keys)
            scaled = head and head.pos == "num"
            if differences.is_edited(node) and (converted or scaled and reworded):
                return False
            if unit and (converted or reworded):
                return False
    return True
