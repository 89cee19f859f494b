"""Runs `anuvad serve` on loopback, for the tests of the server and of the workbench."""

import contextlib
import subprocess
import sys
from types import SimpleNamespace

SCRIPT = "<script>alert(1)</script>"


@contextlib.contextmanager
def serving(*options):
    """Gives the server's `url`, and what it `said` on starting. It must report no crash."""
    command = [sys.executable, "-m", "anuvad", "serve", "--port", "0", *map(str, options)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as process:
        try:
            said = ""
            while "Anuvad is at" not in said:
                said += (line := process.stderr.readline())
                assert line, said
            yield SimpleNamespace(url=said.split()[-1], said=said)
        finally:
            process.terminate()
        assert "Traceback" not in (log := process.stderr.read()), log
