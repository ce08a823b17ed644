"""One view as numbers, a bot made of logits, and games as arrays."""

import json

import numpy as np
import pytest

import kibitz
from kibitz import interop
from kibitz.games import GAMES, spec_of
from kibitz.protocol.messages import read_view, written
from tests.interop.test_encodings import positions, settings

each_game = pytest.mark.parametrize("name", GAMES)


@each_game
def test_a_view_alone_gives_what_the_environment_shows_and_survives_the_protocol(name):
    for seed, options in enumerate(settings(name, mixes=4)):
        chosen = []
        for _, match, action in positions(name, options, seed):
            game, view = match.game, match.game.view(match.turn)
            for seat in view.seat, (view.seat + 1) % game.players:
                own = chosen if seat == view.seat else []
                np.testing.assert_array_equal(interop.observe(game.view(seat), own), match.observe(seat)[0])
            np.testing.assert_array_equal(interop.action_mask(view, chosen), match.observe(view.seat)[1])
            assert read_view(spec_of(name).rules, json.loads(json.dumps(written(view)))) == view
            chosen.append(action)
            if made := match.offers()[action]:
                assert interop.move(view, chosen if chosen[1:] else action) == made
                chosen = []
            match.act(action)
        assert read_view(spec_of(name).rules, written(game.view(0))) == game.view(0)


@pytest.mark.parametrize(
    ("action", "message"),
    [(0, "a pass is three"), ([0, 0, 1], "not a legal action"), ("2C", "not a legal"), ([], "not a legal"), (99, "99")],
)
def test_a_wrong_action_is_refused(action, message):
    view = kibitz.new("hearts", hands=["2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC AC", None, None, None]).view(0)
    with pytest.raises(kibitz.IllegalMove, match=message):
        interop.move(view, action)


def test_a_policy_bot_follows_its_logits_among_the_legal_actions():
    view = kibitz.new("goofspiel", cards=3).view(0)
    assert interop.PolicyBot("gops", lambda _: np.log([1, 1, 2])).probabilities(view) == {
        "1": 0.25,
        "2": 0.25,
        "3": 0.5,
    }
    view = kibitz.new("hearts", seed=1).view(0)
    assert interop.PolicyBot("hearts", lambda _: range(52), greedy=True).choose(view).cards == view.hand[-3:]
    with pytest.raises(kibitz.KibitzError, match="52 finite logits"):
        interop.PolicyBot("hearts", lambda _: [0]).choose(view)
    with pytest.raises(kibitz.KibitzError, match="plays gin"):
        interop.PolicyBot("gin", np.zeros_like).choose(view)


def test_games_become_a_row_for_each_action(tmp_path):
    found = interop.self_play("hearts", 2, seed=1, deals=1)
    assert (found.observations.shape, found.games.tolist()) == ((128, 451), [0] * 64 + [1] * 64)
    assert found.masks[np.arange(128), found.actions].all()
    game = kibitz.new("poker", seed=1, deals=1, players=2, betting="no-limit")
    game.play(0, "bet 97")
    game.play(1, "fold")
    (tmp_path / "game.json").write_text(json.dumps(game.record()))
    found = interop.examples(tmp_path)
    assert (found.actions.tolist(), found.points.tolist()) == ([6, 0], [[1, -1], [-1, 1]])


def test_single_deals_of_hearts_vary_the_pass_only_when_asked():
    def ways(**options):
        env = interop.batch.env("hearts", 40, seed=1, deals=1, **options)
        games = [kibitz.new("hearts", seed=seed, deals=1, **options) for seed in range(40)]
        assert all(kibitz.load(game.record()).view(0) == game.view(0) for game in games)
        in_batch = set(env.parts(env.reset().observations)["pass_to"].argmax(axis=1))
        return len(in_batch), len({game.view(0).direction for game in games})

    assert (ways(), ways(first_pass="random")) == ((1, 1), (4, 4))
