"""Every metric as a sacrebleu Metric, so that all share its signatures and its paired test."""

import re
import zlib
from abc import abstractmethod
from collections.abc import Sequence
from importlib.metadata import version
from statistics import fmean
from typing import Any

from sacrebleu import BLEU, CHRF, TER
from sacrebleu.metrics.base import Metric, Score, Signature
from sacrebleu.tokenizers.tokenizer_intl import TokenizerV14International

from anuvad.resources import Resources
from anuvad.scoring.edit_rates import cder_edits, character_rate
from anuvad.scoring.names import MetricName
from anuvad.scoring.ter import ter_edits
from ebmt.words import hindi_key

Words = Sequence[str]
tokenise = TokenizerV14International()  # type: ignore[no-untyped-call]


class HindiTER(TER):
    """TER's own tokeniser leaves the danda attached."""

    def _preprocess_segment(self, sent: str) -> str:
        return super()._preprocess_segment(tokenise(sent))

    def _compute_segment_statistics(self, hypothesis: str, ref_kwargs: dict[str, Any]) -> list[Any]:
        references = ref_kwargs["ref_words"]
        edits = min(ter_edits(hypothesis.split(), reference) for reference in references)
        return [edits, fmean(map(len, references))]

    def get_signature(self) -> Signature:
        signature = super().get_signature()
        signature.update("tok", "intl")
        return signature


class WordMetric(Metric):
    """A sum over sentences of lower-case words, divided by a sum of weights."""

    library = "anuvad"

    def __init__(self) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.settings: dict[str, str] = {}

    @abstractmethod
    def measure(self, output: Words, references: Sequence[Words]) -> tuple[float, float]:
        """A sentence's amount and weight."""

    def get_signature(self) -> Signature:
        signature = super().get_signature()
        release = f"{self.library}-{version(self.library)}"
        signature.info |= {"case": "lc", "tok": "intl", **self.settings, "version": release}
        return signature

    def _preprocess_segment(self, sent: str) -> str:
        return str(tokenise(sent.lower()))

    def _extract_reference_info(self, refs: Sequence[str]) -> dict[str, Any]:
        return {"words": [reference.split() for reference in refs]}

    def _compute_segment_statistics(self, hypothesis: str, ref_kwargs: dict[str, Any]) -> list[Any]:
        return list(self.measure(hypothesis.split(), ref_kwargs["words"]))

    def _aggregate_and_compute(self, stats: list[list[Any]]) -> Score:
        return self._compute_score_from_stats([sum(column) for column in zip(*stats, strict=True)])

    def _compute_score_from_stats(self, stats: list[Any]) -> Score:
        amount, weight = stats
        return Score(type(self).__name__, 100 * (amount / weight if weight else min(amount, 1)))


class Endings:
    """Stands in for nltk's stemmer and WordNet: it strips Hindi endings, and has no synonyms."""

    def __init__(self) -> None:
        rows = Resources().source("grammars/hindi/words.tsv").rows(("name", "hindi"))
        listed = next(hindi for _, (name, hindi) in rows if name == "endings").split()
        # A citation form ends in the vowel that one of its inflections begins with.
        pattern = "|".join(sorted({*listed, *(ending[0] for ending in listed)}))
        self._ending = re.compile(f"(?<=..)(?:{pattern})$")
        self.digest = f"{zlib.crc32(pattern.encode()):08x}"

    def stem(self, word: str) -> str:
        return self._ending.sub("", hindi_key(word))

    def synsets(self, word: str) -> list[object]:
        return []


class METEOR(WordMetric):
    library = "nltk"

    def __init__(self) -> None:
        super().__init__()
        self._endings = Endings()
        self.settings = {"stem": self._endings.digest, "syn": "no"}

    def measure(self, output: Words, references: Sequence[Words]) -> tuple[float, float]:
        from nltk.translate.meteor_score import meteor_score

        return meteor_score(references, output, stemmer=self._endings, wordnet=self._endings), 1


class RIBES(WordMetric):
    library = "nltk"

    def measure(self, output: Words, references: Sequence[Words]) -> tuple[float, float]:
        from nltk.translate.ribes_score import sentence_ribes

        return (sentence_ribes(references, output) if output else 0), 1


class CharacTER(WordMetric):
    def measure(self, output: Words, references: Sequence[Words]) -> tuple[float, float]:
        return min(character_rate(output, reference) for reference in references), 1


class CDER(WordMetric):
    def measure(self, output: Words, references: Sequence[Words]) -> tuple[float, float]:
        edits = min(cder_edits(output, reference) for reference in references)
        return edits, fmean(map(len, references))


def make_metric(name: MetricName, by_sentence: bool = False) -> Metric:
    match name:
        case MetricName.CHRF:
            return CHRF(word_order=2)
        case MetricName.BLEU:
            return BLEU(tokenize="intl", effective_order=by_sentence)
        case MetricName.TER:
            return HindiTER()
        case MetricName.METEOR:
            return METEOR()
        case MetricName.RIBES:
            return RIBES()
        case MetricName.CHARACTER:
            return CharacTER()
        case MetricName.CDER:
            return CDER()
