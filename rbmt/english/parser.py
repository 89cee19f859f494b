"""From words to tags and dependencies."""

from array import array
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain, islice

import numpy as np

from rbmt.batching import batched
from rbmt.english.chart import ChartParser
from rbmt.english.conllu import Analysis
from rbmt.english.corrections import Correction, Corrections
from rbmt.english.features import HINT, MAX_FEATURES, Evidence, word_features
from rbmt.english.grammar import Grammar
from rbmt.english.labels import MARKS, ROLES, TAGS
from rbmt.english.network import Network, Scores
from rbmt.english.network_kernels import Floats, Ints
from rbmt.lexicon.store import CACHED_WORDS

LONGEST = 120  # Words. The chart's time is cubic, so longer sentences are parsed in pieces.
BATCH_WORDS = 3000
VERB_MARGIN = 7.0  # How unlikely a verb may be, as a log-probability, and still be tried.
LABEL_MARGIN = 3.0  # The same for the first word of a label without a stop: "Crop image".
_VERB_FACTS = {"VB": "can be v", "VBP": "can be v", "VBZ": "can be VBZ", "VBD": "can be VBD"}
_FORBIDDEN = -100.0
_FINITE = frozenset(["VBD", "VBZ", "VBP", "MD"])
_TAG_NAMES = np.array(TAGS, object)
_ROLE_NAMES = np.array([*ROLES, "root"], object)


class Parser:
    def __init__(
        self, grammar: Grammar, weights: bytes, evidence: Evidence, corrections: Corrections
    ) -> None:
        self._corrections = corrections
        self._network = Network(weights)
        self._chart = ChartParser(grammar)
        self._evidence = evidence
        self._encoded = lru_cache(maxsize=CACHED_WORDS)(self._encode)

    def _encode(self, word: str) -> bytes:
        features = self._network.encode(word_features(word, self._evidence))
        terminals = self._chart.terminals(word.partition(HINT)[0].replace("’", "'"))
        return array("i", features + terminals).tobytes()

    def parse(self, sentences: Sequence[Sequence[str]]) -> list[Analysis]:
        """Analyse sentences that have at least one word. Many at once is much faster."""
        pieces = [s[at : at + LONGEST] for s in sentences for at in range(0, len(s), LONGEST)]
        parsed = (
            analysis
            for batch in batched(pieces, len, BATCH_WORDS)
            for analysis in self._best(batch)
        )
        analyses = []
        for sentence in sentences:
            analysis = next(parsed)
            while len(analysis.tags) < len(sentence):
                _append(analysis, next(parsed))
            analysis.words = sentence
            analyses.append(analysis)
        return analyses

    def _best(self, sentences: Sequence[Sequence[str]]) -> list[Analysis]:
        """A sentence without a verb gets a second try, with its likeliest verb hinted."""
        analyses, retries = [], {}
        for number, (analysis, tag_scores) in enumerate(self._parse(sentences)):
            analyses.append(analysis)
            if _lacks_verb(analysis) and (hinted := self._with_verb(analysis, tag_scores)):
                retries[number] = hinted
        if retries:
            for number, (retry, _) in zip(retries, self._parse([*retries.values()]), strict=True):
                if not retry.fragments and not _lacks_verb(retry):
                    analyses[number] = retry
        return analyses

    def _with_verb(self, analysis: Analysis, tag_scores: Floats) -> list[str] | None:
        words, stopped = analysis.words, analysis.tags[-1] == "STOP"
        margin = VERB_MARGIN if stopped else LABEL_MARGIN
        choices = [
            (float(tag_scores[place, TAGS.index(tag)]), place, tag)
            for place, word in enumerate(words if stopped else words[:1])
            for facts in [self._evidence(word)]
            for tag, fact in _VERB_FACTS.items()
            if fact in facts and HINT not in word and (tag == "VB") == (place == 0)
        ]
        score, place, tag = max(choices, default=(-margin, 0, ""))
        if score <= -margin:
            return None
        return [*words[:place], words[place] + HINT + tag, *words[place + 1 :]]

    def tag(self, sentences: Sequence[Sequence[str]]) -> list[Analysis]:
        """Each word's likeliest tag, and no tree."""
        pieces = [s[at : at + LONGEST] for s in sentences for at in range(0, len(s), LONGEST)]
        tags = chain.from_iterable(
            _TAG_NAMES[self._score(batch, False)[0].tags.argmax(1)].tolist()
            for batch in batched(pieces, len, BATCH_WORDS)
        )
        return [
            Analysis(words, [*islice(tags, len(words))], [-1] * len(words), ["dep"] * len(words))
            for words in sentences
        ]

    def _score(self, sentences: Sequence[Sequence[str]], arcs: bool) -> tuple[Scores, Ints, Ints]:
        """The scores, each word's terminals, and where each sentence starts."""
        words = [word for sentence in sentences for word in sentence]
        offsets = [0, *accumulate(map(len, sentences))]
        corrections = [
            (start, correction)
            for start, sentence in zip(
                offsets, sentences if self._corrections else (), strict=False
            )
            for correction in self._corrections.find([w.partition(HINT)[0] for w in sentence])
        ]
        for start, (place, tag, _, _) in corrections:
            if tag:
                words[start + place] = words[start + place].partition(HINT)[0] + HINT + tag
        types: dict[str, int] = {}
        rows = np.array([types.setdefault(word, len(types)) for word in words], np.int32)
        table = np.frombuffer(b"".join(map(self._encoded, types)), np.int32).reshape(len(types), -1)
        starts = np.array(offsets, np.int32)
        scores = self._network.score(table[:, :MAX_FEATURES].copy(), rows, starts, arcs)
        for start, correction in corrections:
            _enforce(scores, start, correction)
        return scores, table[rows, MAX_FEATURES:], starts

    def _parse(self, sentences: Sequence[Sequence[str]]) -> Iterator[tuple[Analysis, Floats]]:
        scores, terminals, starts = self._score(sentences, True)
        result, fragments = self._chart.parse(scores, terminals, starts)
        tags, heads = _TAG_NAMES[result[:, 0]].tolist(), result[:, 1].tolist()
        roles = _ROLE_NAMES[result[:, 2]].tolist()
        for words, start, count in zip(
            sentences, starts.tolist(), fragments.tolist(), strict=False
        ):
            end = start + len(words)
            analysis = Analysis(words, tags[start:end], heads[start:end], roles[start:end], count)
            yield analysis, scores.tags[start:end]


