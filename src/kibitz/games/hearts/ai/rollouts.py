"""Determinization by importance resampling, and rollouts that the policy network plays to the end of the deal."""

from kibitz.core.bits import lowest, without_lowest
from kibitz.core.jit import Array, Struct, borrowing, kernel
from kibitz.core.rng import Rng, fraction
from kibitz.games.hearts.ai.policy import chance_of, distinct, evaluate, greedy_pass, play_out, softmax
from kibitz.games.hearts.rules.determinize import sample
from kibitz.games.hearts.rules.kernels import NOBODY, PASS_SIZE, SEATS, lay, legal, score, set_pass_aside
from kibitz.games.hearts.rules.random_play import any_cards

# How far to trust that others play as the policy would. Of seven settings, these guessed the hidden cards about
# best (by Brier score) over tables of the policy, of `textbook` and of xinxin.
_PLAY_SHARPNESS, _PASS_SHARPNESS, _EPSILON = 0.4, 0.3, 0.15


@borrowing
def _pass_likelihood(network: Struct, workspace: Struct, deal: Struct, seat: int, rng: Rng) -> float:
    """How readily the hand behind this seat would have given it the cards that it received."""
    giver, turn = (seat - deal.shift) % SEATS, deal.turn
    given, arrived = deal.passes[giver], deal.passes[(giver - deal.shift) % SEATS]
    dealt = deal.hands[giver] & ~(arrived or any_cards(rng, deal.hands[giver], PASS_SIZE)) | given
    deal.turn = NOBODY
    evaluate(network, workspace, deal, giver, dealt, distinct(deal, dealt))
    deal.turn, likelihood = turn, 1.0
    softmax(workspace, _PASS_SHARPNESS)
    while given:
        likelihood, given = likelihood * chance_of(workspace, lowest(given), _EPSILON), without_lowest(given)
    return likelihood


@borrowing
def _replay(network: Struct, workspace: Struct, known: Struct, deal: Struct) -> float:
    """Bring an opening up to the present, and return the chance that the others would have played as they did."""
    likelihood = 1.0
    for number in range(known.plays):
        card, cards = known.played[number], distinct(deal, legal(deal))
        if deal.turn != known.seat and without_lowest(cards):
            evaluate(network, workspace, deal, deal.turn, deal.hands[deal.turn], cards)
            softmax(workspace, _PLAY_SHARPNESS)
            likelihood *= chance_of(workspace, card, _EPSILON)
        lay(deal, card)
    return likelihood


@kernel
def sample_by_likelihood(
    networks: Array, workspaces: Array, knowns: Array, deals: Array, proposals: int, rng: Rng
) -> None:
    """Fill `deals` with independent guesses at the present. Each is drawn from some rivals, by how well they fit."""
    network, workspace, known, spare = networks[0], workspaces[0], knowns[0], deals[:1].copy()
    received = known.opening.passes[(known.seat - known.opening.shift) % SEATS]
    for number in range(len(deals)):
        total = 0.0
        for _ in range(proposals):
            spare[0] = known.opening
            sample(known, spare[0], rng)
            likelihood = _pass_likelihood(network, workspace, spare[0], known.seat, rng) if received else 1.0
            likelihood *= _replay(network, workspace, known, spare[0])
            total += likelihood
            if fraction(rng) * total <= likelihood:
                deals[number] = spare[0]


@kernel
def roll_out(networks: Array, workspaces: Array, deals: Array, seat: int, moves: Array, points: Array) -> None:
    """Set `points[move, deal, seat]`. A move is a set of cards. Each seat then plays on from what it alone can see."""
    network, workspace, spare = networks[0], workspaces[0], deals[:1].copy()
    for number in range(len(deals)):
        passing = deals[number].turn == NOBODY
        for step in range(1, SEATS if passing else 1):
            other = (seat + step) % SEATS
            set_pass_aside(deals[number], other, greedy_pass(network, workspace, deals[number], other))
        for place in range(len(moves)):
            spare[0] = deals[number]
            deal = spare[0]
            if passing:
                set_pass_aside(deal, seat, moves[place])
            else:
                lay(deal, lowest(moves[place]))
            play_out(network, workspace, deal)
            for each in range(SEATS):
                points[place, number, each] = score(deal, each)
