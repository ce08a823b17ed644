import json
import resource
import signal
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil
import pytest

import kibitz
from kibitz.core.sizes import readable_size
from kibitz.games.goofspiel.rules.match import RULES
from kibitz.games.goofspiel.solver import forecast
from kibitz.games.goofspiel.solver.from_rules import opening_position
from kibitz.games.goofspiel.solver.layers.induction import induce
from kibitz.games.goofspiel.solver.layers.plan import plan
from kibitz.games.goofspiel.solver.tables import checkpoint, library
from kibitz.games.goofspiel.solver.tables.files import TableFile, read_table
from kibitz.games.goofspiel.solver.whole import Request, solve_game
from kibitz.goofspiel import analyse, solve
from tests.games.goofspiel.long_solves import NAME, OPTIONS, shrink_the_limits, start
from tests.terminal import refusal, run, run_json

ROOT = opening_position(RULES.options(None, OPTIONS))
KILLED_IN_MID_LAYER = """
import os, signal
from kibitz.games.goofspiel.solver.tables.checkpoint import Checkpoint
keep = Checkpoint.keep
def keep_until_killed(checkpoint, cards, rows):
    keep(checkpoint, cards, rows)
    if cards == 5 and rows.span.first > 0:
        os.kill(os.getpid(), signal.SIGKILL)
Checkpoint.keep = keep_until_killed
"""


@pytest.fixture(autouse=True)
def _small_limits(monkeypatch):
    shrink_the_limits(monkeypatch.setattr)


@pytest.fixture
def undisturbed(home):
    """The whole file."""
    path = solve(**OPTIONS).path
    content = path.read_bytes()
    path.unlink()
    return content


def interrupt(at=0.5):
    def progress(share):
        if share > at:
            raise KeyboardInterrupt

    with suppress(KeyboardInterrupt):
        solve_game(ROOT, Request(threads=1, fresh=True, progress=progress))
    return library.path_of(ROOT).with_suffix(".unfinished")


def test_sixteen_bits_stay_within_their_bound(home):
    narrow, wide = read_table(solve(**OPTIONS).path), induce(ROOT, plan(ROOT))
    for cards, layer in narrow.layers.items():
        assert layer.values.dtype == np.int16
        assert np.abs(layer.values / 32767 - wide.layers[cards].values).max() <= layer.error + wide.layers[cards].error
    assert wide.layers[7].error < narrow.layers[7].error < 2e-4


@pytest.mark.slow
def test_a_killed_solve_goes_on_to_the_same_table(undisturbed):
    killed = start(first=KILLED_IN_MID_LAYER)
    killed.communicate()
    assert killed.returncode == -signal.SIGKILL
    printed, remarks = start().communicate()
    again = json.loads(printed)
    assert (0.05 < again["resumed"] < 0.95, "interrupted solve" in remarks) == (True, True)
    assert Path(again["path"]).read_bytes() == undisturbed


def test_rows_that_never_reached_the_disk_are_solved_again(undisturbed):
    unfinished = interrupt()
    with unfinished.open("r+b") as file:
        file.seek(TableFile(unfinished).places[4, "values"] + 4096)
        file.write(bytes(4096))
    solution = solve(**OPTIONS, fresh=True)
    assert (solution.resumed > 0.4, solution.path.read_bytes()) == (True, undisturbed)


@pytest.mark.parametrize("kept", [0, 30, 5000, -40])
def test_a_checkpoint_that_is_cut_short_is_started_again(undisturbed, kept):
    unfinished = interrupt()
    unfinished.write_bytes(unfinished.read_bytes()[:kept])
    solution = solve(**OPTIONS)
    assert (solution.resumed, solution.path.read_bytes()) == (0, undisturbed)


def test_a_write_that_fails_keeps_the_work_and_the_old_table(undisturbed):
    old = solve(**OPTIONS).path
    limit = TableFile(interrupt(at=0.02)).places[5, "values"] + 200_000
    failed = start("--fresh", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)))
    complaint = failed.communicate()[1]
    assert (failed.returncode, "Make room" in complaint, "Traceback" in complaint) == (2, True, False)
    assert old.read_bytes() == undisturbed
    solution = solve(**OPTIONS, fresh=True)
    assert (solution.resumed > 0.1, solution.path.read_bytes()) == (True, undisturbed)


