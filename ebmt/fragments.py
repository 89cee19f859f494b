"""Take the translations of a sentence's phrases from different examples.

A fragment becomes an entry in citation form, so the rules order it and the generator inflects it.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from ebmt.clauses import ClauseReader
from ebmt.example import Example
from ebmt.retrieval import Match, Memory
from ebmt.words import english_keys, hindi_key, hindi_keys, spans, words
from rbmt.english.tokens import Token, spell
from rbmt.english.words import UNKNOWN
from rbmt.lexicon.entry import Entry
from rbmt.lexicon.selection import TRANSLITERATED
from rbmt.lexicon.store import CACHED_WORDS
from rbmt.tree import Node

CONSULTED = 25  # examples for each fragment
LONGEST = 8  # words
_INSIDE = frozenset(["compound", "amod", "flat", "nmod_desc"])
_LEAST_SHARE = 0.34  # of the consulted examples that must agree


class Scope(Enum):
    """What examples may replace."""

    NOUNS = auto()
    WORDS = auto()
    PHRASES = auto()


class Fragment(NamedTuple):
    entry: Entry
    match: Match  # the share of examples that agree, and one of them
    votes: int


class Fragments:
    def __init__(self, memory: Memory, own_stores: int, clauses: ClauseReader) -> None:
        """Single words come only from the first `own_stores`: the lexicon outdoes the rest."""
        self._memory, self._own, self._clauses = memory, own_stores, clauses
        self._hindi, self._lexicon = clauses.words, clauses.words.lexicon
        self._find = lru_cache(maxsize=CACHED_WORDS)(self._retrieve)
        self._revision = 0

    def refresh(self) -> None:
        """Forget the fragments found so far, if the project's examples have changed since."""
        revision = sum(store.revision() for store in self._memory.stores[: self._own])
        if revision != self._revision:
            self._revision = revision
            self._find.cache_clear()

    def substitute(self, top: Node, tokens: Sequence[Token], scope: Scope) -> Iterator[Match]:
        """Replace each word in the scope by the longest fragment that it heads."""
        for node in top.subtree()[1:]:
            if (
                node.parent is None
                or node.entry.is_term
                or "literal" in node.classes
                or node.settled
                or (scope is Scope.NOUNS and node.pos not in ("n", "name"))
            ):
                continue
            for members in _phrases(node):
                places = sorted(token for member in members for token in member.tokens)
                keys = english_keys(spell([*tokens[places[0] : places[-1] + 1]])) if places else []
                if not 0 < len(keys) <= LONGEST or (
                    len(members) > 1 and scope is not Scope.PHRASES
                ):
                    continue
                fragment = self._find(tuple(keys), node.pos)
                if not fragment and node.tag == "NNS" and node.text[1:].islower():
                    # A plural can be made from an example of the singular.
                    fragment = self._find((*keys[:-1], *english_keys(node.lemma)[-1:]), node.pos)
                if fragment and (len(keys) > 1 or _is_credible(fragment, node)):
                    self._use(node, members, fragment.entry)
                    node.tokens = tuple(places)
                    yield fragment.match
                    break

    def _use(self, node: Node, members: list[Node], entry: Entry) -> None:
        for member in members:
            if member is not node:
                for inner in member.subtree():
                    inner.detach()
        old = node.entry
        if node.pos == "v":
            if hindi_key(old.hindi) == hindi_key(entry.hindi):
                entry = replace(old, origin=entry.origin)
            elif "subj" not in entry.frame:
                return
        meaning = node.classes - {"invariant", "mass", "stative"}
        number, gender = node.number, node.gender
        node.use(
            replace(
                entry,
                english=old.english,
                classes=meaning | entry.classes,
                frame=entry.frame or old.frame,
            )
        )
        node.senses, node.number = (), "pl" if entry.plural else number
        if node.pos in ("n", "name") and ("person" in meaning or not entry.gender):
            node.gender = gender

    def _retrieve(self, keys: tuple[str, ...], pos: str) -> Fragment | None:
        for store in self._memory.stores[: self._own if len(keys) == 1 else None]:
            found = list(self._memory.containing(store, keys, CONSULTED))
            votes: Counter[str] = Counter()
            first: dict[str, tuple[Entry, Example]] = {}
            found = [(e, start) for e, start in found if _is_whole(e, start, start + len(keys))]
            if len(keys) == 1 and pos != "name":
                found = [
                    (example, start) for example, start in found if not _in_name(example, start)
                ]
            for example, start in found:
                linked = translation(example, range(start, start + len(keys)))
                if linked and self._is_cut_short(example, linked[0], len(keys)):
                    continue
                if linked and (entry := self._cited(*linked, pos, example.name)):
                    votes[entry.hindi] += 1
                    first.setdefault(entry.hindi, (entry, example))
            for hindi, count in votes.most_common(1):
                if count >= _LEAST_SHARE * len(found):
                    entry, example = first[hindi]
                    return Fragment(entry, Match(count / len(found), example), count)
        return None

    def _is_cut_short(self, example: Example, text: str, size: int) -> bool:
        """Whether a translation is shorter than its phrase, and has an unlinked word beside it."""
        part, keys = hindi_keys(text), hindi_keys(example.hindi)
        if len(part) >= size:
            return False
        linked = {place for _, place in example.linked()}
        starts = (n for n in linked if keys[n : n + len(part)] == part)
        beside = {place for n in starts for place in (n - 1, n + len(part))} - linked
        return any(self._hindi.is_content(keys[n]) for n in beside if 0 <= n < len(keys))

    def _cited(self, text: str, following: list[str], pos: str, origin: str) -> Entry | None:
        """Undo the inflection that the words had in their example."""
        hindi = self._hindi
        *before, last = text.split(" ")
        if pos == "v":
            return self._verb([*before, last, *following[:2]], len(before) + 1, origin)
        if not hindi.is_content(hindi_key(last)) and not last[0].isdecimal():
            return None
        if pos == "adv" and following and hindi_key(following[0]) in hindi.postpositions:
            # An adverb made from a noun needs its postposition, which is never linked.
            nominal = hindi.noun(last) and not self._lexicon.by_hindi(text, "adv")
            text = f"{text} {following[0]}" if nominal else text
        if pos == "adj":
            citation = self._clauses.adjective(last)
            fixed = frozenset() if citation else frozenset(["invariant"])
            return Entry("", " ".join([*before, citation or last]), pos, origin, classes=fixed)
        noun = hindi.noun(last) if pos == "n" else None
        if noun is None:
            # A word that the lexicon lacks cannot be uninflected, so only a plain one will do.
            plain = pos != "n" or not hindi.looks_inflected(hindi_key(last))
            return Entry("", text, pos, origin) if plain else None
        marked = [
            f"{c}~"
            if (c := self._clauses.adjective(word)) and hindi_key(word) not in hindi.genitives
            else word
            for word in before
        ]
        marked = [hindi.genitives.get(hindi_key(word), word) for word in marked]
        kept = noun.classes & {"invariant"}
        return Entry(
            "", " ".join([*marked, noun.hindi]), pos, origin, noun.gender, noun.plural, kept
        )

    def _verb(self, words: list[str], linked: int, origin: str) -> Entry | None:
        """The linked words, with the light verb after them if they are not a verb themselves."""
        for size in range(linked, len(words) + 1):
            form = self._hindi.verb(hindi_key(words[size - 1]))
            if (
                form is None
                or form.form == "stem"
                and size < len(words)
                and self._hindi.noun(words[size - 1])
            ):
                continue
            parts = [
                word for word in words[: size - 1] if hindi_key(word) not in self._hindi.negations
            ]
            helping = self._hindi.is_auxiliary(hindi_key(words[size - 1]))
            if not parts and (helping or form.infinitive in self._clauses.linking_verbs):
                return None  # The link has missed the main verb, as पधार in पधार रहा है.
            infinitive = " ".join([*parts, form.infinitive])
            if known := self._lexicon.by_hindi(infinitive, "v"):
                return replace(
                    known, origin=origin, conditions=(), classes=known.classes & {"stative"}
                )
            if parts and form.infinitive == self._hindi.morphology.words["light_verb"]:
                return Entry(
                    "",
                    infinitive,
                    "v",
                    origin,
                    frame={"subj": self._hindi.morphology.words["ergative"]},
                )
            return None
        return None


