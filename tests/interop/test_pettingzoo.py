import pickle
import subprocess
import sys
from functools import partial

import numpy as np
import pytest
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, render_test, seed_test

import kibitz
from kibitz.games import GAMES, spec_of
from kibitz.interop.pettingzoo import env, parallel_env

pytestmark = pytest.mark.filterwarnings("error::UserWarning")  # PettingZoo's tests warn of what they dislike
PRESETS = [(name, preset) for name in GAMES for preset in spec_of(name).rules.presets]


def started(name, **options):
    made = env(name, **options)
    made.reset(seed=1)
    return made


@pytest.mark.parametrize(("name", "preset"), PRESETS)
@pytest.mark.slow
def test_pettingzoos_own_tests_pass(name, preset):
    api_test(env(name, rules=preset, deals=2), num_cycles=400)
    seed_test(partial(env, name, rules=preset), num_cycles=40)


@pytest.mark.parametrize("options", [{}, {"players": 3, "rules": "grossman", "deals": 2}])
def test_pettingzoos_own_parallel_tests_pass(options):
    parallel_api_test(parallel_env("gops", **options))
    parallel_seed_test(partial(parallel_env, "gops", **options))


def test_a_parallel_step_is_a_round():
    table = parallel_env("goofspiel", order="3,1,2")
    table.reset()
    for wrong in {"player_0": 2}, {"player_0": 2, "player_1": 3}:
        with pytest.raises(kibitz.IllegalMove):
            table.step(wrong)
    observations, rewards, *_ = table.step({"player_0": 2, "player_1": "1"})
    assert rewards == {"player_0": 3, "player_1": -3}
    assert observations["player_1"]["action_mask"].tolist() == [0, 1, 1]


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.slow
def test_our_bots_play_as_they_do_in_a_game_with_the_same_seed(name):
    table, game, bot = started(name, deals=2), kibitz.new(name, seed=1, deals=2), kibitz.bot("textbook", seed=1)
    while not game.over:
        move = bot.choose(game.view(game.to_move[0]))
        game.play(game.to_move[0], move)
        table.step(move)
    assert all(table.terminations.values())
    assert table.game.record() == game.record()


def test_resets_after_a_seed_differ_and_can_be_repeated():
    hands = []
    for table in started("hearts"), started("hearts"):
        for _ in range(2):
            table.reset()
            hands.append(table.game.view(0).hand)
    assert hands[:2] == hands[2:]
    assert hands[0] != hands[1]


def test_a_pass_is_chosen_card_by_card():
    table = started("hearts", hands=["2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC AC", None, None, None])
    table.step(table.actions.index("AC"))
    seen = table.parts(table.last()[0]["observation"])
    assert (table.agent_selection, seen["passing"], seen["hand"].sum()) == ("player_0", 1, 12)
    assert np.flatnonzero(seen["passed"]).tolist() == [table.actions.index("AC")]
    with pytest.raises(kibitz.IllegalMove, match="Finish it with numbers"):
        table.step("pass 2C 3C 4C")
    table.step(0)
    table.step(1)
    assert (table.agent_selection, list(table.game.turns())) == ("player_1", [(0, "pass 2C 3C AC")])


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (2, r"2 is not a legal action.*0 \(fold\), 1 \(check\)"),
        (-1, "not a legal"),
        (99, "not a legal"),
        (None, "not a legal"),
        (1.0, "not a legal"),
        ("pat", "."),
        ("raise 17", "No action stands for"),
    ],
)
def test_an_illegal_action_changes_nothing(action, message):
    table = started("poker", betting="no-limit")
    before = table.last(), table.game.record()
    with pytest.raises(kibitz.IllegalMove, match=message):
        table.step(action)
    np.testing.assert_equal((table.last(), table.game.record()), before)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: env("herts"), 'Did you mean "hearts"'),
        (lambda: env("gin", render_mode="rgb_array"), "ansi or human"),
        (lambda: env("gin", hands=["2C", None]), "must be dealt"),
        (lambda: env("gin").step(0), "Call `reset` first"),
        (lambda: env("gin").last(), "Call `reset` first"),
        (lambda: started("gin").observe("player_2"), "Unknown agent"),
        (lambda: parallel_env("hearts"), "played in turns"),
    ],
)
def test_bad_input_names_its_cause(call, message):
    with pytest.raises(kibitz.KibitzError, match=message):
        call()


def test_it_draws_the_table():
    render_test(partial(env, "goofspiel"))
    assert "player_1" in started("hearts", render_mode="ansi").render()


def test_an_environment_can_be_sent_to_another_process():
    table = started("gin")
    twin = pickle.loads(pickle.dumps(table))
    for _ in range(5):
        action = table.last()[0]["action_mask"].argmax()
        table.step(action)
        twin.step(action)
    np.testing.assert_equal(twin.last(), table.last())


def test_one_import_is_enough_and_a_missing_extra_is_named():
    script = """
import sys, kibitz
sys.modules["gymnasium"] = sys.modules["pyspiel"] = None
for name in "pettingzoo", "openspiel":
    try:
        getattr(kibitz.interop, name)
    except kibitz.KibitzError as error:
        print(error)
print(kibitz.interop.batch.env.__name__)
"""
    lines = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert [line.split()[-1] for line in lines.splitlines()] == ['"kibitz[pettingzoo]".', '"kibitz[openspiel]".', "env"]


def test_a_reset_gives_a_fresh_mask_and_rendering_without_a_mode_warns():
    game = env("hearts")
    for seed in range(3):
        game.reset(seed=seed)
        assert game.action_space("player_0").sample() in game.game.view(0).hand
    with pytest.warns(UserWarning, match="render_mode"):
        assert game.render() is None
