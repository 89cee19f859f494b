"""Find the examples that a curator should look at, and the terms that they teach."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from ebmt.aligning import Aligner
from ebmt.example import Example, Status
from ebmt.fragments import translation
from ebmt.hindi import HindiReader
from ebmt.store import Store
from ebmt.words import english_keys, hindi_keys
from rbmt.english.tokens import Kind, Tokeniser
from rbmt.lexicon.store import Lexicon

LONGEST_TERM = 4  # words
_RATIO = 2.5  # between the lengths of the two sides, in characters
_RANK = {Status.PREFERRED: 0, Status.APPROVED: 1, Status.REVIEW: 2}


def _same_english(store: Store) -> Iterator[list[Example]]:
    examples = store.select(order="english_key, id")
    return (
        list(group) for _, group in groupby(examples, lambda example: english_keys(example.english))
    )


def duplicates(store: Store) -> Iterator[tuple[Example, Example]]:
    """Each example that differs from a better or older one only in case, spacing or spelling."""
    for group in _same_english(store):
        kept: dict[tuple[str, ...], Example] = {}
        for example in sorted(group, key=lambda example: _RANK[Status(example.status)]):
            first = kept.setdefault(tuple(hindi_keys(example.hindi)), example)
            if first is not example:
                yield example, first


def suspects(store: Store, tokeniser: Tokeniser) -> Iterator[tuple[Example, str]]:
    for group in _same_english(store):
        usable = [example for example in group if example.status != Status.REVIEW]
        undecided = sum(example.status == Status.PREFERRED for example in usable) != 1
        for example in group:
            yield from ((example, reason) for reason in _doubts(example, tokeniser))
            rivals = [e for e in usable if hindi_keys(e.hindi) != hindi_keys(example.hindi)]
            if rivals and undecided and example in usable:
                yield (
                    example,
                    f"conflict: {rivals[0].name} translates it otherwise; mark one as preferred",
                )


def _numbers(text: str) -> set[int]:
    text = re.sub(r"\d+(?:st|nd|rd|th)\b|(?<=\d),(?=\d\d)", "", text)
    return {int(digits) for digits in re.findall(r"\d{1,30}", text)}


def _doubts(example: Example, tokeniser: Tokeniser) -> Iterator[str]:
    english, hindi = example.english, example.hindi
    if missing := _numbers(english) - _numbers(hindi):
        yield f"numbers: the Hindi lacks {', '.join(map(str, sorted(missing)))}"
    left, right = (
        Counter(
            token.text
            for token in tokeniser.tokenise(text)
            if token.text.isascii()
            and (token.kind is Kind.LITERAL or token.kind is Kind.NUMBER and "%" in token.text)
        )
        for text in (english, hindi)
    )
    if left != right:
        yield f"placeholders: only one side has {', '.join((left - right) + (right - left))}"
    if max(len(english), len(hindi)) > _RATIO * min(len(english), len(hindi)) + 15:
        yield f"length: {len(english)} characters of English, {len(hindi)} of Hindi"
    rest = re.sub("|".join(map(re.escape, right)) or "$^", "", hindi)
    if len(re.findall("[A-Za-z]", rest)) > len(re.findall("[\u0900-\u097f]", rest)):
        yield "untranslated: the Hindi is mostly in Latin letters"


class Term(NamedTuple):
    english: str
    pos: str
    hindi: str
    gender: str
    times: int


def terms(
    store: Store, aligner: Aligner, hindi: HindiReader, lexicon: Lexicon, fewest: int
) -> list[Term]:
    """Recurring words and phrases whose usual translation the lexicon would not give."""

    def phrases(example: Example) -> Iterator[tuple[str, range]]:
        keys = english_keys(example.english)
        telling = [key.isalpha() and aligner.is_content(key) for key in keys]
        for start in range(len(keys)):
            for end in range(start + 1, min(start + LONGEST_TERM, len(keys)) + 1):
                if not keys[end - 1].isalpha():
                    break
                if telling[start] and telling[end - 1]:
                    yield " ".join(keys[start:end]), range(start, end)

    usable = "status != ?", (Status.REVIEW,)
    counts = Counter(phrase for example in store.select(*usable) for phrase, _ in phrases(example))
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for example in store.select(*usable):
        for phrase, words in phrases(example):
            if counts[phrase] >= fewest and (found := translation(example, words)):
                *before, last = found[0].split(" ")
                noun = hindi.noun(last)
                votes[phrase][" ".join([*before, noun.hindi if noun else last])] += 1
    proposed = []
    for phrase, seen in votes.items():
        [(usual, times)] = seen.most_common(1)
        stems = {hindi.stem(key) for key in hindi_keys(usual) if hindi.is_content(key)}
        known = {stem for word in phrase.split() for stem in aligner.translations(word)}
        entries = lexicon.entries_of(phrase)
        listed = any(hindi_keys(entry.hindi) == hindi_keys(usual) for entry in entries)
        new = not listed and stems and (" " in phrase or not stems <= known)
        if new and times >= max(fewest, counts[phrase] / 2):
            noun = hindi.noun(usual.rpartition(" ")[2])
            pos = entries[0].pos if entries and not noun else "n"
            proposed.append(Term(phrase, pos, usual, noun.gender if noun else "", times))
    return sorted(proposed, key=lambda term: (-term.times, term.english))