def _is_credible(fragment: Fragment, node: Node) -> bool:
    """One example can choose among a word's senses, or supply a word that has none. To overrule
    the lexicon takes two."""
    senses = [entry.hindi for entry in (node.entry, *node.senses)]
    unlisted = node.entry.origin in (UNKNOWN, TRANSLITERATED)
    if "female" in node.features or (node.entry.conditions and fragment.match.score < 1):
        return fragment.entry.hindi == node.entry.hindi
    return unlisted or fragment.votes > 1 or fragment.entry.hindi in senses


def _is_whole(example: Example, start: int, end: int) -> bool:
    """Whether some words are not part of a hyphenated one, as "old" is of "year-old"."""
    bounds, text = spans(example.english), example.english
    if end > len(bounds):
        return False
    first, last = bounds[start][0], bounds[end - 1][1]
    return "-" not in (text[first - 1 : first], text[last : last + 1])


def _in_name(example: Example, place: int) -> bool:
    """Whether a word is part of a name in running text, as in "Queen Street"."""
    english = words(example.english)
    running = len(english) > 7 and any(word.islower() and len(word) > 4 for word in english)
    return running and all(word[0].isupper() for word in (english[place], english[max(place, 1)]))


def _phrases(node: Node) -> Iterator[list[Node]]:
    """A noun with all its modifiers, then with fewer and fewer; any other content word alone."""
    if node.pos in ("n", "name"):
        inside = [child for child in node.children if all(map(_is_inside, child.subtree()))]
        for start in range(len(inside)):
            members = [node, *(word for child in inside[start:] for word in child.subtree())]
            places = [token for member in members for token in member.tokens]
            others = [c for c in node.children if c not in inside[start:]]
            if places and not any(min(places) < other.index < max(places) for other in others):
                yield members
    if (
        node.pos in ("n", "name", "adj", "adv", "v")
        and len(node.tokens) == len(node.text.split())
        and node.classes.isdisjoint(("negative", "wh", "relative", "stative", "quantity"))
        and "degree" not in node.features
    ):
        yield [node]


def _is_inside(word: Node) -> bool:
    return word.role in _INSIDE and not word.entry.is_term and "literal" not in word.classes


def translation(example: Example, words: range) -> tuple[str, list[str]] | None:
    """The Hindi linked to these words and to no others, and the words after it."""
    links, bounds = example.linked(), spans(example.hindi)
    places = [place for word, place in links if word in words and place < len(bounds)]
    english = english_keys(example.english)
    wanted = {word for word in words if english[word][0].isalnum()}
    if not places or len(wanted - {word for word, _ in links}) > (len(wanted) > 2):
        return None
    low, high = min(places), max(places)
    if high - low > len(words) + 2 or any(
        low <= place <= high and word not in words for word, place in links
    ):
        return None
    following = [example.hindi[start:end] for start, end in bounds[high + 1 : high + 3]]
    return example.hindi[bounds[low][0] : bounds[high][1]], following
