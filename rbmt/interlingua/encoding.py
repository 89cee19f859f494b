"""From the tree that the encode rules leave to the meaning graph."""

from rbmt.english.punctuation import Punctuation
from rbmt.english.sentence_tree import SentenceTree
from rbmt.interlingua.concepts import Concepts
from rbmt.interlingua.graph import PART, SEQUENCE, Concept, Terms
from rbmt.tree import Node

RELATION_JOINT = " + "  # "from behind" is the relation "behind + from".


def to_graph(sentence: SentenceTree, concepts: Concepts, terms: Terms) -> Concept:
    top = sentence.top
    for node in top.subtree():
        for marker in _markers(node):
            for child in marker.children[:]:
                node.attach(child, "dep")
    nodes = top.subtree()[1:]
    present = set(nodes)
    mentions = {n for n in nodes if n.refers in present and not n.children and not n.marker}
    for mention in [node for node in nodes if node in mentions]:  # Heads come first.
        if mention.refers in mentions:
            mention.refers = mention.refers and mention.refers.refers
    mentions -= {node for node in mentions if node.refers in mentions or not node.refers}
    graph = {node: _concept(node, concepts, terms) for node in nodes if node not in mentions}
    root = Concept(SEQUENCE)
    for node in nodes:
        assert node.parent
        if node.parent is top:
            root.edges.append((PART, graph[node], False))
            continue
        role = terms.semantics.get(node.role, node.role)
        if node.refers and node in mentions:
            graph[node.parent].edges.append((role, graph[node.refers], True))
            continue
        graph[node.parent].edges.append((role, graph[node], False))
        before = (
            node.index <= node.parent.index if not node.text else node.index < node.parent.index
        )
        if before != (role in terms.precedes) and node.text:
            graph[node].attributes["position"] = "before" if before else "after"
    root = root.edges[0][1] if len(root.edges) == 1 else root
    _note_punctuation(sentence.punctuation, root, graph)
    return root


def _markers(node: Node) -> list[Node]:
    return [node.marker, *_markers(node.marker)] if node.marker else []


def _concept(node: Node, concepts: Concepts, terms: Terms) -> Concept:
    name, attributes = concepts.name(node)
    entry, features = node.entry, dict(node.features)
    if features.get("form") == "finite" and "tense" in features:
        del features["form"]
    if node.number == "pl" and not entry.plural:
        attributes["number"] = "pl"
    if node.gender != entry.gender and node.gender:
        attributes["gender"] = node.gender
    for feature in features.items():
        key, value = terms.written.get(feature) or (feature[0], feature[1].replace("yes", "+"))
        if key:
            attributes[key] = value
    if node.marker:
        attributes["relation"] = RELATION_JOINT.join(marker.lemma for marker in _markers(node))
    if node.pos != entry.pos or (name == "word" and node.pos != "n"):
        attributes["pos"] = node.pos
    if node.classes != entry.classes:
        attributes["class"] = " ".join(sorted(node.classes))
    if node.lemma != entry.english.lower() and "value" not in attributes and node.lemma:
        attributes["lemma"] = node.lemma
    if node.pause:
        attributes["pause"] = node.pause
    return Concept(name, attributes, [], node.tokens)


def _note_punctuation(punctuation: Punctuation, root: Concept, graph: dict[Node, Concept]) -> None:
    """Quotation marks and brackets open at one concept and close at another."""
    words = sorted(graph, key=lambda node: node.index)
    after = punctuation.after
    for start, end, opening, closing in punctuation.enclosures:
        inside = [graph[node] for node in words if start < node.index < end]
        if not inside:
            after += opening + closing
            continue
        first, last = inside[0].attributes, inside[-1].attributes
        if opening:
            first["opens"] = f"{opening} {first.get('opens', '')}".strip()
        if closing:
            key = "closes_last" if end > punctuation.after_index else "closes"
            last[key] = f"{last.get(key, '')} {closing}".strip()
    ends = {"starts": punctuation.before, "ends": after}
    root.attributes.update({key: marks for key, marks in ends.items() if marks})
