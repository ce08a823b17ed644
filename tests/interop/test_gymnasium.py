import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.wrappers.vector import RecordEpisodeStatistics

import kibitz
from kibitz import interop
from kibitz.engine.game import Game
from kibitz.engine.layout import Arrangement
from kibitz.games import GAMES, spec_of
from kibitz.games.hearts.ai.search import Search
from kibitz.interop.gymnasium import env, vector_env

slow = pytest.mark.slow  # each game's loop must be compiled
each_game = pytest.mark.parametrize(
    "name", [name if name == "hearts" else pytest.param(name, marks=slow) for name in GAMES]
)


@each_game
@pytest.mark.filterwarnings("ignore:.*not having a spec")
def test_gymnasiums_own_checks_pass(name):
    check_env(env(name, illegal="random", deals=2))
    envs = RecordEpisodeStatistics(vector_env(name, 8, seed=1, deals=1, against="random"))
    envs.reset()
    for _ in range(60):
        observations, _, ended, _, info = envs.step(envs.action_space.sample())
        assert observations in envs.observation_space
        assert all(info["final_obs"][row] in envs.single_observation_space for row in np.flatnonzero(ended))
    assert envs.episode_count >= 4


def as_dealt(envs):
    """The one match in the environment, from its start, as a Game."""
    match, coding = envs._episodes._envs.matches[0], envs._coding
    rules, opening = coding.spec.rules, coding.opening
    piles = (match[pile][: match["deck_size"]].tolist() for pile in ("deck", "reshuffle"))
    deck, reshuffle = (
        rules.read_pile(list(map(kibitz.Card if rules.name != "goofspiel" else int, pile))) for pile in piles
    )
    hands, sizes = {}, rules.hand_sizes(opening)
    for steps in range(len(sizes)):
        seat = (opening.dealer + steps) % len(sizes)
        hands[seat], deck = deck[: sizes[seat]], deck[sizes[seat] :]
    fixed = Arrangement([hands[seat] for seat in sorted(hands)], deck, None, reshuffle if rules.reshuffles else ())
    return Game(rules, coding.options, 0, [fixed])


@pytest.mark.parametrize(
    ("name", "bot", "options"),
    [
        pytest.param("goofspiel", "textbook", {"players": 3, "values": "1,5,5,9"}, marks=slow),
        pytest.param("gin", "textbook", {"rules": "standard"}, marks=slow),
        ("hearts", "textbook", {"rules": "omnibus", "passing": "scatter"}),
        pytest.param("poker", "textbook", {"betting": "no-limit", "stacks": "20,40,100,100"}, marks=slow),
        pytest.param("poker", "textbook", {"rules": "triple-draw"}, marks=slow),
        pytest.param("hearts", "expert", {"scores": "90,60,70,80", "passing": "hold"}, marks=slow),
        pytest.param("gin", "expert", {"rules": "oklahoma", "scores": "120,90"}, marks=slow),
    ],
)
def test_a_compiled_opponent_plays_as_the_bot_of_its_name(name, bot, options):
    envs, others = vector_env(name, 1, against=bot, seed=1, deals=1, **options), kibitz.bot(bot, effort=0.001)
    (observation,), info = envs.reset()
    for _ in range(12):
        game, seat, chosen, ended, earned = as_dealt(envs), info["seat"][0], [], False, 0
        while not game.over:
            view = game.view(game.to_move[0])
            if view.seat != seat:
                move, varies_equals = others.choose(view), (name, bot) == ("hearts", "expert") and len(view.moves) > 1
                game.play(view.seat, Search(view).canonical(move) if varies_equals else move)
                continue
            np.testing.assert_array_equal(observation, interop.observe(view, chosen))
            chosen += [*envs.action_space.sample()]
            (observation,), (reward,), (ended,), _, info = envs.step(chosen[-1:])
            earned += reward
            if len(chosen) == (3 if getattr(view, "passing", False) else 1):
                game.play(seat, interop.move(view, chosen))
                chosen = []
        assert ended
        if name in ("hearts", "poker"):
            assert earned == game.results[0].points[seat] * (-1 if spec_of(name).rules.lowest_wins else 1)


@slow
def test_pokers_network_beats_a_learner_that_moves_at_random():
    envs = vector_env("poker", 256, against="expert", seed=1, deals=1)
    envs.reset()
    assert sum(envs.step(envs.action_space.sample())[1].sum() for _ in range(20)) < -1000


@slow
def test_a_learner_without_chips_is_done():
    envs = vector_env("poker", 16, seed=1, seat=0, stacks="3,500,500,500")
    envs.reset()
    assert sum(envs.step(envs.action_space.sample())[2].sum() for _ in range(30)) > 16


def test_any_other_bot_plays_in_python():
    class Lowest:
        def choose(self, view):
            return view.hand[0]

    envs = vector_env("goofspiel", 2, against=Lowest, cards=2, order="ascending")
    envs.reset()
    steps = [envs.step([action, action]) for action in (1, 0)]
    assert [(step[1].tolist(), step[2].tolist()) for step in steps] == [([1, 1], [False] * 2), ([-2, -2], [True] * 2)]


def test_a_seed_decides_everything_and_an_illegal_action_changes_nothing():
    one, other = vector_env("hearts", 4), vector_env("hearts", 4, seed=3)
    (first, info), (second, _) = one.reset(seed=3), other.reset()
    with pytest.raises(kibitz.IllegalMove, match="In game 0"):
        one.step(info["action_mask"].argmin(axis=1))
    actions = info["action_mask"].argmax(axis=1)
    np.testing.assert_array_equal([first, one.step(actions)[0]], [second, other.step(actions)[0]])
    assert not np.array_equal(first, one.reset()[0])


@pytest.mark.parametrize(
    ("given", "message"),
    [({"against": "exprt"}, "expert"), ({"seat": 4}, "seat"), ({"scores": "0,5,5,5", "seat": 0}, "no chips")],
)
def test_bad_input_names_its_cause(given, message):
    with pytest.raises(kibitz.KibitzError, match=message):
        vector_env("poker", 2, **given)
