"""Count the lexicon, and measure its coverage of a text and its genders against a treebank.

Usage: python benchmarks/lexicon.py TEXT.en hi_hdtb.conllu
It prints figures only, so the text stays unread.
"""

import re
import sys
import unicodedata
from collections import Counter, defaultdict
from pathlib import Path

from anuvad.analyser import Analyser
from anuvad.resources import Resources
from rbmt.english.tokens import Kind
from rbmt.lexicon.index import read_rows


def plain(hindi: str) -> str:
    return unicodedata.normalize("NFD", hindi).replace("़", "").replace("ँ", "ं")


def main(text: str, treebank: str) -> None:
    resources = Resources()
    rows = [row.cells for row in read_rows(resources.lexicon_sources())]
    names = {english for english, _, pos, *_ in rows if pos == "name"}
    words = {english for english, _, pos, *_ in rows if pos != "name"}
    phrases = {english for english in words if " " in english}
    print(
        f"{len(rows)} rows: {len(words - phrases)} lemmas, "
        f"{len(phrases)} phrases, {len(names)} names"
    )

    analyser = Analyser(resources)
    tokens = [
        token.text
        for line in Path(text).read_text("utf-8").splitlines()
        for token in analyser.tokeniser.tokenise(line)
        if token.kind is Kind.WORD and token.text.isalpha() and token.text.islower()
    ]
    known = sum(map(analyser.reader.is_known, tokens))
    print(f"{100 * known / len(tokens):.2f}% of lower-case word tokens are in the lexicon")

    theirs: dict[str, Counter[str]] = defaultdict(Counter)
    for line in Path(treebank).read_text("utf-8").splitlines():
        columns = line.split("\t")
        if columns[3:4] == ["NOUN"] and (gender := re.search(r"Gender=(\w)", columns[5])):
            theirs[plain(columns[2])][gender[1].lower()] += 1
    ours: dict[str, Counter[str]] = defaultdict(Counter)
    for _, hindi, pos, gender, *_ in rows:
        if pos == "n":
            ours[plain(hindi)][gender[0]] += 1
    shared = sorted(ours.keys() & theirs.keys())
    different = [
        w for w in shared if ours[w].most_common(1)[0][0] != theirs[w].most_common(1)[0][0]
    ]
    print(f"{100 - 100 * len(different) / len(shared):.1f}% of {len(shared)} nouns agree in gender")
    print("The others:", *(f"{word} ({ours[word].most_common(1)[0][0]})" for word in different))


if __name__ == "__main__":
    main(*sys.argv[1:])
