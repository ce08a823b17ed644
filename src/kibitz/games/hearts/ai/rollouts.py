"""Trying moves in imagined deals, which the policy plays to their end."""

from kibitz.core.bits import lowest, without_lowest
from kibitz.core.jit import Array, Struct, borrowing, kernel
from kibitz.core.rng import Rng, fraction
from kibitz.games.hearts.ai.policy import chance_of, consider, distinct, favourite_pass, play_out, weigh
from kibitz.games.hearts.rules.determinize import imagine
from kibitz.games.hearts.rules.kernels import NOBODY, PASS_SIZE, SEATS, lay, legal, score, seal
from kibitz.games.hearts.rules.random_play import any_cards

# How far to trust that others play as the policy would. Of seven settings, these guessed the hidden cards about
# best (by Brier score) over tables of the policy, of `textbook` and of xinxin.
_PLAY_SHARPNESS, _PASS_SHARPNESS, _WHIM = 0.4, 0.3, 0.15


@borrowing
def _pass_fit(network: Struct, mind: Struct, deal: Struct, seat: int, rng: Rng) -> float:
    """How readily the hand behind this seat would have given it the cards that it received."""
    giver, turn = (seat - deal.shift) % SEATS, deal.turn
    given, arrived = deal.passes[giver], deal.passes[(giver - deal.shift) % SEATS]
    dealt = deal.hands[giver] & ~(arrived or any_cards(rng, deal.hands[giver], PASS_SIZE)) | given
    deal.turn = NOBODY
    consider(network, mind, deal, giver, dealt, distinct(deal, dealt))
    deal.turn, fit = turn, 1.0
    weigh(mind, _PASS_SHARPNESS)
    while given:
        fit, given = fit * chance_of(mind, lowest(given), _WHIM), without_lowest(given)
    return fit


@borrowing
def _replay(network: Struct, mind: Struct, known: Struct, deal: Struct) -> float:
    """Bring an opening up to the present, and return the chance that the others would have played as they did."""
    fit = 1.0
    for number in range(known.plays):
        card, cards = known.played[number], distinct(deal, legal(deal))
        if deal.turn != known.seat and without_lowest(cards):
            consider(network, mind, deal, deal.turn, deal.hands[deal.turn], cards)
            weigh(mind, _PLAY_SHARPNESS)
            fit *= chance_of(mind, card, _WHIM)
        lay(deal, card)
    return fit


@kernel
def likely_deals(networks: Array, minds: Array, knowns: Array, deals: Array, rivals: int, rng: Rng) -> None:
    """Fill `deals` with independent guesses at the present. Each is drawn from some rivals, by how well they fit."""
    network, mind, known, spare = networks[0], minds[0], knowns[0], deals[:1].copy()
    received = known.opening.passes[(known.seat - known.opening.shift) % SEATS]
    for number in range(len(deals)):
        total = 0.0
        for _ in range(rivals):
            spare[0] = known.opening
            imagine(known, spare[0], rng)
            fit = _pass_fit(network, mind, spare[0], known.seat, rng) if received else 1.0
            fit *= _replay(network, mind, known, spare[0])
            total += fit
            if fraction(rng) * total <= fit:
                deals[number] = spare[0]


@kernel
def try_moves(networks: Array, minds: Array, deals: Array, seat: int, moves: Array, points: Array) -> None:
    """Set `points[move, deal, seat]`. A move is a set of cards. Each seat then plays on from what it alone can see."""
    network, mind, spare = networks[0], minds[0], deals[:1].copy()
    for number in range(len(deals)):
        passing = deals[number].turn == NOBODY
        for step in range(1, SEATS if passing else 1):
            other = (seat + step) % SEATS
            seal(deals[number], other, favourite_pass(network, mind, deals[number], other))
        for place in range(len(moves)):
            spare[0] = deals[number]
            deal = spare[0]
            if passing:
                seal(deal, seat, moves[place])
            else:
                lay(deal, lowest(moves[place]))
            play_out(network, mind, deal)
            for each in range(SEATS):
                points[place, number, each] = score(deal, each)
