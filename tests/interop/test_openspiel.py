import random
import re
from itertools import product

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms.exploitability import nash_conv
from open_spiel.python.policy import TabularPolicy, UniformRandomPolicy

import kibitz
from benchmarks.gin_strength import simple_bot
from kibitz.games import spec_of
from kibitz.interop import openspiel
from tests.games.conformance import positions

STANDARD = {"goofspiel": {}, "gin": {"rules": "standard"}, "hearts": {}}


def uniform(game, _player):
    return UniformRandomPolicy(game)


def uniform_bot(_game, player, seed):
    return pyspiel.make_uniform_random_bot(player, seed)


def any_policy(game):
    """One that differs by seat and by history."""
    policy = TabularPolicy(game)
    weights = np.random.default_rng(1).random(policy.legal_actions_mask.shape) ** 4 * policy.legal_actions_mask
    policy.action_probability_array = weights / weights.sum(axis=1, keepdims=True)
    return policy


def tabulated(game, policy):
    """For OpenSpiel's compiled `nash_conv`, which takes a fraction of the time."""
    table, waiting = {}, [game.new_initial_state()]
    while waiting:
        state = waiting.pop()
        if state.is_player_node():
            table[state.information_state_string()] = list(policy(state).items())
        waiting += map(state.child, state.legal_actions())
    return pyspiel.TabularPolicy(table)


@pytest.mark.slow
@pytest.mark.parametrize("goal", ["margin", "win"])
def test_openspiel_finds_no_gain_against_our_four_card_strategy(goal):
    game = openspiel.game("goofspiel", cards=4, goal=goal)
    assert abs(pyspiel.nash_conv(game, tabulated(game, openspiel.policy(game)))) < 1e-4


def test_openspiel_and_exploit_agree_on_one_of_our_weak_bots():
    game = openspiel.game("goofspiel", cards=4, order="descending")
    ours = kibitz.goofspiel.exploit("plus-two", 4, order="descending").value
    assert nash_conv(game, openspiel.policy(game, "plus-two")) == pytest.approx(ours)  # its returns are half margins
    assert ours > 1


def test_a_policy_serves_the_simultaneous_game_too():
    game = pyspiel.load_game("goofspiel", {"num_cards": 5, "returns_type": "point_difference"})
    state = game.new_initial_state().child(4)
    solved = kibitz.goofspiel.analyse("1 2 3 4 5", "1 2 3 4 5", 5, "1 2 3 4", cards=5).strategy
    assert openspiel.policy(game)(state, 1) == pytest.approx({bid - 1: chance for bid, chance in solved.items()})


@pytest.mark.parametrize(("options", "scale"), [({}, 1), ({"order": "descending", "goal": "win"}, 1 / 4)])
def test_exploit_agrees_with_openspiel_on_one_of_its_policies(options, scale):
    game = openspiel.game("goofspiel", cards=3, **options)
    policy = any_policy(game)
    found = kibitz.goofspiel.exploit(openspiel.bot(policy), 3, **options)
    assert found.gain == pytest.approx(scale * nash_conv(game, policy))
    assert found.gain > 0.1


@pytest.mark.parametrize("name", STANDARD)
def test_the_state_made_from_a_view_is_legal_and_offers_its_moves(name):
    bridge, chance = spec_of(name).bridge, random.Random(1)
    undealt = openspiel.game(name, **STANDARD[name]).new_initial_state()
    for game in positions(kibitz.new(name, seed=1, deals=4, **STANDARD[name]), chance):
        view, state = game.view(game.to_move[-1]), undealt.clone()
        if len(view.moves) > 1 and (name != "gin" or chance.random() < 0.2):
            for action in bridge.history(view, chance):
                assert action in state.legal_actions()
                state.apply_action(action)
            offered = {action for move in view.moves for action in bridge.actions(move)}
            thrown_back = bridge.actions(kibitz.Move("discard", (view.taken,))) if name == "gin" and view.taken else ()
            assert state.current_player() == bridge.player(view)
            assert set(state.legal_actions()) == offered.union(thrown_back)


def mcts(game, _player, seed):
    return pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(1, seed), 2, 5, 100, False, seed, False)


def stateful(game, player, seed):
    return pyspiel.make_stateful_random_bot(game, player, seed)


class Follower(pyspiel.Bot):
    """Cannot jump to a state, and plays from the one that it has been told of."""

    def __init__(self, game, _player):
        super().__init__()
        self.game = game

    def restart(self):
        self.state = self.game.new_initial_state()

    def provides_force_action(self):
        return True

    def force_action(self, _state, action):
        self.state.apply_action(action)

    def inform_action(self, _state, _player, action):
        self.state.apply_action(action)

    def step(self, state):
        assert self.state.history() == state.history()
        self.state.apply_action(action := self.state.legal_actions()[0])
        return action


