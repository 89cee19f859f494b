"""Examples in TMX, and in XLIFF 1.2 and 2.0."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple, NoReturn
from xml.etree.ElementTree import Element, SubElement, TreeBuilder, tostring
from xml.parsers import expat

from ebmt.example import FIELDS, Example, Status
from ebmt.words import is_hindi
from rbmt.errors import InputError, Problem
from rbmt.files import open_file

_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_LANG_AS_READ = _LANG[1:]
_DEEPEST = 100
_DETAILS = FIELDS[2:]
_PREFIX = "x-anuvad-"
# These hold the codes of the original file, not its text.
_CODES = frozenset(["bpt", "ept", "it", "ph", "ut", "x", "bx", "ex", "sc", "ec"])
_PLACEHOLDER = re.compile(r"%\S+|\$?\{[^\\]*\}")
_BREAK = re.compile(r"(?i)<br\b|\n|\b(lb|tab)$")
_UNFINISHED = re.compile(r"^(new|needs-|initial)|rejected")
_SUGGESTED = re.compile(r"fuzzy|-mt$|suggestion")


class Unit(NamedTuple):
    element: Element
    outer: dict[str, str]  # the attributes of all the elements around it
    origin: str


def language(code: str) -> str:
    return re.split("[-_]", code.lower())[0]


def wrong_languages(path: Path, found: set[str]) -> InputError:
    held = ", ".join(sorted(found - {""})) or "no language that it names"
    return InputError(Problem(str(path), 0, f"has no English with Hindi; it holds {held}"))


def details(example: Example) -> dict[str, str]:
    """The notes for a format that has its own mark for review, which another tool may clear."""
    notes = {name: getattr(example, name) for name in _DETAILS}
    return notes | {"status": Status.APPROVED} if example.status == Status.REVIEW else notes


def with_details(example: Example, prefix: str, notes: Iterable[tuple[str, str]]) -> Example:
    """Take the fields that an export left in notes. The format's own mark for review wins."""
    marked = example.status == Status.REVIEW
    for label, value in notes:
        if label.startswith(prefix) and (name := label.removeprefix(prefix)) in _DETAILS:
            setattr(example, name, value)
    if marked:
        example.status = Status.REVIEW
    return example


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def is_break(code: str, attributes: Mapping[str, str]) -> bool:
    """Whether an inline code stands for a line break or a tab."""
    return bool(_BREAK.search(f"{code} {attributes.get('ctype') or attributes.get('type')}"))


def xliff_languages(attributes: Mapping[str, str]) -> tuple[str, str]:
    """The source and the target language, in either version."""
    get = attributes.get
    return get("source-language", get("srcLang", "")), get("target-language", get("trgLang", ""))


def _text(element: Element | None, codes: dict[str, str] | None = None) -> str:
    """A segment without its inline tags. A code that is a placeholder, such as %s, stays."""
    if element is None:
        return ""
    parts = [element.text or ""]
    for child in element:
        inner = _text(child, codes)
        if child.get("mtype") == "x-sdl-deleted":  # a tracked change
            inner = ""
        elif _name(child) in _CODES:
            shown = child.get("equiv-text") or child.get("equiv") or ""
            forms = inner, (codes or {}).get(child.get("dataRef", ""), ""), shown
            breaks = is_break("".join(forms), child.attrib)
            inner = next(filter(_PLACEHOLDER.fullmatch, forms), " " if breaks else "")
        parts += [inner, child.tail or ""]
    return "".join(parts)


def _units(path: Path, root: str, names: tuple[str, ...]) -> Iterator[Unit]:
    """The elements that have these names, one at a time, so that memory stays flat."""
    parser, builder = expat.ParserCreate(namespace_separator="}"), TreeBuilder()
    around: list[tuple[Element, int]] = []
    ready: list[Unit] = []

    def refuse(message: str) -> NoReturn:
        raise InputError(Problem(str(path), parser.CurrentLineNumber, message))

    def start(tag: str, attributes: dict[str, str]) -> None:
        element = builder.start("{" * ("}" in tag) + tag, attributes)
        if not around and _name(element) != root:
            refuse(f"is not {root.upper()}: it starts with <{_name(element)}>")
        if len(around) > _DEEPEST:
            refuse(f"nests elements more than {_DEEPEST} deep")
        around.append((element, parser.CurrentLineNumber))

    def end(tag: str) -> None:
        element, line = around.pop()
        builder.end(element.tag)
        if _name(element) in names:
            outer = {key: value for parent, _ in around for key, value in parent.items()}
            ready.append(Unit(element, outer, f"{path}:{line}"))
            around[-1][0].remove(element)

    def entity(name: str, *_: object) -> None:
        refuse(f'has the entity "{name}", and entities are never expanded; write out its text')

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = builder.data
    parser.EntityDeclHandler = parser.SkippedEntityHandler = entity
    with open_file(path) as file:
        for chunk in chain(iter(partial(file.read, 1 << 16), b""), [b""]):
            try:
                parser.Parse(chunk, not chunk)
            except expat.ExpatError as error:
                refuse(f"not well-formed XML, or cut off: {expat.ErrorString(error.code)}")
            except (ValueError, LookupError) as error:
                refuse(f"cannot read this XML: {error}")
            yield from ready
            ready.clear()


