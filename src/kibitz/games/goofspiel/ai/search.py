"""Simultaneous-move search, for games that are not solved.

Every seat learns this round's mix by regret matching. Each turn of it samples the others' bids and the order of the
prizes, then tries each of a seat's bids against that same luck, and plays the game out.
"""

from typing import NamedTuple

import numpy as np

from kibitz.ai.cfr import match_regrets
from kibitz.core.bits import nth
from kibitz.core.jit import Array, Struct, borrowing, kernel
from kibitz.core.rng import Rng, below, pick, shuffle
from kibitz.games.goofspiel.rules.deal import new_state
from kibitz.games.goofspiel.rules.determinize import possible_bids
from kibitz.games.goofspiel.rules.kernels import SHARES, settle
from kibitz.games.goofspiel.rules.view import GoofspielView, HiddenBidsView

_TURNS = 1200  # at effort 1: some 30 ms for three full hands
_FEWEST_TURNS = 40
_GUESSES = 40  # at hands that are hidden
_RAREST_BID = 0.03  # anything rarer in the average mix is left over from the first, ignorant turns
_WOBBLE = 2  # a play-out bids this many places either side of the prize's rank, about as optimal play does
_MARGIN_WEIGHT = 1e-3  # of a win, for each point: keeps a decided game sensible


class Findings(NamedTuple):
    mix: Array  # the chance of each card in the hand
    samples: Array  # [turn, card]: what each came to, against the others' play once that had settled


def search(view: GoofspielView, effort: float, rng: Rng) -> Findings:
    options = view.options
    state = new_state(options.ties, view.hands, (view.upcard or 0, *view.prizes), view.pot)
    hands = state["hands"].copy()
    if isinstance(view, HiddenBidsView):
        hands = (1 << possible_bids(view, _GUESSES, rng, by_habit=True)[:, :, len(view.rounds) :]).sum(axis=2)
    if view.plays_to_win:
        state["shares"][0, : view.players] = [round(score * SHARES) for score in view.scores]
    samples = np.empty((max(_FEWEST_TURNS, round(_TURNS * effort)), len(view.hand)))
    mix = _learn_mix(state.repeat(2), hands, view.seat, options.known_order is None, view.plays_to_win, rng, samples)
    mix[mix < _RAREST_BID] = 0
    return Findings(mix / mix.sum(), samples[len(samples) // 2 :])


@kernel
def _learn_mix(
    deals: Array, hands: Array, viewer: int, shuffled: bool, to_win: bool, rng: Rng, samples: Array
) -> Array:
    """The viewer's average mix. `deals[0]` is the position, and `deals[1]` is room to play in.

    `hands` has a row for each guess at them. The others' mixes are over the places in their hands.
    """
    root, cards = deals[0], samples.shape[1]
    regrets, mixes = np.zeros((root.players, cards)), np.empty((root.players, cards))
    worth, average, luck = np.empty(cards), np.zeros(cards), rng.copy()
    for turn in range(len(samples)):
        if shuffled:
            shuffle(rng, root.prizes[1:cards])
        for seat in range(root.players):
            root.hands[seat] = hands[turn % len(hands), seat]
            match_regrets(regrets[seat], mixes[seat])
            root.bids[seat] = nth(root.hands[seat], pick(rng, mixes[seat]))
        luck_of_the_turn = below(rng, 2**30)
        for seat in range(root.players):
            expected = 0.0
            for place in range(cards):
                deals[1], luck[0] = root, luck_of_the_turn
                deals[1].bids[seat] = nth(root.hands[seat], place)
                _play_out(deals[1], luck)
                margin, result = _margin_and_result(deals[1], seat)
                worth[place] = result + _MARGIN_WEIGHT * margin if to_win else margin
                expected += mixes[seat, place] * worth[place]
                if seat == viewer:
                    samples[turn, place] = result if to_win else margin
                    average[place] += turn * mixes[seat, place]
            for place in range(cards):
                regrets[seat, place] += worth[place] - expected
    total = average.sum()
    for place in range(cards):
        average[place] /= total
    return average


@borrowing
def _play_out(deal: Struct, rng: Rng) -> None:
    settle(deal)
    while deal.round < deal.rounds:
        left, rank = deal.rounds - deal.round, 0
        for later in range(deal.round + 1, deal.rounds):
            rank += deal.prizes[later] < deal.pot + deal.prizes[deal.round]
        for seat in range(deal.players):
            place = rank + below(rng, 2 * _WOBBLE + 1) - _WOBBLE
            deal.bids[seat] = nth(deal.hands[seat], max(0, min(place, left - 1)))
        settle(deal)


@borrowing
def _margin_and_result(deal: Struct, seat: int) -> tuple[float, float]:
    others, best_other = 0, -(2**62)
    for other in range(deal.players):
        if other != seat:
            others, best_other = others + deal.shares[other], max(best_other, deal.shares[other])
    own = deal.shares[seat]
    return (own - others / (deal.players - 1)) / SHARES, (own > best_other) + (own == best_other) / 2
