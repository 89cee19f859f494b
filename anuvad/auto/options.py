"""The other ways in which the lexicon lets a word be translated, and the clues to them."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from rbmt.lexicon.entry import NO_CASE, Entry
from rbmt.tree import Node

CONTENT = frozenset(["n", "v", "adj", "adv"])
ALWAYS = "always"
_NAME_PARTS = frozenset(["compound", "amod", "flat"])


class Option(NamedTuple):
    """A word's usual Hindi, and another."""

    english: str
    pos: str
    usual: str
    other: str


SPELLING_OUT = Option("*", "name", "translated", "transliterated")


def rivals(usual: Entry, senses: tuple[Entry, ...]) -> Iterator[Entry]:
    """The senses that could stand in the same place. One that a `when` chose has only synonyms."""
    for sense in senses:
        if (sense.english, sense.pos) != (usual.english, usual.pos) or usual.is_term:
            continue
        if sense.hindi in (usual.hindi, NO_CASE) or usual.hindi == NO_CASE:
            continue
        if sense.conditions == usual.conditions or (
            not usual.conditions
            and sense.pos in ("n", "v")  # Other words' conditions tell constructions apart.
            and sense.frame.get("subj") == usual.frame.get("subj")
            and all(c.lemmas or c.classes for c in sense.conditions)
        ):
            yield sense


def sense_clues(node: Node) -> list[str]:
    """The word's place in the tree, its head and its dependents."""
    clues = [ALWAYS, f"role={node.role}"]
    for child in node.children:
        clues.append(f"{child.role}={child.lemma}")
        clues += [f"{child.role}=@{name}" for name in child.classes]
    if (head := node.parent) and head.lemma:
        clues.append(f"head={head.lemma}")
        clues += [f"head=@{name}" for name in head.classes]
    if node.marker:
        clues.append(f"prep={node.marker.lemma}")
    if node.number == "pl":
        clues.append("plural")
    return clues


def sentence_clues(word: Node) -> set[str]:
    """What the word's sentence is about, and whether it is short or personal, as speech is."""
    nodes = word.summit().subtree()
    clues = {f"near={node.lemma}" for node in nodes if node.pos in CONTENT or node.pos == "pron"}
    clues.add(f"words<{1 << len(nodes).bit_length()}")
    return clues


def name_words(head: Node) -> list[Node]:
    """The common words of a name of several words, such as "the Royal Opera House"."""
    if "proper" not in head.features or head.role in _NAME_PARTS:
        return []
    words = [head]
    for word in words:
        words += [c for c in word.children if c.role in _NAME_PARTS and "proper" in c.features]
    common = [word for word in words if word.pos in ("n", "adj")]
    known = any(word.entry.is_term or " " in word.word for word in common)
    return [] if known or len(words) < 2 else common


def name_clues(head: Node, words: list[Node]) -> list[str]:
    clues = [ALWAYS, f"words={min(len(words), 3)}", f"head={head.lemma if head in words else ''}"]
    clues.append(f"article={head.features.get('article', 'none')}")
    clues += [f"head=@{name}" for name in head.classes]
    clues += [f"has={child.role}" for child in head.children]
    for word in words:
        clues += [f"word={word.lemma}", f"tag={word.tag}"]
        clues += [f"word=@{name}" for name in word.classes]
    return list(dict.fromkeys(clues))


def spell_out(words: list[Node], spell: Callable[[str], Entry]) -> None:
    """The words keep their classes and gender, which rules and agreement need."""
    for word in words:
        word.entry, word.senses = spell(word.text), ()
        word.pos = "name"
