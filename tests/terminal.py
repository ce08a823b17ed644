"""Running the real command, as a user would."""

import io
import json
import os
import signal
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout

import pytest

from kibitz.cli import main, output
from kibitz.games.goofspiel.solver.tables import library

COMMAND = [sys.executable, "-m", "kibitz"]
_COLUMNS = 120
_NEED_A_PROCESS = "serve", "match"  # they start others


def run(*words, typed="", **environment):
    """In this process where that makes no difference, since a new one takes seconds to load the kernels."""
    words = [*map(str, words)]
    if environment or not words or (words[0] in _NEED_A_PROCESS and "--help" not in words):
        return spawn(*words, typed=typed, **environment)
    library._recent.clear()  # a new process would have no table in memory
    code, out, err = 0, io.StringIO(), io.StringIO()
    with pytest.MonkeyPatch.context() as patch, redirect_stdout(out), redirect_stderr(err):
        patch.setattr(sys, "argv", ["kibitz", *words])
        patch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode()), "utf-8"))
        patch.setenv("COLUMNS", str(_COLUMNS))
        for console in output.out, output.aside:
            patch.setattr(console, "width", _COLUMNS)
        patch.setattr(signal, "signal", lambda *_: None)
        try:
            main()
        except SystemExit as leaving:
            code = leaving.code
    return subprocess.CompletedProcess(words, code, out.getvalue(), err.getvalue())


def spawn(*words, typed="", **environment):
    return subprocess.run(
        [*COMMAND, *map(str, words)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "COLUMNS": str(_COLUMNS), **{name: str(value) for name, value in environment.items()}},
        timeout=300,
    )


def run_json(*words, **environment):
    done = run(*words, "--json", **environment)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def refusal(*words, **environment):
    """The message of a command that must refuse its input."""
    done = run(*words, **environment)
    assert done.returncode == 2, done.stdout + done.stderr
    assert "Traceback" not in done.stderr
    return done.stderr
