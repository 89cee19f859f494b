"""Learn which sounds each Latin letter stands for, by expectation maximisation.

Each letter takes a chunk of up to three sounds, or none. The same model tells a transliteration
from a translation.
"""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numba import njit
from numpy.typing import NDArray

from rbmt.transliteration.network import encode
from rbmt.transliteration.network_kernels import ALPHABET, Bytes, Ints

Doubles = NDArray[np.float64]
LONGEST_CHUNK = 3
ROUNDS = 8
FLOOR = 1e-9


class Aligner:
    def __init__(self, pairs: Sequence[tuple[str, str]]) -> None:
        """`pairs` are lower-case words with their sounds."""
        self._ids = {"": 1}  # 0 is any chunk that was never seen.
        for _, sounds in pairs:
            for start in range(len(sounds)):
                for end in range(start + 1, start + LONGEST_CHUNK + 1):
                    self._ids.setdefault(sounds[start:end], len(self._ids) + 1)
        self._lattices: dict[str, Ints] = {}
        seen = Counter("".join(sounds for _, sounds in pairs))
        self._chance = {sound: math.log(count / seen.total()) for sound, count in seen.items()}
        # Without a prior against long chunks, vowel letters would swallow their consonants.
        prior = np.array([0, *((0.5, 1, 0.1, 0.01)[len(chunk)] for chunk in self._ids)])
        self._table = np.tile(prior, (ALPHABET, 1))
        examples = [(encode(word), self._lattice(sounds)) for word, sounds in pairs]
        for number in range(ROUNDS):
            counts = np.zeros_like(self._table)
            for letters, lattice in examples:
                _count(letters, lattice, self._table, counts)
            counts *= prior if number < ROUNDS // 2 else 1
            self._table = counts / (counts.sum(1, keepdims=True) + FLOOR) + FLOOR

    def likeness(self, word: str, sounds: str) -> float:
        """How much likelier the word makes these sounds than chance does, in nats per sound."""
        likelihood = _forward(encode(word), self._lattice(sounds), self._table)[-1, -1]
        chance = sum(self._chance.get(sound, -10.0) for sound in sounds)
        return (math.log(likelihood + 1e-300) - chance) / len(sounds)

    def align(self, word: str, sounds: str) -> list[str]:
        """A chunk for each letter, or [] if there are too many sounds."""
        if len(sounds) > LONGEST_CHUNK * len(word):
            return []
        ends = _best_ends(encode(word), self._lattice(sounds), self._table).tolist()
        return [sounds[start:end] for start, end in zip(ends, ends[1:], strict=False)]

    def _lattice(self, sounds: str) -> Ints:
        """The chunk at each start and length."""
        if sounds not in self._lattices:
            ids = [
                [self._ids.get(sounds[start : start + n], 0) for n in range(LONGEST_CHUNK + 1)]
                for start in range(len(sounds) + 1)
            ]
            self._lattices[sounds] = np.array(ids, np.int32)
        return self._lattices[sounds]


@njit
def _forward(letters: Bytes, lattice: Ints, table: Doubles) -> Doubles:
    """The probability that the first i letters give the first j sounds."""
    reach = np.zeros((len(letters) + 1, len(lattice)))
    reach[0, 0] = 1
    for i in range(len(letters)):
        for j in range(len(lattice)):
            for n in range(min(LONGEST_CHUNK + 1, len(lattice) - j)):
                reach[i + 1, j + n] += reach[i, j] * table[letters[i], lattice[j, n]]
    return reach


@njit
def _count(letters: Bytes, lattice: Ints, table: Doubles, counts: Doubles) -> None:
    """Add the expected uses of each chunk by each letter."""
    reach = _forward(letters, lattice, table)
    rest = np.zeros(reach.shape)
    rest[-1, -1] = 1 / (reach[-1, -1] + 1e-300)
    for i in range(len(letters) - 1, -1, -1):
        for j in range(len(lattice)):
            for n in range(min(LONGEST_CHUNK + 1, len(lattice) - j)):
                onward = table[letters[i], lattice[j, n]] * rest[i + 1, j + n]
                rest[i, j] += onward
                counts[letters[i], lattice[j, n]] += reach[i, j] * onward


@njit
def _best_ends(letters: Bytes, lattice: Ints, table: Doubles) -> Ints:
    """How many sounds the first i letters take in the likeliest alignment."""
    best = np.zeros((len(letters) + 1, len(lattice)))
    starts = np.zeros(best.shape, np.int32)
    best[0, 0] = 1
    for i in range(len(letters)):
        for j in range(len(lattice)):
            for n in range(min(LONGEST_CHUNK + 1, len(lattice) - j)):
                score = best[i, j] * table[letters[i], lattice[j, n]]
                if score > best[i + 1, j + n]:
                    best[i + 1, j + n], starts[i + 1, j + n] = score, j
    ends = np.full(len(letters) + 1, len(lattice) - 1, np.int32)
    for i in range(len(letters), 0, -1):
        ends[i - 1] = starts[i, ends[i]]
    return ends
