"""The lemmatiser: irregular forms, then suffix rules checked against the lexicon."""

import re
from collections import defaultdict
from collections.abc import Iterator

from rbmt.files import Source


class Lemmatiser:
    def __init__(self, irregular: Source, suffixes: Source) -> None:
        self._irregular: dict[str, dict[str, str]] = defaultdict(dict)
        for _, (lemma, tags, forms) in irregular.rows(("lemma", "tags", "forms")):
            for form in forms.split():
                for tag in tags.split():
                    self._irregular[form].setdefault(tag, lemma)
        self._suffixes: dict[str, list[tuple[list[str], re.Pattern[str], str]]] = defaultdict(list)
        for line, (tags, ending, becomes) in suffixes.rows(("tags", "ending", "becomes"), 2):
            rule = (tags.split(), suffixes.pattern(line, f"(?<=.){ending}$", becomes), becomes)
            self._suffixes[ending[-1]].append(rule)

    def analyses(self, word: str) -> Iterator[tuple[str, str]]:
        """Each tag and lemma of which a lower-case word could be a form, likeliest first."""
        if word in self._irregular:
            yield from self._irregular[word].items()
        for tags, ending, becomes in self._suffixes.get(word[-1], ()):
            if match := ending.search(word, max(len(word) - 8, 0)):
                lemma = word[: match.start()] + (match[1] if becomes == "\\1" else becomes)
                for tag in tags:
                    yield tag, lemma
