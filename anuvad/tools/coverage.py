"""What a text needs that the lexicon and grammar lack."""

from collections import Counter
from collections.abc import Iterator

from anuvad.translator import Translator
from rbmt.english.tokens import Kind
from rbmt.english.words import UNKNOWN
from rbmt.lexicon.selection import TRANSLITERATED


def coverage(translator: Translator, text: str, lines: bool) -> Iterator[str]:
    """A glossary to fill in, commonest first. A name comes with its transliteration."""
    missing: Counter[tuple[str, str, str]] = Counter()
    unparsed: Counter[str] = Counter()
    words = sentences = 0
    for paragraph in translator.paragraphs(text, lines=lines):
        for sentence in paragraph.sentences:
            sentences += 1
            words += sum(token.kind is Kind.WORD for token in sentence.tokens)
            if sentence.analysis.fragments:
                unparsed[sentence.english] += 1
            for _, node in sentence.rendering.pieces:
                if node and node.entry.origin == UNKNOWN:
                    missing[node.lemma, node.pos, ""] += 1
                elif node and node.entry.origin == TRANSLITERATED:
                    missing[node.entry.english, "name", node.entry.hindi] += 1
    unknown = sum(count for (_, _, hindi), count in missing.items() if not hindi)
    yield "english\tpos\thindi\tgender\tcount"
    spelt = missing.total() - unknown
    yield f"# {unknown} of {words} words are unknown; {spelt} are transliterated."
    for (english, pos, hindi), count in sorted(
        missing.items(), key=lambda m: (bool(m[0][2]), -m[1])
    ):
        yield f"{english}\t{pos}\t{hindi}\t\t{count}"
    yield f"# {unparsed.total()} of {sentences} sentences did not parse whole:"
    for english, count in unparsed.most_common():
        yield f"# {count} × {english}"
