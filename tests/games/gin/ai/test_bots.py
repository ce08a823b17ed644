import random

import numpy as np
import pytest

import kibitz
from kibitz.core.rng import new_rng
from kibitz.games.gin.ai.match_equity import equity, match_of
from kibitz.games.gin.ai.search import Search
from kibitz.games.gin.rules.grid import CARD_AT, cards_on
from kibitz.games.gin.rules.state import known_state
from tests.games.conformance import positions
from tests.games.gin.by_hand import played, typed

ONE_SHORT = "5H 6H 7H 9C 9D 9S JS QS 4C 2D"
EIGHT = "5H 6H 7H 9C 9D 9S JS QS KS 8C"


@pytest.mark.parametrize(
    ("maxim", "position", "following", "ignoring"),
    [
        ("fourth-card", {"hand": "5H 6H 7H 9C 9D KS QD JC 4C 2D", "upcard": "8H"}, "take", "draw"),
        ("short-melds", {"hand": "5H 6H 7H 9H AC AD AS 2S 3D 4C 8S"}, "discard 9H", "discard 8S"),
        ("live-draws", {"hand": "5H 6H 7H KC KD AS AD 2C 3H 4D 9S"}, "discard 9S", "discard KC"),
        ("follow-discards", {"hand": "5H 6H 7H TC KD AS AD 2C 3H 4D 9S", "upcard": "KS"}, "discard KD", "discard TC"),
        ("knock-early", {"hand": EIGHT, "upcard": "KD"}, "knock", "draw"),
    ],
)
def test_each_maxim_can_be_switched_off(maxim, position, following, ignoring):
    assert kibitz.bot("textbook").choose(typed(**position)) == following
    assert kibitz.bot("textbook", without=maxim).choose(typed(**position)) == ignoring


def test_textbook_gives_up_a_pair_whose_missing_cards_are_gone():
    view = typed(hand="5H 6H 7H KC KD AS AD 2C 3H 4D 9S", i_threw="KH KS")
    assert kibitz.bot("textbook").choose(view) == "discard KC"


@pytest.mark.parametrize("name", ["textbook", "club", "expert"])
@pytest.mark.parametrize("preset", ["house", "standard"])
def test_a_bot_takes_the_card_that_makes_its_hand(name, preset):
    assert kibitz.bot(name, seed=1).choose(typed(preset, hand=ONE_SHORT, upcard="KS")) == "take"


def test_the_expert_does_not_knock_its_opponent_over_the_line():
    position, expert = {"hand": EIGHT, "upcard": "KD", "stock": "23"}, kibitz.bot("expert", seed=1)
    assert expert.choose(typed(**position)) == "knock"
    assert expert.choose(typed(scores=(30, 93), **position)) == "draw"


def test_the_expert_does_not_feed_a_meld_that_it_has_seen_grow():
    hand, expert = "5H 6H 7H 2C 2D 2S AS 3H 4D KC QD", kibitz.bot("expert", seed=1)
    assert expert.choose(typed("standard", hand=hand, they_took="KH KS")) == "discard QD"
    assert expert.choose(typed("standard", hand=hand, they_took="QH QS")) == "discard KC"


@pytest.mark.parametrize("name", ["club", "expert"])
def test_a_bot_takes_the_card_that_lets_it_knock_late_in_a_deal(name):
    view = typed("standard", hand="2C 3C 4C 5C 3D 2H QH KH AS 4S", upcard="JH", stock="8")
    assert kibitz.bot(name, seed=1).choose(view) == "take"


def worth(own, theirs, **options):
    return equity(match_of(played(rules="standard", **options).view(0).standing)[0], 0, own, theirs)


def test_a_lone_deal_is_played_for_its_points():
    assert [worth(*points, deals=1) for points in [(30, 0), (0, 4), (0, 0)]] == [30, -4, 0]


def test_the_points_that_decide_a_match_count_for_most():
    for options in {"scores": (90, 80)}, {"scores": (10, 19), "deals": 1}:
        assert worth(10, 0, **options) - worth(9, 0, **options) > 5 * (
            worth(21, 0, **options) - worth(20, 0, **options)
        )


def test_bonuses_are_played_for():
    def box(**options):
        return worth(1, 0, **options) - worth(0, 1, **options)

    def off_the_mark(**options):
        return box(scores=(0, 90), **options) / (
            worth(0, 2, scores=(0, 90), **options) - worth(0, 4, scores=(0, 90), **options)
        )

    assert box(box_bonus=25) > 2 * box()
    assert off_the_mark(game_bonus=100) > 2 * off_the_mark()


def test_a_knock_is_forecast_to_gain_about_what_it_does():
    bot, errors = kibitz.bot("textbook"), []
    for seed in range(150):
        game = played(seed=seed, deals=1)
        while not game.over:
            view = game.view(game.to_move[0])
            game.play(view.seat, move := bot.choose(view))
        if move == "knock":
            gain = game.scores[view.seat] - game.scores[1 - view.seat]
            errors.append((Search(view).values([move], 0.03, new_rng(seed))[move].mean() - gain, gain))
    misses, gains = np.transpose(errors)
    assert abs(misses.mean()) < 3
    assert misses.std() < gains.std()


@pytest.mark.parametrize("preset", ["house", "standard"])
def test_the_expert_beats_a_bot_that_only_sheds_high_cards(preset):
    bots = kibitz.bot("expert", seed=1, effort=0.01), kibitz.bot("textbook", without=["live-draws", "fourth-card"])
    game = played(rules=preset, deals=300, target=10**6)
    while not game.over:
        game.play(game.to_move[0], bots[game.to_move[0]].choose(game.view(game.to_move[0])))
    assert game.scores[0] > 1.1 * game.scores[1]


def test_imagined_deals_fit_what_was_seen_and_have_about_the_real_deadwood():
    bot, errors = kibitz.bot("textbook"), []
    for seed in range(120):
        game = played(seed=seed, deals=1)
        while not game.over and game.view(0).stock_size > 23:
            game.play(game.to_move[0], bot.choose(game.view(game.to_move[0])))
        if game.over:
            continue
        view = game.view(game.to_move[0])
        other = game.view(1 - view.seat)
        seen = {*view.hand, *(card for event in view.history for card in event.cards)}
        for sampled in Search(view).deals(4, new_rng(seed)):
            hand = cards_on(int(sampled["hands"][other.seat]))
            stock = {CARD_AT[slot] for slot in sampled["stock"][: view.stock_size]}
            assert (len(hand), len(stock), len({*hand, *stock, *seen})) == (10, view.stock_size, 52)
            assert seen & set(hand) == seen & set(other.hand)
            errors.append(kibitz.deadwood(hand) - other.deadwood)
    assert abs(np.mean(errors)) < 4


@pytest.mark.parametrize("preset", ["house", "standard"])
def test_a_bot_recalls_from_its_view_all_that_the_table_saw(preset):
    for game in positions(played(rules=preset, deals=4), random.Random(1)):
        seen, real = known_state(game.view(game.to_move[0])), game._deal.state
        for field in set(real.dtype.names) - {"hands", "stock", "drawn", "under"}:
            assert np.array_equal(seen[field], real[field]), field
