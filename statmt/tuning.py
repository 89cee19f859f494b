"""Tune a decoder's weights for the highest expected gain over n-best lists."""

from collections.abc import Callable, Sequence
from itertools import islice

import numpy as np

from statmt.corpus import Floats
from statmt.decoder import Decoder, Word
from statmt.search import LONGEST

Gain = Callable[[Sequence[str], Sequence[str]], float]  # of a translation, against its reference
ROUNDS = 6
_LIST = 40
_STEPS = 60
_STEP = 0.004


def _climb(weights: Floats, features: Floats, gains: Floats, starts: Sequence[int]) -> Floats:
    """A short ascent, since the lists only describe weights near those that made them."""
    owners = np.repeat(np.arange(len(starts)), np.diff([*starts, len(gains)]))
    weights, size = weights.copy(), np.zeros(len(weights))
    for step in range(1, _STEPS + 1):
        scores = 2 * features @ weights
        shares = np.exp(scores - np.maximum.reduceat(scores, starts)[owners])
        shares /= np.add.reduceat(shares, starts)[owners]
        slope = (shares * (gains - np.add.reduceat(shares * gains, starts)[owners])) @ features
        size += slope**2
        weights += _STEP * slope / (np.sqrt(size / step) + 1e-9)
    return weights


def tune(
    decoder: Decoder,
    pairs: Sequence[tuple[Sequence[Word], Sequence[str]]],
    gain: Gain,
    done: Callable[[], object] = lambda: None,
) -> Floats:
    """The weights of the best round. `done` is called after each."""
    pairs = [pair for pair in pairs if 0 < len(pair[0]) <= LONGEST]
    lists: list[dict[bytes, tuple[Floats, float]]] = [{} for _ in pairs]
    best, highest = decoder.weights, -np.inf
    for _ in range(ROUNDS if pairs else 0):
        total = 0.0
        for (words, reference), seen in zip(pairs, lists, strict=True):
            gains: dict[tuple[str, ...], float] = {}
            for translation in islice(decoder.translations(words), _LIST):
                if (text := tuple(translation.words)) not in gains:
                    gains[text] = gain(text, reference) * len(reference)
                    seen[translation.features.tobytes()] = translation.features, gains[text]
            total += next(iter(gains.values()))
        if total > highest:
            best, highest = decoder.weights, total
        features, scores = zip(*(row for seen in lists for row in seen.values()), strict=True)
        starts = np.cumsum([0, *map(len, lists[:-1])]).tolist()
        decoder.weights = _climb(decoder.weights, np.array(features), np.array(scores), starts)
        done()
    decoder.weights = best
    return best
