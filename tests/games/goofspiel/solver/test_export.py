"""OpenSpiel reads Gambit's trees too, and stands in for it here."""

import csv

import pyspiel
import pytest
from open_spiel.python.algorithms import expected_game_score

import kibitz
from kibitz import goofspiel
from tests.terminal import refusal, run


@pytest.mark.parametrize("options", [{"values": "1,1,5"}, {"bids": "hidden", "goal": "win", "order": "descending"}])
def test_the_tree_has_the_solvers_value(options, tmp_path):
    rules = {"bid_cards": "1,3,4/2,3,5", **options}
    goofspiel.export(tmp_path / "game.efg", **rules)
    game = pyspiel.load_efg_game((tmp_path / "game.efg").read_text())
    solver = pyspiel.CFRPlusSolver(game)
    for _ in range(300):
        solver.evaluate_and_update_policy()
    value = expected_game_score.policy_value(game.new_initial_state(), [solver.average_policy()] * 2)[0]
    assert value == pytest.approx(goofspiel.solve(**rules).value, abs=0.01)


def test_a_position_is_written_with_my_bids_as_rows(tmp_path):
    position = "advise", "goofspiel", "--mine", "2,8,9", "--theirs", "4,7,10", "--upcard", 5, "--prizes", "9,1"
    for name in "round.nfg", "round.CSV":
        assert run(*position, "--export", tmp_path / name).returncode == 0
    payoffs = goofspiel.analyse("2,8,9", "4,7,10", 5, "9,1").payoffs
    heading, _, numbers = (tmp_path / "round.nfg").read_text().splitlines()
    assert heading.endswith('{ { "bid 2" "bid 8" "bid 9" } { "bid 4" "bid 7" "bid 10" } }')
    assert [*map(float, numbers.split()[:4])] == pytest.approx(
        [payoffs[0][0], -payoffs[0][0], payoffs[1][0], -payoffs[1][0]]
    )
    assert [float(row["against_7"]) for row in csv.DictReader((tmp_path / "round.CSV").open())] == [
        row[1] for row in payoffs
    ]
    assert ".csv or .nfg" in refusal(*position, "--export", tmp_path / "round.efg")


def test_a_strategy_has_a_row_for_every_position_with_a_choice(tmp_path):
    frame = goofspiel.strategy(3).to_dataframe()
    assert len(frame) == 3 + 3 * 3 * 3 * 2
    assert frame.filter(like="bid_").sum(axis="columns").tolist() == pytest.approx([1] * len(frame))
    assert run("solve", "--cards", 3, "--set", "bids=hidden", "--export", tmp_path / "hidden.csv").returncode == 0
    rows = list(csv.DictReader((tmp_path / "hidden.csv").open()))
    assert {(row["bids"], row["outcomes"]) for row in rows if row["bids"] == "3"} == {("3", "won"), ("3", "tied")}


def test_a_game_too_large_to_write_is_refused_at_once(tmp_path):
    for name in "game.csv", "game.efg":
        with pytest.raises(kibitz.KibitzError, match="Try"):
            goofspiel.export(tmp_path / name)
    assert not list(tmp_path.iterdir())
