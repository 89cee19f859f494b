"""The arguments that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from anuvad.cli.streams import report
from anuvad.engines import EngineName
from rbmt.hindi.style import Gender, Politeness

if TYPE_CHECKING:
    from anuvad.translator import Translator


def _noticed(project: Path | None) -> Path | None:
    if not project and Path("anuvad.toml").is_file():
        report("This folder is a project. To use it, add: --project .")
    return project


Text = Annotated[str | None, Argument(help="English text. Default: standard input.")]
Input = Annotated[Path | None, Option("--input", "-i", help="Read this file.")]
Output = Annotated[Path | None, Option("--output", "-o", help="Write this file.")]
Lines = Annotated[bool, Option("--lines", help="One output line for each input line.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Project = Annotated[
    Path | None, Option(callback=_noticed, help="Lay this project over the shipped resources.")
]
Engine = Annotated[EngineName, Option(help="auto adds clues, a project's examples and its model.")]
You = Annotated[Politeness | None, Option(help='The Hindi for "you". Default: aap.')]
Speaker = Annotated[Gender | None, Option(help='The gender of "I". Default: m.')]
Listener = Annotated[Gender | None, Option(help='The gender of "you". Default: m.')]
DropSubject = Annotated[
    bool | None,
    Option(
        "--drop-subject/--keep-subject", help="Leave out a pronoun subject that the verb shows."
    ),
]


def translator(**settings: Any) -> "Translator":
    from anuvad.translator import Translator

    return Translator(**settings, report=report)
