from collections import Counter
from itertools import permutations

import numpy as np
import pytest

from kibitz.core.cards import cards_in, mask_of
from kibitz.core.rng import new_rng
from kibitz.games.hearts.rules.deal import HeartsDeal
from kibitz.games.hearts.rules.determinize import knowledge, sample_openings
from kibitz.games.hearts.rules.kernels import DEAL
from kibitz.games.hearts.rules.moves import PLAYS
from tests.games.hearts.tables import CLUBS, HEARTS, mover, table, views


def imagined(view, count):
    deals = np.zeros(count, DEAL)
    assert sample_openings(knowledge(view), deals, new_rng(1))
    return [tuple(hands) for hands in deals["hands"][:, : view.players].tolist()]


def fits(view, hands):
    """Whether the cards played could have come from these hands."""
    deal = HeartsDeal(view.options, "hold", [cards_in(hand) for hand in hands])
    for card in view.played:
        if PLAYS[card] not in deal.view(deal.to_move[0], view.standing).moves:
            return False
        deal.play(deal.to_move[0], PLAYS[card])
    sent = zip(view.passed, view.options.steps(view.direction), strict=False)
    has_arrived = all(hands[(view.seat + steps) % view.players] >> card & 1 for card, steps in sent)
    return deal.view(view.seat, view.standing).hand == view.hand and has_arrived


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"queen_breaks_hearts": True, "first_trick_points": True},
        {"players": 3},
        {"players": 6},
        {"passing": "scatter"},
    ],
)
def test_every_imagined_deal_fits_the_play_and_the_pass(options):
    for _, view in views(4, **options):
        for hands in () if view.passing else imagined(view, 3):
            assert [hand.bit_count() for hand in hands] == [view.options.hand_size] * view.players
            assert fits(view, hands)


@pytest.mark.parametrize(("players", "each"), [(3, 3), (4, 2), (6, 1)])
def test_every_deal_that_fits_is_imagined_as_often_as_the_next(players, each):
    for game, view in views(3, players=players):
        if view.held == (each,) * players:
            held = [game.view(seat).hand for seat in range(players)]
            others = [seat for seat in range(players) if seat != view.seat]
            counts, fitting = Counter(drawn := imagined(view, 20_000)), set()
            for cards in permutations(card for seat in others for card in held[seat]):
                hands = [hand & mask_of([*view.played, *view.hand]) for hand in drawn[0]]
                for place, card in enumerate(cards):
                    hands[others[place // each]] |= 1 << card
                fitting.add(tuple(hands))
            assert set(counts) == {hands for hands in fitting if fits(view, hands)}
            assert list(counts.values()) == pytest.approx([len(drawn) / len(counts)] * len(counts), rel=0.3)


def test_a_heart_on_the_first_trick_shows_a_hand_of_nothing_but_points():
    view = mover(table(CLUBS, "QS" + HEARTS[2:], played="2C 3H"))
    assert all(str(card) in f"{HEARTS} QS" for hands in imagined(view, 50) for card in cards_in(hands[1]))
