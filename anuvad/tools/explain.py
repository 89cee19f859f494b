"""Show how a sentence was translated."""

from collections.abc import Iterator

from anuvad.results import Sentence
from rbmt.english.conllu import Analysis
from rbmt.tree import draw

LONGEST_DRAWN = 120  # tokens of a sentence whose trees are drawn as pictures


def explain(sentence: Sentence) -> Iterator[str]:
    analysis = sentence.analysis
    yield from (sentence.english, sentence.hindi, "")
    yield "English tree" + (f" ({analysis.fragments} fragments)" if analysis.fragments else "")
    yield from _english_tree(sentence, analysis)
    yield from ("", "Rules")
    steps = sentence.rules
    yield from _table([(r.name, f'on "{word}"', r.origin) for r, word, lost in steps if not lost])
    if losers := [step for step in steps if step.lost]:
        yield from ("", "Rules that matched and lost")
        yield from _table([(r.name, f'on "{w}"', f"{r.origin}: {why}") for r, w, why in losers])
    if uses := sentence.rendering.examples:
        yield from ("", "Examples")
        for name, way, score, english, hindi in uses:
            yield f"  {name}  {way}, {score:.0%}\n    {english}\n    {hindi}"
    yield from ("", "Hindi tree")
    for root in sentence.rendering.tree.children:
        yield from draw(root, 1)
    yield from ("", "Words")
    for word in sentence.words:
        yield f"  {word.hindi}  ← {word.english or '(added)'}  {word.origin}"


def _english_tree(sentence: Sentence, analysis: Analysis) -> Iterator[str]:
    dependents: dict[int, list[int]] = {}
    for word, head in enumerate(analysis.heads):
        dependents.setdefault(head, []).append(word)
    stack = [(word, 1) for word in dependents[-1]]
    while stack:
        word, depth = stack.pop()
        text = sentence.tokens[word].text
        yield f"{'  ' * depth}{analysis.roles[word]}: {text} [{analysis.tags[word]}]"
        stack += [(child, depth + 1) for child in reversed(dependents.get(word, []))]


def _table(rows: list[tuple[str, str, str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  " + "  ".join(map(str.ljust, row, widths)).rstrip()
