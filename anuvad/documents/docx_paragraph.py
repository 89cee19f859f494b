"""A paragraph of a Word document, as a passage and back.

In the passage, <keep n="3"/> stands for the fourth element that was set aside. <in n="3"> is one
that holds runs, as a hyperlink does, and <as n="3"> gives text the properties of that run.
"""

import re
from collections import Counter
from collections.abc import Iterator

from lxml import etree

from anuvad.documents.docx_runs import empty_run, text_run
from anuvad.documents.passage import Kind, Passage, Role, Translation, written
from anuvad.documents.xml import Element, name_of, storable, tag_beside

_HOLDERS = {"hyperlink": Role.LINK} | dict.fromkeys(
    "ins moveTo smartTag customXml sdt dir bdo".split(), Role.ONCE
)
_KINDS = dict.fromkeys("tab ptab br cr".split(), Kind.BREAK) | dict.fromkeys(
    "sym fldSimple oMath pgNum".split(), Kind.WORD
)
_STALE = ("proofErr", "lastRenderedPageBreak", "softHyphen")
# The styles of programs, and not those of a "Code of Conduct" or a "Dress Code".
_CODE_STYLE = re.compile(
    r"(?i)verbatim|preformatted|^(source|inline|html|program|sample|computer)?[-_]?code[-_]?"
    r"(block|char|listing|sample|snippet|text|line|example|inline|style|body|\d)*$"
)
_DINGBATS = ("Wingdings", "Webdings")  # Their letters are pictures.
_RANGE = re.compile("(bookmark|commentRange|perm|moveFromRange|moveToRange)(Start|End)")