def _with_details(example: Example, notes: Iterable[Element]) -> Example:
    named = ((note.get("type") or note.get("from", ""), note.text or "") for note in notes)
    return with_details(example, _PREFIX, named)


def read_tmx(path: Path) -> Iterator[Example]:
    found: set[str] = set()
    for unit, _, origin in _units(path, "tmx", ("tu",)):
        texts: dict[str, list[str]] = {}
        dates = dict(unit.attrib)
        for variant in unit.iterfind("{*}tuv"):
            code = variant.get(_LANG_AS_READ) or variant.get("lang", "")
            found.add(code.lower())
            if code.lower() != "hi-latn":
                texts.setdefault(language(code), []).append(_text(variant.find("{*}seg")))
            dates |= variant.attrib if language(code) == "hi" else {}
        for english in dict.fromkeys(texts.get("en", [""])):
            for hindi in texts.get("hi", [""]):
                example = Example(english, hindi, source=path.name, origin=origin)
                example.created = dates.get("creationdate", "")
                example.updated = dates.get("changedate", "")
                yield _with_details(example, unit.iterfind("{*}prop"))
    if found and not {"en", "hi"} <= set(map(language, found)):
        raise wrong_languages(path, found)


def _segments(unit: Element) -> Iterator[tuple[Element | None, Element | None, dict[str, str]]]:
    """The source, target and marks of each segment, in either version."""
    for part in unit.findall("{*}segment") or [unit]:
        target = part.find("{*}target")
        marks = {**part.attrib, **({} if target is None else target.attrib)}
        sources, targets = (
            {mark.get("mid"): mark for mark in part.iterfind(f"{side}//{{*}}mrk[@mtype='seg']")}
            for side in ("{*}seg-source", "{*}target")
        )
        if sources and targets:
            yield from ((source, targets.get(mid), marks) for mid, source in sources.items())
        else:
            yield part.find("{*}source"), target, marks


def _awaits_review(marks: Mapping[str, str]) -> bool:
    """A tool's suggestion does, until someone gives it a state."""
    state, reason = marks.get("state", ""), marks.get("state-qualifier", "")
    suggested = not state and _SUGGESTED.search(reason)
    unfinished = _UNFINISHED.search(f"{state} {reason}")
    return bool(suggested or unfinished) or marks.get("approved") == "no"


def read_xliff(path: Path) -> Iterator[Example]:
    found: set[str] = set()
    usable = False
    for unit, outer, origin in _units(path, "xliff", ("trans-unit", "unit")):
        languages = xliff_languages(outer)
        codes = {data.get("id", ""): data.text or "" for data in unit.iterfind("*/{*}data")}
        for source, target, marks in _segments(unit):
            texts = _text(source, codes), _text(target, codes)
            # A file need not name its target language.
            named = (
                languages[0],
                languages[1] or marks.get(_LANG_AS_READ, "hi" * is_hindi(texts[1])),
            )
            found.update(named)
            sides = dict(zip(map(language, named), texts, strict=True))
            usable = usable or sides.keys() == {"en", "hi"}
            example = Example(
                sides.get("en", ""), sides.get("hi", ""), "", path.name, origin=origin
            )
            if _awaits_review(marks):
                example.status = Status.REVIEW
            yield _with_details(example, unit.iterfind("{*}note"))
    if found and not usable:
        raise wrong_languages(path, found)


def _write(path: Path, opening: str, units: Iterable[Element], closing: str) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.write(f'<?xml version="1.0" encoding="utf-8"?>\n{opening}\n')
        file.writelines(tostring(unit, "unicode") + "\n" for unit in units)
        file.write(closing + "\n")


def write_tmx(examples: Iterable[Example], path: Path) -> None:
    def unit(example: Example) -> Element:
        dates = (re.sub("[-:]", "", date) for date in (example.created, example.updated))
        element = Element("tu", dict(zip(("creationdate", "changedate"), dates, strict=True)))
        for name in _DETAILS:
            SubElement(element, "prop", type=_PREFIX + name).text = getattr(example, name)
        for code, text in (("en", example.english), ("hi", example.hindi)):
            SubElement(SubElement(element, "tuv", {_LANG: code}), "seg").text = text
        return element

    header = (
        '<header creationtool="Anuvad" creationtoolversion="1" segtype="sentence" o-tmf="Anuvad"'
        ' adminlang="en" srclang="en" datatype="plaintext"/>'
    )
    _write(path, f'<tmx version="1.4">{header}<body>', map(unit, examples), "</body></tmx>")


def write_xliff(examples: Iterable[Example], path: Path) -> None:
    def unit(example: Example) -> Element:
        element = Element("trans-unit", id=str(example.id))
        SubElement(element, "source").text = example.english
        state = "needs-review-translation" if example.status == Status.REVIEW else "translated"
        SubElement(element, "target", state=state).text = example.hindi
        for name, value in details(example).items():
            SubElement(element, "note", {"from": _PREFIX + name}).text = value
        return element

    opening = (
        '<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">'
        '<file original="examples" datatype="plaintext"'
        ' source-language="en" target-language="hi"><body>'
    )
    _write(path, opening, map(unit, examples), "</body></file></xliff>")
