"""The last check of whatever is to replace the rules' Hindi."""

import re
from collections import Counter
from collections.abc import Set

from rbmt.english.words import COPIED
from rbmt.hindi.morphology import AGREES
from rbmt.hindi.text import join
from rbmt.workshop import Rendering

_WORD = re.compile(r"[\u0900-\u0963]+")
_DASHES = str.maketrans("–−", "--")


def keeps_essentials(candidate: Rendering, rules: Rendering, negations: Set[str]) -> bool:
    """Whether it has the numbers, placeholders and terms of the rules' Hindi, and its negation."""
    text, plain = (join(each.pieces).translate(_DASHES) for each in (candidate, rules))
    essentials = Counter(
        # A term may be inflected in another way.
        node.entry.hindi.replace(AGREES, "").split(" ")[0][: -2 if node.pos == "v" else -1]
        if node.entry.is_term
        else node.text.translate(_DASHES)
        for _, node in rules.pieces
        if node and (node.entry.is_term or node.entry.origin == COPIED and node.pos != "sym")
    )
    kept = all(text.count(part) >= min(n, plain.count(part)) for part, n in essentials.items())
    return kept and (
        negations.isdisjoint(_WORD.findall(plain)) or not negations.isdisjoint(_WORD.findall(text))
    )
