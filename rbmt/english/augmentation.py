"""Make more training sentences out of a treebank's own.

Treebanks have few plain short sentences, commands or questions, and show most words in only one
of their parts of speech. Users' text has all of these.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence

from rbmt.english.conllu import Analysis
from rbmt.english.features import Evidence

_SUBJECTS = ("nsubj", "nsubj_pass", "expl")
_AUXILIARIES = ("aux", "aux_pass", "cop")
_FINITE = ("VBD", "VBZ", "VBP", "MD")
_LINKS = frozenset("mark cc punct discourse parataxis dep list".split())
# The chance that a dependent is cut, with all below it.
_CUT = dict.fromkeys("acl acl_relcl appos parataxis advcl_relcl".split(), 0.8) | dict.fromkeys(
    "advcl conj nmod obl amod compound advmod".split(), 0.45
)
# What the lexicon's evidence calls each open-class tag.
_EVIDENCE = {"NN": "n", "JJ": "adj", "VB": "v", "VBP": "v"} | {
    tag: tag for tag in ("NNS", "VBD", "VBN", "VBG", "VBZ")
}
_REPLACED = 0.3


class Augmenter:
    def __init__(
        self, trees: Sequence[Analysis], evidence: Evidence, chance: random.Random
    ) -> None:
        self._random = chance
        self._clauses = [
            (tree, head)
            for tree in trees
            for head, role in zip(tree.heads, tree.roles, strict=True)
            if role in _SUBJECTS and head >= 0 and tree.roles[head] != "acl_relcl"
        ]
        self._verbs = [
            (tree, word)
            for tree in trees
            for word, tag in enumerate(tree.tags)
            if tag == "VB" and tree.roles[word] not in _AUXILIARIES
        ]
        counts = Counter(w for tree in trees for w in tree.words if w.isalpha() and w.islower())
        closed = {
            word
            for tree in trees
            for word, role in zip(tree.words, tree.roles, strict=True)
            if role in (*_AUXILIARIES, "case", "det")
        }
        self._pools: dict[str, list[str]] = defaultdict(list)
        for word, count in counts.items():
            facts = set(evidence(word)) if word not in closed or count < 300 else set()
            for tag, name in _EVIDENCE.items():
                if f"can be {name}" in facts:
                    self._pools[tag] += [word] * round(min(count, 100) ** 0.5)

    def sentence(self) -> Analysis | None:
        """A statement, question or command, or None if the clause drawn makes none."""
        kind = self._random.random()
        command = kind < 0.17
        tree, head = self._random.choice(self._verbs if command else self._clauses)
        unwanted = _LINKS | ({*_SUBJECTS, *_AUXILIARIES} if command else set())
        words = self._pruned(tree, head, unwanted)
        dependents = [word for word in words if tree.heads[word] == head]
        finite = [w for w in sorted([*dependents, head]) if tree.tags[w] in _FINITE]
        if command:
            words = [word for word in words if word >= head]
        elif not finite or any(tree.tags[word][0] == "W" for word in words[:3]):
            return None
        stop = "."
        if kind > 0.8 and finite[0] != head and tree.roles[finite[0]] in _AUXILIARIES:
            if tree.roles[dependents[0]] not in _SUBJECTS:
                return None
            words.remove(finite[0])
            words, stop = [finite[0], *words], "?"
        if not 2 <= len(words) <= 16 or tree.words[words[0]][0] in "'’":
            return None
        places = {word: place for place, word in enumerate(words)}
        if any(word != head and tree.heads[word] not in places for word in words):
            return None
        texts = [self._replaced(tree, word) for word in words]
        return Analysis(
            [texts[0][0].upper() + texts[0][1:], *texts[1:], stop],
            [*(tree.tags[word] for word in words), "STOP"],
            [*(-1 if word == head else places[tree.heads[word]] for word in words), places[head]],
            [*("dep" if word == head else tree.roles[word] for word in words), "punct"],
        )

    def _pruned(self, tree: Analysis, head: int, unwanted: frozenset[str]) -> list[int]:
        kept = [head]
        for above in kept:
            for word, (parent, role) in enumerate(zip(tree.heads, tree.roles, strict=True)):
                if parent == above and not (above == head and role in unwanted):
                    negation = tree.words[word] in ("not", "n't")
                    if negation or self._random.random() >= _CUT.get(role, 0):
                        kept.append(word)
        return sorted(kept)

    def _replaced(self, tree: Analysis, word: int) -> str:
        """Now and then, another word that the lexicon allows under the same tag."""
        pool = self._pools.get(tree.tags[word])
        complements = {
            role for head, role in zip(tree.heads, tree.roles, strict=True) if head == word
        }
        fixed = tree.roles[word] in (*_AUXILIARIES, "fixed", "obl_unmarked") or complements & {
            "ccomp", "xcomp", "iobj", "expl", "compound_prt"
        }  # fmt: skip
        if pool and not fixed and self._random.random() < _REPLACED:
            return self._random.choice(pool)
        return tree.words[word]
