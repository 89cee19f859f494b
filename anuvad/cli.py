"""The `anuvad` command. Each command imports what it needs, so that --help is quick."""

import gc
import os
import sys
from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from anuvad.streams import read_input, report, write_output
from rbmt.errors import InputError
from rbmt.files import Source
from rbmt.hindi.style import Gender, Politeness, Style

if TYPE_CHECKING:
    from anuvad.translator import Translator

app = typer.Typer(
    help="Translate English to Hindi offline, by rules that you can read and edit.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
UNKNOWN_SHOWN = 20


class Engine(StrEnum):
    AUTO = "auto"
    TRANSFER = "transfer"


Text = Annotated[str | None, Argument(help="English text. Default: standard input.")]
You = Annotated[Politeness, Option(help='The Hindi for "you".')]
Speaker = Annotated[Gender, Option(help='The gender of "I".')]
Listener = Annotated[Gender, Option(help='The gender of "you".')]
DropSubject = Annotated[
    bool, Option("--drop-subject", help="Leave out a pronoun subject that the verb shows.")
]


def _translator(style: Style) -> "Translator":
    from dataclasses import asdict

    from anuvad.translator import Translator

    return Translator(**asdict(style), report=report)


@app.command()
def translate(
    text: Text = None,
    source: Annotated[Path | None, Option("--input", "-i", help="Read this file.")] = None,
    output: Annotated[Path | None, Option("--output", "-o", help="Write this file.")] = None,
    lines: Annotated[bool, Option("--lines", help="One output line for each input line.")] = False,
    engine: Annotated[Engine, Option(help="auto is transfer.")] = Engine.AUTO,
    you: You = Politeness.AAP,
    speaker: Speaker = Gender.MASCULINE,
    listener: Listener = Gender.MASCULINE,
    drop_subject: DropSubject = False,
    jobs: Annotated[int, Option(min=1, help="Processes to translate with.")] = 1,
    as_json: Annotated[bool, Option("--json", help="A JSON object for each line.")] = False,
) -> None:
    """Translate text."""
    from anuvad.jobs import translate_parts

    english = read_input(text, source)
    unknown: Counter[str] = Counter()
    style = Style(you, speaker, listener, drop_subject)

    def chunks() -> Iterator[str]:
        for hindi, words in translate_parts(_translator(style), english, lines, as_json, jobs):
            unknown.update(words)
            yield hindi

    write_output(chunks(), output)
    if unknown:
        shown = ", ".join(word[:40] for word, _ in unknown.most_common(UNKNOWN_SHOWN))
        more = len(unknown) - UNKNOWN_SHOWN
        report(
            f"Not in the lexicon, so kept in English: {shown}" + f" and {more} more" * (more > 0)
        )


@app.command()
def explain(
    text: Text = None,
    you: You = Politeness.AAP,
    speaker: Speaker = Gender.MASCULINE,
    listener: Listener = Gender.MASCULINE,
    drop_subject: DropSubject = False,
) -> None:
    """Show the trees, the rules applied, and the entry behind each Hindi word."""
    from anuvad.explain import explain as describe

    translator = _translator(Style(you, speaker, listener, drop_subject))
    paragraphs = translator.paragraphs(read_input(text, None), trace=True)
    sentences = (sentence for paragraph in paragraphs for sentence in paragraph.sentences)
    write_output("\n".join(describe(sentence)) + "\n\n" for sentence in sentences)


@app.command()
def parse(
    text: Text = None,
    conllu: Annotated[Path | None, Option(help="Take the words from this CoNLL-U file.")] = None,
) -> None:
    """Print the English analysis as CoNLL-U."""
    from anuvad.analyser import Analyser
    from anuvad.resources import Resources

    english = read_input(text, conllu)
    analyser = Analyser(Resources(report=report))
    write_output(analyser.conllu(english, str(conllu) if conllu else None))


@app.command()
def train_parser(
    treebanks: Annotated[list[Path], Argument(help="CoNLL-U files with Penn tags in XPOS.")],
    output: Annotated[Path, Option("--output", "-o", help="The weights file to write.")],
    epochs: Annotated[int, Option(min=1)] = 60,
) -> None:
    """Learn the tagger's and parser's weights. Needs the extra "train"."""
    from anuvad.analyser import Analyser
    from anuvad.resources import Resources
    from rbmt.english.conllu import read_trees

    trees = [tree for path in treebanks for tree in read_trees(Source.read(path).text(), str(path))]
    try:
        from rbmt.english.training import train
    except ImportError:
        sys.exit('anuvad: training needs PyTorch: pip install ".[train]"')
    train(trees, Analyser(Resources(report=report)).reader.evidence, output, epochs, report)


def main() -> None:
    # The matrices are small, so more threads would only burn CPU time.
    for variable in ("OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ.setdefault(variable, "1")
    gc.set_threshold(200_000, 20, 100)
    try:
        app(prog_name="anuvad")
    except InputError as error:
        sys.exit(str(error))
