import csv
import io
import json
from collections import Counter

import numpy as np
import psutil
import pytest
from scipy import stats

import kibitz
from kibitz.arena import BotFailed, match
from kibitz.arena.results import estimate
from kibitz.core.cards import DECK, read_cards
from kibitz.games import spec_of
from tests.terminal import refusal, run, run_json

BOTS = """
import os, random, re

class Chatty:
    def choose(self, view):
        print("thinking")
        return random.choice(view.hand)

class Breaks:
    games = 0

    def choose(self, view):
        return self.fail() if self.games == 3 and len(view.hand) == 3 else view.hand[0]

    def observe(self, view):
        self.games += 1

class Crashes(Breaks):
    def fail(self): return 1 / 0

class Cheats(Breaks):
    def fail(self): return 99

class Forgets(Breaks):
    def fail(self): pass

class Hangs(Breaks):
    def fail(self): re.match("(a+)+b", "a" * 99)  # holds the GIL, so no thread could stop it

class Dies(Breaks):
    def fail(self): os._exit(7)

class Mute:
    pass
"""


@pytest.fixture(scope="module")
def bots(tmp_path_factory):
    path = tmp_path_factory.mktemp("bots") / "my bots.py"
    path.write_text(BOTS)
    return path


@pytest.mark.slow
def test_the_result_is_the_same_for_any_number_of_jobs(bots):
    entrants = ["one-higher", f"{bots}:Chatty", "random"]
    one, three = (match("goofspiel", entrants, 160, seed=1, jobs=jobs, cards=4) for jobs in (1, 3))
    assert one == three
    assert (one.games, [row.name for row in one.bots]) == (160, entrants)


def test_each_deal_is_played_with_the_bot_in_every_seat(tmp_path):
    class Lowest:
        def choose(self, view):
            return view.moves[0]

    results = match("hearts", [Lowest, "textbook"], 8, seed=2, jobs=1, deals=1, records=tmp_path)
    games = [kibitz.load(path) for path in sorted(tmp_path.iterdir())]
    assert list(Counter(game.record()["deals"][0]["hands"][0] for game in games).values()) == [4, 4]
    assert results.bots[0].mean == np.mean([game.scores[number % 4] for number, game in enumerate(games)])


def test_duplicate_deals_cancel_the_luck_between_twins():
    first, second = match("gin", ["textbook", "textbook"], 10, seed=3, jobs=1, deals=1).bots
    assert first.margin == second.margin
    assert first.margin.low < first.margin.mean == 0 < first.margin.high  # five sets cannot show that they are twins


def test_a_round_robin_gives_each_pair_its_own_rows():
    results = match("goofspiel", ["match", "plus-two", "random"], 12, seed=0, jobs=1, round_robin=True)
    assert [[row.name for row in pair] for pair in results.pairings] == [
        ["match", "plus-two"],
        ["match", "random"],
        ["plus-two", "random"],
    ]
    assert (results.pairings[0][0].mean, results.pairings[0][1].mean) == (25, 66)


def test_over_many_sets_the_interval_is_students():
    figures = np.random.default_rng(1).random((2000, 4))
    means = figures.mean(axis=1)
    expected = stats.t.interval(0.95, len(means) - 1, means.mean(), stats.sem(means))
    assert estimate(figures.tolist())[1:] == pytest.approx(expected, abs=5e-4)


@pytest.mark.parametrize("sets", [5, 10, 100])
def test_the_interval_covers_a_share_of_wins_however_lopsided(sets):
    intervals = [estimate([[1]] * wins + [[0]] * (sets - wins)) for wins in range(sets + 1)]
    for share in 0.01, 0.05, 0.2, 0.5, 0.9:
        covering = [wins for wins, found in enumerate(intervals) if found.low <= share <= found.high]
        assert stats.binom.pmf(covering, sets, share).sum() > 0.93


@pytest.mark.slow
def test_a_sequential_test_stops_when_it_knows_whatever_the_jobs():
    better, worse = (
        match("goofspiel", bots, 100_000, seed=1, jobs=jobs, cards=5, better_by=0.5)
        for bots, jobs in ((["match", "random"], 2), (["random", "match"], 1))
    )
    assert (better.games, better.verdict.passed, worse.verdict.passed, worse.verdict.decided) == (
        200,
        True,
        False,
        True,
    )


