"""Running the real command, as a user would."""

import json
import os
import subprocess
import sys

COMMAND = [sys.executable, "-m", "kibitz"]


def run(*words, typed="", **environment):
    return subprocess.run(
        [*COMMAND, *map(str, words)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "COLUMNS": "120", **{name: str(value) for name, value in environment.items()}},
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
