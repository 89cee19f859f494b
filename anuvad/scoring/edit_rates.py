"""The edit costs of CharacTER (Wang et al. 2016) and CDER (Leusch et al. 2006)."""

from collections.abc import Iterator, Sequence

from rapidfuzz.distance import Levenshtein

FARTHEST_SHIFT = 50  # words, as in TER


def character_rate(output: Sequence[str], reference: Sequence[str]) -> float:
    """Word shifts and then character edits, for each character of the output; 1 at most.

    A shift costs the mean length of the words that it moves.
    """
    if not output:
        return float(bool(reference))
    words, cost = list(output), 0.0
    while True:
        distance = Levenshtein.distance(words, reference)
        best = None
        for shifted, price in _shifts(words, reference):
            outcome = Levenshtein.distance(shifted, reference), price, shifted
            if outcome[0] < distance and (best is None or outcome < best):
                best = outcome
        if best is None:
            break
        _, price, words = best
        cost += price
    text = " ".join(words)
    return min(1.0, (cost + Levenshtein.distance(text, " ".join(reference))) / len(text))


def _shifts(words: list[str], reference: Sequence[str]) -> Iterator[tuple[list[str], float]]:
    """Each phrase moved to where the reference has it, with the cost of that."""
    for start, word in enumerate(words):
        nearest = max(start - FARTHEST_SHIFT, 0)
        for goal, wanted in enumerate(reference[nearest : start + FARTHEST_SHIFT + 1], nearest):
            if word != wanted or start == goal:
                continue
            phrase = []
            for ours, theirs in zip(words[start:], reference[goal:], strict=False):
                if ours != theirs:
                    break
                phrase.append(ours)
            rest = words[:start] + words[start + len(phrase) :]
            yield rest[:goal] + phrase + rest[goal:], sum(map(len, phrase)) / len(phrase)


def cder_edits(output: Sequence[str], reference: Sequence[str]) -> int:
    """The fewest word edits and jumps within the output that cover each reference word once."""
    costs = [0] + [1] * len(output)  # of standing after each number of output words
    for wanted in reference:
        row = [costs[0] + 1]
        for place, word in enumerate(output):
            row.append(min(costs[place] + (word != wanted), costs[place + 1] + 1))
        jump = min(row) + 1  # Skipping one word is a jump too.
        costs = [min(cost, jump) for cost in row]
    return costs[-1]
