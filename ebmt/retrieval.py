"""Find examples by their English."""

from collections import Counter
from collections.abc import Iterator, Sequence
from heapq import nlargest
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein

from ebmt.example import Example, Status
from ebmt.store import LENGTH_BITS, Store
from ebmt.words import english_keys, hindi_keys, is_hindi, words

LONGEST_QUERY = 500  # words; a longer text is matched exactly or not at all
# Beyond the words that must be read, more are read to rule candidates out: this many postings,
# and this many more for each stored example.
POSTINGS_READ, POSTINGS_SHARE = 2000, 0.1
FIRST_COMPARED = 12  # Candidates are compared in groups that double in size,
MOST_COMPARED = 6000  # until none can do better, or this many have been.
BROWSED, BROWSED_THRESHOLD = 10, 0.5  # the similar sentences that browsing shows
_SLACK = 1e-9


class Match(NamedTuple):
    score: float  # one minus the edit distance in words, over the longer length
    example: Example


class Memory:
    """Stores laid over one another. Of equal matches, an earlier store's comes first."""

    def __init__(self, stores: Sequence[Store]) -> None:
        self.stores = stores

    def search(
        self, text: str, threshold: float = 0.7, limit: int = 5, usable: bool = True
    ) -> list[Match]:
        """The best matches. `usable` leaves out those that await review."""
        keys = english_keys(text)
        found = []
        for layer, store in enumerate(self.stores):
            scores = _near(store, keys, threshold, limit, usable)
            found += [
                (Match(scores[key], example), layer)
                for key in nlargest(limit, scores, scores.__getitem__)
                for example in store.with_english([key])
                if not usable or example.status != Status.REVIEW
            ]
        found.sort(key=lambda item: (item[0].example.updated, item[0].example.id), reverse=True)
        found.sort(key=lambda item: (-item[0].score, item[1], *_preference(item[0].example, text)))
        matches = [match for match, _ in found]
        return matches[: max(limit, sum(match.score == 1 for match in matches))]

    def containing(
        self, store: Store, keys: Sequence[str], limit: int
    ) -> Iterator[tuple[Example, int]]:
        """Usable examples with these words in a row, newest first, and where the words start."""
        frequencies = store.frequencies(keys)
        if len(frequencies) < len(set(keys)):
            return
        rarest = sorted(frequencies, key=frequencies.__getitem__)[:3]
        postings = store.postings(rarest[0])
        for word in rarest[1:]:
            postings = np.intersect1d(postings, store.postings(word))
        phrase = f" {' '.join(keys)} "
        ids = (postings[::-1][: 5 * limit] >> LENGTH_BITS).tolist()
        for key, number in sorted(store.keys(ids, usable=True), key=lambda row: -row[1]):
            if limit and (start := f" {key} ".find(phrase)) >= 0:
                limit -= 1
                for example in list(store.select("id = ? AND english_key = ?", (number, key))):
                    yield example, key.count(" ", 0, start)

    def concordance(self, text: str) -> Iterator[Example]:
        """The examples that contain a phrase of either language."""
        english = not is_hindi(text)
        column, keys = (
            ("english_key", english_keys(text)) if english else ("hindi_key", hindi_keys(text))
        )
        for store in self.stores:
            yield from store.select(f"instr(' ' || {column} || ' ', ?)", (f" {' '.join(keys)} ",))

    def browse(self, text: str, status: str | None) -> Iterator[Example]:
        """Those with the text anywhere on either side, newest first, then similar sentences."""
        english, hindi = " ".join(english_keys(text)), " ".join(hindi_keys(text))
        condition = "(instr(english_key, ?) OR instr(hindi_key, ?)) AND status = ifnull(?, status)"
        seen = set()
        for store in self.stores:
            for example in store.select(condition, (english, hindi, status), "id DESC"):
                seen.add(example.name)
                yield example
        for _, example in self.search(text, BROWSED_THRESHOLD, BROWSED, usable=False):
            if example.name not in seen and status in (None, example.status):
                yield example


def differences(stored: str, text: str) -> str:
    """The stored English with [-what goes-] and {+what comes+}."""
    old, new, parts = words(stored), words(text), []
    for edit in Levenshtein.opcodes(english_keys(stored), english_keys(text)):
        gone = " ".join(old[edit.src_start : edit.src_end])
        come = " ".join(new[edit.dest_start : edit.dest_end])
        parts += (
            [gone]
            if edit.tag == "equal"
            else [f"[-{gone}-]"] * bool(gone) + [f"{{+{come}+}}"] * bool(come)
        )
    return " ".join(parts)


def _preference(example: Example, text: str) -> tuple[bool, bool, bool]:
    return (
        example.status == Status.REVIEW,
        example.status != Status.PREFERRED,
        example.english != text,
    )


def _near(
    store: Store, keys: list[str], threshold: float, limit: int, usable: bool
) -> dict[str, float]:
    """The scores of stored English keys, among which are the `limit` best."""
    same = [e for e in store.with_english(keys) if not usable or e.status != Status.REVIEW]
    scores = {" ".join(keys): 1.0} if same else {}
    if len(same) >= limit or threshold >= 1 or len(keys) > LONGEST_QUERY:
        return scores
    ids, ceilings = _candidates(store, keys, threshold)
    start, bar = 0, 0.0
    while start < min(len(ids), MOST_COMPARED) and ceilings[start] > bar + _SLACK:
        end = 2 * start + FIRST_COMPARED
        for key, _ in store.keys(ids[start:end].tolist(), usable):
            score = Levenshtein.normalized_similarity(keys, key.split(" "))
            if score >= threshold - _SLACK:
                scores[key] = score
        start, bar = end, nlargest(limit, scores.values())[-1] if len(scores) >= limit else 0.0
    return scores


def _candidates(
    store: Store, keys: list[str], threshold: float
) -> tuple[NDArray[np.uint32], NDArray[np.float64]]:
    """The ids that could match, and the best score that each could have, from high to low.

    A match has most of the query's words, so it has one of its rarest few.
    """
    counts = Counter(keys)
    frequencies = store.frequencies(list(counts))
    unread = sum(counts[word] for word in frequencies)
    budget = POSTINGS_READ + POSTINGS_SHARE * store.last_id()
    lists, read = [np.empty(0, np.uint32)], 0
    for word in sorted(frequencies, key=frequencies.__getitem__):
        if unread < threshold * len(keys) - _SLACK and read + frequencies[word] > budget:
            break
        lists += [store.postings(word)] * counts[word]
        read += frequencies[word]
        unread -= counts[word]
    postings, hits = np.unique(np.concatenate(lists), return_counts=True)
    lengths = (postings & 2**LENGTH_BITS - 1).astype(np.int64)
    size = min(len(keys), 2**LENGTH_BITS - 1)
    ceilings = np.minimum(hits + unread, lengths) / np.maximum(lengths, size)
    chosen = np.flatnonzero(ceilings >= threshold - _SLACK)
    chosen = chosen[np.argsort(-ceilings[chosen], kind="stable")]
    return (postings[chosen] >> LENGTH_BITS).astype(np.uint32), ceilings[chosen]
