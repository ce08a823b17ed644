import random

import pyspiel
import pytest

import kibitz


def played(*rounds, **options):
    game = kibitz.new("goofspiel", **{"players": len(rounds[0]), **options})
    for bids in rounds:
        for seat, bid in enumerate(bids):
            game.play(seat, bid)
    return game


def test_the_default_is_thirteen_cards_for_91_points():
    view = kibitz.new("GOPS").view(0)
    assert view.hand == tuple(range(1, 14))
    assert view.upcard + sum(view.prizes) == 91


@pytest.mark.parametrize(
    ("preset", "ties", "goal"),
    [
        (None, "discard", "margin"),
        ("ross", "discard", "margin"),
        ("sheldon", "discard", "win"),
        ("Grossman", "carry", "win"),
    ],
)
def test_the_presets(preset, ties, goal):
    options = kibitz.new("goofspiel", rules=preset).options
    assert (options.ties, options.goal, options.order, options.values) == (ties, goal, "random", "ranked")


@pytest.mark.parametrize(("ties", "scores"), [("discard", (2, 1)), ("carry", (5, 1)), ("split", (3.5, 2.5))])
def test_a_tied_prize(ties, scores):
    assert played((1, 1), (3, 2), (2, 3), order="3,2,1", ties=ties).scores == scores


def test_a_carried_stake_is_lost_when_the_last_round_ties():
    game = played((1, 1), (2, 2), order="descending", cards=2, ties="carry")
    assert (game.scores, game.winners, game.view(0).pot) == ((0, 0), (0, 1), 0)


@pytest.mark.parametrize("ties", ["discard", "carry", "split"])
def test_two_of_three_who_tie_for_highest_take_half_each(ties):
    game = played((3, 1, 3), order="descending", cards=3, ties=ties)
    assert (game.scores, game.view(0).pot) == ((1.5, 0, 1.5), 0)


@pytest.mark.parametrize(
    ("ties", "scores"), [("discard", (1, 1, 0)), ("carry", (3, 3, 0)), ("split", (7 / 3, 7 / 3, 4 / 3))]
)
def test_only_a_three_way_tie_is_a_tie(ties, scores):
    assert played((1, 1, 1), (4, 4, 2), order="4,2,1,3", ties=ties).scores == pytest.approx(scores)


@pytest.mark.parametrize(
    ("order", "prizes"), [("descending", (3, 2, 1)), ("ascending", (1, 2, 3)), ("2 3 A", (2, 3, 1))]
)
def test_a_fixed_order_is_known_from_the_start(order, prizes):
    view = kibitz.new("goofspiel", cards=3, order=order).view(1)
    assert (view.upcard, *view.prizes) == prizes


def test_equal_values_make_every_round_worth_one():
    assert played((3, 1), (1, 2), (2, 3), cards=3, values="equal").scores == (1, 2)


def test_the_goal_never_changes_the_score():
    rounds = (3, 1), (1, 2), (2, 3)
    assert {played(*rounds, cards=3, seed=4, goal=goal).scores for goal in ("win", "margin")} == {
        played(*rounds, cards=3, seed=4).scores
    }


def test_the_upcard_is_a_value_and_not_an_index():
    assert played((1, 2), cards=3, stock="1 3").view(0).upcard == 3


def test_a_sealed_bid_shows_only_to_its_owner_and_cannot_be_changed():
    games = [kibitz.new("goofspiel", seed=1) for _ in range(2)]
    games[0].play(0, 2)
    games[1].play(0, "K")
    assert games[0].view(1) == games[1].view(1)
    assert (games[1].view(0).bid, games[1].to_move) == (13, (1,))
    with pytest.raises(kibitz.IllegalMove, match="Wait for seat 1"):
        games[0].play(0, 3)


def test_a_bid_outside_the_hand_names_the_cards_held():
    with pytest.raises(kibitz.IllegalMove, match=r"You do not hold the 99\. Bid 1, 2 or 3\."):
        kibitz.new("goofspiel", cards=3).play(0, 99)


def test_a_match_of_several_games_adds_up_from_the_scores_given():
    game = played((2, 1), (1, 2), (2, 1), (1, 2), order="2,1", deals=2, scores=(0, 3))
    assert (game.scores, game.winners) == ((4, 5), (1,))


def test_going_one_higher_wins_at_least_78_to_13():
    for seed in range(30):
        game, chance = kibitz.new("goofspiel", seed=seed), random.Random(seed)
        for bid in chance.sample(range(1, 14), 13):
            game.play(0, bid % 13 + 1)
            game.play(1, bid)
        assert game.scores[0] >= 78
        assert game.scores[1] <= 13


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"cards": 14}, "from 1 to 13"),
        ({"tie": "carry"}, 'Unknown option "tie" for Goofspiel. Did you mean "ties"?'),
        ({"order": "1,2,2"}, "each prize from 1 to 3 once"),
        ({"order": "sideways"}, "random, descending, ascending"),
        ({"players": 7}, "from 2 to 6"),
        ({"stock": "3 3"}, "dealt twice"),
        ({"stock": "5", "cards": 4}, "not in this game's deck"),
        ({"stock": "1", "order": "descending"}, "contradicts"),
        ({"hands": ["1 2", "1"], "cards": 2}, "hands are not dealt"),
    ],
)
def test_impossible_options_are_refused(options, message):
    with pytest.raises(kibitz.KibitzError, match=message):
        kibitz.new("goofspiel", **options)


@pytest.mark.parametrize("players", [2, 3])
def test_the_engine_agrees_with_openspiel(players):
    peer = pyspiel.load_game("goofspiel", {"players": players, "returns_type": "total_points"})
    for seed in range(200):
        game, state, chance = (
            kibitz.new("goofspiel", seed=seed, players=players),
            peer.new_initial_state(),
            random.Random(seed),
        )
        while not game.over:
            views = [game.view(seat) for seat in range(players)]
            bids = [chance.choice(view.hand) for view in views]
            if not state.is_terminal():  # it plays the last round itself
                state.apply_action(views[0].upcard - 1)
                assert [[card - 1 for card in view.hand] for view in views] == list(
                    map(state.legal_actions, range(players))
                )
                state.apply_actions([bid - 1 for bid in bids])
            for seat, bid in enumerate(bids):
                game.play(seat, bid)
        # It discards a prize that two of three tie for, where we give them half each.
        outright = [each for each in game.view(0).rounds if each.bids.count(max(each.bids)) == 1]
        assert [sum(each.points[seat] for each in outright) for seat in range(players)] == state.returns()
        assert players == 3 or list(game.scores) == state.returns()
