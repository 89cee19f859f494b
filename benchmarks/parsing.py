"""Count the sentences of a treebank that the grammar parses whole, not in fragments.

Usage: python benchmarks/parsing.py FILE.conllu
"""

import sys
from pathlib import Path

from anuvad.analyser import Analyser
from anuvad.resources import Resources
from rbmt.english.conllu import read_trees


def main(treebank: str) -> None:
    analyser = Analyser(Resources())
    trees = read_trees(Path(treebank).read_text("utf-8"), treebank)
    sentences = [[analyser.tokeniser.whole(word).seen_as for word in tree.words] for tree in trees]
    whole = sum(not analysis.fragments for analysis in analyser.parser.parse(sentences))
    print(f"{whole / len(sentences):.1%} of {len(sentences)} sentences parse whole")


if __name__ == "__main__":
    main(*sys.argv[1:])
