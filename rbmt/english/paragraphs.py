"""Find the paragraphs of plain text."""

import re
from collections.abc import Iterator
from itertools import groupby

_BULLET = r"(?:[-*•>#]+|\d{1,3}[.)]|\(?[a-z]\))\s"
_STARTS_ITEM = re.compile(rf"\s*{_BULLET}")
_ENDS_SENTENCE = re.compile(r"""[.!?:।]["'”’)]*\s*$""")
_FULL_LINE = 50  # A line this long was probably wrapped, not ended.
_ALONE = re.compile(r"(?:From|To|B?[Cc]c|Subject|Date|Sent|Reply-To): |\s*([-=_*~])\1{2,}\s*$")


def unwrap(lines: Iterator[str]) -> Iterator[str]:
    """Join the lines of hard-wrapped paragraphs, also behind the marks of a quoted message.

    Headings, list items, blank lines, a mail's headers and rules stay.
    """
    for (marks, alone), group in groupby(lines, _margin):
        texts = (line.removeprefix(marks) for line in group)
        for text in texts if alone else _joined(texts):
            yield marks + text


def _margin(line: str) -> tuple[str, bool]:
    marks = re.findall(r"^(?:> ?)*", line)[0]
    return marks, bool(_ALONE.match(line, len(marks)))


def _joined(lines: Iterator[str]) -> Iterator[str]:
    held: list[str] = []
    for line in lines:
        if held and not _continues(held[-1], line):
            yield " ".join(held)
            held = []
        if held:
            held[-1], line = held[-1].rstrip(), line.lstrip()
        held.append(line)
    if held:
        yield " ".join(held)


def _continues(previous: str, line: str) -> bool:
    if not previous.strip() or not line.strip() or "\t" in line or _STARTS_ITEM.match(line):
        return False
    last = previous.split()[-1]
    if _ENDS_SENTENCE.search(last):
        # A short capitalised word with a stop is likelier "Dr." or "Rs." than a sentence's end.
        return len(last) <= 4 and last[0].isupper() and last[-1] == "." and len(previous) > 20
    if previous.lstrip().startswith("#"):
        return False
    goes_on = line.lstrip()[0].islower() or last[-1] == ","
    return len(previous) >= _FULL_LINE or (goes_on and len(previous.split()) > 2)
