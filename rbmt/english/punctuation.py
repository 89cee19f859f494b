"""Record a sentence's punctuation in a form that survives reordering."""

from dataclasses import dataclass, field
from typing import NamedTuple

from rbmt.english.tokens import Kind, Token, spell
from rbmt.tree import Node

_PAIRS = {"(": ")", "[": "]", "{": "}", "“": "”", "‘": "’", "«": "»", '"': '"', "'": "'"}
_BRACKETS = frozenset("()[]{}")
_ENCLOSING = frozenset(_PAIRS) | frozenset(_PAIRS.values())
_QUOTES = _ENCLOSING - _BRACKETS
_ALWAYS = frozenset(",;:.!?…")
_SENTENCE_TYPES = {"?": "question", "!": "exclamation", ".": "statement"}


class Enclosure(NamedTuple):
    """Brackets or quotation marks around the tokens between `start` and `end`."""

    start: int
    end: int
    opening: str
    closing: str


@dataclass(slots=True)
class Punctuation:
    """The marks between words are not here: each is the `pause` of a word."""

    before: str = ""
    after: str = ""
    after_index: int = 0
    enclosures: list[Enclosure] = field(default_factory=list)


def _encloses(mark: Token) -> bool:
    return mark.seen_as[0] in _ENCLOSING


def is_punctuation(mark: Token, tag: str, taken_for_it: bool) -> bool:
    """Whether a mark is punctuation, rather than a word such as & or the ' of a possessive."""
    if _encloses(mark):
        return tag != "POS"
    return mark.seen_as[0] in _ALWAYS or (taken_for_it and mark.text not in "%$&+=₹£€")


def place_punctuation(
    tokens: list[Token], nodes: list[Node | None], words: list[Node], top: Node
) -> Punctuation:
    """`nodes` has None for each mark; `words` are the words of the tree, in order."""
    result = Punctuation(after_index=len(tokens))
    gaps: dict[int, list[int]] = {}  # the marks before each word
    enclosing = []
    word = 0
    for index in [index for index, node in enumerate(nodes) if node is None]:
        while word < len(words) and words[word].index < index:
            word += 1
        if _encloses(tokens[index]):
            enclosing.append(index)
        elif not (  # The hyphen of a phrase goes with it.
            (word and words[word - 1].tokens[-1] > index)
            or (word < len(words) and words[word].tokens[0] < index)
        ):
            gaps.setdefault(word, []).append(index)
    for word, indexes in gaps.items():
        marks = [tokens[index] for index in indexes]
        text = spell(marks)
        spaced = not marks[0].glued
        ends_open = indexes[-1] + 1 < len(tokens) and tokens[indexes[-1] + 1].glued
        if word == len(words):
            result.after, result.after_index = (
                " " * (spaced and text[0] not in _ALWAYS) + text,
                indexes[0],
            )
            for root in top.children:
                if kind := "question" if "?" in text else _SENTENCE_TYPES.get(text[0]):
                    root.features["sentence"] = kind
        elif word == 0:
            result.before = text + " " * (not ends_open)
        else:
            owner = _owner(words[word - 1], words[word])
            spaced_after = not ends_open or text[0] in _ALWAYS
            owner.pause = " " * (spaced and text[0] not in _ALWAYS) + text + " " * spaced_after
            if "?" in text and owner.index < indexes[0]:
                owner.features["sentence"] = "question"
            owner.pause = "," if owner.pause == ", " else owner.pause
    if tokens[-1].kind is Kind.WORD and tokens[-1].text[-1] == ".":  # "… in the U.S."
        for root in top.children:
            if root.pos == "v":
                result.after, root.features["sentence"] = ".", "statement"
    if enclosing:
        result.enclosures = _enclosures(tokens, enclosing)
        _note_enclosed(result.enclosures, tokens, nodes)
    return result


def _owner(left: Node, right: Node) -> Node:
    """The highest phrase that ends at `left` or starts at `right`, on the side facing its head."""
    branch: dict[Node | None, Node | None] = {}
    below: Node | None = None
    node: Node | None = left
    while node:
        branch[node], below, node = below, node, node.parent
    below, node = None, right
    while node and node not in branch:
        below, node = node, node.parent
    if node and node.index > left.index:
        return branch[node] or below or right
    return below or branch.get(node) or right


def _enclosures(tokens: list[Token], indexes: list[int]) -> list[Enclosure]:
    """Pair the marks. One without a partner reaches to the edge of the sentence."""
    found = []
    stack: list[int] = []
    for index in indexes:
        token = tokens[index]
        mark = token.seen_as[0]
        opened = tokens[stack[-1]].seen_as[0] if stack else ""
        after_opening = index == 0 or not token.glued or bool(stack and stack[-1] == index - 1)
        before_word = index + 1 < len(tokens) and tokens[index + 1].glued
        if mark in _PAIRS and (
            mark not in "\"'" or (after_opening and (before_word or mark != opened))
        ):
            stack.append(index)
        elif _PAIRS.get(opened) == mark or (opened in _QUOTES and mark in _QUOTES):
            start = stack.pop()
            found.append(Enclosure(start, index, tokens[start].text, token.text))
        else:
            found.append(Enclosure(stack[-1] if stack else -1, index, "", token.text))
    return found + [Enclosure(start, len(tokens), tokens[start].text, "") for start in stack[::-1]]


def _note_enclosed(
    enclosures: list[Enclosure], tokens: list[Token], nodes: list[Node | None]
) -> None:
    """Tell the rules which phrases stand in brackets or quotation marks."""
    for start, end, opening, closing in enclosures[:50]:
        if opening and tokens[start].seen_as != opening:  # only highlighted
            continue
        feature = "bracketed" if (opening or closing)[0] in _BRACKETS else "quoted"
        for node in nodes[start + 1 : end]:
            if node and node.parent and not start < node.parent.index < end:
                node.features[feature] = "yes"
