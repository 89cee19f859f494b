"""Commands for working on rules and lexicons."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from anuvad.cli import options
from anuvad.cli.streams import read_input, report, write_lines, write_output
from anuvad.engines import EngineName

app = typer.Typer()
Word = Annotated[str, Argument(help="An English word or phrase, or a Hindi word.")]


@app.command()
def init(folder: Annotated[Path, Argument(metavar="DIR")]) -> None:
    """Make a project, with a working sample of each kind of file."""
    from anuvad.tools.new_project import create

    write_lines(map(str, create(folder)))
    report(f"Try it: anuvad test --project {folder}")


@app.command()
def check(project: options.Project = None) -> None:
    """Report every mistake in the grammars, rules, lexicons and settings."""
    from anuvad.resources import Resources
    from anuvad.tools.check import find_problems

    problems = find_problems(Resources(project, report))
    write_lines(map(str, problems))
    report(f"{len(problems)} to mend." if problems else "No mistakes found.")
    raise typer.Exit(bool(problems))


@app.command()
def test(
    suites: Annotated[
        list[Path] | None, Argument(help="Default: the rules' examples, and the project's tests/.")
    ] = None,
    engine: options.Engine = EngineName.AUTO,
    project: options.Project = None,
    junit: Annotated[Path | None, Option(help="Also write JUnit XML to this file.")] = None,
    snapshot: Annotated[
        Path | None, Option(help="Show how this corpus's translation has changed.")
    ] = None,
    accept: Annotated[
        bool, Option("--accept", help="Make the present output the snapshot.")
    ] = False,
    you: options.You = None,
    speaker: options.Speaker = None,
    listener: options.Listener = None,
    drop_subject: options.DropSubject = None,
) -> None:
    """Run the rules' examples and test suites, or compare a corpus with its snapshot."""
    from anuvad.tools import snapshots
    from anuvad.tools import suites as testing

    translator = options.translator(
        engine=engine,
        project=project,
        you=you,
        speaker=speaker,
        listener=listener,
        drop_subject=drop_subject,
    )
    if snapshot:
        comparison = snapshots.compare(translator, snapshot)
        if accept or comparison.first:
            write_output(comparison.stored(), comparison.path)
        write_lines(comparison.summary(accept))
        raise typer.Exit(bool(comparison.changes) and not accept)
    results = testing.run(translator, suites or [])
    write_lines(testing.summary(results))
    if junit:
        write_output([testing.junit(results)], junit)
    raise typer.Exit(any(result.failure for result in results))


@app.command()
def coverage(
    file: Annotated[Path, Argument(help="English text.")],
    lines: options.Lines = False,
    project: options.Project = None,
) -> None:
    """List unknown words as rows to fill in, and the sentences that do not parse whole."""
    from anuvad.tools.coverage import coverage as measure

    text = read_input(None, file)
    write_lines(measure(options.translator(project=project), text, lines))


@app.command()
def lookup(word: Word, project: options.Project = None) -> None:
    """Show a word's entries and phrases."""
    from anuvad.resources import Resources
    from anuvad.tools.words import WordTools

    write_lines(WordTools(Resources(project, report)).lookup(word))


@app.command()
def inflect(word: Word, project: options.Project = None) -> None:
    """Show a word's Hindi paradigm."""
    from anuvad.resources import Resources
    from anuvad.tools.words import WordTools

    write_lines(WordTools(Resources(project, report)).inflect(word))
