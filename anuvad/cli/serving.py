"""The command that runs the server."""

from importlib.util import find_spec
from typing import Annotated

import typer
from typer import Option

from anuvad.cli import options
from anuvad.cli.streams import report
from anuvad.engines import EngineName
from rbmt.errors import InputError, Problem

app = typer.Typer()


@app.command()
def serve(
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any free port.")] = 5000,
    host: Annotated[str, Option(help="The address to listen on.")] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None, Option(help="Another name that clients reach the server by.")
    ] = None,
    key: Annotated[
        str,
        Option(envvar="ANUVAD_KEY", help="The key to the project. Beyond loopback, one is made."),
    ] = "",
    engine: options.Engine = EngineName.AUTO,
    project: options.Project = None,
    you: options.You = None,
    speaker: options.Speaker = None,
    listener: options.Listener = None,
    drop_subject: options.DropSubject = None,
) -> None:
    """Serve the workbench, and the protocols of LibreTranslate and Apertium."""
    if not all(map(find_spec, ["fastapi", "python_multipart", "uvicorn"])):
        message = 'the server needs an extra; in a clone of Anuvad, run: pip install ".[serve]"'
        raise InputError(Problem("", 0, message))
    from anuvad.server import app as server

    style = {"you": you, "speaker": speaker, "listener": listener, "drop_subject": drop_subject}
    server.serve(host, port, allow_host or [], key, report, engine=engine, project=project, **style)