def _enforce(scores: Scores, start: int, correction: Correction) -> None:
    """Leave a word no choice but the corrected one."""
    place, tag, head, role = correction
    row = start + place
    if tag:
        scores.tags[row] = _FORBIDDEN
        scores.tags[row, TAGS.index(tag)] = 0
    if head >= 0 and len(scores.heads):
        known = np.flatnonzero(scores.heads[row] == head)
        roles = scores.roles[row, known[0] if len(known) else 0].copy()
        scores.heads[row] = -1
        scores.heads[row, 0] = head
        scores.roles[row, 0] = (
            _FORBIDDEN if role else (roles - roles.max()) * (1 if len(known) else 0.1)
        )
        if role:
            scores.roles[row, 0, ROLES.index(role)] = 0


def _lacks_verb(analysis: Analysis) -> bool:
    """Whether two words or more have no finite verb and are no command."""
    tags = analysis.tags
    if not _FINITE.isdisjoint(tags) or tags[analysis.heads.index(-1)] in ("VB", "UH"):
        return False
    return sum(tag not in MARKS for tag in tags) > 1 and "cop" not in analysis.roles


def _append(analysis: Analysis, piece: Analysis) -> None:
    root, offset = analysis.heads.index(-1), len(analysis.tags)
    analysis.tags += piece.tags
    analysis.heads += [head + offset if head >= 0 else root for head in piece.heads]
    analysis.roles += ["parataxis" if role == "root" else role for role in piece.roles]
    analysis.fragments = max(analysis.fragments, 1) + max(piece.fragments, 1)
