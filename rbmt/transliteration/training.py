"""Train the transliterator: gather pairs, align them, fit the network and save it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from rbmt.errors import InputError, Problem
from rbmt.files import Source
from rbmt.transliteration import fitting, mining
from rbmt.transliteration import network_kernels as kernels
from rbmt.transliteration.alignment import Aligner
from rbmt.transliteration.network import encode
from rbmt.transliteration.network_kernels import ALPHABET, Floats, Ints
from rbmt.transliteration.sounds import dotted, to_sounds

Triple = tuple[str, str, float]
Aligned = tuple[str, list[str], float]  # a word, a chunk for each letter, a weight

NAME_WEIGHT, LOAN_WEIGHT, TEXT_WEIGHT = 6.0, 4.0, 4.0
LEAST_USES = 2  # of a chunk
WORD_FEATURES = 24
LETTER_DROPOUT, SPAN_DROPOUT, WORD_DROPOUT = 0.02, 0.25, 0.35


def training_pairs(
    dakshina: Source, lexicons: Iterable[Source], texts: Iterable[tuple[Source, Source]] = ()
) -> list[Triple]:
    """Weighted pairs for `train`. `texts` are English and Hindi files, aligned by line."""
    counts = mining.romanisations(dakshina)
    aligner = Aligner([(word, to_sounds(spelling)) for word, spelling in counts])
    totals: Counter[str] = Counter()
    for (_, spelling), count in counts.items():
        totals[spelling] += count
    weights = {pair: count / totals[pair[1]] for pair, count in counts.items()}
    for pair in mining.lexicon_pairs(lexicons, aligner):
        weights[pair] = NAME_WEIGHT if pair[0].istitle() else LOAN_WEIGHT
    mined = {
        pair for english, hindi in texts for pair in mining.text_pairs(english, hindi, aligner)
    }
    variants = Counter(word for word, _ in mined)
    known = {word for word, _ in weights}
    weights |= {pair: TEXT_WEIGHT / variants[pair[0]] for pair in mined if pair[0] not in known}
    return sorted((word, spelling, weight) for (word, spelling), weight in weights.items())


def train(pairs: Iterable[Triple], output: Path, steps: int = fitting.STEPS) -> None:
    """Learn from (Latin, Devanagari, weight). A capital marks a name, whose style is imitated."""
    aligned = _align(pairs)
    uses = Counter(chunk for _, chunks, _ in aligned for chunk in chunks if chunk)
    common = uses.most_common(kernels.MOST_CHUNKS - 1)
    inventory = ["", *(chunk for chunk, count in common if count >= LEAST_USES)]
    ids = {chunk: number for number, chunk in enumerate(inventory)}
    aligned = [example for example in aligned if all(chunk in ids for chunk in example[1])]
    if not aligned:
        raise InputError(
            Problem("", 0, "too few pairs of Latin and Devanagari words to learn from")
        )

    targets = [np.array([ids[chunk] for chunk in chunks], np.int32) for _, chunks, _ in aligned]
    words = [word for word, _, _ in aligned]
    features = np.vstack([_features(*example) for example in zip(words, targets, strict=True)])
    weights = np.repeat([weight for _, _, weight in aligned], [len(word) for word in words])
    chosen = np.concatenate(targets)
    embedding, hidden, last = fitting.fit(features, _dropout(), chosen, weights, steps)

    allowed = np.zeros((ALPHABET, len(inventory)), int)
    np.add.at(allowed, (encode("".join(words).lower()), chosen), 1)
    allowed[:, 0] = LEAST_USES  # Any letter may be silent.
    letters, choices = np.nonzero(allowed >= LEAST_USES)
    scales = np.abs(embedding).max(1) / 127 + 1e-9
    with output.open("wb") as file:
        np.savez(
            file,
            chunks=np.array(inventory),
            choices=choices.astype(np.int32),
            starts=np.searchsorted(letters, np.arange(ALPHABET + 1)).astype(np.int32),
            embedding=np.rint(embedding / scales[:, None]).astype(np.int8),
            scales=scales.astype(np.float32),
            hidden=hidden.astype(np.float16),
            output=np.ascontiguousarray(last.T, np.float16),
            trigrams=_trigrams(aligned).astype(np.float16),
        )


def _align(pairs: Iterable[Triple]) -> list[Aligned]:
    usable = [
        (word, sounds, weight)
        for word, spelling, weight in pairs
        if weight > 0 and mining.LATIN_WORD.fullmatch(word) and (sounds := to_sounds(spelling))
    ]
    aligner = Aligner([(word.lower(), sounds) for word, sounds, _ in usable])
    return [
        (word, list(map(dotted, word.lower(), chunks)), weight)
        for word, sounds, weight in usable
        if (chunks := aligner.align(word.lower(), sounds))
    ]


def _features(word: str, chunks: Ints) -> Ints:
    """A row for each letter, padded with zeros."""
    letters = encode(word.lower())
    shared = [kernels.word_feature(letters, place) for place in range(len(word) + 1)]
    shared = [kernels.NAME_ROW * word[0].isupper(), *shared, *[0] * WORD_FEATURES][:WORD_FEATURES]
    rows = np.zeros((len(word), kernels.LETTER_FEATURES + kernels.HISTORY + len(shared)), np.int32)
    for place, row in enumerate(rows):
        kernels.letter_features(letters, place, row)
        history = [kernels.history_feature(chunks, place, back) for back in range(kernels.HISTORY)]
        row[kernels.LETTER_FEATURES :] = history + shared
    return rows


def _dropout() -> Floats:
    """The features that could memorise words are hidden most often."""
    chances = np.zeros(kernels.ROWS, np.float32)
    chances[kernels.FIRST_LETTER_ROW :] = LETTER_DROPOUT
    chances[kernels.FIRST_SPAN_ROW :] = SPAN_DROPOUT
    chances[kernels.FIRST_WORD_ROW :] = WORD_DROPOUT
    return chances


def _trigrams(aligned: Sequence[Aligned]) -> Floats:
    """The surprise of a letter after two others, smoothed towards that after one."""
    letters = encode("".join(f"\0\0{word.lower()}" for word, _, _ in aligned) + "\0")
    weights = np.repeat([w for _, _, w in aligned], [len(word) + 2 for word, _, _ in aligned])
    counts = np.zeros((ALPHABET,) * 3)
    np.add.at(counts, (letters[:-2], letters[1:-1], letters[2:]), weights[:-1])
    counts[:, 0, 0] = 0
    pairs = counts.sum(0) + 1
    counts += 20 * pairs / pairs.sum(1, keepdims=True)
    return np.asarray(-np.log(counts / counts.sum(2, keepdims=True)), np.float32)
