"""The `anuvad` command. Each command imports what it needs, so that --help is quick."""

import atexit
import gc
import os
import sys
from typing import Annotated

import typer

from anuvad.cli import examples, linguist, scoring, serving, statistics, training, translating
from rbmt.errors import InputError

app = typer.Typer(
    help="Translate English to Hindi offline, by rules that you can read and edit.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for _module in (translating, linguist, examples, statistics, scoring, training, serving):
    app.add_typer(_module.app)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print("anuvad", version("anuvad"))
        raise typer.Exit


@app.callback()
def _common(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None: ...


def main() -> None:
    # The matrices are small, so more threads would only burn CPU time.
    for variable in ("OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ.setdefault(variable, "1")
    # What the caches keep makes older generations slow to collect, and they hold little garbage.
    gc.set_threshold(20_000, 1000, 1000)
    atexit.register(gc.freeze)  # Nothing need be collected on the way out.
    try:
        app(prog_name="anuvad")
    except InputError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"{error.filename or 'anuvad'}: {error.strerror}")
