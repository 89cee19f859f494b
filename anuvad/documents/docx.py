"""Word documents. Parts that have no text are copied as they are."""

import io
import zlib
from functools import partial
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from anuvad.documents.document import Document
from anuvad.documents.docx_paragraph import Paragraph
from anuvad.documents.docx_runs import match_complex_script
from anuvad.documents.passage import Run, Slot, Translation, written
from anuvad.documents.xml import Element, parse, serialise, tag_beside
from ebmt.words import is_hindi

_TYPES = "[Content_Types].xml"
_PARTS = tuple(
    f"wordprocessingml.{kind}+xml"
    for kind in "document.main header footer footnotes endnotes comments styles".split()
)


def read_docx(document: Document) -> list[Slot[str | bytes]]:
    try:
        archive = ZipFile(io.BytesIO(document.data()))
        document.check_size(sum(member.file_size for member in archive.infolist()))
        parts = {name: archive.read(name) for name in archive.namelist()}
        types = parse(document, parts[_TYPES], _TYPES)
        names = [
            entry.get("PartName", "").lstrip("/")
            for entry in types.iterfind("{*}Override")
            if entry.get("ContentType", "").endswith(_PARTS)
        ]
    except (BadZipFile, KeyError, zlib.error, RuntimeError, EOFError, ValueError):
        names = []
    if not (roots := {name: parse(document, parts[name], name) for name in names if name in parts}):
        raise document.mistake("not a DOCX file, or damaged, or protected by a password")
    slots: list[Slot[str | bytes]] = []
    for root in roots.values():
        for element in root.iter(tag_beside(root, "p")):
            paragraph = Paragraph(element)
            slots.append(Slot([paragraph.runs], paragraph.write))
        slots += [
            Slot([[Run(picture.get(name))]], partial(_describe, picture, name))
            for picture in root.iter("{*}docPr")
            for name in ("descr", "title")
            if picture.get(name)
        ]

    def write(_: list[Translation]) -> bytes:
        output = io.BytesIO()
        with ZipFile(output, "w") as new:
            for name, data in parts.items():
                if name in roots:
                    match_complex_script(roots[name])
                    _unbind(roots[name])
                    data = serialise(roots[name])
                new.writestr(archive.getinfo(name), data, ZIP_DEFLATED)
        return output.getvalue()

    return [*slots, Slot([], write)]


def _unbind(root: Element) -> None:
    """Word would refill a content control, such as a cover's title, with the English behind it."""
    for binding in root.findall(".//{*}sdtPr/{*}dataBinding"):
        properties = binding.getparent()
        if is_hindi("".join(properties.getparent().itertext())):
            properties.remove(binding)


def _describe(picture: Element, attribute: str, translations: list[Translation]) -> str:
    picture.set(attribute, written(translations[0].runs))
    return ""
