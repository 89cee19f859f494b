"""From words to tags and dependencies."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate

import numpy as np

from rbmt.english.chart import ChartParser
from rbmt.english.conllu import Analysis
from rbmt.english.features import MAX_FEATURES, Evidence, word_features
from rbmt.english.grammar import Grammar
from rbmt.english.labels import ROLES, TAGS
from rbmt.english.network import Network

LONGEST = 120  # Words. The chart's time is cubic, so longer sentences are parsed in pieces.
BATCH_WORDS = 3000
_TAG_NAMES = np.array(TAGS, object)
_ROLE_NAMES = np.array([*ROLES, "root"], object)


class Parser:
    def __init__(self, grammar: Grammar, weights: bytes, evidence: Evidence) -> None:
        self._network = Network(weights)
        self._chart = ChartParser(grammar)
        self._evidence = evidence
        self._encoded = lru_cache(maxsize=100_000)(self._encode)

    def _encode(self, word: str) -> bytes:
        features = self._network.encode(word_features(word, self._evidence))
        terminals = self._chart.terminals(word.replace("’", "'"))
        return np.array(features + terminals, np.int32).tobytes()

    def parse(self, sentences: Sequence[Sequence[str]]) -> list[Analysis]:
        """Analyse sentences that have at least one word. Many at once is much faster."""
        pieces = [s[at : at + LONGEST] for s in sentences for at in range(0, len(s), LONGEST)]
        parsed = (analysis for batch in _batches(pieces) for analysis in self._parse(batch))
        analyses = []
        for sentence in sentences:
            analysis = next(parsed)
            while len(analysis.tags) < len(sentence):
                _append(analysis, next(parsed))
            analysis.words = sentence
            analyses.append(analysis)
        return analyses

    def _parse(self, sentences: Sequence[Sequence[str]]) -> Iterator[Analysis]:
        types: dict[str, int] = {}
        rows = [types.setdefault(word, len(types)) for words in sentences for word in words]
        table = np.frombuffer(b"".join(map(self._encoded, types)), np.int32).reshape(len(types), -1)
        offsets = [0, *accumulate(map(len, sentences))]
        starts, word_rows = np.array(offsets, np.int32), np.array(rows, np.int32)
        scores = self._network.score(table[:, :MAX_FEATURES].copy(), word_rows, starts)
        result, fragments = self._chart.parse(scores, table[word_rows, MAX_FEATURES:], starts)
        tags, heads = _TAG_NAMES[result[:, 0]].tolist(), result[:, 1].tolist()
        roles = _ROLE_NAMES[result[:, 2]].tolist()
        for words, start, count in zip(sentences, offsets, fragments.tolist(), strict=False):
            end = start + len(words)
            yield Analysis(words, tags[start:end], heads[start:end], roles[start:end], count)


def _batches(sentences: Sequence[Sequence[str]]) -> Iterator[Sequence[Sequence[str]]]:
    start = words = 0
    for end, sentence in enumerate(sentences, 1):
        words += len(sentence)
        if words >= BATCH_WORDS or end == len(sentences):
            yield sentences[start:end]
            start, words = end, 0


def _append(analysis: Analysis, piece: Analysis) -> None:
    root, offset = analysis.heads.index(-1), len(analysis.tags)
    analysis.tags += piece.tags
    analysis.heads += [head + offset if head >= 0 else root for head in piece.heads]
    analysis.roles += ["parataxis" if role == "root" else role for role in piece.roles]
    analysis.fragments = max(analysis.fragments, 1) + max(piece.fragments, 1)
