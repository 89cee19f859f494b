"""What a sentence is about, for the senses that have a `topic` condition."""

from collections import Counter

from rbmt.files import Source
from rbmt.tree import Node


class Topics:
    def __init__(self, table: Source) -> None:
        self._cues: dict[str, list[str]] = {}
        for _, (topic, cues) in table.rows(("topic", "cues"), 2):
            for cue in cues.lower().replace(",", " ").split():
                self._cues.setdefault(cue, []).append(topic.lower())

    def mark(self, top: Node) -> None:
        """Make the sentence's topics the classes of the node above it.

        A topic counts if it has more than half as many cues as the strongest.
        """
        cues = self._cues
        words = " ".join([node.lemma for node in top.subtree()]).split()
        if found := [topic for word in words if word in cues for topic in cues[word]]:
            counts = Counter(found)
            most = max(counts.values())
            top.classes = frozenset([topic for topic, count in counts.items() if 2 * count > most])
