"""Learn which sounds each Latin letter stands for, by expectation maximisation.

Each letter takes a chunk of up to three sounds, or none. The same model tells a transliteration
from a translation.
"""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from rbmt.transliteration import alignment_kernels as kernels
from rbmt.transliteration.alignment_kernels import LONGEST_CHUNK
from rbmt.transliteration.network import encode
from rbmt.transliteration.network_kernels import ALPHABET, Ints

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
                kernels.count(letters, lattice, self._table, counts)
            counts *= prior if number < ROUNDS // 2 else 1
            self._table = counts / (counts.sum(1, keepdims=True) + FLOOR) + FLOOR

    def likeness(self, word: str, sounds: str) -> float:
        """How much likelier the word makes these sounds than chance does, in nats per sound."""
        likelihood = kernels.forward(encode(word), self._lattice(sounds), self._table)[-1, -1]
        chance = sum(self._chance.get(sound, -10.0) for sound in sounds)
        return (math.log(likelihood + 1e-300) - chance) / len(sounds)

    def align(self, word: str, sounds: str) -> list[str]:
        """A chunk for each letter, or [] if there are too many sounds."""
        if len(sounds) > LONGEST_CHUNK * len(word):
            return []
        ends = kernels.best_ends(encode(word), self._lattice(sounds), self._table).tolist()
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
