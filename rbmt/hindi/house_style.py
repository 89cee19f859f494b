"""Apply a house style's spellings, and restate millions in lakh and crore."""

from dataclasses import asdict
from decimal import Decimal, InvalidOperation

from rbmt.english.words import COPIED, WordReader
from rbmt.files import Source
from rbmt.hindi.generator import Piece
from rbmt.hindi.style import Style
from rbmt.lexicon.entry import Entry
from rbmt.tree import Node


class Spelling:
    def __init__(self, table: Source, style: Style) -> None:
        chosen = {name: str(value).lower() for name, value in asdict(style).items()}
        self._rules = [
            (setting.startswith("verb_"), table.pattern(line, pattern, becomes), becomes)
            for line, (setting, value, pattern, becomes) in table.rows(
                ("setting", "value", "pattern", "becomes")
            )
            if chosen.get(setting.removeprefix("verb_")) == value
        ]

    def apply(self, pieces: list[Piece]) -> list[Piece]:
        """Addresses, placeholders and text that was in Hindi already stay as they are."""
        if not self._rules:
            return pieces
        respelt = []
        for text, node in pieces:
            if node and (node.entry.origin != COPIED or node.pos == "num" and "%" not in text):
                for verbs_only, pattern, becomes in self._rules:
                    if node.pos == "v" or not verbs_only:
                        text = pattern.sub(becomes, text)
            respelt.append((text, node))
        return respelt


class NativeAmounts:
    def __init__(self, table: Source, reader: WordReader) -> None:
        rows = [row for _, row in table.rows(("word", "value", "kind"))]
        self._values = {word: Decimal(value) for word, value, _ in rows}
        self._foreign = {word for word, _, kind in rows if kind == "foreign"}
        self._native = sorted(
            (Decimal(value), word) for word, value, kind in rows if kind == "native"
        )
        self._reader, self._origin = reader, table.name

    def apply(self, top: Node) -> None:
        """ "2.5 million" becomes 25 लाख. An amount that is not one plain number stays."""
        for scale in top.subtree():
            if scale.lemma not in self._foreign or not scale.parent:
                continue
            counts = [child for child in scale.children if child.pos in ("num", "det")]
            if len(counts) != 1 or any(child.pos == "num" for child in counts[0].children):
                continue
            [count] = counts
            try:
                value = self._values.get(count.lemma) or Decimal(count.word.replace(",", ""))
            except InvalidOperation:
                continue
            value *= self._values[scale.lemma]
            unit, word = max((n for n in self._native if n[0] <= value), default=self._native[0])
            count.entry = Entry(count.text, f"{(value / unit).normalize():f}", "num", self._origin)
            count.pos, count.lemma = "num", count.entry.hindi
            scale.entry = self._reader.senses(word, "num")[0]
