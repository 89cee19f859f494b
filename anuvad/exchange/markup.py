"""Examples in TMX, and in XLIFF 1.2 and 2.0."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, SubElement, iterparse, tostring

from ebmt.example import FIELDS, Example, Status
from rbmt.errors import InputError, Problem

_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_DETAILS = FIELDS[2:]
_PREFIX = "x-anuvad-"
# These hold the codes of the original file, not its text.
_CODES = frozenset(["bpt", "ept", "it", "ph", "ut"])
_UNFINISHED = ("new", "needs-", "initial")


def language(code: str) -> str:
    return re.split("[-_]", code.lower())[0]


def wrong_languages(path: Path, found: set[str]) -> InputError:
    held = ", ".join(sorted(found - {""})) or "no language that it names"
    return InputError(Problem(str(path), 0, f"has no English with Hindi; it holds {held}"))


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _text(element: Element | None) -> str:
    """A segment without its inline tags. A code that is a placeholder, such as %s, stays."""
    if element is None:
        return ""
    parts = [element.text or ""]
    for child in element:
        inner = child.get("equiv-text") or child.get("equiv") or _text(child)
        markup = _name(child) in _CODES and not re.fullmatch(r"%\S+|\$?\{.*\}", inner)
        parts += ["" if markup else inner, child.tail or ""]
    return "".join(parts)


def _units(path: Path, names: tuple[str, ...]) -> Iterator[tuple[Element, dict[str, str]]]:
    """Each unit, with the attributes of all the elements around it. Memory stays flat."""
    around: list[Element] = []
    try:
        for event, element in iterparse(path, ("start", "end")):
            if event == "start":
                around.append(element)
                continue
            around.pop()
            if _name(element) in names and around:
                yield element, {key: value for outer in around for key, value in outer.items()}
                around[-1].remove(element)
    except ParseError as error:
        message = f"not well-formed XML, or cut off: {str(error).partition(':')[0]}"
        raise InputError(Problem(str(path), error.position[0], message)) from None
    except (ValueError, LookupError) as error:
        raise InputError(Problem(str(path), 1, f"cannot read this XML: {error}")) from None


def _with_details(example: Example, notes: Iterable[Element]) -> Example:
    for note in notes:
        name = (note.get("type") or note.get("from") or "").removeprefix(_PREFIX)
        if name in _DETAILS:
            setattr(example, name, note.text or "")
    return example


def _date(stamp: str) -> str:
    return re.sub(r"(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d)Z", r"\1-\2-\3T\4:\5:\6Z", stamp)


def read_tmx(path: Path) -> Iterator[Example]:
    found: set[str] = set()
    for number, (unit, _) in enumerate(_units(path, ("tu",)), 1):
        texts: dict[str, list[str]] = {}
        for variant in unit.iterfind("{*}tuv"):
            code = variant.get(_LANG) or variant.get("lang", "")
            found.add(code.lower())
            texts.setdefault(language(code), []).append(_text(variant.find("{*}seg")))
        for english in dict.fromkeys(texts.get("en", [""])):
            for hindi in texts.get("hi", [""]):
                example = Example(english, hindi, origin=f"unit {number}")
                example.created, example.updated = (
                    _date(unit.get("creationdate", "")),
                    _date(unit.get("changedate", "")),
                )
                yield _with_details(
                    example, (p for p in unit.iterfind("{*}prop") if _PREFIX in p.get("type", ""))
                )
    if found and not {"en", "hi"} <= set(map(language, found)):
        raise wrong_languages(path, found)


def read_xliff(path: Path) -> Iterator[Example]:
    found: set[str] = set()
    usable = False
    for unit, outer in _units(path, ("trans-unit", "unit")):
        codes = [
            outer.get(a) or outer.get(b, "")
            for a, b in (("source-language", "srcLang"), ("target-language", "trgLang"))
        ]
        for segment in unit.findall("{*}segment") or [unit]:
            source, target = segment.find("{*}source"), segment.find("{*}target")
            codes[1] = codes[1] or (target.get(_LANG, "") if target is not None else "")
            found.update(codes)
            texts = dict(zip(map(language, codes), (_text(source), _text(target)), strict=True))
            usable = usable or texts.keys() == {"en", "hi"}
            example = Example(
                texts.get("en", ""), texts.get("hi", ""), origin=f"unit {unit.get('id', '')}"
            )
            state = segment.get("state") or (target.get("state", "") if target is not None else "")
            example.status = Status.REVIEW if state.startswith(_UNFINISHED) else Status.APPROVED
            yield _with_details(
                example, (n for n in unit.iterfind("{*}note") if _PREFIX in n.get("from", ""))
            )
    if found and not usable:
        raise wrong_languages(path, found)


def _write(path: Path, opening: str, units: Iterable[Element], closing: str) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.write(f'<?xml version="1.0" encoding="utf-8"?>\n{opening}\n')
        file.writelines(tostring(unit, "unicode") + "\n" for unit in units)
        file.write(closing + "\n")


def write_tmx(examples: Iterable[Example], path: Path) -> None:
    def unit(example: Example) -> Element:
        element = Element("tu")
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
        for name in _DETAILS:
            SubElement(element, "note", {"from": _PREFIX + name}).text = getattr(example, name)
        return element

    opening = (
        '<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">'
        '<file original="examples" datatype="plaintext"'
        ' source-language="en" target-language="hi"><body>'
    )
    _write(path, opening, map(unit, examples), "</body></file></xliff>")
