"""Commands that relearn the shipped weights."""

import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from anuvad.cli.streams import report
from rbmt.errors import InputError, Problem
from rbmt.files import Source

app = typer.Typer()
Weights = Annotated[Path, Option("--output", "-o", help="The weights file to write.")]


def _check_folder(output: Path) -> None:
    """Fail before training rather than after it."""
    if not output.parent.is_dir() or output.is_dir():
        raise InputError(Problem(str(output), 0, "cannot write a file there"))


@app.command()
def train_parser(
    treebanks: Annotated[list[Path], Argument(help="CoNLL-U files with Penn tags in XPOS.")],
    output: Weights,
    epochs: Annotated[int, Option(min=1)] = 60,
) -> None:
    """Learn the tagger's and parser's weights. Needs the extra "train"."""
    from anuvad.analyser import Analyser
    from anuvad.resources import Resources
    from rbmt.english.conllu import read_trees

    _check_folder(output)
    resources = Resources(report=report)
    # The project's own treebank is small, and has what the others lack, so it counts twice.
    sources = [*map(Source.read, treebanks), *resources.shipped("grammars/english/treebank/*") * 2]
    trees = [tree for source in sources for tree in read_trees(source.text(), source.name)]
    try:
        from rbmt.english.training import train
    except ImportError:
        sys.exit('anuvad: training needs PyTorch: pip install ".[train]"')
    train(trees, Analyser(resources).reader.evidence, output, epochs, report)


@app.command()
def train_transliterator(
    dakshina: Annotated[Path, Argument(help="TSV of Devanagari, Latin and count.")],
    output: Weights,
    texts: Annotated[
        list[Path] | None,
        Argument(help="NAME.en files to mine names from, each with its NAME.hi beside it."),
    ] = None,
) -> None:
    """Learn the weights of the transliterator for names."""
    from anuvad.resources import Resources
    from rbmt.transliteration.training import train, training_pairs

    _check_folder(output)
    parallel = [(Source.read(path), Source.read(path.with_suffix(".hi"))) for path in texts or []]
    train(training_pairs(Source.read(dakshina), Resources().lexicon_sources(), parallel), output)
