"""Fill in the empty targets of XLIFF 1.2 and 2.0."""

import re
from functools import partial

from lxml import etree

from anuvad.documents.document import Document
from anuvad.documents.messages import Message, add_text, note
from anuvad.documents.passage import Kind, Passage, Role, Slot, Translation, written
from anuvad.documents.xml import XML, Element, name_of, parse, serialise, storable, tag_beside
from anuvad.exchange.markup import is_break, xliff_languages

_UNTRANSLATED = ("new", "needs-translation", "initial")
_TAG = re.compile(r"</?(?!img|input)[a-z][\w-]*(?:\s[^<>]*)?(?<!/)>")  # one of a pair


def read_xliff(document: Document) -> list[Slot[str | bytes]]:
    root = parse(document, document.data())
    if name_of(root) != "xliff":
        raise document.mistake(f"is not XLIFF: it starts with <{name_of(root)}>", root.sourceline)
    is_new = root.get("version", "").startswith("2")
    for holder in [root] if is_new else root.iterfind("{*}file"):
        document.check_languages(*xliff_languages(holder.attrib), holder.sourceline)
        attribute = "trgLang" if is_new else "target-language"
        holder.set(attribute, holder.get(attribute) or "hi")
    slots: list[Slot[str | bytes]] = []
    for segment in root.iter(tag_beside(root, "segment" if is_new else "trans-unit")):
        sources = segment.findall("{*}seg-source") or segment.findall("{*}source")
        target = segment.find("{*}target")
        if target is not None:
            document.check_languages("", target.get(XML + "lang", ""), target.sourceline)
        if sources and _is_wanted(segment, sources[0], target):
            passage = Passage()
            _read(sources[0], passage, _inherited(sources[0], XML + "space") == "preserve")
            message = Message(passage.runs(), can_number=True)
            slots.append(Slot(message.passages, partial(_fill, sources[0], message)))
    return [*slots, Slot([], lambda _: serialise(root) + b"\n")]


def _inherited(element: Element, attribute: str) -> str:
    values = (holder.get(attribute) for holder in [element, *element.iterancestors()])
    return next(filter(None, values), "")


def _text(element: Element) -> str:
    return "".join(element.itertext()).strip()


def _is_wanted(segment: Element, source: Element, target: Element | None) -> bool:
    """A target that only repeats its source, and says so, is no translation."""
    if _inherited(segment, "translate") == "no" or not _text(source):
        return False
    if target is None or not _text(target):
        return True
    is_ours = segment.get("subState", "").startswith("anuvad:")
    untranslated = _inherited(target, "state") in _UNTRANSLATED and not is_ours
    return untranslated and _text(target) == _text(source)


def _read(element: Element, passage: Passage, keeps_space: bool) -> None:
    add = partial(add_text, passage, keeps_space=keeps_space, spell=storable)
    add(element.text or "")
    for child in element:
        name = name_of(child)
        raw = etree.tostring(child, encoding="unicode", with_tail=False)
        pair = child.get("startRef") or child.get("rid") or child.get("id", "")
        code = _code(child) if name else ""
        if child.get("mtype") == "protected" or child.get("translate") == "no" and name != "sm":
            passage.item(Kind.WORD, raw)
        elif name in ("g", "pc", "mrk") and (_text(child) or len(child)):
            opening, closing = raw[: raw.index(">") + 1], raw[raw.rindex("<") :]
            if child.get("mtype") == "seg":
                passage.item(Kind.BREAK, "")
            passage.open(name, opening, Role.ONCE)
            _read(child, passage, keeps_space)
            passage.close(name, closing)
        elif name in ("bpt", "bx", "sc", "sm"):
            passage.open(
                "#" + pair, raw, Role.PROTECTED if child.get("translate") == "no" else Role.ONCE
            )
        elif name in ("ept", "ex", "ec", "em"):
            passage.close("#" + pair, raw)
        elif name == "it" or (name and is_break(code, child.attrib)):
            passage.item(Kind.BREAK, raw)
        elif name in ("x", "ph") and _TAG.fullmatch(code):
            passage.tag(code, raw, Role.ONCE)
        else:
            passage.item(Kind.WORD if name in ("x", "ph") else Kind.ANCHOR, raw)
        add(child.tail or "")


def _code(element: Element) -> str:
    """What an inline element stands for in the original file."""
    path = "ancestor::*[local-name()='unit']/*/*[local-name()='data'][@id=$id]/text()"
    found = element.xpath(path, id=name) if (name := element.get("dataRef")) else []
    return "".join([element.text or "", element.get("equiv-text", ""), *found])


def _fill(source: Element, message: Message, translations: list[Translation]) -> str:
    chosen, segment = message.chosen(translations), source.getparent()
    if (target := segment.find("{*}target")) is None:
        target = _add_after(source, "target")
    content = etree.fromstring(f"<target>{written(chosen.runs, storable)}</target>")
    target.text, target[:] = content.text, list(content)
    if name_of(segment) == "segment":
        segment.attrib.update({"state": "initial", "subState": "anuvad:needs-review"})
        remark = etree.SubElement(_notes(segment.getparent()), tag_beside(source, "note"))
        remark.attrib.update({"category": "origin", "appliesTo": "target"})
    else:
        qualifier = {0: "mt-suggestion", 100: "exact-match"}.get(chosen.match, "fuzzy-match")
        target.attrib.update({"state": "needs-review-translation", "state-qualifier": qualifier})
        if "approved" in segment.attrib:
            segment.set("approved", "no")
        remark = _add_after(target, "note")
        remark.set("from", "Anuvad")
    remark.text = note([chosen])
    return ""


def _add_after(sibling: Element, name: str) -> Element:
    """A new element, indented as its sibling is."""
    element, previous = sibling.makeelement(tag_beside(sibling, name)), sibling.getprevious()
    sibling.addnext(element)
    indent = sibling.getparent().text if previous is None else previous.tail
    element.tail, sibling.tail = sibling.tail or element.tail, indent
    return element


def _notes(unit: Element) -> Element:
    """They come before a unit's other core elements."""
    first = next(unit.iterchildren(tag_beside(unit, "*")))
    if name_of(first) != "notes":
        first.addprevious(unit.makeelement(tag_beside(unit, "notes")))
    return unit.find(tag_beside(unit, "notes"))
