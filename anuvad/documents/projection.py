"""Carry markup from English words to the Hindi words that translate them."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby

from rapidfuzz.distance import Levenshtein

from anuvad.documents.layout import Unit, neighbours
from anuvad.documents.passage import Kind, Mark, Role, Run
from anuvad.results import Sentence
from anuvad.translator import Translator
from ebmt.words import hindi_key
from rbmt.hindi.generator import GLUE

# The tokeniser takes this for a placeholder. No text has the noncharacter in it.
_STAND_IN = "{\ufdd1%d}"
_STOOD_IN = re.compile(r"\{\ufdd1(\d+)\}")
_BLANK = re.compile(r"[\s\u200b\ufeff\ufdd0\ufdd1]")
_FORMULA = re.compile(r"[A-Z][A-Za-z]*\d\w*")
_REACH = 5  # words by which a line end may move
_SOFT_HYPHEN = "\xad"


@dataclass(slots=True)
class _Word:
    """A Hindi word or punctuation mark."""

    text: str
    spaced: bool
    tokens: Sequence[int]
    is_mark: bool
    leans: bool  # on the word before it, as a postposition does
    ends_phrase: bool
    marks: set[Mark] | None = None


class Stretch:
    """Runs that have no break among them, as one row of plain English."""

    def __init__(self, runs: list[Run]) -> None:
        self._marks: list[tuple[Mark, ...]] = []  # of each character
        self._words: dict[int, Run] = {}
        self._items: deque[tuple[int, Run]] = deque()  # anchors and wraps, by offset
        texts, row = [], []
        for number, run in enumerate(runs):
            text = run.text.replace(_SOFT_HYPHEN, "")
            plain = _BLANK.sub(" ", text)
            if run.kind in (Kind.WORD, Kind.PICTURE):
                text = plain = _STAND_IN % number
                self._words[number] = run._replace(marks=())
            elif run.kind is not Kind.TEXT:
                text = plain = " " * (run.kind is Kind.WRAP)
                self._items.append((len(self._marks), run))
            texts.append(text)
            row.append(plain)
            self._marks += [run.marks] * len(text)
        self._text, self.row = "".join(texts), "".join(row)

    def projected(self, sentences: list[Sentence], translator: Translator) -> Iterator[Unit]:
        spans = iter(_spans(self.row, [t.text for s in sentences for t in s.tokens]))
        done = 0
        for sentence in sentences:
            own = [next(spans) for _ in sentence.tokens]
            yield from self._gap(done, own[0].start)
            words = list(_words(sentence))
            if any(self._marks[own[0].start : own[-1].stop]):
                marks = [[self._marks[n] for n in span if self.row[n] != " "] for span in own]
                _Marker(sentence, marks, words, translator).mark()
            yield from self._sentence(words, own)
            done = own[-1].stop
        yield from (Unit(run, set(run.marks)) for run in self._words.values())  # none is dropped
        yield from self._gap(done, len(self.row))

    def _until(self, offset: int) -> Iterator[tuple[int, Run]]:
        while self._items and self._items[0][0] <= offset:
            yield self._items.popleft()

    def _gap(self, start: int, stop: int) -> Iterator[Unit]:
        """What stands between sentences stays as it is."""
        for offset, run in self._until(stop):
            yield from (Unit(Run(self._text[start:offset])), Unit(run))
            start = offset + (run.kind is Kind.WRAP)
        yield Unit(Run(self._text[start:stop]))

    def _sentence(self, words: list[_Word], spans: list[range]) -> Iterator[Unit]:
        items = list(self._until(spans[-1].stop - 1))
        start, size = spans[0].start, spans[-1].stop - spans[0].start
        wraps = [((at - start) / size, run) for at, run in items if run.kind is Kind.WRAP]
        wrapped: dict[int, list[Run]] = {}
        for place, (_, run) in zip(_cuts(words, [w[0] for w in wraps]), wraps, strict=True):
            wrapped.setdefault(place, []).append(run)
        anchored: dict[int, list[Run]] = {}
        starts = [span.start for span in spans]
        ends = {token: place + 1 for place, word in enumerate(words) for token in word.tokens}
        for offset, run in items:
            if run.kind is Kind.ANCHOR:
                earlier = range(bisect_left(starts, offset) - 1, -1, -1)
                place = next((ends[token] for token in earlier if token in ends), 0)
                anchored.setdefault(place, []).append(run)
        for place in range(len(words) + 1):
            yield from map(Unit, anchored.get(place, []) + wrapped.get(place, []))
            for word in words[place : place + 1]:
                if word.spaced and place not in wrapped:
                    yield Unit(Run(" "))
                yield from self._units(word, spans)

    def _units(self, word: _Word, spans: list[range]) -> Iterator[Unit]:
        marks = word.marks or set()
        span = spans[word.tokens[0]] if word.tokens else range(0)
        letters = self._marks[span.start : span.stop]
        english = self.row[span.start : span.stop]
        is_formula = _FORMULA.fullmatch(english) and re.search(r"\d", word.text)  # H₂O
        if len(set(letters)) > 1 and (english == word.text or is_formula):
            for same, places in groupby(span, self._marks.__getitem__):
                yield Unit(Run("".join(self.row[n] for n in places)), set(same))
            return
        for place, part in enumerate(_STOOD_IN.split(word.text)):
            run = self._words.pop(int(part), Run("")) if place % 2 else Run(part)
            yield Unit(run, set(marks))


def _spans(row: str, tokens: list[str]) -> list[range]:
    """Where each token stands. The tokeniser may have changed its case or its spelling."""
    places = [n for n, letter in enumerate(row) if letter != " "]
    spelt, found = "".join(tokens).replace(" ", ""), row.replace(" ", "")
    if len(spelt) != len(found):
        places = [
            places[min(op.dest_start + n, max(op.dest_end - 1, op.dest_start), len(places) - 1)]
            for op in Levenshtein.opcodes(*([c.lower() for c in text] for text in (spelt, found)))
            for n in range(op.src_end - op.src_start)
        ]
    bounds = [0, *accumulate(len(token.replace(" ", "")) for token in tokens)]
    return [range(places[a], places[b - 1] + 1) for a, b in zip(bounds, bounds[1:], strict=False)]


def _words(sentence: Sentence) -> Iterator[_Word]:
    hindi, done = sentence.hindi, 0
    unused: dict[str, deque[int]] = defaultdict(deque)  # the places of each punctuation mark
    for n, token in enumerate(sentence.tokens):
        if not token.text[0].isalnum():
            unused[token.text[0]].append(n)
    for text, node in sentence.rendering.pieces:
        text = text.replace(GLUE, "")
        for place, part in enumerate(
            text.split() if node else re.findall(r"[\w\u0900-\u0963]+|\S", text)
        ):
            if node:
                added = node.pos and node.role != "case" and node.index >= 0  # by a rule
                tokens = node.tokens or ((node.index,) if added else ())
            else:
                same = unused[part.replace("।", ".")]
                tokens = (same.pop() if part == "।" else same.popleft(),) if same else ()
            start = hindi.index(part, done)
            ends_phrase = node is None or node.role == "case"
            leans = bool(node and (place or ends_phrase or not tokens))
            yield _Word(part, 0 < done < start, tokens, node is None, leans, ends_phrase)
            done = start + len(part)


def _cuts(words: list[_Word], shares: list[float]) -> Iterator[int]:
    """The words before which to end lines: about as far in as in English, and between phrases."""
    places = [n for n, word in enumerate(words) if word.spaced]
    offsets = [0, *accumulate(len(word.text) + word.spaced for word in words)]
    first = 0
    for number, share in enumerate(shares):
        last = max(len(places) - (len(shares) - number), first)
        near = min(
            max(bisect_left(places, share * offsets[-1], key=offsets.__getitem__), first), last
        )
        choices = places[max(first, near - _REACH) : min(last, near + _REACH) + 1]
        place = min(
            choices,
            key=lambda n: (
                abs(offsets[n] - share * offsets[-1])
                + 12 * words[n].leans
                - 6 * words[n - 1].ends_phrase
            ),
            default=len(words),
        )
        first = bisect_right(places, place)
        yield place


class _Marker:
    """Gives the words of one sentence their marks."""

    def __init__(
        self,
        sentence: Sentence,
        letters: list[list[tuple[Mark, ...]]],
        words: list[_Word],
        translator: Translator,
    ) -> None:
        self._sentence, self._words, self._translator = sentence, words, translator
        self._touching = [{mark for marks in token for mark in marks} for token in letters]
        # A token has the marks that are on half its letters.
        self._marks = [
            {m for m in touching if 2 * sum(m in marks for marks in token) >= len(token)}
            for token, touching in zip(letters, self._touching, strict=True)
        ]
        self._everywhere = _shared(self._marks)

    def mark(self) -> None:
        words = self._words
        for word in words:
            if word.tokens and not word.is_mark:
                tokens = word.tokens
                if any(self._marks[n] != self._marks[tokens[0]] for n in tokens):
                    tokens = [n for n in tokens if self._translates(word, n)] or tokens
                word.marks = _shared(self._marks[n] for n in tokens)
        for word, (left, right) in zip(words, neighbours([w.marks for w in words]), strict=True):
            if word.marks is None:
                own = _shared(self._marks[n] for n in word.tokens)
                word.marks = left & right | own & (left | right) | self._everywhere
        untaken = set().union(*self._touching).difference(*(word.marks or () for word in words))
        for mark in sorted(untaken, key=lambda mark: mark.number):
            for word in self._hosts(mark):
                word.marks = {mark, *(word.marks or ())}

    def _translates(self, word: _Word, token: int) -> bool:
        examples, negations = self._translator.examples, self._translator.workshop.negations
        stems = examples.aligner.translations(self._sentence.tokens[token].text.lower())
        if word.text in negations:
            return any(examples.hindi.stem(hindi_key(other)) in stems for other in negations)
        return examples.hindi.stem(hindi_key(word.text)) in stems

    def _hosts(self, mark: Mark) -> list[_Word]:
        """Where a mark goes if no word took it: to a translation of its words, or of their head."""
        free = [
            word
            for word in self._words
            if mark.role is not Role.LINK or all(m.role is not Role.LINK for m in word.marks or ())
        ]
        tokens = {n for n, marks in enumerate(self._touching) if mark in marks}
        if found := [word for word in free if not tokens.isdisjoint(word.tokens)]:
            return found
        free = [word for word in free if not word.is_mark]
        if found := [word for word in free if any(self._translates(word, n) for n in tokens)]:
            negations = self._translator.workshop.negations  # "not" is नहीं sooner than नोट
            return [word for word in found if word.text in negations] or found
        heads = self._sentence.analysis.heads
        for _ in heads:
            tokens = {heads[n] for n in tokens if heads[n] >= 0}
            if found := [word for word in free if not tokens.isdisjoint(word.tokens)]:
                return found
        return free


def _shared(sets: Iterable[set[Mark]]) -> set[Mark]:
    first, *others = list(sets) or [set()]
    return first.intersection(*others)
