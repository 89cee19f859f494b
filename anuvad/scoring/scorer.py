"""Score systems against references, and rank them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import cast

from sacrebleu.significance import PairedTest, Result

from anuvad.scoring.metrics import make_metric, tokenise
from anuvad.scoring.names import MetricName
from anuvad.scoring.texts import Texts
from rbmt.errors import InputError, Problem

LONGEST_LINE = 1000  # words


@dataclass(frozen=True, slots=True)
class Scores:
    system: str
    scores: dict[str, float]
    line: int | None = None


@dataclass(frozen=True, slots=True)
class Comparison:
    better: str
    worse: str
    difference: float
    p: float


class Scorer:
    """The first metric is the one that ranks. `signatures` tells how the last scores were made."""

    def __init__(self, texts: Texts, names: Sequence[MetricName]) -> None:
        self.texts, self.names = texts, list(dict.fromkeys(names))
        self.signatures: dict[str, str] = {}
        if any(name.aligns_words for name in names):
            _refuse_long_lines(texts)
        # A blank line is a missing reference, which sacrebleu takes as None. One must be there.
        rows = zip(*(lines for _, lines in texts.others), strict=True)
        marked = [
            [line or None for line in row] if any(row) else [row[0], *[None] * len(row[1:])]
            for row in rows
        ]
        self._references = cast(list[Sequence[str]], list(zip(*marked, strict=True)))

    def ranking(self) -> list[Scores]:
        """Each system's scores, the best system first."""
        systems = [Scores(system, {}) for system in self.texts.systems]
        for name in self.names:
            metric = make_metric(name)
            for row in systems:
                result = metric.corpus_score(self.texts.systems[row.system], self._references)
                row.scores[name.label] = result.score
            self.signatures[name.label] = str(metric.get_signature())
        lead = self.names[0]
        return sorted(
            systems, key=lambda row: row.scores[lead.label], reverse=not lead.counts_errors
        )

    def sentences(self) -> list[Scores]:
        metrics = {name.label: make_metric(name, by_sentence=True) for name in self.names}
        rows = []
        for index, number in enumerate(self.texts.numbers):
            references = [file[index] for file in self._references if file[index] is not None]
            for system, lines in self.texts.systems.items():
                scores = {
                    label: metric.sentence_score(lines[index], references).score
                    for label, metric in metrics.items()
                }
                rows.append(Scores(system, scores, number))
        counts = {len(row) - row.count(None) for row in zip(*self._references, strict=True)}
        for label, metric in metrics.items():
            signature = metric.get_signature()  # It knows only of the last sentence.
            signature.update("nrefs", max(counts) if len(counts) == 1 else "var")
            self.signatures[label] = str(signature)
        return rows

    def comparisons(self, ranking: Sequence[Scores]) -> Iterator[Comparison]:
        """Paired bootstrap resampling of every pair of systems."""
        lead = self.names[0]
        named = [(row.system, self.texts.systems[row.system]) for row in ranking]
        for place, better in enumerate(ranking[:-1]):
            test = PairedTest([*named[place:]], {"": make_metric(lead)}, self._references, "bs")
            signatures, results = test()
            ((key, signature),) = signatures.items()
            self.signatures[lead.label] = str(signature)
            for worse, result in zip(ranking[place + 1 :], results[key][1:], strict=True):
                difference = abs(better.scores[lead.label] - worse.scores[lead.label])
                p = cast(Result, result).p_value
                # sacrebleu gives its smallest p-value to two systems that do not differ at all.
                p = p if p and difference > 1e-9 else 1.0
                yield Comparison(better.system, worse.system, difference, p)


def _refuse_long_lines(texts: Texts) -> None:
    message = (
        f"has over {LONGEST_LINE} words; put one sentence on a line,"
        " or choose from --metric chrf, bleu and meteor"
    )
    problems = [
        Problem(name, number, message)
        for name, lines in [*texts.systems.items(), *texts.others]
        for number, line in zip(texts.numbers, lines, strict=True)
        if len(line) > LONGEST_LINE and len(tokenise(line).split()) > LONGEST_LINE
    ]
    if problems:
        raise InputError(*problems)
