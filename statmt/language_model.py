"""An n-gram model with modified Kneser-Ney smoothing, and its ARPA form."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from statmt.corpus import END, START, UNKNOWN, Floats, Ints, Places, Text, Vocabulary

Doubles = NDArray[np.float64]
_FALLBACK = np.array([0, 0.5, 1, 1.5])  # for a corpus too small to estimate discounts from
_NEVER = -99.0


class Grams(NamedTuple):
    """The n-grams of one length, with logarithms to base 10."""

    words: Ints
    probability: Floats
    backoff: Floats


def _discounts(counts: Places) -> Doubles:
    """What to take from a count of 0, 1, 2, and 3 or more (Chen and Goodman, 1998)."""
    n = np.bincount(np.minimum(counts, 5), minlength=6)
    if not n[1:5].all():
        return _FALLBACK
    k = np.arange(1, 4)
    discounts = k - (k + 1) * n[1] / (n[1] + 2 * n[2]) * n[2:5] / n[1:4]
    return np.concatenate([[0], discounts]) if (discounts > 0).all() else _FALLBACK


def estimate(text: Text, size: int, order: int = 4) -> list[Grams]:
    """`size` is that of the vocabulary."""
    edges = np.repeat(text.starts, 2)[1:-1]
    words = np.insert(text.words, edges, np.tile([START, END], len(text.starts) - 1))
    # For each length: each gram's last place, raw count, and the grams left by cutting either end.
    number, places = words.astype(np.int64), np.arange(len(words))
    grams = [np.arange(size, dtype=np.int32)[:, None]]
    counts, contexts, suffixes = (
        [np.bincount(words, minlength=size)],
        [np.zeros(size, np.int64)],
        [],
    )
    for length in range(2, order + 1):
        places = places[words[places - length + 2] != START]
        _, first, inverse, count = np.unique(
            number[places - 1] * size + words[places], True, True, True
        )
        last = places[first]
        grams.append(words[last[:, None] + np.arange(1 - length, 1)])
        counts.append(count)
        contexts.append(number[last - 1])
        suffixes.append(number[last])
        number[places] = inverse
    for level, suffix in enumerate(suffixes):  # A shorter gram counts the words that precede it.
        preceded = np.bincount(suffix, minlength=len(grams[level]))
        counts[level] = np.where(grams[level][:, 0] == START, counts[level], preceded)
    counts[0][START] = 0

    model: list[Grams] = []
    lower = np.full(size, 1 / (size - 1))
    for level, (count, context) in enumerate(zip(counts, contexts, strict=True)):
        discount = _discounts(count)[np.minimum(count, 3)]
        known = len(grams[level - 1]) if level else 1
        total = np.bincount(context, count, known)
        spare = np.where(total > 0, np.bincount(context, discount, known) / np.maximum(total, 1), 1)
        if level:
            model[-1].backoff[:] = np.log10(spare)
            lower = lower[suffixes[level - 1]]
        lower = (count - discount) / np.maximum(total, 1)[context] + spare[context] * lower
        logarithms = np.log10(lower).astype(np.float32)
        model.append(Grams(grams[level], logarithms, np.zeros_like(logarithms)))
    model[0].probability[START] = _NEVER
    return model


def arpa_lines(model: list[Grams], vocabulary: Vocabulary) -> Iterator[str]:
    spelling = list(vocabulary)
    yield "\\data\\"
    yield from (f"ngram {n}={len(grams.words)}" for n, grams in enumerate(model, 1))
    for length, grams in enumerate(model, 1):
        yield f"\n\\{length}-grams:"
        for words, probability, backoff in zip(*grams, strict=True):
            line = f"{probability:.7g}\t{' '.join([spelling[word] for word in words])}"
            yield line if length == len(model) else f"{line}\t{backoff:.7g}"
    yield "\n\\end\\"


class ArpaError(ValueError):
    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


def read_arpa(lines: Iterable[str], vocabulary: Vocabulary) -> list[Grams]:
    """New words join the vocabulary."""
    levels: list[tuple[list[list[str]], list[float], list[float]]] = []
    for number, line in enumerate(lines, 1):
        fields, length = line.split(), len(levels)
        if fields == ["\\end\\"] and levels:
            break
        if fields == [f"\\{length + 1}-grams:"]:
            levels.append(([], [], []))
        elif fields and levels:
            try:
                probability, backoff = map(float, (fields[0], *(fields[length + 1 :] or "0")))
                if len(fields) <= length:
                    raise ValueError
            except ValueError:
                raise ArpaError(number, f"expected a number and {length} words") from None
            levels[-1][0].append(fields[1 : length + 1])
            levels[-1][1].append(probability)
            levels[-1][2].append(backoff)
    else:
        raise ArpaError(0, "not a whole ARPA file: it needs \\1-grams: and \\end\\")
    if [unknown := list(vocabulary)[UNKNOWN]] not in levels[0][0]:
        for column, value in zip(levels[0], ([unknown], -10.0, 0.0), strict=True):
            column.append(value)  # type: ignore[attr-defined]
    return [
        Grams(Text.of(words, vocabulary).words.reshape(-1, length), *np.array(numbers, np.float32))
        for length, (words, *numbers) in enumerate(levels, 1)
    ]
