"""The numbers follow the game: under every preset and mixes of options, in the batch and in PettingZoo.

KIBITZ_MIXES sets how many mixes are tried.
"""

import os
import random
import re

import numpy as np
import pytest

import kibitz
from kibitz.engine.game import Game
from kibitz.engine.layout import Arrangement
from kibitz.engine.view import Standing
from kibitz.games import GAMES, spec_of
from kibitz.interop import batch, pettingzoo
from kibitz.interop.coded_game import CodedGame
from kibitz.interop.coding import Coding
from tests.games.conformance import DOCS, with_cards_moved
from tests.games.gin import test_conformance as gin
from tests.games.goofspiel import test_conformance as goofspiel
from tests.games.hearts import test_conformance as hearts
from tests.games.poker import test_conformance as poker
from tests.interop.documented import documented_parts, documented_rewards

SUITES = {each.game: each() for each in (gin.TestGin, goofspiel.TestGoofspiel, hearts.TestHearts, poker.TestPoker)}
MIXES = int(os.environ.get("KIBITZ_MIXES", 6))
each_game = pytest.mark.parametrize("name", GAMES)


def settings(name, mixes=MIXES):
    chance = random.Random(name)
    yield from ({"rules": preset, "deals": 2} for preset in spec_of(name).rules.presets)
    yield from ({"deals": chance.randint(1, 3), **SUITES[name].mixed_options(chance)} for _ in range(mixes))


def coding_of(name, options):
    return Coding(name, kibitz.new(name, **options).options)


def any_action(coding, game, mask, chance):
    """Mostly the textbook's where an action has its name, or a gin deal would seldom end in a knock."""
    if "draw" in coding.actions and chance.random() < 0.8:
        return coding.actions.index(kibitz.bot("textbook", seed=0).choose(game.view(game.to_move[0])))
    return chance.choice(np.flatnonzero(mask))


def positions(name, options, seed):
    """A match played by numbers, with each action before it is taken."""
    coding, chance = coding_of(name, options), random.Random(seed)
    match = CodedGame(kibitz.new(name, seed=seed, **options))
    while not match.game.over:
        yield coding, match, any_action(coding, match.game, match.observe(match.turn)[1], chance)


@each_game
@pytest.mark.slow
def test_observations_masks_and_rewards_are_what_the_views_say(name):
    for seed, options in enumerate(settings(name)):
        total, chance = 0, random.Random(seed)
        for coding, match, action in positions(name, options, seed):
            game, offered = match.game, match.offers().values()
            view = game.view(match.turn)
            assert match.turn == game.to_move[0]
            if getattr(view, "passing", False):
                assert set(filter(None, offered)) <= set(view.moves)
            else:
                assert sorted(offered) == sorted(view.moves)
                seat = chance.randrange(game.players)
                observation, mask = match.observe(seat)
                assert mask.sum() == len(game.view(seat).moves)
                np.testing.assert_equal(coding.parts(observation), documented_parts(coding, game, seat))
            total += match.act(action)
        assert match._matches["over"][0]
        assert not any(match.observe(seat)[1].any() for seat in range(game.players))
        assert total == pytest.approx(documented_rewards(game))


