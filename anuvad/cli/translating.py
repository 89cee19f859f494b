"""Commands that translate or analyse text."""

import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from anuvad.cli import options
from anuvad.cli.streams import (
    open_input,
    progress_bar,
    read_input,
    report,
    write_bytes,
    write_output,
)
from anuvad.documents.formats import Format, format_of
from anuvad.engines import EngineName
from rbmt.errors import InputError, Problem

app = typer.Typer()
interlingua = typer.Typer(
    help="Turn English into meaning graphs, and those into Hindi.", no_args_is_help=True
)
app.add_typer(interlingua, name="interlingua")
UNKNOWN_SHOWN = 20


@app.command()
def translate(
    text: options.Text = None,
    source: options.Input = None,
    output: options.Output = None,
    lines: options.Lines = False,
    engine: options.Engine = EngineName.AUTO,
    project: options.Project = None,
    you: options.You = None,
    speaker: options.Speaker = None,
    listener: options.Listener = None,
    drop_subject: options.DropSubject = None,
    kind: Annotated[Format | None, Option("--format", help="Default: by extension.")] = None,
    jobs: Annotated[
        int | None, Option(min=1, help="Processes. Default: all cores, for large input.")
    ] = None,
    cluster: Annotated[
        str | None, Option(metavar="ADDRESS", help="Translate on this Dask scheduler's workers.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Translate text, or a document: Markdown, HTML, DOCX, subtitles, PO or XLIFF."""
    from anuvad.documents.files import Job
    from anuvad.jobs import Workers

    kind = kind or format_of(source, None if as_json else output)
    to_terminal = not output and sys.stdout.isatty()
    if kind is Format.DOCX and to_terminal:
        raise InputError(Problem("", 0, "name the DOCX file to write, with -o"))
    name, file = open_input(text, source)
    translator = options.translator(
        engine=engine,
        project=project,
        you=you,
        speaker=speaker,
        listener=listener,
        drop_subject=drop_subject,
    )
    with progress_bar(not to_terminal and not file.isatty()) as progress:
        job = Job(translator, kind, lines, as_json, Workers(jobs, cluster), progress)
        write_bytes(job.output(name, file), output)
    if unknown := job.unknown:
        shown = ", ".join(word[:40] for word, _ in unknown.most_common(UNKNOWN_SHOWN))
        more = len(unknown) - UNKNOWN_SHOWN
        report(
            f"Not in the lexicon, so kept in English: {shown}" + f" and {more} more" * (more > 0)
        )


@app.command()
def explain(
    text: options.Text = None,
    source: options.Input = None,
    html: Annotated[Path | None, Option(help="Also draw the trees and links in this file.")] = None,
    engine: options.Engine = EngineName.AUTO,
    project: options.Project = None,
    you: options.You = None,
    speaker: options.Speaker = None,
    listener: options.Listener = None,
    drop_subject: options.DropSubject = None,
) -> None:
    """Show the trees, the rules that fired or lost, and the entry behind each Hindi word."""
    from anuvad.tools.explain import explain as describe

    translator = options.translator(
        engine=engine,
        project=project,
        you=you,
        speaker=speaker,
        listener=listener,
        drop_subject=drop_subject,
    )
    paragraphs = translator.paragraphs(read_input(text, source), trace=True)
    found = (sentence for paragraph in paragraphs for sentence in paragraph.sentences)
    sentences = list(found) if html else []
    write_output("\n".join(describe(sentence)) + "\n\n" for sentence in sentences or found)
    if html:
        from anuvad.tools.drawing import page

        write_output(page(sentences), html)


@app.command()
def parse(
    text: options.Text = None,
    source: options.Input = None,
    conllu: Annotated[Path | None, Option(help="Take the words from this CoNLL-U file.")] = None,
    project: options.Project = None,
) -> None:
    """Print the English analysis as CoNLL-U."""
    from anuvad.analyser import Analyser
    from anuvad.resources import Resources

    if source and conllu:
        raise InputError(Problem("", 0, "give either -i or --conllu, not both"))
    english = read_input(text, source or conllu)
    analyser = Analyser(Resources(project, report))
    write_output(analyser.conllu(english, str(conllu) if conllu else None))


@interlingua.command()
def encode(
    text: options.Text = None,
    source: options.Input = None,
    output: options.Output = None,
    lines: options.Lines = False,
    project: options.Project = None,
) -> None:
    """Print the meaning of each sentence in PENMAN notation."""
    from anuvad import graphs

    english = read_input(text, source)
    write_output(graphs.encode(options.translator(project=project), english, lines), output)


@interlingua.command()
def decode(
    source: options.Input = None,
    output: options.Output = None,
    project: options.Project = None,
    you: options.You = None,
    speaker: options.Speaker = None,
    listener: options.Listener = None,
    drop_subject: options.DropSubject = None,
) -> None:
    """Make Hindi from PENMAN graphs alone."""
    from anuvad import graphs

    text = read_input(None, source)
    translator = options.translator(
        project=project, you=you, speaker=speaker, listener=listener, drop_subject=drop_subject
    )
    write_output([graphs.decode(translator, text, str(source or "standard input"))], output)
