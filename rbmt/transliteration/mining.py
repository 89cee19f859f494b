"""Find pairs of a Latin word and its Devanagari spelling in word lists and parallel text."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from rbmt.errors import InputError, Problem
from rbmt.files import Source
from rbmt.transliteration.alignment import Aligner
from rbmt.transliteration.sounds import to_sounds

Pair = tuple[str, str]

# The least likeness, for words that are probably, possibly or seldom transliterations.
NAME_LIKENESS, LOAN_LIKENESS, TEXT_LIKENESS = -0.3, 0.5, 0.8
LATIN_WORD = re.compile(r"[A-Za-z][a-z]{1,29}|Ma?c[A-Z][a-z]{1,26}")
_LATIN = re.compile(r"[^\W\d_]+")
_DEVANAGARI = re.compile("[\u0900-\u0963\u200c\u200d]+")


def romanisations(dakshina: Source) -> Counter[Pair]:
    """Dakshina's rows: Devanagari, Latin, and the number of people who wrote it so."""
    counts: Counter[Pair] = Counter()
    for number, line in enumerate(dakshina.normalised().split("\n"), 1):
        cells = line.split("\t")
        if len(cells) == 3 and cells[2].isdecimal():
            if LATIN_WORD.fullmatch(cells[1]) and to_sounds(cells[0]):
                counts[cells[1].lower(), cells[0]] += int(cells[2])
        elif line.strip():
            message = "expected Devanagari, Latin and a count, separated by tabs"
            raise InputError(Problem(dakshina.name, number, message))
    if not counts:
        raise InputError(Problem(dakshina.name, 0, "no words to learn from"))
    return counts


def lexicon_pairs(lexicons: Iterable[Source], aligner: Aligner) -> set[Pair]:
    """Names, which are capitalised, and loanwords, which are not."""
    pairs = set()
    for lexicon in lexicons:
        for _, (english, pos, hindi) in lexicon.rows(["english", "pos", "hindi"], 3):
            words, spellings = _LATIN.findall(english), _DEVANAGARI.findall(hindi)
            if len(words) == len(spellings) or len(words) == 1:
                least = NAME_LIKENESS if pos == "name" else LOAN_LIKENESS
                for word, spelling in zip(words, spellings, strict=False):
                    if _likeness(word, spelling, aligner) > least:
                        pairs.add((word.capitalize() if pos == "name" else word.lower(), spelling))
    return pairs


def text_pairs(english: Source, hindi: Source, aligner: Aligner) -> Iterator[Pair]:
    """Each word with the word of the same Hindi line that sounds most like it, if any does."""
    lines, translations = (text.normalised().rstrip().split("\n") for text in (english, hindi))
    if len(lines) != len(translations):
        message = f"has {len(translations)} lines, but {english.name} has {len(lines)}"
        raise InputError(Problem(hindi.name, 0, message))
    for line, translation in zip(lines, translations, strict=True):
        # An oblique plural has an ending that the English word lacks.
        uninflected = {word for word in _DEVANAGARI.findall(translation) if not word.endswith("ों")}
        spellings = [(to_sounds(word), word) for word in uninflected]
        for word in _LATIN.findall(line):
            if len(word) > 3 and LATIN_WORD.fullmatch(word) and word[0].isupper():
                scored = [
                    (aligner.likeness(word.lower(), sounds), spelling)
                    for sounds, spelling in spellings
                    if len(sounds) > 2 and len(word) < 2 * len(sounds) < 4 * len(word)
                ]
                if scored and max(scored)[0] > TEXT_LIKENESS:
                    yield word.capitalize(), max(scored)[1]


def _likeness(word: str, spelling: str, aligner: Aligner) -> float:
    if LATIN_WORD.fullmatch(word) and (sounds := to_sounds(spelling)):
        return aligner.likeness(word.lower(), sounds)
    return float("-inf")
