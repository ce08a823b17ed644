"""Making a short solve take the path of a long one: on disk, in 16 bits, and in many tasks and parcels."""

import subprocess
import sys
from pathlib import Path

from kibitz.games.goofspiel.solver import forecast
from kibitz.games.goofspiel.solver.layers import dask_executor, jobs

ROOT = Path(__file__).parents[3]
RULES = "--cards", "8", "--ties", "carry", "--goal", "win"
OPTIONS = {"cards": 8, "ties": "carry", "goal": "win"}
NAME = "carry-win-random-8"


def shrink_the_limits(set_attribute=setattr):
    set_attribute(forecast, "_MOST_WIDE_RESULTS", 0)
    set_attribute(jobs, "_SHORTEST_TASK", 2**14)
    set_attribute(dask_executor, "_SMALLEST_CHUNK", 2**12)


def start(*words, first="", **how):
    """The real command under those limits, after any Python in `first`."""
    script = f"import {__name__} as us, kibitz.cli\nus.shrink_the_limits()\n{first}\nkibitz.cli.main()"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, "-c", script, "solve", *RULES, "--json", *words], cwd=ROOT, **pipes, **how)
