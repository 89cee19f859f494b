"""Scores and ratings as text."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING

from anuvad.scoring.names import MetricName

if TYPE_CHECKING:
    from anuvad.scoring.ratings import Mean, Rating
    from anuvad.scoring.scorer import Comparison, Scores

SIGNIFICANT = 0.05


def as_json(**parts: object) -> list[str]:
    def fields(value: "Scores | Comparison | Rating") -> dict[str, object]:
        return {name: part for name, part in asdict(value).items() if part is not None}

    return [json.dumps(parts, default=fields, ensure_ascii=False, indent=2)]


def score_lines(row: "Scores", signatures: Mapping[str, str]) -> Iterator[str]:
    return _table(
        [
            [_heading(label), f"{score:6.2f}", signatures[label]]
            for label, score in row.scores.items()
        ]
    )


def ranking_lines(
    ranking: Sequence["Scores"], comparisons: Sequence["Comparison"], signatures: Mapping[str, str]
) -> Iterator[str]:
    scores = [[row.system, *(f"{score:.2f}" for score in row.scores.values())] for row in ranking]
    yield from _table([["system", *map(_heading, signatures)], *scores])
    yield ""
    pairs = [
        [pair.better, pair.worse, f"{pair.difference:.2f}", f"{pair.p:.3f}"]
        + ["significant" if pair.p < SIGNIFICANT else "not significant"]
        for pair in comparisons
    ]
    yield from _table([["system", "against", f"{next(iter(signatures))} gap", "p", ""], *pairs])
    yield ""
    yield from signature_lines(signatures)


def signature_lines(signatures: Mapping[str, str]) -> Iterator[str]:
    return _table(list(signatures.items()))


def sentence_lines(rows: Sequence["Scores"]) -> Iterator[str]:
    yield "\t".join(["line", "system", *rows[0].scores])
    for row in rows:
        scores = (f"{score:.2f}" for score in row.scores.values())
        yield "\t".join([str(row.line), row.system, *scores])


def rating_lines(ratings: Sequence["Rating"]) -> Iterator[str]:
    def cells(mean: "Mean", total: int) -> list[str]:
        value = "-" if mean.mean is None else f"{mean.mean:.2f}"
        margin = "" if mean.margin is None else f" ± {mean.margin:.2f}"
        return [value + margin, f"{mean.rated}/{total}"]

    rows = [
        [row.system, *cells(row.adequacy, row.sentences), *cells(row.fluency, row.sentences)]
        for row in ratings
    ]
    return _table([["system", "adequacy", "rated", "fluency", "rated"], *rows])


def _heading(label: str) -> str:
    return label + "↓" * any(name.label == label and name.counts_errors for name in MetricName)


def _table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(map(str.ljust, row, widths)).rstrip()