class Paragraph:
    def __init__(self, element: Element) -> None:
        self._element, self._passage = element, Passage()
        self._aside: list[Element] = []
        self._style: bytes | None = None  # of the text being read, unless it is the plain one
        self._field: list[str] = []  # the start of a field, up to its result
        self._instruction, self._depth = "", 0
        runs = [run for run in _text_runs(element) if "".join(run.itertext()).strip()]
        # Words that Hindi adds between two styles get the paragraph's plainest.
        plainest = min(
            runs, key=lambda r: (len(_key(r)), -len("".join(r.itertext()))), default=None
        )
        self._plain = None if plainest is None else plainest.find("{*}rPr")
        self._plain_key = b"" if plainest is None else _key(plainest)
        if runs and not _CODE_STYLE.search(_value(element, "pPr", "pStyle")):
            self._read(element)
            self._passage.item(Kind.BREAK, "".join(self._field))
        self.runs = self._passage.runs()

    def _tag(self, name: str, element: Element, end: str = "") -> str:
        self._aside.append(element)
        return f'<{name} n="{len(self._aside) - 1}"{end}>'

    def _keep(self, kind: Kind, element: Element) -> None:
        raw = self._tag("keep", element, "/")
        if self._field:
            self._field.append(raw)
        elif name_of(element) == "br" and not element.attrib:
            self._passage.line_end(raw)
        else:
            self._passage.item(kind, raw)

    def _read(self, holder: Element) -> None:
        children = _content(holder)
        ends = Counter(map(_range, children))
        for child in children:
            name = name_of(child)
            if name == "r":
                self._read_run(child)
            elif (span := _range(child)) and ends[span] == 2 and not self._field:
                self._restyle(None)
                if name.endswith("Start"):
                    self._passage.open(span, self._tag("keep", child, "/"), Role.ONCE)
                else:
                    self._passage.close(span, self._tag("keep", child, "/"))
            elif (role := _role(child)) and not self._field and len(_content(child)):
                self._restyle(None)
                self._passage.open(name, self._tag("in", child), role)
                self._read(child)
                self._passage.close(name, "</in>")
            elif name not in _STALE:
                self._keep(_KINDS.get(name, Kind.ANCHOR), child)
        self._restyle(None)

    def _read_run(self, run: Element) -> None:
        font = _value(run, "rPr", "rFonts", "ascii")
        is_code = font == "Symbol" or _CODE_STYLE.search(_value(run, "rPr", "rStyle"))
        hidden = _value(run, "rPr", "vanish") in ("1", "true", "on")
        for child in _content(run):
            name = name_of(child)
            if name == "fldChar":
                self._read_field(child)
            elif name == "t" and font.startswith(_DINGBATS):
                self._keep(Kind.BREAK, child)
            elif name in ("t", "noBreakHyphen") and not (self._field or is_code or hidden):
                text = (child.text or "") if name == "t" else "-"
                self._restyle(run if text.strip() or _key(run) == self._style else None)
                self._passage.text(text, storable(text))
            elif name not in _STALE:
                self._instruction += child.text or ""
                kind = Kind.PICTURE if child.find("{*}inline") is not None else Kind.ANCHOR
                self._keep(Kind.WORD if is_code and name == "t" else _KINDS.get(name, kind), child)

    def _read_field(self, mark: Element) -> None:
        """A link's text is translated. Word computes the result of any other field."""
        stage = mark.get(tag_beside(mark, "fldCharType"))
        raw = self._tag("keep", mark, "/")
        name = f"field {len(list(mark.iterancestors()))}"  # Its ends pair only at one depth.
        self._restyle(None)
        if not self._field and stage != "begin":
            return self._passage.close(name if stage == "end" else "", raw)
        if not self._field:
            self._instruction, self._depth = "", 0
        self._field.append(raw)
        self._depth += (stage == "begin") - (stage == "end")
        if (self._depth, stage) in ((1, "separate"), (0, "end")):
            start, self._field = "".join(self._field), []
            if stage == "end":
                return self._passage.item(Kind.ANCHOR, start)
            is_link = self._instruction.split()[:1] in (["HYPERLINK"], ["TOC"])
            self._passage.open(name, start, Role.LINK if is_link else Role.PROTECTED)

    def _restyle(self, run: Element | None) -> None:
        key = None if run is None or _key(run) == self._plain_key else _key(run)
        if key == self._style:
            return
        if self._style is not None:
            self._passage.close("as", "</as>")
        if key is not None:
            lifted = re.match("[1-9]", _value(run, "rPr", "position"))
            raised = lifted or _value(run, "rPr", "vertAlign") == "superscript"
            self._passage.open("as", self._tag("as", run), Role.RAISED if raised else Role.STYLE)
        self._style = key

    def write(self, translations: list[Translation]) -> str:
        if (runs := translations[0].runs) != self.runs:
            self._fill(
                self._element, etree.fromstring(f"<p>{written(runs, storable)}</p>"), self._plain
            )
        return ""

    def _fill(self, holder: Element, plan: Element, properties: Element | None) -> None:
        old = _content(holder)
        parent = old[0].getparent()
        for element in old:
            parent.remove(element)
        parent.extend(list(self._built(plan, properties)))

    def _built(self, plan: Element, properties: Element | None) -> Iterator[Element]:
        if plan.text:
            yield text_run(self._element, plan.text, properties)
        for step in plan:
            element = self._aside[int(step.get("n"))]
            parent = element.getparent()
            if step.tag == "as":
                yield from self._built(step, element.find("{*}rPr"))
            elif step.tag == "in":
                self._fill(element, step, properties)
                yield element
            elif parent is not None and name_of(parent) == "r":
                run = empty_run(self._element, parent.find("{*}rPr"))
                run.append(element)
                yield run
            else:
                yield element
            if step.tail:
                yield text_run(self._element, step.tail, properties)


def _content(holder: Element) -> list[Element]:
    """The children that are not properties."""
    children = holder.iterfind("{*}sdtContent/*") if name_of(holder) == "sdt" else holder
    return [child for child in children if not name_of(child).endswith("Pr")]


def _role(element: Element) -> Role | None:
    """Of an element whose runs are translated."""
    name = name_of(element)
    is_link = name == "fldSimple" and "HYPERLINK" in element.get(tag_beside(element, "instr"), "")
    return Role.LINK if is_link else _HOLDERS.get(name)


def _text_runs(holder: Element) -> Iterator[Element]:
    for child in _content(holder):
        if _role(child):
            yield from _text_runs(child)
        elif name_of(child) == "r" and child.find("{*}t") is not None:
            yield child


def _range(element: Element) -> str:
    """A name that the two ends of a bookmark, or of a commented stretch, share."""
    found = _RANGE.fullmatch(name_of(element))
    return f"{found[1]} {element.get(tag_beside(element, 'id'))}" if found else ""


def _key(run: Element) -> bytes:
    """Equal for runs that look alike."""
    shown = [p for p in run.iterfind("{*}rPr/*") if name_of(p) not in ("lang", "noProof")]
    return b"".join(map(etree.tostring, shown))


def _value(element: Element, group: str, name: str, attribute: str = "val") -> str:
    found = element.find(f"{{*}}{group}/{{*}}{name}")
    return "" if found is None else str(found.get(tag_beside(found, attribute), "1"))
