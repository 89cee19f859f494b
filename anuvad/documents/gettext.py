"""Fill in the empty messages of a PO file. The other entries are copied as they were written."""

import re
from collections.abc import Iterator

import polib

from anuvad.documents.document import Document
from anuvad.documents.messages import Message, add_text, note
from anuvad.documents.passage import Passage, Run, Slot, Translation, verbatim, written
from anuvad.exchange.gettext import HEADER, Block, pairs_of, po_blocks
from ebmt.words import is_hindi

_PLURAL_FORMS = "nplurals=2; plural=(n != 1);"
_ACCESS_KEY = re.compile(r"(?<![^\s(>-])([A-Za-z]*)([_&])([A-Za-z]+)(?![\w;]|\.\w)")
_CREDITS = ("translator-credits", "translator_credits")  # where translators put their names
_CANNOT_NUMBER = ("python-format", "javascript-format", "lua-format")


def read_po(document: Document) -> Iterator[Slot[str]]:
    forms, named, foreign = 2, False, None
    for block in po_blocks(document.name, document.lines()):
        if block.line == 1:
            header = block.catalogue if block.is_header else polib.POFile()
            document.check_languages("", code := header.metadata.get("Language", ""))
            named, team = bool(code), header.metadata.get("Language-Team", "")
            forms, changed = _set_header(header)
            text = str(header) + "\n" if changed else block.text
            yield verbatim(text)
            if block.is_header:
                continue
        pairs = [pair for entry in block.catalogue for pair in pairs_of(entry)]
        named = named or any(is_hindi(hindi) for _, hindi in pairs)
        foreign = foreign or next((b for a, b in pairs if b and a != b), None)
        entry = block.catalogue[0] if block.catalogue else None
        if entry and not (entry.obsolete or entry.msgid in _CREDITS or all(_forms(entry, forms))):
            yield _slot(document, block, forms)
        else:
            yield verbatim(block.text)
    if foreign and not named:
        which = f'"{team.partition(" <")[0]}"' if team else "another language"
        raise document.mistake(f'is meant for {which}, not Hindi: it has "{foreign[:40]}"')


def _set_header(header: polib.POFile) -> tuple[int, bool]:
    """Returns the number of plural forms, and whether anything had to change."""
    old = dict(header.metadata)
    declared = re.search(r"nplurals\s*=\s*([1-6])\b", old.get("Plural-Forms", ""))
    header.metadata |= HEADER | {"Language": old.get("Language") or HEADER["Language"]}
    if not declared:
        header.metadata["Plural-Forms"] = _PLURAL_FORMS
    return int(declared[1]) if declared else 2, header.metadata != old


def _forms(entry: polib.POEntry, count: int) -> list[str]:
    if entry.msgid_plural:
        return [entry.msgstr_plural.get(n, "") for n in range(count)]
    return [entry.msgstr]


def _slot(document: Document, block: Block, count: int) -> Slot[str]:
    entry = block.catalogue[0]
    forms = _forms(entry, count)
    can_number = not any(flag in _CANNOT_NUMBER for flag in entry.flags)
    wanted, passages = [], []
    for form in (n for n, hindi in enumerate(forms) if not hindi):
        singular = form == 0 and len(forms) > 1
        english = entry.msgid if singular else entry.msgid_plural or entry.msgid
        text, key = _without_access_key(english, document)
        message = Message(_runs(text), can_number, singular)
        wanted.append((form, english, message, key))
        # An example may have the very message, with its tags and its access key.
        passages += [[Run(english)]] * (message.passages[0] != [Run(english)]) + message.passages

    def write(translations: list[Translation]) -> str:
        remaining, used = iter(translations), []
        for form, english, message, key in wanted:
            stored = next(remaining) if message.passages[0] != [Run(english)] else None
            chosen = message.chosen([next(remaining) for _ in message.passages])
            if stored and stored.match == 100:
                chosen, key = stored, ""
            forms[form] = re.sub(r"(?=[.…:]*\s*\Z)", key, written(chosen.runs), count=1)
            used.append(chosen)
        if entry.msgid_plural:
            entry.msgstr_plural = dict(enumerate(forms))
        else:
            entry.msgstr = forms[0]
        entry.flags = ["fuzzy", *(flag for flag in entry.flags if flag != "fuzzy")]
        entry.tcomment = "\n".join(filter(None, [entry.tcomment, note(used)]))
        return str(entry.__unicode__(wrapwidth=0)) + block.text[len(block.text.rstrip()) + 1 :]

    return Slot(passages, write)


def _runs(text: str) -> list[Run]:
    passage = Passage()
    add_text(passage, text)
    return passage.runs()


def _without_access_key(text: str, document: Document) -> tuple[str, str]:
    """Hindi has no O, so "_Open" becomes "खोलें (_O)"."""
    found, is_known = _ACCESS_KEY.search(text), document.words.is_known
    if not found or text.count(found[2]) > 1 or "\n" in text.strip():
        return text, ""
    left, sign, right = found.groups()
    is_name = min(len(left), len(right)) > 2 and is_known(left) and is_known(right)  # file_name
    if left and (is_name or (left + right).isupper() and sign == "&" or not is_known(left + right)):
        return text, ""
    return text.replace(sign, ""), f" ({sign}{right[0].upper()})"
