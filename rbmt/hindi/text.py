"""Join a sentence's pieces into text, with the English sentence's punctuation."""

from bisect import bisect_left, bisect_right

from rbmt.english.punctuation import Punctuation
from rbmt.hindi.generator import COMMA, GLUE, Piece

_QUOTES = ('"', "”")
_LINKS = frozenset(["case", "mark", "cc"])


def punctuate(pieces: list[Piece], punctuation: Punctuation, full_stop: str) -> list[Piece]:
    pieces = _without_stray_commas(pieces)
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


def _without_stray_commas(pieces: list[Piece]) -> list[Piece]:
    kept: list[Piece] = []
    for piece in pieces:
        if piece[1] is not None:
            if piece[0]:
                kept.append(piece)
        elif kept and kept[-1][0] == COMMA:
            kept[-1] = piece
        elif piece[0] != COMMA or (kept and kept[-1][1] is not None):
            kept.append(piece)
    if kept and kept[-1][0] == COMMA:
        kept.pop()
    return kept


def _enclose(pieces: list[Piece], punctuation: Punctuation) -> tuple[list[Piece], str]:
    """Put each pair of marks around the Hindi of what it enclosed.

    Also returns the marks that close after the sentence's final stop.
    """
    sources = sorted(
        (node.index, place)
        for place, (_, node) in enumerate(pieces)
        if node and (node.text or node.role not in _LINKS)
    )
    merged = {index: place for place, (_, n) in enumerate(pieces) if n for index in n.tokens}
    indexes, places = [index for index, _ in sources], [place for _, place in sources]
    openings, closings = [""] * len(pieces), [""] * len(pieces)
    last, quoted, resumed = "", -1, 0  # Where the last quotation ended, in Hindi and in English.
    for enclosure in punctuation.enclosures:  # inner ones first
        inside = places[
            bisect_right(indexes, enclosure.start) : bisect_left(indexes, enclosure.end)
        ]
        if not inside:  # It may be part of a phrase of the lexicon.
            inside = [merged[i] for i in range(enclosure.start, enclosure.end) if i in merged]
        if not inside:
            last += enclosure.opening + enclosure.closing
            continue
        first, final = min(inside), max(inside)
        following = pieces[final + 1][0].lstrip(GLUE) if final + 1 < len(pieces) else ""
        final += following.startswith(("?", "!"))  # A quotation's own stop stays inside it.
        speech = enclosure.closing in _QUOTES
        between = [text for text, _ in pieces[max(quoted + 1, first - 3) : first] if text != COMMA]
        if speech and 0 <= quoted < first and not between and enclosure.start > resumed + 2:
            closings[quoted] = closings[quoted][:-1]  # "A," he said, "B" is one quotation.
        else:
            openings[first] = enclosure.opening + openings[first]
        if speech:
            quoted, resumed = final, enclosure.end
        ending = pieces[final][1]
        said = ending and ending.pos == "v" and speech and len(inside) > 1
        if final == len(pieces) - 1 and (said or enclosure.end > punctuation.after_index):
            last += enclosure.closing
        else:
            closings[final] += enclosure.closing
    enclosed: list[Piece] = []
    for piece, opening, closing in zip(pieces, openings, closings, strict=True):
        enclosed += [(opening + GLUE, None)] * bool(opening)
        enclosed.append(piece)
        enclosed += [(GLUE + closing, None)] * bool(closing)
    return enclosed, last
