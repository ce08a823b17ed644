"""A real scheduler and real workers, on loopback."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from distributed import Client

import kibitz
from kibitz.arena import BotFailed, match, remote
from kibitz.core import cluster as clusters
from kibitz.games.goofspiel.rules.match import RULES
from kibitz.games.goofspiel.solver.from_rules import opening_position
from kibitz.games.goofspiel.solver.layers import dask_executor
from kibitz.games.goofspiel.solver.whole import Request, solve_game
from kibitz.goofspiel import solve
from tests.games.goofspiel.long_solves import OPTIONS, shrink_the_limits
from tests.terminal import refusal, run_json

LOOPBACK = "--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"
BOT = """
class Lowest:
    def choose(self, view):
        return view.hand[0]

class Cheats:
    def choose(self, view):
        return 99
"""


class Cluster:
    def __init__(self, folder):
        self.folder, self.running, self.workers = folder, ExitStack(), []
        self._start("scheduler", "--port", "0", "--scheduler-file", "scheduler.json")
        self.client = self.running.enter_context(Client(scheduler_file=folder / "scheduler.json", set_as_default=False))
        self.address = self.client.scheduler.address

    def _start(self, *words):
        """In a folder of their own and with another home, as on another machine."""
        environment = {**os.environ, "KIBITZ_HOME": str(self.folder)}
        command = [sys.executable, "-m", "dask", *words, *LOOPBACK]
        process = self.running.enter_context(subprocess.Popen(command, cwd=self.folder, env=environment))
        self.running.callback(process.kill)
        return process

    def staff(self, count):
        while len(self.workers) < count:
            self.workers.append(self._start("worker", self.address, "--nthreads", "1", "--no-nanny"))
        self.client.wait_for_workers(count, timeout=120)

    def kill_a_worker_at(self, share):
        def progress(done):
            if done > share and len(self.workers) == 2:
                victim = self.workers.pop(0)
                victim.send_signal(signal.SIGKILL)
                victim.wait()

        return progress


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    started = Cluster(tmp_path_factory.mktemp("cluster"))
    with started.running:
        yield started


@pytest.fixture
def bot_file(tmp_path):
    (tmp_path / "mine.py").write_text(BOT)
    return tmp_path / "mine.py"


@pytest.mark.slow
def test_a_cluster_without_workers_is_refused(cluster, monkeypatch):
    monkeypatch.setattr(clusters, "_PATIENCE", 1)
    with pytest.raises(kibitz.KibitzError, match="no workers"):
        solve(3, fresh=True, scheduler=cluster.address)


@pytest.mark.slow
def test_a_solve_that_loses_a_worker_equals_an_undisturbed_one(cluster, tmp_path, monkeypatch):
    monkeypatch.setenv("KIBITZ_HOME", str(tmp_path))
    shrink_the_limits(monkeypatch.setattr)
    undisturbed = solve(**OPTIONS, fresh=True).path.read_bytes()
    cluster.staff(2)
    request = Request(scheduler=cluster.address, fresh=True, progress=cluster.kill_a_worker_at(0.4))
    solution = solve_game(opening_position(RULES.options(None, OPTIONS)), request)
    assert (len(cluster.workers), solution.path.read_bytes()) == (1, undisturbed)
    assert not (cluster.folder / "tables").exists()


@pytest.mark.slow
def test_a_task_is_sent_only_the_chunks_that_it_reads(cluster, monkeypatch):
    shares, submit = [], dask_executor._Scatterer.submit

    def counting(scatterer, span):
        task = submit(scatterer, span)
        if len(scatterer._items) > 20 and span.first == 0:
            shares.append(len(scatterer._sent) / len(scatterer._items))
        return task

    monkeypatch.setattr(dask_executor._Scatterer, "submit", counting)
    monkeypatch.setattr(dask_executor, "_SMALLEST_CHUNK", 2**10)
    cluster.staff(1)
    assert solve(9, fresh=True, scheduler=cluster.address).openings == solve(9, fresh=True).openings
    assert 0 < min(shares) < 0.9


@pytest.mark.slow
def test_a_match_that_loses_a_worker_equals_one_played_here(cluster, bot_file, monkeypatch):
    monkeypatch.setattr(remote, "_TASKS_A_THREAD", 2)
    cluster.staff(2)
    terms = {"game": "goofspiel", "bots": [f"{bot_file}:Lowest", "random"], "games": 40, "seed": 5, "cards": 4}
    here = match(**terms, jobs=1)
    assert match(**terms, scheduler=cluster.address, progress=cluster.kill_a_worker_at(0)) == here
    assert len(cluster.workers) == 1


@pytest.mark.slow
def test_a_bot_is_sent_to_the_worker_and_its_failure_comes_back_with_its_record(cluster, bot_file, monkeypatch):
    bot_file.write_text("")  # as if the worker had another file of that name
    monkeypatch.setattr(remote, "read_bytes", lambda _path, _limit: BOT.encode())
    cluster.staff(1)
    with pytest.raises(BotFailed, match="illegal") as failure:
        match("goofspiel", [f"{bot_file}:Cheats", "random"], 2, scheduler=cluster.address)
    assert failure.value.seat in kibitz.load(failure.value.record).to_move


@pytest.mark.slow
def test_the_command_takes_a_scheduler(cluster):
    cluster.staff(1)
    there = run_json("solve", "--cards", 4, "--fresh", "--scheduler", cluster.address)
    assert there["openings"]["4"] == {str(bid): chance for bid, chance in solve(4).openings[4].items()}


def test_a_wrong_address_is_refused(monkeypatch):
    monkeypatch.setattr(clusters, "_PATIENCE", 0.5)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # but not listening
        for address in f"127.0.0.1:{ours.getsockname()[1]}", "", "pigeon://127.0.0.1", "127.0.0.1:port":
            with pytest.raises(kibitz.KibitzError, match="No Dask scheduler answers"):
                solve(3, fresh=True, scheduler=address)


@pytest.mark.parametrize("address", ["http://127.0.0.1", "tcp://127.0.0.1:port"])
def test_a_malformed_address_ends_the_command_without_a_traceback(address):
    assert "No Dask scheduler answers" in refusal("match", "gops", "match", "random", "--scheduler", address)


@pytest.mark.slow
def test_a_tournament_runs_there(cluster, tmp_path):
    (tmp_path / "lowest.py").write_text(BOT.partition("class Cheats")[0])
    cluster.staff(1)
    found = run_json(
        "tournament",
        "gops",
        tmp_path,
        "--with=match",
        "--set=order=ascending",
        "--games=2",
        "--scheduler",
        cluster.address,
    )
    assert found["points"] == {"lowest": {"match": 1}, "match": {"lowest": 1}}


@pytest.mark.slow
def test_another_python_is_refused_before_any_code_is_sent(cluster, monkeypatch):
    cluster.staff(1)
    monkeypatch.setattr(clusters, "sys", SimpleNamespace(version_info=(3, 99)))
    with pytest.raises(kibitz.KibitzError, match=r"runs Python 3\.\d+, and this is Python 3\.99"):
        solve(3, fresh=True, scheduler=cluster.address)


@pytest.mark.slow
def test_a_match_that_loses_its_last_worker_gives_up(cluster, monkeypatch):
    def kill_them_all(_share):
        while cluster.workers:
            cluster.workers.pop().kill()

    monkeypatch.setattr(clusters, "PATIENCE_WITHOUT_WORKERS", 1)
    cluster.staff(1)
    with pytest.raises(kibitz.KibitzError, match="has had no workers for 1 s"):
        match("goofspiel", ["match", "random"], 60, cards=3, scheduler=cluster.address, progress=kill_them_all)
