"""What the network sees of a word."""

import re
from collections.abc import Callable, Iterable

# Gives what the lexicon knows of a word: its lemmas, parts of speech and classes.
Evidence = Callable[[str], Iterable[str]]

MAX_FEATURES = 24
HINT = "\t"  # "bit\tVBD" tells the network the word's tag, and the parse around it follows.
_DIGIT = re.compile(r"\d")
_RUN = re.compile(r"(.)\1\1+")
_SHAPES = str.maketrans("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz", "X" * 26 + "x" * 26)
PLAIN = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "–": "-", "—": "--"})


def word_features(word: str, evidence: Evidence) -> list[str]:
    """The word itself first, then its shape, its affixes and the lexicon's evidence."""
    word, _, tag = word.partition(HINT)
    plain = _DIGIT.sub("0", word[:40].translate(PLAIN))
    lower = plain.lower()
    features = ["word " + lower, "shape " + _RUN.sub(r"\1\1", plain.translate(_SHAPES))[:6]]
    features += ["suffix " + lower[-size:] for size in (1, 2, 3, 4) if len(lower) > size]
    if len(lower) > 4:
        features.append("prefix " + lower[:3])
    features += evidence(word)
    return features[: MAX_FEATURES - 1] + [f"hint {tag}"] * bool(tag)
