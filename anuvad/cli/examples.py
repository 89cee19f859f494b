"""Commands for curating examples."""

import json
import sys
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from anuvad.cli import options
from anuvad.cli.streams import report, write_lines
from ebmt.example import Example, Status
from rbmt.errors import InputError, Problem
from rbmt.files import replacing

if TYPE_CHECKING:
    from anuvad.examples import Examples

app = typer.Typer()
commands = typer.Typer(help="Curate a project's example translations.", no_args_is_help=True)
app.add_typer(commands, name="examples")

Id = Annotated[int, Argument(help="The example's number.")]
Domain = Annotated[str | None, Option(help="A subject, such as law.")]
Origin = Annotated[str | None, Option("--source", help="Where it came from.")]
State = Annotated[Status | None, Option(help="One that awaits review is never used.")]
Limit = Annotated[int, Option(min=1, max=1_000_000)]
Second = Annotated[Path | None, Argument(help="The Hindi file, if FILE is plain English text.")]
PROGRESS_EVERY = 10_000


def _examples(project: Path | None) -> "Examples":
    from anuvad.examples import Examples
    from anuvad.resources import Resources

    return Examples(
        Resources(project, report), lambda: options.translator(project=project).workshop
    )


def _line(example: Example) -> str:
    notes = ", ".join(
        filter(None, [example.domain, example.status * (example.status != Status.APPROVED)])
    )
    return f"{example.name}{f' ({notes})' * bool(notes)}\n  {example.english}\n  {example.hindi}"


def _labelled(examples: Iterable[Example], **labels: str | None) -> Iterator[Example]:
    for number, example in enumerate(examples, 1):
        for name, value in labels.items():
            setattr(example, name, value or getattr(example, name))
        if number % PROGRESS_EVERY == 0:
            print(
                f"Read {number:,} examples…",
                end="\r" if sys.stderr.isatty() else "\n",
                file=sys.stderr,
            )
        yield example


@commands.command()
def add(
    english: str,
    hindi: str,
    project: options.Project = None,
    domain: Domain = None,
    source: Origin = None,
    status: State = None,
) -> None:
    """Add one example."""
    example = Example(english, hindi)
    outcome = _examples(project).add(
        _labelled([example], domain=domain, source=source, status=status)
    )
    if not outcome.added:
        raise InputError(Problem("", 0, f"not added: {', '.join(outcome.skipped)}"))
    write_lines([f"Added {example.name}."])


@commands.command()
def edit(
    number: Id,
    english: str | None = None,
    hindi: str | None = None,
    project: options.Project = None,
    domain: Domain = None,
    source: Origin = None,
    status: State = None,
) -> None:
    """Change an example. New wording is aligned again."""
    changes = {
        "english": english,
        "hindi": hindi,
        "domain": domain,
        "source": source,
        "status": status,
    }
    if all(value is None for value in changes.values()):
        raise InputError(Problem("", 0, f"give at least one of --{', --'.join(changes)}"))
    write_lines([_line(_examples(project).edit(number, **changes))])


@commands.command()
def remove(numbers: list[int], project: options.Project = None) -> None:
    """Remove examples, and print them."""
    write_lines(map(_line, _examples(project).remove(numbers)))


@commands.command("list")
def list_examples(
    project: options.Project = None, domain: Domain = None, status: State = None
) -> None:
    """List the database's examples."""
    from ebmt.words import tidy

    domain = domain and tidy(domain)
    found = _examples(project).database.select(
        "(?1 IS NULL OR domain = ?1) AND (?2 IS NULL OR status = ?2)", (domain, status)
    )
    write_lines(map(_line, found))


@commands.command()
def search(
    text: str,
    project: options.Project = None,
    concordance: Annotated[
        bool, Option("--concordance", help="Find a phrase. Hindi always is.")
    ] = False,
    threshold: Annotated[
        int, Option(min=1, max=100, help="The least similarity, in per cent.")
    ] = 60,
    limit: Limit = 10,
    as_json: options.Json = False,
) -> None:
    """Find similar sentences, with their differences; or the examples that contain a phrase."""
    from dataclasses import asdict

    from ebmt.retrieval import Match, differences
    from ebmt.words import is_hindi, tidy

    memory, text = _examples(project).memory, tidy(text)
    phrase = concordance or is_hindi(text)
    if phrase:
        matches = [Match(1.0, example) for example in islice(memory.concordance(text), limit)]
    else:
        matches = memory.search(text, threshold / 100, limit, usable=False)
    for score, example in matches:
        if as_json:
            write_lines(
                [json.dumps({"score": round(score, 3), **asdict(example)}, ensure_ascii=False)]
            )
        else:
            write_lines([f"{score:.0%} " * (not phrase) + _line(example)])
            write_lines([f"  {differences(example.english, text)}"] * (score < 1))
    if not matches:
        report("Nothing found.")


