import functools
import os
import subprocess
import sys

import pytest
from hypothesis import settings

from anuvad import Translator

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=150, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    """Leave the user's cache alone."""
    os.environ["ANUVAD_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def translator(own_cache):
    """Gives the translator for some options."""
    return functools.cache(Translator)


@pytest.fixture(scope="session")
def translate(translator):
    return translator().translate


@pytest.fixture(scope="session")
def anuvad(own_cache):
    """Runs the command."""

    def run(*arguments, stdin=b"", **environment):
        command = [sys.executable, "-m", "anuvad", *map(str, arguments)]
        done = subprocess.run(
            command, input=stdin, capture_output=True, env=os.environ | environment
        )
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        return done

    return run
