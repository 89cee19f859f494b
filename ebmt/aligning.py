"""Link the words of examples, by the lexicon, by sound, and by what the examples share."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ebmt.hindi import HindiReader
from ebmt.words import english_keys, hindi_key, hindi_keys
from rbmt.english.words import FUNCTION_WORDS, WordReader
from rbmt.lexicon.store import CACHED_WORDS
from statmt.corpus import Floats, Ints, Places, Text, Vocabulary
from statmt.linking import Link, fill_gaps, link
from statmt.model1 import Cells, Model1

LONGEST = 150  # words on either side; a longer example gets no links
_CACHED = 2 * CACHED_WORDS
# Scores of a link that the lexicon supports, or whose words sound alike; the posterior is added.
_IN_LEXICON, _ALIKE = 1.0, 0.9
_LEAST_POSTERIOR, _FEWEST_MEETINGS = 0.45, 2
_ROUNDS = 4


def _pair_number(source: Ints, target: Ints) -> Places:
    return source.astype(np.int64) << 32 | target


def _posteriors(cells: Cells, pairs: Places, prior: Floats) -> tuple[Floats, Places]:
    """By cell: how likely the link is, and how often its words meet."""
    distinct, pair, meetings = np.unique(pairs, return_inverse=True, return_counts=True)
    known = np.zeros(len(distinct), np.float32)
    known[pair] = prior
    left, right = np.array(np.divmod(distinct, 1 << 32), np.int32)
    model = Model1(cells, pair.astype(np.int32), (left, right), known)
    for _ in range(_ROUNDS):
        model.iterate()
    return model.agreed(), meetings[pair]


class Aligner:
    def __init__(
        self, english: WordReader, hindi: HindiReader, spell: Callable[[str], str]
    ) -> None:
        self._english, self._hindi, self._spell = english, hindi, spell
        self.translations = lru_cache(maxsize=_CACHED)(self._translations)
        self.english_sound = lru_cache(maxsize=_CACHED)(lambda key: hindi.sound(self._spell(key)))
        self.is_content = lru_cache(maxsize=_CACHED)(self._is_content)
        self._person = lru_cache(maxsize=_CACHED)(self._is_person)
        self._phrases = lru_cache(maxsize=_CACHED)(self._phrase_translations)

    def _is_content(self, key: str) -> bool:
        """Only these are linked. Prepositions and auxiliaries are found beside their words."""
        entries = [entry for _, entry in self._english.forms(key)]
        small = any(
            e.pos in FUNCTION_WORDS - {"pron"} or "auxiliaries" in e.origin for e in entries[:1]
        )
        pronoun = any("personal" in entry.classes for entry in entries)
        return (
            key[0].isalnum()
            and (pronoun or not small)
            and (len(key) > 1 or pronoun or key.isdecimal())
        )

    def _stems(self, hindi: str) -> list[str]:
        return [
            self._hindi.stem(key) for key in hindi_keys(hindi.replace("~", "")) if key[0].isalnum()
        ]

    def _translations(self, key: str) -> frozenset[str]:
        """The stems of all that an English word can become, itself included."""
        stems = {key, key.replace(",", "")}
        stems.add(self._hindi.stem(hindi_key(self._spell(key))))
        morphology = self._hindi.morphology
        for rank, (_, entry) in enumerate(self._english.forms(key)):
            if rank and entry.hindi == morphology.words["copula"]:
                continue  # Nearly every sentence has one.
            found = self._stems(entry.hindi)
            stems.update(found[:-1] if entry.pos == "v" and len(found) > 1 else found)
            if row := morphology.pronouns.get(entry.hindi):
                rows = [r for r in morphology.pronouns.values() if r.person == row.person]
                forms = [form for r in rows for form in (r.direct, r.ergative, r.dative, r.oblique)]
                stems.update(self._stems(" ".join(forms)), self._hindi.genitives)
        return frozenset(stems - self._hindi.postpositions)

    def _phrase_translations(self, first: str, second: str) -> frozenset[str]:
        found: set[str] = set()
        lemmas = [{word, self._english.lemma_of(word)} for word in (first, second)]
        for headword in map(self._english.lexicon.lookup, filter(None, lemmas[0])):
            for phrases in (headword.phrases, headword.verb_phrases):
                for phrase in (
                    p for word in lemmas[1] for p in phrases.get(word, ()) if len(p.words) == 1
                ):
                    found.update(
                        stem for entry in phrase.entries for stem in self._stems(entry.hindi)
                    )
        return frozenset(found - self._hindi.grammatical)

    def align(self, pairs: Sequence[tuple[str, str]]) -> list[list[Link]]:
        """The links of each pair. One pair is enough; many together teach each other."""
        sides = [(english_keys(english), hindi_keys(hindi)) for english, hindi in pairs]
        sides = [pair if max(map(len, pair)) <= LONGEST else ([], []) for pair in sides]
        places = [
            (
                [n for n, key in enumerate(english) if self.is_content(key)],
                [
                    n
                    for n, key in enumerate(hindi)
                    if key[0].isalnum() and key not in self._hindi.postpositions
                ],
            )
            for english, hindi in sides
        ]
        english_words, hindi_words = (
            [[keys[side][n] for n in kept[side]] for keys, kept in zip(sides, places, strict=True)]
            for side in range(2)
        )
        english_ids: Vocabulary = {}
        hindi_ids: Vocabulary = {}
        stem_ids: Vocabulary = {}
        source, target = Text.of(english_words, english_ids), Text.of(hindi_words, hindi_ids)
        stems = Text.of([[self._hindi.stem(key.replace(",", "")) for key in hindi_ids]], stem_ids)
        cells = Cells(source, Text(stems.words[target.words], target.starts))
        if not cells.starts[-1]:
            return [[] for _ in pairs]
        rows, columns = cells.places(0, len(pairs))
        givers, takers = source.words[rows], target.words[columns]
        numbers = _pair_number(givers, stems.words[takers])
        listed = np.isin(numbers, self._listed(english_ids, stem_ids))
        alike = self._alike(english_ids, hindi_ids, givers, takers)
        prior = np.where(listed, _IN_LEXICON, _ALIKE * alike).astype(np.float32)
        posterior, meetings = _posteriors(cells, numbers, prior)
        content = np.array([self._hindi.is_content(word) for word in hindi_ids])[takers]
        learnt = (posterior >= _LEAST_POSTERIOR) & (meetings >= _FEWEST_MEETINGS) & content
        kept = np.flatnonzero((prior > 0) | learnt)
        scores = (prior + posterior / 2)[kept].tolist()
        bounds = np.searchsorted(kept, cells.starts).tolist()
        offsets = (kept - np.repeat(cells.starts[:-1], np.diff(bounds))).tolist()
        results = []
        for (english, hindi), (left, right), start, end in zip(
            sides, places, bounds, bounds[1:], strict=False
        ):
            candidates = {
                (left[offsets[n] // len(right)], right[offsets[n] % len(right)]): scores[n]
                for n in range(start, end)
            }
            self._add_phrases(english, hindi, right, candidates)
            links = link([(score, *cell) for cell, score in candidates.items()])
            links = self._link_people(english, hindi, links)
            words = [n for n in left if not self._english.is_function_word(english[n])]
            results.append(
                fill_gaps(links, words, [n for n in right if self._hindi.is_content(hindi[n])])
            )
        return results

    def _is_person(self, key: str) -> bool:
        if key.isascii():
            entries = [entry for _, entry in self._english.forms(key) if entry.pos == "n"][:1]
        else:
            entries = (
                [*filter(None, [self._hindi.noun(key)])] if self._hindi.is_content(key) else []
            )
        return any("person" in entry.classes for entry in entries)

    def _link_people(self, english: list[str], hindi: list[str], links: list[Link]) -> list[Link]:
        """Words for people have many synonyms. Those left go in order, if they pair up."""
        left, right = (
            [n for n, key in enumerate(keys) if n not in linked and self._person(key)]
            for keys, linked in ((english, {i for i, _ in links}), (hindi, {j for _, j in links}))
        )
        return (
            sorted([*links, *zip(left, right, strict=True)]) if len(left) == len(right) else links
        )

    def _listed(self, english: Vocabulary, stems: Vocabulary) -> Places:
        known = [
            (n, stems[s])
            for n, key in enumerate(english)
            for s in self.translations(key)
            if s in stems
        ]
        return _pair_number(*np.array(known, np.int32).reshape(-1, 2).T)

    def _alike(
        self, english: Vocabulary, hindi: Vocabulary, givers: Ints, takers: Ints
    ) -> NDArray[np.bool_]:
        sounds: dict[str, int] = {}
        left = np.array(
            [sounds.setdefault(self.english_sound(key), len(sounds)) for key in english]
        )
        # One consonant in common is no likeness, unless the lexicon has nothing better.
        telling = np.array(
            [len(self.english_sound(k)) > (1 if self._english.is_known(k) else 0) for k in english]
        )
        right = np.array(
            [
                sounds.get(self._hindi.sound(word), -1) if self._hindi.is_content(word) else -1
                for word in hindi
            ]
        )
        alike: NDArray[np.bool_] = (left[givers] == right[takers]) & telling[givers]
        return alike

    def _add_phrases(
        self, english: list[str], hindi: list[str], places: list[int], candidates: dict[Link, float]
    ) -> None:
        for first in range(len(english) - 1):
            if stems := self._phrases(english[first], english[first + 1]):
                for place in places:
                    if self._hindi.stem(hindi[place]) in stems and self._hindi.is_content(
                        hindi[place]
                    ):
                        for source in (first, first + 1):
                            candidates.setdefault((source, place), _ALIKE)
