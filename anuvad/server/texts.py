"""Translate and identify the texts that clients send."""

import re
from typing import Any

from anuvad.documents.html import translate_html
from anuvad.results import Paragraph
from anuvad.translator import Translator
from ebmt.words import is_hindi, words


def translations(translator: Translator, text: str, html: bool, others: int = 0) -> list[str]:
    """The translation, then up to `others` more. Line breaks and outer white space stay."""
    if html:
        return [translate_html(translator, text)]
    before, core, after = text.partition(text.strip()) if text.strip() else (text, "", "")
    paragraphs = list(translator.paragraphs(core, lines=True))
    ends = [*re.findall(r"\r\n?|\n", core), after]
    versions = zip(*(_versions(paragraph, others) for paragraph in paragraphs), strict=True)
    return [
        before + "".join(line + end for line, end in zip(lines, ends, strict=True))
        for lines in dict.fromkeys(versions)
    ]


def _versions(paragraph: Paragraph, others: int) -> list[str]:
    """Version n has the nth alternative of each sentence that has so many."""
    versions, rest = [""] * others, paragraph.hindi
    for sentence in paragraph.sentences if others else []:
        gap, hindi, rest = rest.partition(sentence.hindi) if sentence.hindi else ("", "", rest)
        choices = [*sentence.alternatives, *[hindi] * others]
        versions = [text + gap + choice for text, choice in zip(versions, choices, strict=False)]
    return [paragraph.hindi, *(text + rest for text in versions)]


def detected(translator: Translator, text: str) -> dict[str, Any]:
    """English or Hindi, with the percentage of words that are in the lexicon or in Devanagari."""
    found = [word for word in words(text) if word[0].isalpha()]
    hindi = sum(map(is_hindi, found))
    english = sum(translator.analyser.reader.is_known(word.lower()) for word in found)
    return {
        "confidence": round(100 * max(english, hindi) / max(len(found), 1), 1),
        "language": "hi" if hindi > english else "en",
    }
