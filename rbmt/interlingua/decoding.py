"""From the meaning graph to the tree that the decode rules start from."""

from collections.abc import Callable, Mapping

from rbmt.english.punctuation import Enclosure, Punctuation
from rbmt.english.sentence_tree import SentenceTree
from rbmt.errors import unknown
from rbmt.interlingua.concepts import Concepts, UnknownConcept
from rbmt.interlingua.encoding import RELATION_JOINT
from rbmt.interlingua.graph import SEQUENCE, Concept, Terms
from rbmt.tree import NO_ENTRY, Node

# The attributes that are not features of the rules.
_OWN = frozenset(
    """value hindi subj obj number gender relation pos class lemma pause position opens closes
    closes_last starts ends""".split()
)
_STEP = 4  # Words are numbered with room between them for their marks.


class Decoder:
    """Builds one sentence's tree. Raises UnknownConcept for anything it cannot make sense of."""

    def __init__(
        self,
        concepts: Concepts,
        terms: Terms,
        features: Mapping[str, frozenset[str]],
        reword: Callable[[Node, str], None],
    ) -> None:
        self._concepts, self._terms, self._features, self._reword = (
            concepts,
            terms,
            features,
            reword,
        )
        self._nodes: dict[Concept, Node] = {}
        self._mentions: list[tuple[Node, Concept]] = []
        self._index = 0
        self._open: list[tuple[int, str]] = []
        self._enclosures: list[Enclosure] = []

    def tree(self, root: Concept) -> SentenceTree:
        top = Node.top()
        for concept in [edge[1] for edge in root.edges] if root.name == SEQUENCE else [root]:
            top.attach(self._node(concept, "root"), "root")
        for mention, concept in self._mentions:
            mention.refers = referent = self._nodes[concept]
            mention.gender, mention.number = referent.gender, referent.number
            mention.classes = referent.classes
        end = self._next()
        self._enclosures += [Enclosure(start, end, mark, "") for start, mark in self._open[::-1]]
        last = [e._replace(end=end + 1) if e.end < 0 else e for e in self._enclosures]
        marks = root.attributes
        punctuation = Punctuation(marks.get("starts", ""), marks.get("ends", ""), end, last)
        literals = [node for node in self._nodes.values() if "literal" in node.classes]
        return SentenceTree(top, punctuation, literals)

    def _next(self) -> int:
        self._index += _STEP
        return self._index

    def _node(self, concept: Concept, role: str) -> Node:
        attributes = concept.attributes
        node = self._nodes[concept] = self._concepts.word(concept.name, attributes)
        node.tokens = concept.tokens
        self._describe(node, attributes)
        marker_index = self._next()
        early = [edge for edge in concept.edges if self._precedes(edge)]
        children = [self._dependent(*edge) for edge in early]
        node.index = self._next()
        self._enclose(node.index, attributes)
        children += [self._dependent(*edge) for edge in concept.edges if edge not in early]
        for child, child_role in children:
            node.attach(child, child_role)
        relations = (
            attributes["relation"].split(RELATION_JOINT) if attributes.get("relation") else []
        )
        for offset, lemma in enumerate(relations):
            marker = Node(marker_index - offset, lemma, lemma, lemma, "IN", "prep", "case", {}, [])
            node.attach(marker, "case")
            self._reword(marker, lemma)
        return node

    def _precedes(self, edge: tuple[str, Concept, bool]) -> bool:
        role, concept, refers = edge
        position = None if refers else concept.attributes.get("position")
        return position == "before" if position else role in self._terms.precedes

    def _dependent(self, role: str, concept: Concept, refers: bool) -> tuple[Node, str]:
        if role not in self._terms.roles and role not in self._features["role"] or role == "case":
            raise UnknownConcept(unknown("role", role, self._terms.roles))
        name = self._terms.syntax.get(role, role)
        if not refers:
            return self._node(concept, name), name
        mention = Node(self._next(), "", "", "", "", "pron", name, {}, [], NO_ENTRY)
        self._mentions.append((mention, concept))
        return mention, name

    def _describe(self, node: Node, attributes: Mapping[str, str]) -> None:
        for key, written in attributes.items():
            feature, value = self._terms.meant.get((key, written)) or (
                key,
                written.replace("+", "yes"),
            )
            allowed = self._features.get(feature)
            if key in ("number", "gender", "pos") or key not in _OWN:
                if allowed is None:
                    names = {*self._features, *_OWN, *(name for name, _ in self._terms.meant)}
                    raise UnknownConcept(unknown("attribute", f"{key} {written}", names))
                if value not in allowed and "*" not in allowed:
                    raise UnknownConcept(unknown(key, written, allowed))
            if key not in _OWN:
                node.features[feature] = value
        node.pos = attributes.get("pos") or node.pos or "adv"
        node.number = attributes.get("number", node.number)
        node.gender = attributes.get("gender", node.gender)
        node.lemma = attributes.get("lemma", node.lemma)
        node.pause = attributes.get("pause", "")
        if "class" in attributes:
            node.classes = frozenset(attributes["class"].split())
        if node.pos == "v":
            node.features.setdefault("form", "finite")

    def _enclose(self, index: int, attributes: Mapping[str, str]) -> None:
        self._open += [(index - 1, mark) for mark in attributes.get("opens", "").split()]
        for key, end in (("closes", index + 1), ("closes_last", -1)):
            for mark in attributes.get(key, "").split():
                start, opening = self._open.pop() if self._open else (-1, "")
                self._enclosures.append(Enclosure(start, end, opening, mark))
