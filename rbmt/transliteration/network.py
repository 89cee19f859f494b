"""Sound out a word of the letters a to z with the shipped network."""

import io
from string import ascii_lowercase

import numpy as np

from rbmt.transliteration.network_kernels import Bytes, best_chunks
from rbmt.transliteration.sounds import to_devanagari

_NUMBERS = bytes.maketrans(ascii_lowercase.encode(), bytes(range(1, 27)))


def encode(word: str) -> Bytes:
    return np.frombuffer(word.encode().translate(_NUMBERS), np.uint8)


class Network:
    def __init__(self, weights: bytes) -> None:
        arrays = dict(np.load(io.BytesIO(weights), allow_pickle=False))
        self._chunks: list[str] = arrays["chunks"].tolist()
        self._trigrams = arrays["trigrams"]
        self._tables = (
            arrays["embedding"],
            *(arrays[name].astype(np.float32) for name in ("scales", "hidden", "output")),
            arrays["choices"],
            arrays["starts"],
        )

    def spell(self, word: str) -> str:
        """The word in Devanagari; "" if every letter is silent."""
        chosen = best_chunks(encode(word), *self._tables).tolist()
        return to_devanagari("".join([self._chunks[chunk] for chunk in chosen]))

    def surprise(self, word: str) -> float:
        """How unlike a word these letters are, in nats per letter."""
        letters = [0, 0, *encode(word).tolist(), 0]
        return float(self._trigrams[letters[:-2], letters[1:-1], letters[2:]].mean(dtype=float))
