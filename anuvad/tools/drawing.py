"""Draw a sentence's two trees and its word links as a web page."""

from collections.abc import Iterator, Sequence
from html import escape

from nltk import Tree
from nltk.tree import TreePrettyPrinter

from anuvad.results import Sentence
from anuvad.tools.explain import LONGEST_DRAWN, explain
from rbmt.tree import Node

_STYLE = """body { font-family: "Noto Sans", "Noto Sans Devanagari", sans-serif; margin: 2em; }
figure { margin: 1em 0; overflow-x: auto; } figcaption { color: #555; }
.links line { stroke: #47a; } .links text { text-anchor: middle; font-size: 15px; }"""


def page(sentences: Sequence[Sentence]) -> Iterator[str]:
    yield '<!doctype html>\n<meta charset="utf-8">\n<title>Anuvad</title>\n'
    yield f"<style>{_STYLE}</style>\n"
    for sentence in sentences:
        yield f'<h2>{escape(sentence.english)}</h2>\n<h2 lang="hi">{escape(sentence.hindi)}</h2>\n'
        if len(sentence.tokens) <= LONGEST_DRAWN:
            figures = {
                "English tree": _svg(_english_tree(sentence)),
                "Word links (point at a Hindi word for its source)": _links(sentence),
                "Hindi tree": _svg(_hindi_tree(sentence)),
            }
            for caption, drawing in figures.items():
                yield f"<figure><figcaption>{caption}</figcaption>{drawing}</figure>\n"
        details = escape("\n".join(explain(sentence)))
        yield f"<details><summary>Rules and entries</summary><pre>{details}</pre></details>\n"


def _svg(tree: Tree) -> str:
    """NLTK escapes the labels."""
    return str(TreePrettyPrinter(tree).svg()) if tree.leaves() else ""


def _english_tree(sentence: Sentence) -> Tree:
    analysis = sentence.analysis

    def branches(head: int) -> list[Tree]:
        words = [word for word, above in enumerate(analysis.heads) if above == head or word == head]
        return [
            Tree(analysis.tags[word], [sentence.tokens[word].text])
            if word == head
            else Tree(analysis.roles[word], branches(word))
            for word in words
        ]

    return Tree("sentence", branches(-1))


def _hindi_tree(sentence: Sentence) -> Tree:
    written = {node: (place, text) for place, (text, node) in enumerate(sentence.written()) if node}

    def branch(node: Node) -> tuple[int, Tree]:
        dependents = [*node.children, *filter(None, [node.marker])]
        parts = [part for part in map(branch, dependents) if part[1].leaves()]
        if node in written:
            parts.append((written[node][0], Tree(node.pos, [written[node][1]])))
        parts.sort(key=lambda part: part[0])
        return parts[0][0] if parts else 0, Tree(
            node.role or "sentence", [part[1] for part in parts]
        )

    return branch(sentence.rendering.tree)[1]


def _centres(texts: Sequence[str]) -> list[int]:
    centres, edge = [], 10
    for text in texts:
        width = 9 * len(text) + 18
        centres.append(edge + width // 2)
        edge += width
    return [*centres, edge]


def _links(sentence: Sentence) -> str:
    english, hindi = [token.text for token in sentence.tokens], sentence.words
    above, below = _centres(english), _centres([word.hindi for word in hindi])
    shapes = [
        f'<text x="{x}" y="20">{escape(text)}</text>'
        for x, text in zip(above, english, strict=False)
    ]
    for x, word in zip(below, hindi, strict=False):
        shapes.append(
            f'<text x="{x}" y="130"><title>{escape(word.origin)}</title>{escape(word.hindi)}</text>'
        )
        shapes += [f'<line x1="{above[n]}" y1="28" x2="{x}" y2="110"/>' for n in word.tokens]
    width = max(above[-1], below[-1])
    return f'<svg class="links" width="{width}" height="145">{"".join(shapes)}</svg>'
