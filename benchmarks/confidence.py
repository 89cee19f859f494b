"""Compare the fifth of sentences that Anuvad trusts most with the fifth it trusts least.

Usage: python benchmarks/confidence.py [--fit] NAME.en...
Each file has its NAME.hi beside it. --fit prints a new grammars/statistical/confidence.tsv instead.
"""

import sys
from pathlib import Path

import numpy as np
from sacrebleu.metrics.chrf import CHRF

from anuvad import Translator
from anuvad.results import Sentence
from rbmt.files import Source, read_parallel

METRIC = CHRF(word_order=2)
Rows = list[tuple[Sentence, str]]


def translated(translator: Translator, path: Path) -> Rows:
    """The lines that are one sentence, with their references."""
    pairs = read_parallel(Source.read(path), Source.read(path.with_suffix(".hi")))
    lines = translator.paragraphs("\n".join(english for english, _ in pairs), lines=True)
    return [
        (line.sentences[0], hindi)
        for line, (_, hindi) in zip(lines, pairs, strict=True)
        if len(line.sentences) == 1
    ]


def chrf(rows: Rows) -> float:
    return METRIC.corpus_score([row[0].hindi for row in rows], [[row[1] for row in rows]]).score


def fit(texts: list[Rows]) -> None:
    """Least squares. Each text's mean is set aside, since it reflects the text's translators."""
    scores = [np.array([chrf([row]) / 100 for row in rows]) for rows in texts]
    wanted = np.concatenate([s - s.mean() for s in scores]) + np.concatenate(scores).mean()
    found = [s.rater.signs(s.tokens, s.analysis, s.rendering) for rows in texts for s, _ in rows]
    names = sorted({name for row in found for name in row})
    table = np.array([[row.get(name, 0) for name in names] for row in found])
    print("feature\tweight")
    print("# Fitted by benchmarks/confidence.py. The features are those of anuvad/confidence.py.")
    for name, weight in zip(names, np.linalg.lstsq(table, wanted)[0], strict=True):
        print(f"{name}\t{weight:.4f}")


def main(*arguments: str) -> None:
    translator = Translator()
    texts = {name: translated(translator, Path(name)) for name in arguments if name != "--fit"}
    if "--fit" in arguments:
        fit(list(texts.values()))
        return
    for name, rows in texts.items():
        rows.sort(key=lambda row: row[0].confidence)
        fifth = len(rows) // 5
        print(f"{Path(name).stem}: chrF++ {chrf(rows[-fifth:]):.1f} and {chrf(rows[:fifth]):.1f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
