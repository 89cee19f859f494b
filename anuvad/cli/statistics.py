"""Commands that learn from a parallel corpus."""

import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from anuvad.cli import options
from anuvad.cli.streams import report, write_lines, write_output
from rbmt.errors import InputError, Problem
from rbmt.files import Source, read_parallel, replacing

app = typer.Typer()
Side = Annotated[Path, Argument(help="A sentence on each line.")]
_TUNED_FROM, _TUNED_ON = 3000, 300  # pairs


@app.command()
def train(
    source: Side,
    target: Side,
    project: options.Project = None,
    dev: Annotated[
        tuple[Path, Path] | None,
        Option(help="A source and a target file to tune on, like the text you will translate."),
    ] = None,
    monolingual: Annotated[
        list[Path] | None, Option(help="More text in the target language.")
    ] = None,
    read_arpa: Annotated[Path | None, Option(help="Use this language model.")] = None,
    write_arpa: Annotated[Path | None, Option(help="Also write the language model here.")] = None,
) -> None:
    """Train the project's statistical model."""
    from anuvad.resources import MODEL, Resources
    from anuvad.statistical import models
    from statmt import training, tuning
    from statmt.language_model import arpa_lines

    def read(*paths: Path) -> list[models.Pair]:
        lines = enumerate(read_parallel(*map(Source.read, paths)), 1)
        pairs = [
            models.Pair(a, b, str(paths[1]), n) for n, (a, b) in lines if a.strip() and b.strip()
        ]
        if not pairs:
            raise InputError(Problem(str(paths[0]), 0, "has no sentence with a translation"))
        return pairs

    if not project:
        message = "a model is kept in a project: run `anuvad init DIR`, then add --project DIR"
        raise InputError(Problem("", 0, message))
    resources = Resources(project, report)
    pairs, held = read(source, target), read(*dev) if dev else []
    extra = [line for path in monolingual or [] for line in Source.read(path).text().splitlines()]
    arpa = Source.read(read_arpa) if read_arpa else None
    if hindi := models.is_for_hindi(pairs):
        # A slice of the corpus would teach the tuner to trust the corpus on every other text.
        pairs += models.shipped_pairs(resources)
    elif not dev and len(pairs) >= _TUNED_FROM:
        every = len(pairs) // _TUNED_ON
        held = pairs[::every]
        del pairs[::every]
    steps = len(pairs) + training.STEPS + (len(held) + tuning.ROUNDS if held else 0)
    with typer.progressbar(length=steps, label="Training", file=sys.stderr) as bar:
        trainer = models.Trainer(hindi, lambda: bar.update(1))
        model = trainer.train(pairs, extra, arpa)
        if held:
            trainer.tune(model, held)
    path = project / MODEL
    path.parent.mkdir(exist_ok=True)
    with replacing(path) as draft:
        model.save(draft)
    if write_arpa:
        write_output(
            (line + "\n" for line in arpa_lines(model.language, model.targets)), write_arpa
        )
    report(f"Wrote {path}. Translate with: --project {project} --engine statistical")


@app.command()
def align(
    source: Path,
    target: Path,
    sentences: Annotated[
        bool, Option("--sentences", help="Pair the sentences of two documents.")
    ] = False,
    tokenized: Annotated[
        bool, Option("--tokenized", help="Count words as the spaces divide them.")
    ] = False,
    project: options.Project = None,
) -> None:
    """Print the word links of each pair of lines, or with --sentences a table of sentences."""
    files = Source.read(source), Source.read(target)
    if sentences:
        from anuvad.exchange.documents import paired
        from anuvad.exchange.tables import table_lines

        pairs = paired(options.translator(project=project), *files)
        write_output(table_lines(pairs, ("english", "hindi")))
        return
    from anuvad.resources import Resources
    from anuvad.statistical.groups import Groups
    from anuvad.statistical.words import dictionary, stem
    from ebmt.example import write_links
    from ebmt.words import words
    from statmt import alignment

    split, lines = str.split if tokenized else words, read_parallel(*files)
    left, right = ([[*map(sys.intern, split(pair[n].lower()))] for pair in lines] for n in (0, 1))
    resources = Resources(project, report)
    links = alignment.align(left, right, dictionary(resources), stem)
    write_lines(map(write_links, map(Groups(resources).completed, left, right, links)))
