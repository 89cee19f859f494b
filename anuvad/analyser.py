"""The English half of every engine: tokens, sentences and the parser."""

from collections.abc import Iterator
from functools import cached_property

from anuvad.compiling import announce_compiling
from anuvad.resources import Resources
from rbmt.english.conllu import read_words, write
from rbmt.english.corrections import Corrections
from rbmt.english.paragraphs import unwrap
from rbmt.english.parser import Parser
from rbmt.english.sentences import SentenceSplitter
from rbmt.english.tokens import Tokeniser

WEIGHTS = "grammars/english/weights.npz"


class Analyser:
    def __init__(self, resources: Resources) -> None:
        self._resources = resources
        announce_compiling(resources.report)
        tables = resources.tables("grammars/english")
        self.reader = resources.reader
        self._corrections = Corrections(tables["corrections"])
        self.tokeniser = Tokeniser(tables, self.reader.is_known, self.reader.meant)
        self.splitter = SentenceSplitter(self.tokeniser, self.reader)

    @cached_property
    def parser(self) -> Parser:
        weights = self._resources.source(WEIGHTS).data
        return Parser(self._resources.grammar, weights, self.reader.evidence, self._corrections)

    def conllu(self, text: str, treebank: str | None = None) -> Iterator[str]:
        """Analyse plain text, or the words of the CoNLL-U file named `treebank`."""
        if treebank:
            sentences = [list(map(self.tokeniser.whole, w)) for w in read_words(text, treebank)]
        else:
            paragraphs = unwrap(iter(text.splitlines()))
            sentences = [tokens for line in paragraphs for tokens in self.splitter.split(line)]
        analyses = self.parser.parse([[token.seen_as for token in tokens] for tokens in sentences])
        for tokens, analysis in zip(sentences, analyses, strict=True):
            readings = map(self.reader.read, tokens, analysis.tags, analysis.roles)
            analysis.words = [token.text for token in tokens]
            yield write(analysis, [reading.lemma for reading in readings])
