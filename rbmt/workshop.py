"""What the three rule-based engines share."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, Protocol

from rbmt.english.conllu import Analysis
from rbmt.english.sentence_tree import SentenceTree, build_tree
from rbmt.english.tokens import Token
from rbmt.english.words import WordReader
from rbmt.files import Source
from rbmt.hindi.generator import Generator, Piece
from rbmt.hindi.house_style import NativeAmounts, Spelling
from rbmt.hindi.style import Style
from rbmt.hindi.text import punctuate
from rbmt.lexicon.selection import Selector
from rbmt.lexicon.topics import Topics
from rbmt.reference import Discourse, Referents
from rbmt.rules.engine import StageRules, Trace
from rbmt.rules.model import RuleSet, Stage
from rbmt.tree import Node


class Use(NamedTuple):
    """An example that a translation used: as an "exact" match, "repaired", or for a "fragment"."""

    example: str
    way: str
    score: float
    english: str
    hindi: str


@dataclass(slots=True)
class Rendering:
    """A sentence in Hindi."""

    tree: Node
    pieces: list[Piece]
    examples: Sequence[Use] = ()
    engine: str = "transfer"  # the last one that had a say
    alternatives: Callable[[], Iterable["Rendering"]] = tuple  # made on demand, best first

    def free(self) -> None:
        """Undo its cycles when it is no longer wanted, which is cheaper than collecting them."""
        self.alternatives = tuple
        for node in self.tree.with_markers():
            node.parent = None


class Engine(Protocol):
    def translate(
        self, tokens: list[Token], analysis: Analysis, discourse: Discourse, trace: Trace | None
    ) -> Rendering: ...


class Workshop:
    """The lexicon, the rules and the generator, set up for one style."""

    def __init__(
        self,
        reader: WordReader,
        rules: RuleSet,
        tables: Mapping[str, Source],
        transliterate: Callable[[str], str],
        style: Style,
    ) -> None:
        self.reader, self.tables, self.features = reader, tables, rules.features
        self.has_default_style = style == Style()
        self.selector = Selector(reader, transliterate, tables["loanwords"])
        self._topics = Topics(tables["topics"])
        self.generator = Generator(tables, reader.lexicon, style)
        self.referents = Referents(self.generator.morphology, style, self.selector.spell_name)
        self._stage = cache(lambda stage: StageRules(rules, stage, self.selector.reword))
        self.spelling = Spelling(tables["spelling"], style)
        self._amounts = NativeAmounts(tables["amounts"], reader) if style.lakh_crore else None
        self._prepared: dict[int, tuple[Analysis, SentenceTree]] = {}  # by the analysis's id
        words = self.generator.morphology.words
        self._full_stop = words["full_stop"]
        self.negations = {words[name] for name in ("negation", "modal_negation", "prohibition")}

    def transliterate(self, text: str) -> str:
        return self.selector.spell_name(text).hindi

    def apply(self, stage: Stage, top: Node, trace: Trace | None) -> None:
        self._stage(stage).apply(top, trace)

    def prepare(self, sentences: Sequence[tuple[list[Token], Analysis]]) -> None:
        """Do ahead what `analysed` will be asked for, while each stage is in the CPU's cache."""
        trees = [build_tree(tokens, analysis, self.reader) for tokens, analysis in sentences]
        self._prepared = {}
        for (_, analysis), tree in zip(sentences, trees, strict=True):
            self._prepared[id(analysis)] = analysis, self._analyse(tree, None)

    def analysed(
        self, tokens: list[Token], analysis: Analysis, trace: Trace | None
    ) -> SentenceTree:
        """The English tree, after the analysis rules."""
        if trace is None and id(analysis) in self._prepared:
            return self._prepared.pop(id(analysis))[1]
        return self._analyse(build_tree(tokens, analysis, self.reader), trace)

    def _analyse(self, sentence: SentenceTree, trace: Trace | None) -> SentenceTree:
        self._topics.mark(sentence.top)
        self.apply(Stage.ANALYSIS, sentence.top, trace)
        return sentence

    def render(self, sentence: SentenceTree, engine: str = "transfer") -> Rendering:
        """Whatever the rules did, no number, address or placeholder goes missing."""
        if self._amounts:
            self._amounts.apply(sentence.top)
        pieces = self.generator.generate(sentence.top)
        if sentence.literals:
            written = {node for _, node in pieces}
            pieces += [(node.text, node) for node in sentence.literals if node not in written]
        pieces = self.spelling.apply(pieces)
        pieces = punctuate(pieces, sentence.punctuation, self._full_stop)
        return Rendering(sentence.top, pieces, engine=engine)
