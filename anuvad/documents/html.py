"""HTML pages and fragments. All that is not translated is copied as it was written."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from html import escape, unescape
from html.parser import HTMLParser
from itertools import chain
from typing import NamedTuple

from anuvad.documents.document import Document
from anuvad.documents.passage import Kind, Passage, Role, Run, Slot, Translation, verbatim, written
from anuvad.documents.translation import translate_passages
from anuvad.exchange.markup import language
from anuvad.translator import Translator

_CODE = frozenset("code kbd samp tt var math svg".split())
_UNTOUCHED = _CODE | frozenset("pre script style textarea xmp listing".split())
_INLINE = {
    **dict.fromkeys(
        "b big bdi bdo cite del dfn em font i ins mark nobr s small span strike strong u".split(),
        Role.STYLE,
    ),
    **dict.fromkeys("abbr acronym data q time".split(), Role.ONCE),
    **dict.fromkeys(_CODE, Role.ONCE),
    "a": Role.LINK,
    "sub": Role.STYLE,
    "sup": Role.RAISED,
}
_VOID = frozenset("area base br col embed hr img input link meta source track wbr".split())
# The elements whose end tags may be left out, and the start tags that end them.
_ENDED_BY = {
    "p": "address article aside blockquote dd div dl dt fieldset figure footer form h1 h2 h3 h4 h5"
    " h6 header hr li main nav ol p pre section table td th tr ul".split(),
    "head": ["body"],
    "li": ["li"],
    "option": ["option", "optgroup"],
    "tr": ["tr", "tbody", "tfoot"],
    **dict.fromkeys(["dd", "dt"], ["dd", "dt"]),
    **dict.fromkeys(["td", "th"], ["td", "th", "tr", "tbody", "tfoot"]),
}
_READ_BY_PEOPLE = frozenset(
    "abbr alt aria-description aria-label aria-placeholder label placeholder summary title".split()
)
_DESCRIPTIONS = re.compile(r"(?i)description|keywords|(og|twitter):(title|description)")
_ATTRIBUTE = re.compile(r"""(?<=[\s"'/])([^\s"'/=>]+)\s*=\s*("[^"]*"|'[^']*'|[^\s>]*)""")
_HOLE = re.compile("\0(\\d+)\0")  # where a tag awaits the translation of an attribute
_CHARSET = re.compile(r"(?i)<meta\s[^<>]*charset|^<\?xml")
_ICON = re.compile(r"material-(?:icons|symbols)")  # The font draws the English word as a picture.
_STATEMENT = re.compile(r"(\{%[^%]*%\}|\{#[^#{}]*#\}|\{\{(?:[#/^<%]|\s*(?:else|end)\b)[^{}]*\}\})")
_COMPUTED = re.compile(r"\{[{%]|<\?")
_PHP = re.compile(r"<\?(?:php\b|=)")
_DEEPEST = 500
as_text = partial(escape, quote=False)


def translate_html(translator: Translator, text: str) -> str:
    """Translate a page or a fragment."""
    slots = list(Page().read(events([text])))
    done = iter(translate_passages(translator, [p for slot in slots for p in slot.passages])[0])
    return "".join(slot.write([next(done) for _ in slot.passages]) for slot in slots)


def read_html(document: Document) -> Iterator[Slot[str]]:
    blocks = document.blocks()
    start = next(blocks)
    if re.search(r"(?i)<(!doctype|html|head|body)\b", start) and not _CHARSET.search(start):
        yield verbatim("\ufeff")  # or a browser would not read the page as UTF-8
    yield from Page().read(events(chain([start], blocks)))


class Event(NamedTuple):
    """A tag, some text, or else a comment or declaration."""

    raw: str
    text: str = ""
    name: str = ""
    attributes: dict[str, str] | None = None  # None in an end tag
    empty: bool = False


class _Tokeniser(HTMLParser):
    """Keeps the source of each event."""

    def __init__(self) -> None:
        super().__init__()
        self.events: list[Event] = []
        self._event = Event("")

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in reversed(attrs)}
        self._event = Event("", "", tag, attributes, tag in _VOID)

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)
        self._event = self._event._replace(empty=True)

    def handle_endtag(self, tag: str) -> None:
        self._event = Event("", "", tag)

    def handle_data(self, data: str) -> None:
        self._event = Event("", data)

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        return self.parse_bogus_comment(i)  # as browsers do

    def parse_pi(self, i: int) -> int:
        if not _PHP.match(self.rawdata, i):
            return super().parse_pi(i)
        end = self.rawdata.find("?>", i)
        return end if end < 0 else end + 2

    def updatepos(self, i: int, j: int) -> int:
        """The parser calls this after each handler, with the text that it has used."""
        if i < j:
            self.events.append(self._event._replace(raw=self.rawdata[i:j]))
            self._event = Event("")
        return j


def events(blocks: Iterable[str]) -> Iterator[Event]:
    parser = _Tokeniser()
    for block in blocks:
        parser.feed(block.replace("\0", "\ufffd"))
        yield from parser.events
        parser.events.clear()
    parser.close()
    yield from parser.events
    if parser.rawdata:  # an unfinished script
        yield Event(parser.rawdata)


def _with_values(found: Iterable[Event]) -> Iterator[Event]:
    """An option with no value sends its text to the server, so the English becomes its value."""
    held: list[Event] = []
    for event in found:
        if held and event.text:
            held.append(event)
            continue
        if held:
            option, *texts = held
            value = " ".join("".join(text.text for text in texts).split())
            if value and event.name and not _COMPUTED.search(value):
                option = option._replace(raw=f'{option.raw[:-1]} value="{escape(value)}">')
            yield from [option, *texts]
            held = []
        opens = event.name == "option" and event.attributes is not None and not event.empty
        if opens and not any("value" in name for name in event.attributes or ()):
            held = [event]
        else:
            yield event
    yield from held


class _Element(NamedTuple):
    name: str
    translated: bool


class Page:
    """Gathers events into passages, and knows which elements are to be left alone."""

    def __init__(self) -> None:
        self.passage = Passage()
        self._attributes: list[list[Run]] = []
        self._open = [_Element("", True)]

    @property
    def translating(self) -> bool:
        return self._open[-1].translated

    def read(self, found: Iterable[Event]) -> Iterator[Slot[str]]:
        """A slot for each tag of a block, and for what stands between two of them."""
        for event in _with_values(found):
            inline = event.name in _INLINE or event.name in ("", "br", "img", "wbr")
            if inline or any(element.name in ("math", "svg") for element in self._open):
                self.add(event)
            else:
                yield self.slot()
                self.add(event)
                yield self.slot()
        yield self.slot()

    def attribute(self, value: str) -> str:
        """What to write in a tag, so that the slot puts the value's translation there."""
        self._attributes.append([Run(value)])
        return f"\0{len(self._attributes) - 1}\0"

    def text(self, text: str, raw: str) -> None:
        """The statements of a template keep their order."""
        parts = _STATEMENT.split(raw)
        for place, part in enumerate(parts):
            if place % 2 or not self.translating:
                self.passage.item(Kind.BREAK, part)
            elif len(parts) == 1:
                self.passage.text(text, raw)
            else:
                self.passage.text(unescape(part), part)

    def add(self, event: Event) -> None:
        if event.attributes is not None:
            self._start(event, event.attributes)
        elif event.name:
            names = [element.name for element in self._open]
            if event.name in names:
                del self._open[-names[::-1].index(event.name) - 1 :]
            self.passage.close(event.name, event.raw)
        elif event.text:
            self.text(event.text, event.raw)
        elif _PHP.match(event.raw):
            prints = re.match(r"<\?(?:=|php\s+echo\b)", event.raw)
            self.passage.item(Kind.WORD if prints else Kind.BREAK, event.raw)
        else:
            raw = re.sub(r"""^(<\?xml\s[^>]*encoding=["'])[\w-]+""", r"\1utf-8", event.raw)
            self.passage.item(Kind.ANCHOR, raw)

    def _start(self, event: Event, attributes: dict[str, str]) -> None:
        name = event.name
        while name in _ENDED_BY.get(self._open[-1].name, ()):
            self._open.pop()
        around = self.translating
        translated = _is_translated(name, attributes, around)
        raw = event.raw
        if translated or (name == "textarea" and _is_translated("", attributes, around)):
            raw = _ATTRIBUTE.sub(lambda match: self._rewritten(match, name, attributes), raw)
        if name == "br":
            self.passage.line_end(raw)
        elif event.empty:
            self.passage.item({"img": Kind.PICTURE}.get(name, Kind.ANCHOR), raw)
        else:
            if len(self._open) < _DEEPEST:
                self._open.append(_Element(name, translated))
            role = _INLINE.get(name, Role.ONCE)
            role = Role.ONCE if role is Role.STYLE and "id" in attributes else role
            if around and not translated:
                role = Role.ICON if _ICON.search(attributes.get("class", "")) else Role.PROTECTED
            self.passage.open(name, raw, role)

    def _rewritten(self, match: re.Match[str], tag: str, attributes: dict[str, str]) -> str:
        name, quoted = match[1].lower(), match[2][:1] in ("'", '"')
        value = unescape(match[2][1:-1] if quoted else match[2])
        kind = attributes.get("type", "").lower()
        about = attributes.get("name") or attributes.get("property", "")
        if _COMPUTED.search(value):
            return match[0]
        if name in ("lang", "xml:lang") and language(value) == "en":
            value = "hi"
        elif tag == "meta" and name == "charset":
            value = "utf-8"
        elif name == "content" and attributes.get("http-equiv", "").lower() == "content-type":
            value = "text/html; charset=utf-8"
        elif (
            name in _READ_BY_PEOPLE
            or (name == "content" and _DESCRIPTIONS.fullmatch(about))
            # A named button sends its value to the server.
            or (name == "value" and kind in ("button", "reset", "submit") and not about)
        ):
            value = self.attribute(value)
        else:
            return match[0]
        return f'{match[1]}="{value}"'

    def slot(self, spell: Callable[[str], str] = as_text) -> Slot[str]:
        """All that was added since the last slot."""
        runs, attributes = self.passage.runs(), self._attributes
        self.passage, self._attributes = Passage(), []

        def write(translations: list[Translation]) -> str:
            *values, text = translations
            hindi = written(text.runs, spell)
            return _HOLE.sub(lambda hole: written(values[int(hole[1])].runs, escape), hindi)

        if attributes or any(run.text.strip() for run in runs):
            return Slot([*attributes, runs], write)
        return verbatim(written(runs))


def _is_translated(name: str, attributes: dict[str, str], around: bool) -> bool:
    choice = attributes.get("translate", "-").lower()
    foreign = name != "html" and language(attributes.get("lang", "")) not in ("", "en")
    classes = attributes.get("class", "")
    if name in _UNTOUCHED or choice == "no" or "notranslate" in classes or _ICON.search(classes):
        return False
    return choice in ("yes", "") or (around and not foreign)