def test_a_second_solve_of_one_table_waits_for_the_first(undisturbed):
    with checkpoint.solving_alone(library.path_of(ROOT)):
        rivals = start(), start()
        assert all("Waiting" in rival.stderr.readline() for rival in rivals)
        assert not list(library.folder().glob(f"{NAME}*"))
    answers = [json.loads(rival.communicate()[0]) for rival in rivals]
    assert sorted(bool(answer["seconds"]) for answer in answers) == [False, True]
    assert library.path_of(ROOT).read_bytes() == undisturbed


def test_mapped_rows_are_given_back_at_the_memory_limit(home):
    def resident_at_the_end(memory):
        store = checkpoint.Checkpoint(ROOT, plan(ROOT), True, home / f"{memory}.table", memory)
        sizes = []

        def look(share):
            if share > 0.999:
                sizes.append(sum(part.rss for part in psutil.Process().memory_maps() if str(home) in part.path))

        induce(ROOT, plan(ROOT), store=store, progress=look)
        return sizes[-1]

    assert resident_at_the_end(1) < 100_000 < 1_000_000 < resident_at_the_end(10**12)


def test_a_damaged_row_is_never_used_and_verify_finds_it(home, caplog):
    position = "1 2 3 4 5 6 7", "1 2 3 4 5 6 8", 3, "1 2 4 5 6 7"
    path = solve(**OPTIONS).path
    good = analyse(*position, lead=8, **OPTIONS)
    assert run("tables", "verify", NAME).returncode == 0
    with path.open("r+b") as file:
        file.seek(TableFile(path).places[6, "values"])
        file.write(bytes(read_table(path).layers[6].values.nbytes))
    assert analyse(*position, lead=8, **OPTIONS).value == pytest.approx(good.value, abs=good.error_bound)
    assert "is damaged" in caplog.text
    verdict = run("tables", "verify")
    assert (verdict.returncode, f"{NAME}.table is damaged" in verdict.stderr) == (1, True)


def test_tables_are_listed_and_removed(home):
    solve(4)
    interrupt()
    listed = {table["name"]: table for table in run_json("tables")["tables"]}
    assert 0 < listed[f"{NAME}.unfinished"]["stored"] < 1
    assert 0 < listed["discard-margin-random-4"]["error_bound"] < listed["books/discard-margin-random"]["error_bound"]
    assert "Did you mean" in refusal("tables", "remove", "discard-margin-random-4", "carry-win-random-9")
    assert "part of Kibitz" in refusal("tables", "remove", "discard-margin-random-4", "books")
    with checkpoint.solving_alone(library.path_of(ROOT)):
        assert "is being solved" in refusal("tables", "remove", "--all")
    assert run_json("tables", "remove", " Discard-Margin-Random-4.table", NAME) == {
        "removed": ["discard-margin-random-4", f"{NAME}.unfinished"]
    }
    assert not list(library.folder().glob("[!.]*"))


@pytest.mark.parametrize(
    ("memory", "message"),
    [("100MB", "100 MB may be used. Raise the limit"), ("0.1 GiB", "108 MB may be"), (4, "a number and a unit")],
)
def test_too_little_memory_is_refused(home, memory, message):
    with pytest.raises(kibitz.KibitzError, match=message):
        solve(**OPTIONS, memory=memory)


def test_a_damaged_table_is_solved_again_and_never_renamed_while_mapped(undisturbed, monkeypatch):
    def as_on_windows(source, target):
        mapped = {region.path for region in psutil.Process().memory_maps()}
        assert mapped.isdisjoint(map(str, (source, target)))
        return replace(source, target)

    path, replace = library.path_of(ROOT), Path.replace
    middle = TableFile(solve(**OPTIONS).path).places[4, "values"]
    path.write_bytes(undisturbed[:middle] + bytes(64 * [7]) + undisturbed[middle + 64 :])
    monkeypatch.setattr(Path, "replace", as_on_windows)
    assert solve_game(ROOT, Request(whole=True)).path.read_bytes() == undisturbed


def test_a_small_disk_is_told_all_that_the_solve_needs(undisturbed, monkeypatch):
    monkeypatch.setattr(forecast, "_room_for", lambda _path: 1000)
    with pytest.raises(kibitz.KibitzError, match=f"needs {readable_size(len(undisturbed))} of disk"):
        solve(**OPTIONS, fresh=True)
