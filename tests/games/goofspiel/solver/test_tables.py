import os
import resource
import signal
import subprocess
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import psutil
import pytest

import kibitz
from kibitz.games.goofspiel.solver.position import Position, Variant
from kibitz.games.goofspiel.solver.tables import catalogue, library
from kibitz.games.goofspiel.solver.tables.files import VERSION, read_table
from kibitz.goofspiel import analyse, solve
from tests.terminal import COMMAND, run_json, spawn

SAMPLES = [Path(__file__).parents[3] / "samples" / f"version-{number}.table" for number in range(1, VERSION + 1)]


def files_in(folder):
    return sorted(path for path in folder.rglob("*") if path.is_file())


def test_a_stored_table_answers_for_its_game_and_for_smaller_ones(home):
    first = solve(6, ties="carry")
    library._recent.clear()
    again, smaller = solve(6, ties="carry"), solve(5, ties="carry")
    assert (again.openings, again.error_bound, again.seconds) == (first.openings, first.error_bound, 0)
    assert (smaller.seconds, files_in(home)) == (0, [first.path])
    assert solve(6, ties="carry", fresh=True).seconds > 0


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_table_of_every_version_still_opens(sample):
    position = Position(Variant(shuffled=True, carry=True, win=True), (2, 3, 4), (1, 2, 4), 3, (1, 4), lead=-2)
    stored, _ = read_table(sample).payoffs(position)
    fresh = analyse(position.mine, position.theirs, 3, position.prizes, lead=-2, rules="grossman").payoffs
    assert (stored + 1) / 2 == pytest.approx(np.array(fresh), abs=1e-5)


@pytest.mark.parametrize("sample", SAMPLES)
def test_any_changed_or_missing_byte_is_noticed(sample, home):
    content, path = sample.read_bytes(), home / "tables" / "copy.table"
    path.parent.mkdir()

    def problem(written):
        path.unlink(missing_ok=True)
        path.write_bytes(written)
        return catalogue.verified(*catalogue.entries(["copy"]), lambda _share: None).problem

    assert problem(content) is None
    for place in *range(16), *range(16, len(content), 29), len(content) - 1:
        assert "damaged" in problem(content[:place])
        assert "damaged" in problem(content[:place] + bytes([content[place] ^ 1]) + content[place + 1 :])


def test_a_damaged_table_is_named_and_solved_again(home):
    good = run_json("solve", "--cards", 5)
    path = Path(good["path"])
    path.write_bytes(path.read_bytes()[:-500] + bytes(500))
    assert "is damaged" in spawn("solve", "--cards", 5).stderr
    assert run_json("solve", "--cards", 5)["openings"] == good["openings"]
    read_table(path)


def test_a_large_ending_is_kept_and_the_oldest_make_room(home, monkeypatch):
    monkeypatch.setattr(library, "_WORTH_STORING", 1)
    first = analyse("1 2 4 6", "1 3 4 5", 9, "2 5 7")
    (kept,) = files_in(home)
    library._recent.clear()
    with monkeypatch.context() as patch:
        patch.setattr(library, "induce", None)
        assert analyse("1 2 4 6", "1 3 4 5", 9, "2 5 7") == first
    os.utime(kept, (0, 0))
    monkeypatch.setattr(library, "_ENDINGS_ON_DISK", kept.stat().st_size * 1.5)
    analyse("1 2 4 6", "1 3 4 5", 9, "2 5 8")
    assert len(files_in(home)) == 1
    assert not kept.exists()


def test_what_a_killed_solve_left_half_written_is_cleared_away(home):
    table = solve(3).path
    old, in_use = table.with_name(".kibitz-old.part"), table.with_name(".kibitz-new.part")
    old.touch()
    in_use.touch()
    os.utime(old, (0, 0))
    solve(3, fresh=True)
    assert files_in(home) == [in_use, table]


def test_a_solve_that_cannot_fit_is_refused(home, monkeypatch):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=5 * 10**8, total=10**9))
    with pytest.raises(kibitz.KibitzError, match=r"needs at least .* of memory, and 500 MB may be used"):
        solve(13, rules="grossman", whole=True)


def test_a_full_disk_loses_neither_the_answer_nor_the_old_table(home):
    path = solve(7).path
    before = path.read_bytes()
    done = subprocess.run(
        [*COMMAND, "solve", "--cards", "7", "--fresh"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, "Cannot write" in done.stderr, "Traceback" in done.stderr) == (2, True, False)
    assert "How often to open" in done.stdout
    assert (files_in(home), path.read_bytes()) == ([path], before)


def test_a_long_solve_says_what_it_needs_and_stops_cleanly_at_ctrl_c(home):
    with subprocess.Popen(
        [*COMMAND, "solve", "--whole"],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as solving:
        forecast = solving.stderr.readline()
        solving.send_signal(signal.SIGINT)
        last_words = solving.stderr.read()
    assert all(word in forecast for word in ("1,338,932,595 matrix games", "memory", "disk"))
    assert (solving.returncode, "Interrupted" in last_words, "Traceback" in last_words) == (130, True, False)
    assert [entry.kind for entry in catalogue.entries() if entry.kind != "book"] == ["unfinished"]
