"""Choose between senses by the words around them, where the lexicon's conditions do not decide.

The clues are a decision list: the strongest one that is present wins.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from rbmt.files import Source
from rbmt.lexicon.entry import Entry
from rbmt.tree import Node

COLUMNS = ("english", "pos", "clue", "hindi", "strength")
FEWEST_SIGHTINGS = 3
WEAKEST = 1.5  # log-odds against the default sense
_CONTENT = frozenset(["n", "v", "adj"])
_CLOSE = frozenset(["obj", "amod", "compound", "nmod", "obl"])
_ENDING = re.compile("(ियों|ियां|ाओं|ाएं|ों|ें|[ाेी])$")


def _clues(node: Node) -> list[str]:
    """The word's head and dependents, each marked with its role."""
    close = [child for child in node.children if child.role in _CLOSE and child.pos in _CONTENT]
    clues = [f"{child.role}={child.lemma}" for child in close]
    if node.parent and node.parent.pos in _CONTENT and node.role in _CLOSE:
        clues.append(f"head={node.parent.lemma}")
    return clues


def _rivals(node: Node) -> list[Entry]:
    """The senses that fit the same place as the default: those that differ only in meaning."""
    return [
        entry
        for entry in node.senses
        if entry.pos == node.entry.pos
        and all(c.denied or c.lemmas or c.classes for c in entry.conditions)
        and not any(c.denied and not c.lemmas and not c.classes for c in entry.conditions)
    ]


class Clues:
    def __init__(self, table: Source) -> None:
        self._table: dict[tuple[str, str], dict[str, tuple[float, str]]] = defaultdict(dict)
        for _, (english, pos, clue, hindi, strength) in table.rows(COLUMNS):
            weight = float(strength) if strength.replace(".", "", 1).isdecimal() else WEAKEST
            self._table[english, pos].setdefault(clue, (weight, hindi))

    def sense(self, node: Node) -> Entry | None:
        """The sense that a clue prefers to the default, if any."""
        known = self._table.get((node.entry.english, node.entry.pos))
        if not known or node.entry.conditions or node.entry.is_term:
            return None
        _, hindi = max((known[clue] for clue in _clues(node) if clue in known), default=(0, ""))
        return next((entry for entry in _rivals(node) if entry.hindi == hindi), None)


def _fold(text: str) -> str:
    return re.sub("[\u093c\u200c\u200d~]", "", text).replace("\u0901", "\u0902")


def _occurs(entry: Entry, translation: str) -> bool:
    words = _fold(entry.hindi).split()
    word = words[0] if entry.pos == "v" else max(words, key=len)
    stem = word[:-2] if entry.pos == "v" and len(words) == 1 else _ENDING.sub("", word)
    return len(stem) > 2 and f" {stem}" in translation


def learn(samples: Iterable[tuple[Node, str]]) -> Iterator[tuple[str, str, str, str, str]]:
    """Rows of clues, from trees whose senses were chosen without any, and their translations."""
    counts: dict[tuple[str, str, str, str], Counter[str]] = defaultdict(Counter)
    for top, translation in samples:
        text = " " + _fold(translation)
        for node in top.subtree():
            if node.entry.conditions or node.pos not in _CONTENT or node.entry not in node.senses:
                continue
            default = node.entry
            # A synonym is a matter of taste; only another meaning is worth a clue.
            meanings = [entry for entry in _rivals(node) if entry.conditions or entry is default]
            found = {entry.hindi for entry in meanings if _occurs(entry, text)}
            for clue in _clues(node):
                counts[default.english, default.pos, clue, default.hindi].update(found)
    for (english, pos, clue, usual), seen in sorted(counts.items()):
        for hindi, count in sorted(seen.items(), key=lambda item: (-item[1], item[0]))[:1]:
            strength = math.log((count + 0.5) / (seen[usual] + 0.5))
            if count >= FEWEST_SIGHTINGS and strength >= WEAKEST:
                yield english, pos, clue, hindi, f"{strength:.1f}"
