"""Find sentences, and undo capitals that are only typography."""

import re
from itertools import takewhile

from rbmt.english.tokens import CLOSES, OPENS, Kind, Token, Tokeniser, spell
from rbmt.english.words import WordReader

# The label of an item or a heading: (a), iv., 2), Q1:, P.S., 3.1 Scope
_LABEL = re.compile(
    r"\s*(\(?(?:[a-zA-H]|[ivx]{1,4}|\d{1,3})\)|(?:[a-z]|[ivx]{2,4})\.(?=\s+[A-Z])"
    r"|[QAB]\d{0,2}:|Q\d{0,2}\.|P\.?P?\.?S[.:]"
    r"|\d\d?(?:\.\d\d?)+(?=\s+(?P<next>[A-Z][a-z]+)))\s+\S"
)
_CITATION = re.compile(r"\[\d[\d,–-]*\]")
_NUMERAL = re.compile(r"\d|[IVX]{2,}$")
_EMPHASIS = frozenset(mark * count for mark in "*_" for count in (1, 2, 3))
_QUOTES = frozenset('"“”')
_BRACKETS = frozenset("()[]")
_CLOSERS = frozenset("\"'”’)]»")


def _label(text: str) -> Token:
    """It is a sentence of its own, which comes out unchanged."""
    return Token(text, Kind.LITERAL, False, "Smith")


def _citations(tokens: list[Token], start: int) -> list[Token]:
    """The numbers of sources that follow a full stop: [2][3]."""
    end = start
    while tokens[start - 1].kind is Kind.MARK and _CITATION.fullmatch(spell(tokens[end : end + 3])):
        end += 3
    return tokens[start:end]


def _with_highlights(tokens: list[Token]) -> list[Token]:
    """*Emphasis* and an editor's [words] are part of their sentence, as quoted words are."""
    opened: dict[str, int] = {}
    quoting, starred = False, []
    for place, token in enumerate(tokens):
        text = token.text
        quoting ^= text in _QUOTES
        if token.glued and (start := opened.pop(text.replace("]", "["), -1)) >= 0:
            tokens[start] = tokens[start]._replace(seen_as=OPENS)
            tokens[place] = token._replace(seen_as=CLOSES)
        elif text in _EMPHASIS or (text == "[" and quoting):
            free = not token.glued or not tokens[place - 1].text[-1].isalnum()
            if free and any(t.glued and t.kind is Kind.WORD for t in tokens[place + 1 : place + 2]):
                opened[text] = place
            elif text == "*" and token.glued and place and tokens[place - 1].kind is Kind.NUMBER:
                starred.append(place)
    for place in reversed(starred):  # A footnote's star stays with its number.
        number = tokens[place - 1]
        tokens[place - 1 : place + 1] = [number._replace(text=number.text + "*")]
    return tokens


def parted_at_colons(tokens: list[Token]) -> list[list[Token]]:
    """Hindi moves nothing across a colon, and each side parses better alone."""
    parts, start, enclosed = [], 0, False
    for place, token in enumerate(tokens[:-1]):
        enclosed ^= token.text in _QUOTES or token.text in _BRACKETS
        following = tokens[place + 1]
        if token.text == ":" and place > start and not enclosed and not following.glued:
            is_ratio = tokens[place - 1].kind is Kind.NUMBER is following.kind and not token.glued
            if not is_ratio:
                parts.append(tokens[start : place + 1])
                start = place + 1
    return [*parts, tokens[start:]]


