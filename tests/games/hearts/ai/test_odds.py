from itertools import islice, product

import numpy as np
import pytest

import kibitz
from kibitz.core.cards import cards_in, mask_of
from kibitz.core.jit import kernel
from kibitz.core.rng import new_rng
from kibitz.games.hearts.ai.inputs.odds import ODDS, count_cards, lacks, share_out
from kibitz.games.hearts.ai.inputs.tells import TELLS
from kibitz.games.hearts.ai.inputs.terms import SUITS
from kibitz.games.hearts.ai.search import Search
from kibitz.games.hearts.rules.determinize import knowledge, sample_openings
from kibitz.games.hearts.rules.kernels import DEAL, QUEEN
from tests.games.hearts.tables import CLUBS, mover, table, views

NO_TELLS = np.zeros_like(TELLS)


def position_of(view, seed=0):
    return Search(view).deals(1, new_rng(seed))[0]


def odds_of(view, seed=0):
    count_cards(odds := np.zeros(1, ODDS)[0], position_of(view, seed), view.seat)
    return odds


def odds_by(tells, view):
    share_out(odds := np.zeros(1, ODDS)[0], tells, position_of(view), view.seat)
    return odds


@kernel
def void_chance(odds, step, cards):
    return lacks(odds, step, cards)


def even_guesses(view, count):
    """[guess, step round the table]: the hand."""
    deals = np.zeros(count, DEAL)
    sample_openings(knowledge(view), deals, new_rng(1))
    return np.roll(deals["hands"][:, : view.players], -view.seat, axis=1) & ~mask_of(view.played)


@pytest.mark.parametrize("players", [3, 4, 6])
def test_without_tells_the_odds_are_near_those_of_dealing_out_the_unseen_cards(players):
    lengths, voids = [], []
    for _, view in islice(views(2, players=players), 8, None, 5):
        if not view.passing:
            odds, hands = odds_by(NO_TELLS, view), even_guesses(view, 400)[:, 1:]
            suits = np.array(SUITS) & odds["unplaced"]
            counts = np.bitwise_count(hands[..., None] & suits)
            lengths.append(odds["shares"][1:players].reshape(-1, 4, 13).sum(2) - counts.mean(0))
            chances = [[void_chance(odds, step, suit) for suit in suits] for step in range(1, players)]
            voids.append(chances - (counts == 0).mean(0))
    assert len(lengths) > 10
    assert np.abs(lengths).mean() < 0.06
    assert np.abs(voids).mean() < 0.02
    assert np.abs([lengths, voids]).max() < 0.35


def test_lengths_and_voids_follow_from_the_shares_and_the_cards_passed_with_the_queen_aside():
    for _, view in islice(views(1), 8, 50, 5):
        odds = odds_of(view)
        for step, (number, suit) in product((1, 2, 3), enumerate(SUITS)):
            cards = suit & ~QUEEN & int(odds["unplaced"] | odds["known"][step])
            shares = [1 if odds["known"][step] >> card & 1 else odds["shares"][step, card] for card in cards_in(cards)]
            assert odds["lengths"][step, number] == pytest.approx(sum(shares), abs=1e-5)
            assert odds["voids"][step, number] == pytest.approx(void_chance(odds, step, cards), abs=1e-5)


def test_tells_make_the_real_hands_likelier():
    bot, gains = kibitz.bot("club", seed=1), []
    for seed in range(40):
        game = kibitz.new("hearts", seed=seed)
        while len(mover(game).played) < 24:
            game.play(game.to_move[0], bot.choose(mover(game)))
        view = mover(game)
        read, even = (odds_by(tells, view)["shares"] for tells in (TELLS, NO_TELLS))
        real = [(step, card) for step in (1, 2, 3) for card in game.view((view.seat + step) % 4).hand]
        gains.append(sum(np.log(read[place] / even[place]) for place in real if even[place]))
    assert np.mean(gains) > 1


def test_a_seat_that_leads_a_low_spade_is_not_thought_to_hold_the_queen():
    hands = "AC 5S 2D 3D 4D 5D 6D 7D 2H 3H 4H 5H 6H", "2C 2S", "3C", "4C"
    *others, leader = odds_of(mover(table(*hands, played="2C 3C 4C AC 5S")))["queen"][1:4]
    assert leader < min(others) / 2


@pytest.mark.parametrize("passing", ["left", "across", "scatter"])
def test_the_odds_are_the_same_wherever_the_hidden_cards_lie(passing):
    for _, view in islice(views(1, passing=passing), 0, 40, 7):
        assert odds_of(view, 1) == odds_of(view, 2)


def test_a_card_is_an_exit_only_if_some_seat_may_have_to_beat_it():
    hand = "2C AC 2D 3D 4D 5D 6D AS 2H 3H 4H 5H 6H"
    clubs, diamonds, _, spades = odds_of(mover(table(hand)))["exits"]
    assert (clubs, diamonds, spades) == (1, 1, 0)
    assert not odds_of(mover(table(CLUBS)))["exits"].any()