@each_game
def test_swapping_unseen_cards_changes_no_observation(name):
    swaps = 0
    for seed, options in enumerate(settings(name, mixes=MIXES // 2)):
        chance = random.Random(seed)
        for coding, match, action in positions(name, options | {"deals": 1}, seed):
            seat = chance.randrange(match.game.players)
            unseen = sorted(SUITES[name].unseen_cards(match.game, seat))
            if len(unseen) > 1 and not match._midway and chance.random() < 1 / (1 + len(list(match.game.turns())) / 5):
                first, second = map(str, chance.sample(unseen, 2))
                twin = with_cards_moved(match.game.record(), match.game, {first: second, second: first})
                if twin and twin.to_move == match.game.to_move:  # moving the two of clubs moves the lead
                    np.testing.assert_equal(coded(coding, twin).observe(seat), match.observe(seat))
                    swaps += 1
            match.act(action)
    assert swaps >= 10


def coded(coding, game):
    """The same match, played again by numbers."""
    match = CodedGame(game.rewound(0))
    for _, move in game.turns():
        match.act(move)
    return match


@pytest.mark.parametrize(("name", "first", "second"), [("goofspiel", 0, 12), ("hearts", 0, -1)])
def test_a_sealed_move_shows_in_no_other_observation(name, first, second):
    seen = []
    for place in first, second:
        env = pettingzoo.env(name, seed=1)
        env.reset()
        while env.agent_selection == "player_0":
            seen.append([env.observe(agent)["observation"] for agent in env.agents[1:]])
            env.step(np.flatnonzero(env.last()[0]["action_mask"])[place])
        seen.append([env.observe(agent)["observation"] for agent in env.agents[1:]])
    assert all(np.array_equal(each, seen[0]) for each in seen)


def arrangement(name, env):
    """The cards that the batch's last game has just dealt, as `Game` takes them."""
    table, rules, options = env._envs.matches[-1], spec_of(name).rules, env._coding.options
    if getattr(options, "known_order", None):
        return Arrangement()
    deck, reshuffle = (rules.read_pile(text(name, table[pile][: table["deck_size"]])) for pile in ("deck", "reshuffle"))
    sizes, hands = rules.hand_sizes(Standing(options, 0, table["dealer"], ())), {}
    for seat in np.roll(range(len(sizes)), -table["dealer"]):
        hands[seat], deck = deck[: sizes[seat]], deck[sizes[seat] :]
    return Arrangement([hands[seat] for seat in sorted(hands)] or None, deck, None, reshuffle)


def text(name, numbers):
    return [number if name == "goofspiel" else kibitz.Card(number) for number in numbers.tolist()]


@each_game
@pytest.mark.slow
def test_the_batch_and_game_agree_move_for_move(name):
    for seed, options in enumerate(settings(name, mixes=MIXES // 2)):
        env = batch.env(name, 3, seed=seed, **options)
        step, coding = env.reset(), env._coding
        for _ in range(2):  # the second match is the one that replaces the first
            steps, layouts = [], []
            while not (steps and step.ended[-1]):
                if len(layouts) == env._envs.matches["finished"][-1]:
                    layouts.append(arrangement(name, env))
                actions = env.sample()
                steps.append((step, actions[-1], step := env.step(actions)))
            match = CodedGame(Game(spec_of(name).rules, coding.options, 0, layouts))
            for before, action, after in steps:
                assert before.seats[-1] == match.game.to_move[0]
                np.testing.assert_equal((before.observations[-1], before.masks[-1]), match.observe(match.turn))
                assert after.rewards[-1].tolist() == np.float32(match.act(action)).tolist()
                assert after.ended[-1] == match.game.over


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("gin", {"rules": "standard", "target": 40, "game_bonus": 100, "box_bonus": 25}),
        ("gin", {"rules": "standard", "target": 40, "knock_limit": None, "undercut_bonus": 0, "box_bonus": 25}),
        ("hearts", {"ends_at": 40}),
        ("poker", {"players": 8, "stacks": 6, "draw": "any", "jokers": 1, "betting": "no-limit"}),
    ],
)
def test_an_episode_is_a_whole_match(name, options):
    total = 0
    for _, match, action in positions(name, options, 3):
        total += match.act(action)
        assert match._matches["over"][0] == match.game.over
    assert len(match.game.results) > 1
    assert total.tolist() == documented_rewards(match.game)


def test_a_poker_stock_that_runs_out_is_reshuffled_as_in_the_game():
    options = {"players": 8, "draw": "any", "jokers": 2, "stacks": [9, 0, *[9] * 6], "deals": 1}
    coding = coding_of("poker", options)
    match = CodedGame(game := kibitz.new("poker", seed=1, **options))
    while not game.over:
        view = game.view(match.turn)
        np.testing.assert_equal(coding.parts(match.observe(view.seat)[0]), documented_parts(coding, game, view.seat))
        match.act(view.moves[-1] if view.phase == "draw" else "check")
    assert "reshuffle" in [event.verb for event in game.results[0].history]


@each_game
def test_the_docs_list_every_part_with_its_shape(name):
    encoding, parts = spec_of(name).encoding, coding_of(name, {}).observation
    section = (DOCS / "research.md").read_text("utf-8").split(f"### {name.title()}\n")[1].split("\n#")[0]
    rows = re.findall(r"\| `(\w+)` (#?) ?\| ([^|]*?) ?\|", section)
    assert [row[:2] for row in rows] == [(part, "#" * (part in encoding.numbers)) for part in parts.names]
    assert all(shape == " × ".join(map(str, parts[part].shape)) for part, _, shape in rows if parts[part].itemsize)