@pytest.mark.slow
def test_the_luck_of_a_draw_is_what_it_changed_and_has_a_mean_of_nothing():
    def luck_of(card):
        before = kibitz.new("poker", seed=1, players=2, hands=["2H 5H 9H KH 3C", "AS AD 7C 7D 8S"], stock=card)
        before.play(0, "check")
        before.play(1, "check")
        (after := before.copy()).play(0, throw)
        return spec_of("poker").luck(before, after, throw, {throw: 1}, len(lucks))

    lucks, throw = {}, spec_of("poker").rules.read_move("draw 3C")
    for card in set(DECK) - set(read_cards("2H 5H 9H KH 3C AS AD 7C 7D 8S")):
        lucks[str(card)] = luck_of([card])[0]
    assert lucks["QH"] > 2 > 0 > lucks["QC"]
    assert abs(np.mean([*lucks.values()])) < 0.3


def test_a_few_sets_give_no_interval():
    assert estimate([[1, 2]] * 4, (1, 2)) == (1.5, None, None)
    assert "too few for an interval" in run("match", "gops", "match", "random", "--games", 2, "--jobs", 1).stdout


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("Crashes", r"raised ZeroDivisionError.*my bots\.py, line"),
        ("Cheats", 'played "99", which is illegal'),
        ("Forgets", "returned None"),
        ("Hangs", "took more than 3 s"),
        ("Dies", "exit status 7"),
    ],
)
def test_a_broken_bot_is_reported_with_its_position_and_the_results_so_far(bots, name, message):
    with pytest.raises(BotFailed, match=message) as caught:
        match("goofspiel", ["match", f"{bots}:{name}"], 10, seed=0, jobs=1, cards=5, move_limit=3)
    failure = caught.value
    assert (failure.results.games, failure.seat) == (3, 0)
    assert kibitz.load(failure.record).view(failure.seat).hand == (3, 4, 5)


def test_the_command_keeps_results_and_a_record_when_a_bot_fails(bots):
    done = run("match", "gops", f"{bots}:Cheats", "random", "--games", 10, "--jobs", 1, "--json")
    found = json.loads(done.stdout)
    assert (done.returncode, found["games"], "illegal" in done.stderr) == (2, 3, True)
    assert len(kibitz.load(found["fault"]["record"]).view(found["fault"]["seat"]).hand) == 3


def test_a_file_named_as_a_module_is_pointed_out(bots):
    with pytest.raises(kibitz.KibitzError, match=r"as in .*my bots\.py:Chatty"):
        match("goofspiel", [f"{bots.with_suffix('')}:Chatty", "random"], 2, jobs=1)


def test_what_a_bot_prints_stays_out_of_the_json(bots):
    found = run_json("match", "gops", f"{bots}:Chatty", "random", "--games", 11, "--jobs", 1)
    assert found["games"] == 11
    assert all(row["low"] <= row["mean"] <= row["high"] for row in found["bots"])


@pytest.mark.slow
def test_a_name_in_the_csv_is_never_a_formula(bots, monkeypatch):
    monkeypatch.chdir(bots.parent)
    bots.with_name("=sum.py").write_text(BOTS)
    rows = list(
        csv.DictReader(io.StringIO(run("match", "gops", "=sum.py:Chatty", "match", "--games", 2, "--csv").stdout))
    )
    assert [row["name"] for row in rows] == ["'=sum.py:Chatty", "match"]


@pytest.mark.parametrize(
    ("entrants", "message"),
    [
        (["{}:Mute", "random"], "not a bot"),
        (["{}:Chaty", "random"], 'Did you mean "Chatty"'),
        (["{}", "random"], "Name the class"),
        (["absent.py:Bot", "random"], "no Python file"),
        (["random"] * 7, "too few for 7 bots"),
    ],
)
@pytest.mark.slow
def test_a_bad_entrant_is_refused(bots, entrants, message):
    assert message in refusal("match", "gops", *(entrant.format(bots) for entrant in entrants), "--jobs", 1)


@pytest.mark.slow
def test_a_killed_worker_is_not_blamed_on_a_bot():
    def kill_the_workers(_share):
        for child in set(psutil.Process().children()) - before:
            child.kill()

    before = set(psutil.Process().children())
    with pytest.raises(kibitz.KibitzError, match="A worker was killed"):
        match("goofspiel", ["match", "random"], 10_000, jobs=1, progress=kill_the_workers)


@pytest.mark.slow
def test_a_short_run_of_no_limit_poker_allows_for_an_all_in_that_it_never_saw():
    limit, no_limit = (
        match("poker", ["textbook", "always-call"], 10, seed=1, jobs=1, deals=1, players=2, betting=betting).bots[0]
        for betting in ("limit", "no-limit")
    )
    assert limit.high - limit.low < 20 < 100 < no_limit.high - no_limit.low
