"""Find the examples that a curator should look at, and the terms that they teach."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from ebmt.aligning import Aligner
from ebmt.clauses import ClauseReader
from ebmt.example import Example, Status
from ebmt.fragments import translation
from ebmt.hindi import HindiReader
from ebmt.store import Store
from ebmt.words import english_keys, hindi_key, hindi_keys, is_hindi, words
from rbmt.english.conllu import Analysis
from rbmt.english.tokens import Kind, Tokeniser
from rbmt.english.words import WordReader

Tagger = Callable[[Sequence[Sequence[str]]], list[Analysis]]

LONGEST_TERM = 4  # words
_LEAST_FREE = 0.2  # the share of a term's occurrences that must be outside any one longer term
_TAGGED = 2000  # sentences at a time
_PARTS = {"JJ": "adj"} | dict.fromkeys("NN NNS NNP NNPS".split(), "n")
_PARTS |= dict.fromkeys("VB VBP VBZ VBD VBG VBN".split(), "v")
_INFLECTED = frozenset("NNS VBZ VBD VBG VBN".split())
_BEFORE_NOUNS = frozenset("JJ NN NNS NNP NNPS VBG VBN".split())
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
        versions = {tuple(hindi_keys(example.hindi)): example for example in usable}
        for example in group:
            yield from ((example, reason) for reason in _doubts(example, tokeniser))
            if len(versions) > 1 and undecided and example.status != Status.REVIEW:
                own = tuple(hindi_keys(example.hindi))
                rival = next(other.name for key, other in versions.items() if key != own)
                yield example, f"conflict: {rival} translates it otherwise; mark one as preferred"


def _numbers(text: str) -> set[int]:
    text = re.sub(r"%\d+\$|\d+(?:st|nd|rd|th)\b|(?<=\d),(?=\d\d)", "", text)
    return {int(digits) for digits in re.findall(r"\d{1,30}", text)}


def _placeholders(text: str, tokeniser: Tokeniser) -> Counter[str]:
    """Codes, tags and addresses. A menu's accelerator, as in E_xit, is none, and %1$s is %s."""
    return Counter(
        re.sub(r"^%\d+\$", "%", token.text)
        for token in tokeniser.tokenise(text)
        if token.text.isascii()
        and (token.kind is Kind.LITERAL or token.kind is Kind.NUMBER and "%" in token.text)
        and not re.fullmatch("[A-Za-z]+_[a-z]+", token.text)
    )


def _doubts(example: Example, tokeniser: Tokeniser) -> Iterator[str]:
    english, hindi = example.english, example.hindi
    if missing := _numbers(english) - _numbers(hindi):
        yield f"numbers: the Hindi lacks {', '.join(map(str, sorted(missing)))}"
    left, right = _placeholders(english, tokeniser), _placeholders(hindi, tokeniser)
    if left != right:
        yield f"placeholders: only one side has {', '.join((left - right) + (right - left))}"
    if max(len(english), len(hindi)) > _RATIO * min(len(english), len(hindi)) + 15:
        yield f"length: {len(english)} characters of English, {len(hindi)} of Hindi"
    # Names, codes and abbreviations stay in Latin letters, but plain words should not.
    rest = re.sub(r"<[^<>]*>|\{[^{}]*\}|\S*[%@/_]\S*", " ", hindi)
    plain = re.findall(r"\b[a-z]{2,}\b" if is_hindi(rest) else r"\b[A-Za-z][a-z]+\b", rest)
    if sum(map(len, plain)) > len(re.findall("[\u0900-\u097f]", rest)):
        yield "untranslated: the Hindi is mostly in Latin letters"


class Term(NamedTuple):
    english: str
    pos: str
    hindi: str
    gender: str
    times: int


class _Occurrence(NamedTuple):
    english: str  # in citation form
    pos: str
    places: range
    hindi: str  # empty unless the links give it whole


