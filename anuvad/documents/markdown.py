"""Markdown, with tables, footnotes, maths and front matter. Only the text is rewritten."""

import io
import re
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import accumulate

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from anuvad.documents.document import Document
from anuvad.documents.html import Event, Page, events
from anuvad.documents.passage import Kind, Role, Slot, verbatim
from rbmt.files import text_blocks

Rule = Callable[[StateInline, bool], bool]

_LABEL = re.compile(r"\[[ xX]\]\s|\[![A-Za-z]+\]|\[TOC\]")  # a task's box, an alert's kind
_HEADING_ID = re.compile(r"\s\{[#:.][^{}]*\}$")
_TOML = re.compile(r"\+\+\+\n(?:.*\n)*?\+\+\+$", re.MULTILINE)  # front matter
_CALLOUT = re.compile(r"(?:!!!|\?\?\?\+?) [a-z]+(?= \"|$)|:{3,} ?[\w-]*")
# An emoji's name, a wiki's link, a note, a team, an issue.
_NAME = re.compile(
    r"((?<![\w:]):(?:[a-z][\w+-]*|[+-]1):(?![\w])|\[\[[^\[\]]+\]\]|\[\^\w+\]"
    r"|(?<![\w@])@[\w-]+(?:/[\w-]+)?|(?<![\w./-])(?:[\w.-]+/[\w.-]+)?#\d+\b)"
)
_TEMPLATE_ADDRESS = re.compile(r"(?<=\]\()[^\s(){]*\{[{%][^()\n]*[%}]\}")
_SPACE = "\ufdd2"  # stands for a space in such an address, so that the parser sees a link
_TITLE = re.compile(r'(?<=\s")[^"\\&]+(?="\)$)')
_ALT = re.compile(r"(?<=^!\[)[^\[\]\\&*_`<\n]+(?=\][(\[][^\]])")
_COULD_BE_MARKUP = re.compile(r"[*`\[\]~]|(?<![^\W_])_|_(?![^\W_])|\\(?=\W)|<(?=\S)|&(?=#?\w+;)")
_STARTS_BLOCK = re.compile(r"(?m)^(?:\d+(?=[.)](?:\s|$))|(?=>|(?:[-+*]|#+)\s))")


def _recording(name: str, rule: Rule, state: StateInline, silent: bool) -> bool:
    """markdown-it does not say where an inline token came from, so note its source."""
    start = state.pos
    if not rule(state, silent):
        return False
    if not silent:
        raw = state.src[start : state.pos]
        if name == "link":
            end = state.md.helpers.parseLinkLabel(state, start, True) - start
            # In [text] and [text][], the English is the reference's name.
            raw = f"][{raw[1:end]}]" if raw[end:] in ("]", "][]") else raw[end:]
        if not state.pending:
            state.tokens[-1].meta["raw"] = raw
    return True


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("text_join")
    parser.use(front_matter_plugin).use(footnote_plugin, inline=False, move_to_end=False)
    parser.use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True)
    ruler = parser.inline.ruler
    for name, rule in zip(ruler.get_active_rules(), ruler.getRules(""), strict=True):
        if name not in ("text", "newline", "emphasis", "strikethrough"):
            ruler.at(name, partial(_recording, name, rule))
    return parser


def read_markdown(document: Document) -> list[Slot[str]]:
    text = "".join(text_blocks(document.name, io.BytesIO(document.data())))
    front = matter[0] if (matter := _TOML.match(text)) else ""
    text = "\n" * front.count("\n") + text[len(front) :]  # Lines keep their numbers.
    text = _TEMPLATE_ADDRESS.sub(lambda address: address[0].replace(" ", _SPACE), text)
    linked = set(re.findall(r"""(?:\]\(|\]: *|href=["'])#([\w-]+)""", text))
    linked -= set(re.findall(r"""\b(?:id|name)=["']([\w-]+)""", text))
    lines = text.split("\n")
    starts = [0, *accumulate(len(line) + 1 for line in lines)]
    tokens, page = _parser().parse(text), Page()
    slots, done = [verbatim(front)], front.count("\n")
    for before, token in zip([Token("", "", 0), *tokens], tokens, strict=False):
        if token.type not in ("inline", "html_block") or not token.map or not token.content.strip():
            continue
        in_cell, first = before.type in ("th_open", "td_open"), token.map[0]
        content = token.content.replace("|", "\\|") if in_cell else token.content
        parts = content.rstrip("\n").split("\n")
        last = first + len(parts) - 1
        # The text of a cell comes after the cell before it; other text ends its line.
        find = text.find if in_cell else text.rfind
        head, tail = parts[0].lstrip(), parts[-1].lstrip()
        start = find(head, max(done, starts[first]), starts[first + 1])
        end = find(tail, max(done, starts[last]), starts[last + 1])
        if min(start, end) < 0:
            raise document.mistake("cannot find the text of this block", first + 1)
        margin = lines[last][: max(end - starts[last] - len(parts[-1]) + len(tail), 0)]
        if token.type == "inline" and len(parts) > 1:  # A callout's text must stay indented.
            margin = lines[last][: end - starts[last]]
        slots.append(verbatim(text[done:start]))
        done = end + len(tail)
        if before.type == "heading_open" and (anchor := _anchor(token)) in linked:
            linked.remove(anchor)
            slots.append(verbatim(f'<a id="{anchor}"></a>'))
        if token.type == "inline":
            found = _inline(page, token, before.type == "paragraph_open")
        else:
            found = page.read(events([content.lstrip().rstrip("\n")]))
        old, new = ("|", "\\|") if in_cell else ("\n", "\n" + margin)
        slots += [_replacing(slot, old, new) for slot in found]
    return [_replacing(slot, _SPACE, " ") for slot in [*slots, verbatim(text[done:])]]


