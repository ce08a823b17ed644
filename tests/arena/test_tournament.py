import base64
import csv
import re
import signal
import subprocess
import time

import numpy as np
import psutil
import pytest

import kibitz
from kibitz.tournament.standings import MEAN_RATING, ratings
from tests.terminal import COMMAND, refusal, run_json

RUNAWAY = {
    "hangs": (
        "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(99)', __file__]); time.sleep(99)",
        "took more",
    ),
    "eats": ("self.food = b'x' * 2**29; return view.hand[0]", "more than 400 MB"),
}
BROKEN = {
    "crashes": ("return 1 / 0", "ZeroDivisionError"),
    "cheats": ("return 99", "illegal"),
    "unimportable": ("return (", "SyntaxError"),
}


def enter(folder, name, body):
    text = f"import subprocess, sys, time\n\nclass Bot:\n    def choose(self, view):\n        {body}\n"
    (folder / f"{name}.py").write_text(text)


def left_behind(folder):
    commands = (process.info["cmdline"] or () for process in psutil.process_iter(["cmdline"]))
    return [command for command in commands if any(str(folder) in word for word in command)]


@pytest.mark.slow
@pytest.mark.parametrize("name", RUNAWAY)
def test_a_bot_that_runs_past_a_limit_forfeits_and_is_ended(tmp_path, name):
    body, told = RUNAWAY[name]
    enter(tmp_path, name, body)
    flags = "--with=match", "--games=1", "--move-time=2", "--memory=400", "--set=cards=3"
    found = run_json("tournament", "gops", tmp_path, *flags)
    assert [(row["name"], row["forfeits"]) for row in found["standings"]] == [("match", 0), (name, 1)]
    assert told in (tmp_path / "results" / "logs" / f"{name}.log").read_text()
    assert left_behind(tmp_path) == []


def test_faults_forfeit_their_games_and_the_rest_goes_on(tmp_path):
    for name, (body, _) in BROKEN.items():
        enter(tmp_path, name, body)
    enter(tmp_path, "=<b>prints", "print('x' * 99_999); return view.upcard")
    found = run_json("tournament", "gops", tmp_path, "--games=2", "--jobs=2", "--set=cards=3")
    ranks = [(row["name"], row["games"], row["forfeits"]) for row in found["standings"]]
    assert ranks == [("=<b>prints", 6, 0), ("cheats", 6, 3), ("crashes", 6, 3), ("unimportable", 6, 6)]
    results = tmp_path / "results"
    assert all(told in (results / "logs" / f"{name}.log").read_text() for name, (_, told) in BROKEN.items())
    assert left_behind(tmp_path) == []
    assert list(csv.reader((results / "standings.csv").open()))[1][0] == "'=<b>prints"
    index = (results / "index.html").read_text("utf-8")
    replay = (results / re.search(r'href="(replays.*?)"', index)[1]).read_text("utf-8")
    assert "<b>" not in index + replay
    assert kibitz.load(base64.b64decode(re.search(r'base64,(.*?)"', replay)[1])).options.cards == 3


@pytest.mark.slow
def test_an_interrupted_tournament_resumes_and_replays_only_what_changed(tmp_path):
    noting = "open(__file__ + '.moves', 'a').write('.'); return view.hand[0]"
    enter(tmp_path, "a", noting)
    enter(tmp_path, "b", noting)
    enter(tmp_path, "c", f"{noting.split(';')[0]}; time.sleep(99)")
    words = "tournament", "gops", str(tmp_path), "--games=2", "--set=cards=2", "--jobs=1", "--move-time=99"
    with subprocess.Popen([*COMMAND, *words]) as first:
        while not ((tmp_path / "c.py.moves").exists() and len(list(tmp_path.glob("results/journal/*.json"))) == 2):
            assert first.poll() is None
            time.sleep(0.1)
        first.send_signal(signal.SIGTERM)
    assert left_behind(tmp_path) == []
    enter(tmp_path, "c", "return view.hand[0]")
    assert [row["games"] for row in run_json(*words)["standings"]] == [4, 4, 4]
    assert len((tmp_path / "b.py.moves").read_text()) == 8  # two moves in each of its four games


@pytest.mark.parametrize("games", [4, 20, 200])
def test_the_ratings_intervals_cover_the_truth(games):
    chance, truth, covered = np.random.default_rng(1), np.linspace(-300, 300, 6), []
    for _ in range(60):
        won = np.triu(2 * chance.binomial(games // 2, 1 / (1 + 10 ** ((truth - truth[:, None]) / 400))), 1)
        found, errors = ratings(won + np.tril(games - won.T, -1))
        covered += [*(abs(found - MEAN_RATING - truth) <= errors)]
    assert np.mean(covered) > 0.93


def test_too_few_entrants_are_refused_and_nothing_is_written(tmp_path):
    assert "2 to 200 entrants, not 1" in refusal("tournament", "gops", tmp_path, "--with=random")
    assert "Unknown bot" in refusal("tournament", "gops", tmp_path, "--with=random", "--with=nobody")
    assert list(tmp_path.iterdir()) == []