def terms(
    store: Store,
    tag: Tagger,
    reader: WordReader,
    aligner: Aligner,
    clauses: ClauseReader,
    fewest: int,
) -> list[Term]:
    """Recurring words and noun phrases whose usual translation the lexicon would not give."""
    hindi = clauses.words
    votes: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    within: Counter[tuple[str, str]] = Counter()  # a phrase, and a longer one around it
    examples = store.select("status != ?", (Status.REVIEW,))
    while batch := list(islice(examples, _TAGGED)):
        for example, analysis in zip(batch, tag([words(e.english) for e in batch]), strict=True):
            found = list(_occurrences(example, analysis, reader, clauses))
            for one in found:
                votes[one.english, one.pos][one.hindi] += 1
                within.update(
                    (one.english, other.english)
                    for other in found
                    if other is not one
                    and one.places[0] in other.places
                    and one.places[-1] in other.places
                )
    nested: Counter[str] = Counter()
    for (phrase, _), times in within.items():
        nested[phrase] = max(nested[phrase], times)
    proposed = []
    for (phrase, pos), seen in votes.items():
        usual, times = _usual(seen, hindi)
        free = seen.total() - nested[phrase] > seen.total() * _LEAST_FREE
        if free and times >= max(fewest, seen.total() / 2):
            stems = {hindi.stem(key) for key in hindi_keys(usual) if hindi.is_content(key)}
            entries = reader.lexicon.entries_of(phrase)
            listed = any(hindi_keys(entry.hindi) == hindi_keys(usual) for entry in entries)
            known = " " not in phrase and stems <= aligner.translations(phrase.lower()) and entries
            if stems and is_hindi(usual) and not listed and not known:
                noun = hindi.noun(usual.rpartition(" ")[2]) if pos in ("n", "name") else None
                proposed.append(Term(phrase, pos, usual, noun.gender if noun else "", times))
    return sorted(proposed, key=lambda term: (-term.times, term.english))


def _occurrences(
    example: Example, analysis: Analysis, reader: WordReader, clauses: ClauseReader
) -> Iterator[_Occurrence]:
    text, tags = analysis.words, analysis.tags
    for end, (word, tag) in enumerate(zip(text, tags, strict=True), 1):
        pos = _PARTS.get(tag)
        if not pos or not word.isalpha() or len(word) < 2:
            continue
        inflected = tag in _INFLECTED and not reader.senses(word.lower(), pos)
        lemma = (inflected and reader.lemma_of(word)) or word.lower()
        for start in range(end - 1, max(end - (LONGEST_TERM if "NN" in tag else 1), 0) - 1, -1):
            if not text[start].isalpha() or tags[start] not in _BEFORE_NOUNS and start < end - 1:
                break
            places = range(start, end)
            linked = translation(example, places)
            cited = _cited(*linked, pos, clauses) if linked else ""
            if all(tags[place] == "NNP" for place in places) and not reader.is_known(word):
                yield _Occurrence(" ".join(text[start:end]), "name", places, cited)
            else:
                english = " ".join([*text[start : end - 1], lemma]).lower()
                yield _Occurrence(english, pos, places, cited)


def _cited(text: str, following: list[str], pos: str, clauses: ClauseReader) -> str:
    """The Hindi without the inflection that its sentence gave it."""
    hindi = clauses.words
    *before, last = text.split(" ")
    if pos == "v":
        # The noun of a conjunct verb is linked, and its light verb follows.
        verb, after = hindi.verb(hindi_key(last)), hindi_key(following[0]) if following else ""
        light = hindi.verb(after) if after and hindi.is_auxiliary(after) else None
        if light and (not verb or hindi.lexicon.by_hindi(last, "n")):
            return f"{text} {light.infinitive}"
        return " ".join([*before, verb.infinitive]) if verb else ""
    if pos == "adj":
        return " ".join([*before, clauses.adjective(last) or last])
    if not (noun := hindi.noun(last)):
        return text
    if before and (agreeing := clauses.adjective(before[-1])):
        number = "pl" if noun.plural else "sg"
        before[-1] = hindi.morphology.adjective(agreeing, noun.gender, number, False)
    return " ".join([*before, noun.hindi])


def _usual(seen: Counter[str], hindi: HindiReader) -> tuple[str, int]:
    """The commonest translation, counting its inflections with it, in its shortest form."""
    forms: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for text in filter(None, seen):
        forms[tuple(map(hindi.stem, hindi_keys(text)))].append(text)
    best = max(forms.values(), key=lambda texts: sum(seen[text] for text in texts), default=[])
    shortest = min(
        best, key=lambda text: (len(" ".join(hindi_keys(text))), -seen[text]), default=""
    )
    return shortest, sum(seen[text] for text in best)