class SentenceSplitter:
    def __init__(self, tokeniser: Tokeniser, words: WordReader) -> None:
        self._tokeniser, self._words = tokeniser, words

    def split(self, line: str, as_written: bool = False) -> list[list[Token]]:
        sentences, start = [], 0
        if not as_written:
            line = self._tokeniser.wordings.standard(line)
        if (label := _LABEL.match(line)) and not self._words.is_measure(label["next"] or "."):
            sentences.append([_label(label[1])])
            line = line[label.end(1) :]
        tokens = self._tokeniser.tokenise(line)
        for place in [n for n, token in enumerate(tokens) if token.text[-1] in ".!?।"]:
            if place < start:
                continue
            cited = _citations(tokens, place + 1)
            if end := place + 1 if cited else self._end(tokens, start, place):
                found = tokens[start:end]
                numbered = len(found) == 2 and found[0].kind is Kind.NUMBER and found[1].text == "."
                sentences.append([_label(spell(found))] if numbered else found)
                sentences += [[_label(spell(cited))]] if cited else []
                start = end + len(cited)
        if start < len(tokens):
            sentences.append(tokens[start:])
        sentences = list(map(self._with_number_signs, sentences))
        if "*" in line or "_" in line or "[" in line:
            sentences = list(map(_with_highlights, sentences))
        return sentences if as_written else list(map(self._recased, sentences))

    def _end(self, tokens: list[Token], start: int, place: int) -> int:
        """Where the sentence ends if the stop at `place` ends it, or else 0."""
        stop, end = tokens[place], place + 1
        while end < len(tokens) and tokens[end].glued and tokens[end].kind is Kind.MARK:
            end += 1
        closed = tokens[end - 1].text in _CLOSERS
        if end == len(tokens) or tokens[end - 1].text in ",;:":
            return 0
        following = tokens[end]
        if stop.kind is Kind.WORD:
            titled = self._tokeniser.abbreviations.get(stop.text.lower()) == "title"
            opens = following.text[0].isupper() and self._words.is_function_word(following.text)
            return end if opens and not titled else 0
        if self._is_number_sign(tokens, place):
            return 0
        if following.text[0].islower() and (
            closed or stop.text.startswith("..") or following.glued
        ):
            return 0
        if closed and stop.text != "." and self._is_attribution(tokens[end : end + 4]):
            return 0
        numbered = place == start + 1 and tokens[start].kind is Kind.NUMBER
        return place + 1 if numbered else end

    def _is_attribution(self, tokens: list[Token]) -> bool:
        """Whether the words after a quoted question say who asked it."""
        words = [token.text for token in takewhile(lambda t: t.kind is Kind.WORD, tokens)]
        return len(words) < len(tokens) and any(map(self._words.is_speech_verb, words[1:]))

    def _is_number_sign(self, tokens: list[Token], place: int) -> bool:
        """Whether the stop belongs to a word such as "No." before a number."""
        return (
            0 < place < len(tokens) - 1
            and _NUMERAL.match(tokens[place + 1].text) is not None
            and tokens[place - 1].text.lower() + tokens[place].text in self._tokeniser.number_signs
        )

    def _with_number_signs(self, tokens: list[Token]) -> list[Token]:
        for place in reversed([n for n, token in enumerate(tokens) if token.text == "."]):
            if self._is_number_sign(tokens, place):
                text = tokens[place - 1].text + tokens.pop(place).text
                seen_as = self._tokeniser.seen_as(text)
                tokens[place - 1] = tokens[place - 1]._replace(text=text, seen_as=seen_as)
        return tokens

    def _recased(self, tokens: list[Token]) -> list[Token]:
        """Put ALL CAPS, and The Capitals Of A Headline, into ordinary case."""
        for token in tokens:
            if token.text.islower() and len(token.text) > 4 and token.kind is Kind.WORD:
                return tokens
        words = [token.text for token in tokens if token.kind is Kind.WORD]
        shouted = len(words) > 1 and all(word.upper() == word for word in words)
        capitals = sum(word[0].isupper() for word in words)
        headline = capitals > 3 and capitals > 0.7 * len(words) and tokens[-1].text != "."
        if not shouted and not headline:
            return tokens
        recased = []
        for place, token in enumerate(tokens):
            if token.kind is Kind.WORD and (shouted or token.text.istitle()):
                dated = any(t.text[0].isdecimal() for t in tokens[max(place - 1, 0) : place + 2])
                text = self._words.usual_case(token.text, dated)
                token = token._replace(text=text, seen_as=text)
            recased.append(token)
        return recased