@pytest.mark.parametrize(
    ("name", "source"),
    [*product(STANDARD, [uniform, uniform_bot, mcts]), ("gin", stateful), ("gin", simple_bot), ("hearts", Follower)],
)
def test_its_players_finish_our_games(name, source):
    game, guest = kibitz.new(name, seed=2, deals=1, **STANDARD[name]), openspiel.bot(source, seed=1)
    while not game.over:
        view = game.view(game.to_move[0])
        move = (guest if view.seat == 1 else kibitz.bot("textbook")).choose(view)
        assert move in view.moves
        game.play(view.seat, move)


def test_a_gin_player_throws_no_card_back_and_plays_on_where_openspiel_has_stopped():
    game, guest = kibitz.new("gin", rules="standard", seed=1), openspiel.bot(uniform, seed=1)
    for turn in range(60):
        game.play(seat := game.to_move[0], "draw" if turn == 30 else "take")
        mix = guest.probabilities(view := game.view(seat))
        assert set(mix) <= set(view.moves)
        assert sum(mix.values()) == pytest.approx(1)
        game.play(seat, view.moves[0])
    assert game.deal == 0


def test_a_pass_gets_the_chance_of_all_its_orders():
    mix = openspiel.bot(uniform).probabilities(kibitz.new("hearts", seed=1).view(2))
    assert list(mix.values()) == pytest.approx([1 / 286] * 286)


def test_a_policy_for_the_simultaneous_game_plays_too():
    policy = UniformRandomPolicy(pyspiel.load_game("goofspiel", {"num_cards": 3}))
    assert kibitz.goofspiel.exploit(openspiel.bot(policy), 3).value == pytest.approx(4 / 3)


def test_they_enter_the_arena_and_exploit_from_a_file(tmp_path):
    (file := tmp_path / "guests.py").write_text(
        "import pyspiel, kibitz\n"
        "Uniform = kibitz.interop.openspiel.bot(lambda game, player: pyspiel.make_uniform_random_bot(player, 1))\n"
    )
    assert kibitz.goofspiel.exploit(f"{file}:Uniform", 3).value == pytest.approx(4 / 3)
    policy = openspiel.bot(any_policy(openspiel.game("goofspiel", cards=3)))
    rows = kibitz.arena.match("goofspiel", [f"{file}:Uniform", policy], 8, cards=3, seed=1, jobs=1).bots
    assert [row.name for row in rows] == [f"{file}:Uniform", "TabularPolicy"]


def choosing(source, name, **options):
    return openspiel.bot(source).choose(kibitz.new(name, **options).view(0))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: openspiel.game("gin"), "standard preset"),
        (lambda: openspiel.game("goofspiel", ties="carry"), "ties=discard"),
        (lambda: openspiel.policy("goofspiel"), "not an OpenSpiel game"),
        (lambda: openspiel.policy(pyspiel.load_game("kuhn_poker")), "none of our games"),
        (lambda: openspiel.policy(openspiel.game("hearts")), "cannot play"),
        (lambda: openspiel.policy(openspiel.game("goofspiel"), object()), "needs a method"),
        (lambda: openspiel.bot(pyspiel.make_uniform_random_bot(0, 0)), "only one seat"),
        (lambda: choosing(lambda game, player: None, "hearts"), "not NoneType"),
        (lambda: choosing(UniformRandomPolicy(openspiel.game("gops", cards=3)), "gops"), "made for num_cards=3"),
        (lambda: choosing(UniformRandomPolicy(openspiel.game("gops")), "hearts"), "cannot play hearts"),
        (lambda: kibitz.goofspiel.exploit(openspiel.bot(mcts), 3), "does not state its probabilities"),
    ],
)
def test_bad_input_names_its_cause(call, message):
    with pytest.raises(kibitz.KibitzError, match=message):
        call()


@pytest.mark.parametrize(
    "options", [{}, {"rules": "triple-draw", "players": 6}, {"betting": "no-limit", "stacks": "9,20,30,40"}]
)
def test_our_poker_passes_openspiels_own_checks(options):
    game = openspiel.game("poker", **options)
    pyspiel.random_sim_test(pyspiel.load_game(str(game)), num_sims=2, serialize=False, verbose=False)


@pytest.mark.parametrize("options", [{"betting": "no-limit"}, {"rules": "triple-draw", "players": 6}])
def test_an_openspiel_player_sees_its_own_poker_hand_and_plays_legally(options):
    class Telling(UniformRandomPolicy):
        def action_probabilities(self, state, player_id=None):
            told.append(state.information_state_string())
            return super().action_probabilities(state, player_id)

    game, guest, told = (
        kibitz.new("poker", seed=1, deals=3, **options),
        openspiel.bot(lambda game, _: Telling(game), seed=1),
        [],
    )
    while not game.over:
        view = game.view(game.to_move[0])
        game.play(view.seat, (kibitz.bot("always-raise") if view.seat else guest).choose(view))
        if not view.seat:
            assert set(re.findall(r"gets (..)", told[-1])) == set(map(str, view.hand + view.thrown))
    assert len(told) > 3
