"""Pair the sentences of a document and its translation."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from anuvad.translator import Translator
from ebmt.example import Example
from ebmt.words import english_keys, hindi_keys, tidy
from rbmt.english.paragraphs import unwrap
from rbmt.english.tokens import spell
from rbmt.files import Source
from statmt.sentences import pair_sentences

# A full stop ends a Hindi sentence only after a longer word: डॉ. and जे.पी. do not.
_HINDI_END = re.compile(
    r"""(?:[।?!|]|(?<=[\u0900-\u097f]{5})\.|(?<=[हथ][ैाीे])\.|(?<=[ैी]ं)\.)["'”’)]*\s+"""
)


def paired(translator: Translator, english: Source, hindi: Source) -> Iterator[Example]:
    """A sentence without a partner has an empty other side."""
    split = translator.analyser.splitter.split
    left = [
        spell(tokens) for line in _paragraphs(english) for tokens in split(line, as_written=True)
    ]
    right = [
        part.strip()
        for line in _paragraphs(hindi)
        for part in _HINDI_END.sub("\\g<0>\n", line).split("\n")
    ]
    right = list(filter(None, right))
    aligner, reader = translator.examples.aligner, translator.examples.hindi
    wanted = [
        [
            aligner.translations(key) | {aligner.english_sound(key)} - {""}
            for key in english_keys(text)
            if aligner.is_content(key)
        ]
        for text in left
    ]
    offered = [
        [
            {reader.stem(key), reader.sound(key)}
            for key in hindi_keys(text)
            if reader.is_content(key) or key[0].isdecimal()
        ]
        for text in right
    ]
    pooled = [set().union(*words) for words in offered]

    def similarity(sources: range, targets: range) -> float:
        words = [word for n in sources for word in wanted[n]]
        hits = sum(any(not word.isdisjoint(pooled[n]) for n in targets) for word in words)
        return hits / max(len(words), sum(len(offered[n]) for n in targets), 1)

    for sources, targets in pair_sentences([*map(len, left)], [*map(len, right)], similarity):
        origin = (
            f"English sentence {sources.start + 1}"
            if sources
            else f"Hindi sentence {targets.start + 1}"
        )
        texts = _joined(left, sources), _joined(right, targets)
        yield Example(*texts, source=Path(english.name).name, origin=origin)


def _paragraphs(source: Source) -> Iterator[str]:
    return unwrap(iter(source.normalised().split("\n")))


def _joined(sentences: Sequence[str], chosen: range) -> str:
    return tidy(" ".join(sentences[n] for n in chosen))
