"""Runs `anuvad serve` on loopback, for the tests of the server and of the workbench."""

import contextlib
import subprocess
import sys

from anuvad.tools.new_project import create

SCRIPT = "<script>alert(1)</script>"


@contextlib.contextmanager
def serving(folder, *options):
    """Makes a project in `folder` and gives its server's URL. The server must report no crash."""
    create(folder)
    command = [sys.executable, "-m", "anuvad", "serve", "--port", "0", "--project", folder]
    command += options
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as process:
        try:
            said = ""
            while "Anuvad is at" not in said:
                said += (line := process.stderr.readline())
                assert line, said
            yield said.split()[-1]
        finally:
            process.terminate()
        assert "Traceback" not in (log := process.stderr.read()), log
