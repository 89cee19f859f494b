"""Turn the parser's analysis into the tree that rules work on."""

from dataclasses import dataclass

from rbmt.english.conllu import Analysis
from rbmt.english.labels import MARKS
from rbmt.english.punctuation import Punctuation, is_punctuation, place_punctuation
from rbmt.english.tokens import Kind, Token
from rbmt.english.words import WordReader
from rbmt.lexicon.phrases import join_phrases, starts_predicate_phrase
from rbmt.lexicon.store import Phrase
from rbmt.tree import NOMINAL, Node

# The dependents of a predicate that belong to its clause, on whichever side they stand.
_CLAUSE_ROLES = frozenset(
    """nsubj nsubj_pass csubj expl aux aux_pass mark advcl advcl_relcl parataxis discourse
    vocative""".split()
)
_AUXILIARIES = frozenset(["aux", "aux_pass"])
_OBLIQUES = frozenset(["obl", "obl_unmarked"])


@dataclass(slots=True)
class SentenceTree:
    top: Node  # stands above the root, so that rules can replace the root
    punctuation: Punctuation
    literals: list[Node]  # the words that must come out unchanged


def build_tree(
    tokens: list[Token], analysis: Analysis, reader: WordReader, parsed: bool = True
) -> SentenceTree:
    """Punctuation leaves the tree, phrases become one word, and a copula heads its clause."""
    top = Node.top()
    nodes: list[Node | None] = []
    words: list[Node] = []
    openers = []
    phrases: dict[str, list[Phrase]] = {}  # those that start with the last word
    read, mark = reader.read, Kind.MARK
    for index, (token, tag, role) in enumerate(
        zip(tokens, analysis.tags, analysis.roles, strict=True)
    ):
        if token.kind is mark and is_punctuation(
            token, tag, role == "punct" or not parsed and tag in MARKS
        ):
            nodes.append(None)
            continue
        if role == "punct":
            role = "dep"
        reading = read(token, tag, role)
        entry = reading.entry
        node = Node(
            index,
            token.text,
            reading.word,
            reading.lemma,
            tag,
            reading.pos,
            role,
            reading.features.copy(),
            [],
            entry,
            entry.classes,
            entry.gender,
            "pl" if entry.plural else reading.number,
            reading.senses,
            (index,),
        )
        if phrases and (reading.word in phrases or reading.lemma in phrases):
            openers.append((len(words) - 1, phrases))
        phrases = reading.phrases
        nodes.append(node)
        words.append(node)
    heads = list(analysis.heads)
    for node in reversed(words):  # Emoji at the end stand outside the sentence.
        if tokens[node.index].kind is not Kind.EMOJI:
            break
        heads[node.index], node.role = -1, "root"
    for node in words:
        head = heads[node.index]
        while head >= 0 and nodes[head] is None:
            head = heads[head]
        node.parent = parent = (head >= 0 and nodes[head]) or top
        parent.children.append(node)
    if openers:
        words = join_phrases(words, openers, tokens, parsed)
    for node in reversed(words):
        if node.role == "cop" and node.pos == "intj":  # "The thing is, …" is one phrase.
            node.role = "discourse"
        elif node.role == "cop" or (node.role in _AUXILIARIES and _is_copula(node, reader)):
            _raise_copula(node)
    punctuation = place_punctuation(tokens, nodes, words, top)
    for node in words:
        if node.role == "case" and node.parent and node.parent is not top:
            node.parent.attach(node, "case")
    return SentenceTree(top, punctuation, [node for node in words if "literal" in node.classes])


def _is_copula(auxiliary: Node, reader: WordReader) -> bool:
    """Whether the lexicon has what follows as an adjective, or as part of a phrase."""
    if auxiliary.parent and auxiliary.parent.pos != "v":
        return auxiliary.tag != "MD"
    return auxiliary.role == "aux_pass" and starts_predicate_phrase(auxiliary, reader.lexicon)


def _raise_copula(copula: Node) -> None:
    predicate = copula.parent
    if predicate is None or predicate.parent is None:
        return
    is_clause = predicate.pos == "v" and copula.role == "cop"
    subject = predicate.child("nsubj")
    if is_clause and predicate.features.get("form") != "finite" and not predicate.child("mark"):
        subjects = [child.index for child in predicate.children if child.role.startswith("nsubj")]
        is_clause = len(subjects) > 1 and subjects[0] < copula.index < subjects[-1]
    predicate.yield_to(copula)
    for child in predicate.children[:]:
        if predicate.index < copula.index:  # "Who is he?"
            belongs = (
                child.index > copula.index or child.role in _CLAUSE_ROLES or child.role == "cc"
            )
        else:
            belongs = child.index < copula.index or (
                subject and child.index < subject.index < predicate.index
            )  # type: ignore[assignment]
            belongs = belongs or (not is_clause and _is_clause_part(child, predicate))
        if belongs and (child.role != "case" or child.index < copula.index < predicate.index):
            copula.attach(child, "nsubj" if child.role == "nsubj_pass" else child.role)
    copula.attach(predicate, "pred")


def _is_clause_part(child: Node, predicate: Node) -> bool:
    if child.role == "conj":
        if (
            child.pos == "v"
            and predicate.pos == "adj"
            and child.features.get("form") == "participle"
        ):
            return any(grandchild.role in _CLAUSE_ROLES for grandchild in child.children)
        return child.pos == "v" or any(grandchild.role == "nsubj" for grandchild in child.children)
    if child.role in _OBLIQUES:
        return predicate.pos in NOMINAL
    return child.role in _CLAUSE_ROLES
