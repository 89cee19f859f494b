"""The names of the formats, and their extensions."""

from enum import StrEnum
from pathlib import Path

from rbmt.errors import InputError, Problem


class Format(StrEnum):
    TEXT = "text"
    MARKDOWN = "markdown"
    HTML = "html"
    DOCX = "docx"
    SRT = "srt"
    VTT = "vtt"
    PO = "po"
    XLIFF = "xliff"


_EXTENSIONS = {f".{kind}": kind for kind in Format} | {
    ".txt": Format.TEXT,
    ".md": Format.MARKDOWN,
    ".htm": Format.HTML,
    ".xhtml": Format.HTML,
    ".pot": Format.PO,
    ".xlf": Format.XLIFF,
}
# Translating these as plain text would ruin them.
_UNSUPPORTED = (
    ".ass .csv .doc .eml .epub .ipynb .json .odt .pdf .pptx .properties .resx .rtf .ssa .strings"
    " .tbx .tex .tmx .toml .xlsx .xml .yaml .yml"
).split()


def format_of(source: Path | None, target: Path | None) -> Format:
    """The format that either file's extension names, or else plain text."""
    first, second = (_EXTENSIONS.get(p.suffix.lower()) if p else None for p in (source, target))
    for path in filter(None, (source, target)):
        if path.suffix.lower() in _UNSUPPORTED:
            message = f"is none of {', '.join(Format)}; to treat it as one, add --format"
            raise InputError(Problem(str(path), 0, message))
    if first and second and first != second:
        message = f"would hold {first}, as {source} does; formats are not converted"
        raise InputError(Problem(str(target), 0, message))
    return first or second or Format.TEXT
