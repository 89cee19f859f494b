"""Learn the clues that choose between senses."""

from collections.abc import Iterator, Sequence

from anuvad.translator import Translator
from rbmt.lexicon import clues
from rbmt.lexicon.selection import Selector
from rbmt.tree import Node

_HEADER = (
    "# Learned by `anuvad train-senses`; docs/lexicon.md explains the columns and credits the data."
)


def clue_table(translator: Translator, pairs: Sequence[tuple[str, str]]) -> Iterator[str]:
    """The lines of grammars/english/clues.tsv."""
    workshop = translator.workshop
    selector = Selector(workshop.reader, str, None)

    def samples() -> Iterator[tuple[Node, str]]:
        rows = translator.analyse([english for english, _ in pairs])
        for (_, hindi), row in zip(pairs, rows, strict=True):
            for tokens, analysis in (sentence for cell in row for sentence in cell):
                top = workshop.analysed(tokens, analysis, None).top
                selector.select(top, govern=False)
                yield top, hindi

    yield from ("\t".join(clues.COLUMNS), _HEADER)
    yield from map("\t".join, clues.learn(samples()))