@commands.command()
def show(
    number: Id,
    links: Annotated[str | None, Option(help='Correct the word links: "0-0 1-2".')] = None,
    project: options.Project = None,
) -> None:
    """Show an example with its word links, or correct them."""
    from ebmt.words import words

    examples = _examples(project)
    example = examples.database.get(number) if links is None else examples.edit(number, links=links)
    english, hindi = words(example.english), words(example.hindi)
    write_lines([f"{example.name}: {example.status}, from {example.source or 'no named source'}"])
    write_lines([f"created {example.created}, updated {example.updated}"])
    write_lines(" ".join(f"{n}:{word}" for n, word in enumerate(side)) for side in (english, hindi))
    write_lines(f"  {i}-{j}  {english[i]}  {hindi[j]}" for i, j in example.linked())


@commands.command("import")
def import_examples(
    file: Path,
    hindi: Second = None,
    sentences: Annotated[
        bool, Option("--sentences", help="The two files are documents: pair their sentences.")
    ] = False,
    project: options.Project = None,
    domain: Domain = None,
    source: Origin = None,
    status: State = None,
) -> None:
    """Import TSV, CSV, XLSX, TMX, XLIFF, PO or two text files: all of it, or nothing."""
    from anuvad.exchange import documents, formats, tables
    from rbmt.files import Source

    translator = options.translator(project=project)
    if sentences and not hindi:
        raise InputError(Problem("", 0, "--sentences needs an English and a Hindi file"))
    if hindi and sentences:
        found = documents.paired(translator, Source.read(file), Source.read(hindi))
    else:
        found = tables.read_line_pairs(file, hindi) if hindi else formats.format_of(file)[0](file)
    found = formats.with_hindi(found, hindi or file)
    labelled = _labelled(found, domain=domain, source=source, status=status)
    write_lines([str(translator.examples.add(labelled))])


@commands.command()
def export(file: Path, hindi: Second = None, project: options.Project = None) -> None:
    """Export the database in any format that can be imported."""
    from anuvad.exchange import formats, tables

    database = _examples(project).database
    with database.reading():
        count = database.count()
        if not hindi:
            write = formats.format_of(file)[1]
            with replacing(file) as draft:
                write(database.select(), draft)
        elif file.resolve() == hindi.resolve():
            raise InputError(Problem(str(file), 0, "cannot hold both the English and the Hindi"))
        else:
            usable = database.select("status != ?", (Status.REVIEW,))
            with replacing(file) as left, replacing(hindi) as right:
                written = tables.write_line_pairs(usable, left, right)
            if written < count:
                report(f"Left out {count - written} awaiting review: plain text cannot mark them.")
            count = written
    report(f"Exported {count}.")


@commands.command()
def dedupe(
    project: options.Project = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Only list them.")] = False,
) -> None:
    """Remove examples that differ from another only in case, spacing or spelling."""
    from ebmt.curation import duplicates

    database = _examples(project).database
    with database.writing():
        found = list(duplicates(database))
        database.remove(example.id for example, _ in found if not dry_run)
    write_lines(f"{_line(example)}\n  repeats {kept.name}" for example, kept in found)
    write_lines([f"{len(found)} {'to remove' if dry_run else 'removed'}."])


@commands.command()
def stats(project: options.Project = None, as_json: options.Json = False) -> None:
    """Count the project's database by domain, status and source."""
    database = _examples(project).database
    columns = ("domain", "status", "source")
    counts = {
        c: dict(database.query(f"SELECT {c}, count(*) FROM examples GROUP BY {c}")) for c in columns
    }
    total = sum(counts["status"].values())
    if as_json:
        write_lines([json.dumps({"count": total, **counts}, ensure_ascii=False)])
        return
    write_lines([f"{total} example{'s' * (total != 1)}"])
    write_lines(
        f"  {c} {value or '(none)'}: {n}" for c in columns for value, n in counts[c].items()
    )


@commands.command()
def check(project: options.Project = None) -> None:
    """List suspect pairs: numbers, placeholders, length, untranslated text and conflicts."""
    from ebmt.curation import suspects

    translator = options.translator(project=project)
    stores = translator.examples.own if project else translator.examples.memory.stores
    found = [pair for store in stores for pair in suspects(store, translator.analyser.tokeniser)]
    write_lines(f"{_line(example)}\n  {reason}" for example, reason in found)
    report(f"{len(found)} to look at.")
    raise typer.Exit(bool(found))


@commands.command()
def terms(
    project: options.Project = None,
    fewest: Annotated[int, Option(min=1, help="How often a term must occur.")] = 3,
) -> None:
    """Propose glossary rows for recurring words and phrases."""
    from ebmt.clauses import ClauseReader
    from ebmt.curation import terms as find

    translator = options.translator(project=project)
    examples = translator.examples
    parser, reader = translator.analyser.parser, translator.analyser.reader
    clauses = ClauseReader(examples.hindi, translator.workshop.tables["reading"])
    found = find(examples.database, parser.tag, reader, examples.aligner, clauses, fewest)
    write_lines(
        ["english\tpos\thindi\tgender\tcount", *("\t".join(map(str, term)) for term in found)]
    )
