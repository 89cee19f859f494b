"""Read and write the XML formats."""

from html import escape
from typing import TypeAlias

from lxml import etree

from anuvad.documents.document import Document

Element: TypeAlias = etree._Element
XML = "{http://www.w3.org/XML/1998/namespace}"


def parse(document: Document, data: bytes, part: str = "") -> Element:
    """Nothing outside the file is read. `part` names a file within an archive."""
    try:
        root = etree.fromstring(data, etree.XMLParser(resolve_entities=False, strip_cdata=False))
    except etree.XMLSyntaxError as error:
        message = f"{part} is not well-formed XML, or cut off: {error.msg}".lstrip()
        raise document.mistake(message, 0 if part else error.lineno) from None
    if (entity := next(root.iter(etree.Entity), None)) is not None:
        message = f'has the entity "{entity.name}", and entities are never expanded'
        raise document.mistake(message, 0 if part else entity.sourceline)
    return root


def serialise(root: Element) -> bytes:
    tree = root.getroottree()
    standalone = tree.docinfo.standalone or None
    return bytes(
        etree.tostring(tree, encoding="UTF-8", xml_declaration=True, standalone=standalone)
    )


def name_of(element: Element) -> str:
    """Without the namespace. A comment has none."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def tag_beside(element: Element, name: str) -> str:
    """A name in the same namespace."""
    return str(element.tag).removesuffix(name_of(element)) + name


def storable(text: str) -> str:
    """Escaped, and with a carriage return that survives parsing."""
    return escape(text, quote=False).replace("\r", "&#13;")
