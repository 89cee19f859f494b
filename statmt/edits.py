"""How far each option departs from the translations that the caller supplied."""

import numpy as np
from numba import njit

from statmt.corpus import Floats, Ints

EDITS = ("gain", "letters", "added", "dropped letters", "unproven")
_GAIN, _LETTERS, _ADDED, _DROPPED, _UNPROVEN = range(len(EDITS))


@njit(cache=True)
def edits(spans: Ints, words: Ints, gains: Floats, supplied: Ints, sizes: Floats) -> Floats:
    """EDITS, for options as in `search.Options`. `sizes` has the length of each target word.

    A change that showed no gain in `trials` is unproven, the more so the more words it adds.
    """
    found = np.zeros((len(spans), len(EDITS)), np.float32)
    for option, span in enumerate(spans):
        row, old, new = found[option], supplied[span[0] : span[1]], words[span[2] : span[3]]
        kept, same = 0, len(old) == len(new)
        for word in old:
            row[_DROPPED] += sizes[word]
        for place, word in enumerate(new):
            row[_LETTERS] += sizes[word]
            same = same and old[place] == word
            for other in range(len(old)):
                if old[other] == word and not kept >> other & 1:
                    kept |= 1 << other
                    row[_DROPPED] -= sizes[word]
                    break
            else:
                row[_ADDED] += 1
        row[_GAIN] = gains[option]
        if not same and not gains[option]:
            row[_UNPROVEN] = 1 + row[_ADDED]
    return found