def _anchor(heading: Token) -> str:
    """The name that renderers make from a heading's text, and would not make from its Hindi."""
    kinds = ("text", "text_special", "code_inline")
    text = "".join(child.content for child in heading.children or [] if child.type in kinds)
    return re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-")


def _replacing(slot: Slot[str], old: str, new: str) -> Slot[str]:
    return Slot(slot.passages, lambda translations: slot.write(translations).replace(old, new))


def _inline(page: Page, token: Token, is_paragraph: bool) -> Iterator[Slot[str]]:
    """An HTML tag that is left open ends with the paragraph."""
    yield from page.read([Event("", name="p", attributes={})])
    children = iter(token.children or [])
    spellings = {}  # of the characters that the author escaped
    for place, child in enumerate(children):
        raw = child.meta.get("raw", "")
        if child.markup == "autolink":
            page.passage.item(Kind.WORD, [next(children), next(children)][1].meta["raw"])
        elif child.type == "text":
            _text(page, child.content, place == 0)
        elif child.type == "text_special":
            page.text(child.content, raw)
            spellings[child.content[-1]] = raw if len(child.content) == 1 else child.content[-1]
        else:
            _markup(page, child, raw)
    plain = "".join(child.content for child in token.children or [] if child.type == "text")

    def spell(text: str) -> str:
        """A character is escaped unless the source had it bare."""
        return _COULD_BE_MARKUP.sub(
            lambda m: spellings.get(m[0], m[0] if m[0] in plain else "\\" + m[0]), text
        )

    slot = page.slot(spell)
    if is_paragraph:
        yield Slot(slot.passages, lambda done: _STARTS_BLOCK.sub(r"\g<0>\\", slot.write(done)))
    else:
        yield slot
    yield from page.read([Event("", name="p")])


def _text(page: Page, text: str, is_first: bool) -> None:
    if is_first and (label := _LABEL.match(text)):
        page.passage.item(Kind.BREAK, label[0])
        text = text[label.end() :]
    words = _HEADING_ID.sub("", text)
    if callout := _CALLOUT.match(words):
        page.passage.item(Kind.BREAK, callout[0])
    for place, part in enumerate(_NAME.split(words[callout.end() if callout else 0 :])):
        if place % 2:
            page.passage.item(Kind.PICTURE if part[0] == ":" else Kind.WORD, part)
        else:
            page.text(part, part)
    if words != text:
        page.passage.item(Kind.BREAK, text[len(words) :])


def _markup(page: Page, token: Token, raw: str) -> None:
    passage = page.passage
    if page.translating and token.type in ("image", "link_close"):
        for pattern in (_TITLE, _ALT):
            raw = pattern.sub(lambda match: page.attribute(match[0]), raw)
    if token.type == "html_inline":
        for event in events([raw]):
            page.add(event)
    elif token.type == "link_open":
        passage.open("]", "[", Role.LINK)
    elif token.type == "link_close":
        passage.close("]", raw)
    elif token.nesting:
        (passage.open if token.nesting > 0 else passage.close)(token.markup, token.markup)
    elif token.type in ("softbreak", "hardbreak"):
        passage.line_end("\n" if token.type == "softbreak" else "\\\n" if raw else "  \n")
    else:
        kinds = {"image": Kind.PICTURE, "footnote_ref": Kind.ANCHOR}
        passage.item(kinds.get(token.type, Kind.WORD), raw)
