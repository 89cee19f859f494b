"""Read the terms of a TBX file."""

import io
from collections.abc import Iterator
from xml.parsers import expat

from anuvad.exchange.markup import language
from rbmt.errors import InputError, Problem
from rbmt.files import Source


class _TermBase:
    """Collects each concept's terms, with their notes, by language."""

    def __init__(self) -> None:
        self.parser = expat.ParserCreate()
        self.parser.StartElementHandler = self.start
        self.parser.EndElementHandler = self.end
        self.concepts: list[tuple[int, dict[str, list[dict[str, str]]]]] = []
        self.terms: list[dict[str, str]] = []
        self.text, self.field = io.StringIO(), ""
        self.parser.CharacterDataHandler = lambda text: self.text.write(text)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        name = tag.rpartition(":")[2]
        if name in ("termEntry", "conceptEntry"):
            self.concepts.append((self.parser.CurrentLineNumber, {}))
        elif name in ("langSet", "langSec") and self.concepts:
            self.terms = self.concepts[-1][1].setdefault(
                language(attributes.get("xml:lang", "")), []
            )
        elif name == "term":
            self.terms.append({})
        if name != "hi":  # <hi> highlights a part of a term.
            self.text, self.field = io.StringIO(), attributes.get("type", name)

    def end(self, tag: str) -> None:
        if self.terms and self.field and tag != "hi":
            self.terms[-1].setdefault(self.field, self.text.getvalue())
            self.field = ""


def tbx_rows(source: Source) -> Iterator[tuple[int, list[str]]]:
    base = _TermBase()
    try:
        base.parser.Parse(source.data, True)
    except expat.ExpatError as error:
        message = f"not well-formed XML: {expat.ErrorString(error.code)}"
        raise InputError(Problem(source.name, error.lineno, message)) from None
    languages = {code for _, terms in base.concepts for code in terms}
    if not {"en", "hi"} <= languages:
        message = f"needs terms in en and hi, but has {', '.join(sorted(languages)) or 'none'}"
        raise InputError(Problem(source.name, 0, message))
    for line, terms in base.concepts:
        usable = [
            t for t in terms.get("hi", []) if "deprecated" not in t.get("administrativeStatus", "")
        ]
        for hindi in sorted(
            usable, key=lambda t: "preferred" not in t.get("administrativeStatus", "")
        )[:1]:
            for english in terms.get("en", []):
                pos = english.get("partOfSpeech") or hindi.get("partOfSpeech", "")
                cells = [english.get("term", ""), hindi.get("term", ""), pos]
                yield line, [*cells, hindi.get("grammaticalGender", ""), "", "", "", ""]
