"""Import nine tenths of a corpus, and translate every tenth line.

Usage: python benchmarks/example_reuse.py CORPUS...

CORPUS.en and CORPUS.hi are aligned by line. Prints chrF++ for the example engine, for transfer
alone, and for the Hindi of the best match as it stands.
"""

import sys
import tempfile
from pathlib import Path

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein
from sacrebleu.metrics import CHRF

from anuvad import Translator
from ebmt.example import Example
from ebmt.words import english_keys, tidy

Pair = tuple[str, str]


def split(corpus: str) -> tuple[list[Pair], list[Pair]]:
    """The pairs to store, and the pairs to ask for."""
    english, hindi = (
        map(tidy, Path(f"{corpus}.{side}").read_text("utf-8").rstrip("\n").split("\n"))
        for side in ("en", "hi")
    )
    pairs = list(zip(english, hindi, strict=True))
    return [pair for n, pair in enumerate(pairs, 1) if n % 10], pairs[9::10]


def best_matches(stored: list[Pair], asked: list[str]) -> list[str]:
    """What a translation memory offers: the nearest example by words, however far it is."""
    keys = [english_keys(english) for english, _ in stored]
    scorer = Levenshtein.normalized_similarity
    return [
        stored[process.extractOne(english_keys(text), keys, scorer=scorer)[2]][1] for text in asked
    ]


def translations(translator: Translator, asked: list[str]) -> list[str]:
    return translator.translate("\n".join(asked), lines=True).split("\n")


def measure(corpus: str) -> None:
    stored, held_out = split(corpus)
    asked, references = [english for english, _ in held_out], [hindi for _, hindi in held_out]
    with tempfile.TemporaryDirectory() as project:
        Path(project, "examples_db").mkdir()
        translator = Translator(project=project, engine="example")
        translator.examples.add(Example(*pair) for pair in stored)
        outputs = {
            "example": translations(translator, asked),
            "transfer": translations(Translator(engine="transfer"), asked),
            "unedited match": best_matches(stored, asked),
        }
    chrf = CHRF(word_order=2, references=[references])
    scores = [
        f"{name} {chrf.corpus_score(hindi, None).score:.1f}" for name, hindi in outputs.items()
    ]
    print(f"{Path(corpus).name} ({len(stored)} stored, {len(asked)} asked): {', '.join(scores)}")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    for argument in sys.argv[1:]:
        measure(argument)
