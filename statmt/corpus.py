"""Sentences as arrays of word numbers."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int32]
Places = NDArray[np.int64]
Floats = NDArray[np.float32]
Vocabulary = dict[str, int]
UNKNOWN, START, END = range(3)


def new_vocabulary() -> Vocabulary:
    return {"<unk>": UNKNOWN, "<s>": START, "</s>": END}


def sizes(vocabulary: Vocabulary) -> Floats:
    """The length of each word, in fours of letters, so that it has the scale of a word count."""
    return np.array([len(word) / 4 for word in vocabulary], np.float32)


class Text(NamedTuple):
    words: Ints
    starts: Places  # of each sentence, and then the end

    @classmethod
    def of(cls, sentences: Iterable[Sequence[str]], vocabulary: Vocabulary) -> "Text":
        """New words join the vocabulary."""
        words: list[int] = []
        starts = [0]
        for sentence in sentences:
            words += [vocabulary.setdefault(word, len(vocabulary)) for word in sentence]
            starts.append(len(words))
        return cls(np.array(words, np.int32), np.array(starts, np.int64))

    def owners(self) -> Places:
        """The sentence of each word."""
        return np.repeat(np.arange(len(self.starts) - 1), np.diff(self.starts))
