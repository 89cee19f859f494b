"""Join a sentence's pieces into text, with the English sentence's punctuation."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rbmt.english.punctuation import Enclosure, Punctuation
from rbmt.hindi.generator import COMMA, GLUE, Piece

_QUOTES = ('"', "”")
_EMPHASIS = ("*", "_")
_DASHES = frozenset(["-", "--", "–", "—"])
_DISPENSABLE = frozenset(["amod", "compound", "advmod", "nmod_poss", "case"])
_LINKS = frozenset(["case", "mark", "cc"])


class _Span(NamedTuple):
    """The first and final pieces that a pair of marks encloses; `first` is -1 if there are none."""

    marks: Enclosure
    first: int
    final: int


def punctuate(pieces: list[Piece], punctuation: Punctuation, full_stop: str) -> list[Piece]:
    pieces = _tidied(pieces)
    after = punctuation.after
    if after[:1] == "." and after[1:2] != ".":
        after = full_stop + after[1:]
    closing = ""
    if punctuation.enclosures:
        pieces, closing = _enclose(pieces, punctuation)
    if punctuation.before:
        pieces.insert(0, (_glued("", punctuation.before) if pieces else punctuation.before, None))
    if after or closing:
        pieces.append((_glued(after + closing, ""), None))
    return pieces


def _glued(after: str, before: str) -> str:
    """Punctuation that joins the word before it, or after it, unless it has a space there."""
    if after:
        return after[1:] if after[0] == " " else GLUE + after
    return before[:-1] if before[-1] == " " else before + GLUE


def join(pieces: list[Piece]) -> str:
    text = " ".join([piece[0] for piece in pieces])
    return text.replace(" " + GLUE, "").replace(GLUE + " ", "").replace(GLUE, "")


def _tidied(pieces: list[Piece]) -> list[Piece]:
    kept: list[Piece] = []
    for piece in pieces:
        if piece[1] is not None:
            if kept and piece[0].startswith(kept[-1][0]) and _is_said_again(kept[-1], piece):
                kept[-1] = piece
            elif piece[0]:
                kept.append(piece)
        elif kept and kept[-1][0] == COMMA:
            kept[-1] = piece
        elif piece[0].strip(GLUE + " ") in _DASHES and _marks_word_before_aside(kept, piece):
            kept.insert(-1, piece)
        elif piece[0] != COMMA or (kept and kept[-1][1] is not None):
            kept.append(piece)
    if kept and kept[-1][0] == COMMA:
        kept.pop()
    return kept


def _is_said_again(piece: Piece, following: Piece) -> bool:
    """Two English words may come to one modifier or particle: गहरा गहरा घाव, भी भी."""
    (text, word), (next_text, next_word) = piece, following
    if not word or not next_word or word.role not in _DISPENSABLE or "literal" in word.classes:
        return False
    if next_text.split(" ")[0] != text or "name" in (word.pos, next_word.pos):
        return False
    if word.role == "case":
        return next_word.role == "case"  # The second की of की की गई is a verb.
    return word.lemma != next_word.lemma


def _marks_word_before_aside(pieces: list[Piece], dash: Piece) -> bool:
    """Whether the last piece is the postposition that a dash should precede: राज्यों – … – ने."""
    marker = pieces[-1][1] if pieces else None
    if not marker or marker.role != "case" or not marker.parent:
        return False
    return any(child.pause.strip() == dash[0].strip(GLUE + " ") for child in marker.parent.children)


def _enclose(pieces: list[Piece], punctuation: Punctuation) -> tuple[list[Piece], str]:
    """Put each pair of marks around the Hindi of what it enclosed.

    Also returns the marks that close after the sentence's final stop.
    """
    openings, closings, last = [""] * len(pieces), [""] * len(pieces), ""
    spans = _rejoined(_spans(pieces, punctuation.enclosures), pieces)
    for (_, end, opening, closing), first, final in spans:
        if first < 0:
            last += opening + closing
            continue
        openings[first] = opening + openings[first]
        ending = pieces[final][1]
        said = ending and ending.pos == "v" and closing in _QUOTES and final > first
        if final == len(pieces) - 1 and (said or end > punctuation.after_index):
            last += closing
        else:
            closings[final] += closing
    enclosed: list[Piece] = []
    for piece, opening, closing in zip(pieces, openings, closings, strict=True):
        if opening:
            enclosed.append((opening + GLUE, None))
        enclosed.append(piece)
        if closing:
            enclosed.append((GLUE + closing, None))
    return enclosed, last


def _spans(pieces: list[Piece], enclosures: list[Enclosure]) -> Iterator[_Span]:
    sources = sorted(
        (node.index, place)
        for place, (_, node) in enumerate(pieces)
        if node and (node.text or node.role not in _LINKS)
    )
    merged = {index: place for place, (_, n) in enumerate(pieces) if n for index in n.tokens}
    indexes, places = [index for index, _ in sources], [place for _, place in sources]
    verbs = sorted((n.index, place) for place, (_, n) in enumerate(pieces) if n and n.pos == "v")
    for enclosure in enclosures:  # inner ones first
        start, end, _, _ = enclosure
        inside = places[bisect_right(indexes, start) : bisect_left(indexes, end)]
        if not inside:  # It may be part of a phrase of the lexicon.
            inside = [merged[index] for index in range(start, end) if index in merged]
        if not inside and enclosure.closing.startswith(_EMPHASIS):  # *do not*: its verb says it
            after = bisect_left(verbs, (start - 1, 0))
            inside = [place for _, place in verbs[after : after + 1] or verbs[-1:]]
        first, final = min(inside, default=-1), max(inside, default=-1)
        following = pieces[final + 1][0].lstrip(GLUE) if final + 1 < len(pieces) else ""
        # A quotation's own stop stays inside it.
        yield _Span(enclosure, first, final + following.startswith(("?", "!")))


def _rejoined(spans: Iterable[_Span], pieces: list[Piece]) -> list[_Span]:
    """In Hindi the halves of `"A," he said, "B"` meet, and are one quotation."""
    joined: list[_Span] = []
    quoted = None  # the place of the last quotation
    for span in spans:
        if span.first >= 0 and span.marks.closing in _QUOTES:
            if quoted is not None and _resumes(span, joined[quoted], pieces):
                half = joined.pop(quoted)
                span = _Span(
                    span.marks._replace(opening=half.marks.opening), half.first, span.final
                )
            quoted = len(joined)
        joined.append(span)
    return joined


def _resumes(span: _Span, earlier: _Span, pieces: list[Piece]) -> bool:
    interrupted = span.marks.start > earlier.marks.end + 2
    between = range(earlier.final + 1, span.first)
    return (
        interrupted and earlier.final < span.first and all(pieces[n][0] == COMMA for n in between)
    )
