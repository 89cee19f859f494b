"""Commands that relearn the shipped weights."""

import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from anuvad.cli import options
from anuvad.cli.streams import report, write_output
from rbmt.errors import InputError, Problem
from rbmt.files import Source, read_parallel

app = typer.Typer()
Weights = Annotated[Path, Option("--output", "-o", help="The weights file to write.")]


def _sides(english: Path) -> tuple[Source, Source]:
    return Source.read(english), Source.read(english.with_suffix(".hi"))


def _check_folder(output: Path) -> None:
    """Fail before training rather than after it."""
    if not output.parent.is_dir() or output.is_dir():
        raise InputError(Problem(str(output), 0, "cannot write a file there"))


@app.command()
def train_parser(
    treebanks: Annotated[list[Path], Argument(help="CoNLL-U files with Penn tags in XPOS.")],
    output: Weights,
    epochs: Annotated[int | None, Option(min=1, help="Default: 60, or 30 with a teacher.")] = None,
    teacher: Annotated[
        str | None,
        Option(help="A pretrained encoder, by name at Hugging Face or in a folder, to label text."),
    ] = None,
    text: Annotated[list[Path] | None, Option(help="More English for the teacher.")] = None,
) -> None:
    """Learn the tagger's and parser's weights. Needs the extra "train"."""
    from anuvad.analyser import Analyser
    from anuvad.resources import Resources
    from anuvad.statistical.models import shipped_pairs
    from rbmt.english.conllu import read_trees
    from rbmt.english.parser import LONGEST

    _check_folder(output)
    if text and not teacher:
        raise InputError(Problem("", 0, "--text needs a --teacher to label it"))
    resources = Resources(report=report)
    analyser = Analyser(resources)
    # The project's own treebank is small, and has what the others lack, so it counts twice.
    sources = [*map(Source.read, treebanks), *resources.shipped("grammars/english/treebank/*") * 2]
    trees = [tree for source in sources for tree in read_trees(source.text(), source.name)]
    try:
        from rbmt.english.training import train

        if teacher:
            from rbmt.english.teacher import taught_by
    except ImportError as error:
        sys.exit(f'anuvad: training needs {error.name}: pip install ".[train]"')
    taught = []
    if teacher:
        texts = [*map(Source.read, text or []), *resources.shipped("grammars/english/practice/*")]
        lines = [line for source in texts for line in source.text().splitlines()]
        lines += [pair.source for pair in shipped_pairs(resources)]
        sentences = dict.fromkeys(
            tuple(token.seen_as for token in tokens[:LONGEST])
            for line in lines
            for tokens in analyser.splitter.split(line)
        )
        taught = taught_by(teacher, trees, [*sentences], report)
    epochs = epochs or (30 if teacher else 60)
    train(trees, taught, analyser.reader.evidence, output, epochs, report)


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
    parallel = [_sides(path) for path in texts or []]
    train(training_pairs(Source.read(dakshina), Resources().lexicon_sources(), parallel), output)


@app.command()
def train_senses(
    texts: Annotated[list[Path], Argument(help="NAME.en files, each with its NAME.hi beside it.")],
    output: Weights,
) -> None:
    """Learn which neighbouring words select which sense, from these and the shipped examples."""
    from anuvad.auto.training import clue_table
    from anuvad.statistical.models import shipped_pairs

    _check_folder(output)
    translator = options.translator(engine="transfer")
    pairs = [pair for path in texts for pair in read_parallel(*_sides(path))]
    pairs += [(pair.source, pair.target) for pair in shipped_pairs(translator.resources)]
    write_output((line + "\n" for line in clue_table(translator, pairs)), output)
