"""Commands that measure translations."""

import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from anuvad.cli import options
from anuvad.cli.streams import report, write_lines
from anuvad.scoring.names import MetricName
from rbmt.files import Source, replacing

app = typer.Typer()
ratings = typer.Typer(help="Have people rate adequacy and fluency, blind.", no_args_is_help=True)
app.add_typer(ratings, name="ratings")
Key = Annotated[Path, Option(help="The table that tells which system wrote each item.")]
FEW_LINES = 30


def _read(path: Path) -> Source:
    if str(path) == "-":
        return Source("standard input", sys.stdin.buffer.read())
    return Source.read(path)


@app.command()
def score(
    output: Annotated[
        Path, Argument(help="A translation, a sentence a line; - is standard input.")
    ],
    references: Annotated[list[Path], Argument(help="One or more reference translations.")],
    against: Annotated[
        list[Path] | None, Option(help="Another system's output, to rank. May be repeated.")
    ] = None,
    metric: Annotated[
        list[MetricName] | None,
        Option("--metric", "-m", help="May be repeated; the first one ranks. Default: all."),
    ] = None,
    sentences: Annotated[
        bool, Option("--sentences", help="Score each line, and print TSV.")
    ] = False,
    json: options.Json = False,
) -> None:
    """Score a translation against references, or rank several."""
    from anuvad.scoring import reports
    from anuvad.scoring.scorer import Scorer
    from anuvad.scoring.texts import read_texts

    texts = read_texts([*map(_read, [output, *(against or [])])], [*map(_read, references)])
    scorer = Scorer(texts, metric or list(MetricName))
    rows = scorer.sentences() if sentences else scorer.ranking()
    pairs = [] if sentences else list(scorer.comparisons(rows))
    if pairs and len(texts.numbers) < FEW_LINES:
        report(f"With fewer than {FEW_LINES} lines, the p-values are not to be trusted.")
    if json:
        parts = {"sentences": rows} if sentences else {"systems": rows, "comparisons": pairs}
        write_lines(reports.as_json(**parts, signatures=scorer.signatures))
    elif sentences:
        write_lines(reports.sentence_lines(rows))
        report("\n".join(reports.signature_lines(scorer.signatures)))
    elif pairs:
        write_lines(reports.ranking_lines(rows, pairs, scorer.signatures))
    else:
        write_lines(reports.score_lines(rows[0], scorer.signatures))


@ratings.command()
def export(
    english: Annotated[Path, Argument(help="The source text, a sentence a line.")],
    outputs: Annotated[list[Path], Argument(help="Each system's translation.")],
    sheet: Annotated[Path, Option(help="The sheet for raters: .xlsx, .csv or .tsv.")],
    key: Key,
    reference: Annotated[Path | None, Option(help="Show this translation as well.")] = None,
    sample: Annotated[int | None, Option(min=1, help="Draw this many lines. Default: all.")] = None,
    seed: Annotated[int | None, Option(help="Make the draw repeatable.")] = None,
) -> None:
    """Write a shuffled sheet that names no system, and its key."""
    from anuvad.scoring import sheets
    from anuvad.scoring.texts import read_texts

    sheets.check_destinations(sheet, key)
    shown = [english, reference] if reference else [english]
    rows = sheets.draw(read_texts([*map(_read, outputs)], [*map(_read, shown)]), sample, seed)
    with replacing(sheet) as sheet_draft:
        count = sheets.write_sheet(rows, sheet_draft)
        with replacing(key) as key_draft:
            sheets.write_table(rows, sheets.KEY_COLUMNS, key_draft)
    report(f"Items to rate in {sheet}: {count}. Keep {key} from the raters.")
    for name, question in sheets.QUESTIONS.items():
        report(f"{name}: {question}")


@ratings.command()
def summary(
    sheets: Annotated[list[Path], Argument(help="Filled sheets, one from each rater.")],
    key: Key,
    json: options.Json = False,
) -> None:
    """Show each system's mean adequacy and fluency."""
    from anuvad.scoring import reports
    from anuvad.scoring.ratings import summarise

    rows = summarise(sheets, key)
    write_lines(reports.as_json(systems=rows) if json else reports.rating_lines(rows))
