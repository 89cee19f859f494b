"""sacrebleu's TER, with the same results several times as fast.

Its search for shifts stays. Nearly all its time goes on the edit distance of each shift that it
tries, which rapidfuzz gives instead wherever the two must agree.
"""

from collections.abc import Sequence
from typing import Any

from rapidfuzz.distance import Levenshtein
from sacrebleu.metrics import lib_ter


def ter_edits(output: Sequence[str], reference: Sequence[str]) -> int:
    """The shifts and word edits that turn an output into its reference."""
    if not reference:
        return len(output)
    words, wanted = list(output), list(reference)
    in_beam, slope = lib_ter.BeamEditDistance(wanted), len(wanted) / max(len(words), 1)

    def distance(tried: list[str]) -> tuple[int, str]:
        """The search wants the edits themselves only for the words as they stand."""
        if tried is not words:
            edits: list[Any] = Levenshtein.editops(tried, wanted).as_list()
            # sacrebleu looks only near the diagonal, so it finds these edits if they lie there.
            if all(abs(j - i * slope) < lib_ter._BEAM_WIDTH - 2 - slope for _, i, j in edits):
                return len(edits), ""
        return in_beam(tried)

    shifts = tries = 0
    while True:
        gain, shifted, tries = lib_ter._shift(words, wanted, distance, tries)
        if gain <= 0 or tries >= lib_ter._MAX_SHIFT_CANDIDATES:
            return shifts + in_beam(words)[0]
        words, shifts = shifted, shifts + 1
