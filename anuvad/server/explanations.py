"""A translation with the cause of each word, for the workbench."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile
from pathlib import Path
from typing import Any

from anuvad.results import Sentence
from anuvad.server import trees
from anuvad.tools.explain import LONGEST_DRAWN
from anuvad.translator import Translator
from rbmt.english.words import COPIED, UNKNOWN
from rbmt.files import Source
from rbmt.hindi.morphology import AGREES
from rbmt.interlingua.engine import InterlinguaEngine
from rbmt.lexicon.selection import TRANSLITERATED
from rbmt.reference import Discourse
from rbmt.rules.model import Rule
from rbmt.tree import Node


def place(translator: Translator, origin: str) -> str:
    """A file and line, without the project's folder."""
    project = translator.resources.project
    inside = project and Path(origin).is_relative_to(project)
    return Path(origin).relative_to(project).as_posix() if project and inside else origin


def explained(translator: Translator, text: str) -> dict[str, Any]:
    """Each sentence names the rules that fired on it, and `rules` has their text."""
    engine = InterlinguaEngine(translator.workshop)
    sentences = []
    rules: dict[str, object] = {}
    for line, paragraph in enumerate(translator.paragraphs(text, lines=True, trace=True)):
        discourse = Discourse()
        for sentence in paragraph.sentences:
            drawings = None
            if len(sentence.tokens) <= LONGEST_DRAWN:
                graph = engine.encode(sentence.tokens, sentence.analysis, discourse, None)
                drawings = trees.drawings(sentence, graph)
            fired = [(rule, word) for rule, word, lost in sentence.rules if not lost]
            rules |= {rule.name: _rule(translator, rule) for rule, _ in fired}
            details = {
                "line": line,
                "tokens": [{"text": token.text} for token in sentence.tokens],
                "pieces": list(_pieces(translator, sentence)),
                "steps": [{"rule": rule.name, "word": word} for rule, word in fired],
                "drawings": drawings,
            }
            sentences.append(sentence.as_json() | details)
    return {"sentences": sentences, "rules": rules}


def _pieces(translator: Translator, sentence: Sentence) -> Iterator[dict[str, Any]]:
    """The Hindi in order. A piece that is not punctuation has a cause."""
    rest, words = sentence.hindi, iter(sentence.words)
    for text, node in sentence.written():
        piece: dict[str, Any] = {"text": text, "spaced": not rest.startswith(text)}
        rest = rest[rest.find(text) + len(text) :]
        if node:
            piece |= next(words)._asdict() | _cause(translator, sentence, node)
            piece["origin"] = place(translator, node.entry.origin)
        yield piece


def _cause(translator: Translator, sentence: Sentence, node: Node) -> dict[str, Any]:
    entry = node.entry
    file, _, line = entry.origin.rpartition(":")
    if entry.origin in (UNKNOWN, COPIED, TRANSLITERATED):
        return {"cause": entry.origin, "entry": {"english": entry.english, "pos": node.pos}}
    for use in sentence.rendering.examples:
        if use.example == entry.origin:
            return {"cause": "example", "example": use._asdict()}
    if file.lower().endswith(".rules"):
        starts = {
            int(start): rule
            for rule in translator.resources.rules.rules
            for name, _, start in [rule.origin.rpartition(":")]
            if name == file and int(start) <= int(line)
        }
        return {"cause": "rule", "rule": _rule(translator, starts[max(starts)])}
    if not entry.pos:
        return {"cause": "statistics"}
    if place(translator, entry.origin).startswith("grammars/"):
        return {"cause": "grammar"}
    if not entry.english:
        return {"cause": "frame"}
    return {
        "cause": "term" if entry.is_term else "entry",
        "entry": {
            "english": entry.english,
            "hindi": entry.hindi.replace(AGREES, ""),
            "pos": entry.pos,
            "gender": entry.gender,
            "classes": sorted(entry.classes),
            "frame": dict(entry.frame),
        },
    }


@lru_cache(maxsize=100)
def _lines(source: Source) -> list[str]:
    return source.normalised().split("\n")


def _rule(translator: Translator, rule: Rule) -> dict[str, str]:
    file, _, line = rule.origin.rpartition(":")
    lines = _lines(Source.read(translator.resources.root / file))[int(line) - 1 :]
    body = takewhile(lambda text: text.strip() and not text.startswith("rule "), lines[1:])
    return {
        "name": rule.name,
        "origin": place(translator, rule.origin),
        "text": "\n".join([*lines[:1], *body]),
    }
