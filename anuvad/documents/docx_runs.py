"""Word formats Devanagari by a second set of properties, those of "complex scripts"."""

from copy import deepcopy

from lxml import etree

from anuvad.documents.xml import XML, Element, name_of, tag_beside
from ebmt.words import is_hindi

FONT = "Nirmala UI"
# The properties of a run, in the order that the schema demands.
_ORDER = (
    "ins del moveFrom moveTo rStyle rFonts b bCs i iCs caps smallCaps strike dstrike outline shadow"
    " emboss imprint noProof snapToGrid vanish webHidden color spacing w kern position sz szCs"
    " highlight u effect bdr shd fitText vertAlign rtl cs em lang"
).split()


def text_run(beside: Element, text: str, properties: Element | None) -> Element:
    run = empty_run(beside, properties)
    if is_hindi(text):
        if properties is None:
            etree.SubElement(run, tag_beside(run, "rPr"))
        fonts = _property(run[0], "rFonts")
        fonts.attrib.pop(tag_beside(run, "cstheme"), None)
        fonts.set(tag_beside(run, "cs"), FONT)
        _property(run[0], "cs").attrib.clear()
        _property(run[0], "lang").set(tag_beside(run, "bidi"), "hi-IN")
    etree.SubElement(run, tag_beside(run, "t"), {XML + "space": "preserve"}).text = text
    return run


def empty_run(beside: Element, properties: Element | None) -> Element:
    run = beside.makeelement(tag_beside(beside, "r"))
    if properties is not None:
        run.append(deepcopy(properties))
    return run


def match_complex_script(root: Element) -> None:
    """Make Hindi bold, italic and as large wherever English would be, in runs and in styles."""
    for latin in list(root.iter(*(tag_beside(root, name) for name in ("b", "i", "sz")))):
        if name_of(properties := latin.getparent()) == "rPr":
            twin = _property(properties, name_of(latin) + "Cs")
            twin.attrib.clear()
            twin.attrib.update(latin.attrib)


def _property(properties: Element, name: str) -> Element:
    """The property of this name, added in its place if it is missing."""
    tag = tag_beside(properties, name)
    if properties.find(tag) is None:
        earlier = {tag_beside(properties, other) for other in _ORDER[: _ORDER.index(name)]}
        place = max(
            (n + 1 for n, child in enumerate(properties) if child.tag in earlier), default=0
        )
        properties.insert(place, properties.makeelement(tag))
    return properties.find(tag)
