"""The gin network, by self-play over a mix of options and match scores."""

import numpy as np

from kibitz.ai.neural.search import Horizon
from kibitz.core.jit import Array, Struct, inlined, kernel
from kibitz.core.rng import Rng, below, fraction, shuffle
from kibitz.games.gin.ai import features, hidden_features, policy
from kibitz.games.gin.ai.beliefs import propose_swap
from kibitz.games.gin.ai.match_equity import MATCH, MATCH_STAKE, weigh_match
from kibitz.games.gin.ai.textbook import ALL_MAXIMS, textbook_move
from kibitz.games.gin.rules.blank import new_state
from kibitz.games.gin.rules.grid import DECK_SLOTS, NO_CARD
from kibitz.games.gin.rules.kernels import DEAL, DECK_SIZE, NOBODY, OPENINGS, OVER, advance, begin
from kibitz.games.gin.rules.match import RULES
from kibitz.games.gin.rules.options import MOST_DEADWOOD, MOST_TAKES
from training.actor_critic import Method
from training.card_game import DEAL_OVER, CardGame, Tables
from training.card_training import card_training

FOR_THE_MATCH = 0.8  # the share of deals
COUNTED_DEALS, SCORE_SHEETS = 0.06, 0.06  # of those, the shares with few deals left, and with game and box bonuses
ODD_RULES, AGAINST_TEXTBOOK = 0.12, 0.1  # of deals
FORGOTTEN_PILES = 0.004  # at each move: a player who asks for advice may not remember the discards
HORIZON = Horizon(1)
TABLES = ({}, RULES.presets["standard"])  # each as likely as the next
_ODD_LIMITS = (0, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 15, 25, MOST_DEADWOOD)
_TARGET = 100

TABLE = np.dtype([("deal", DEAL), ("match", MATCH), ("textbook", "i8"), ("deck", "u1", DECK_SIZE)], align=True)


def blank_tables(tables: Tables) -> Array:
    blanks = np.zeros(len(tables), TABLE)
    blanks["deal"] = np.concatenate([new_state(RULES.options(None, options)) for options in tables])
    blanks["deck"] = DECK_SLOTS
    return blanks


@kernel
def _deal(table: Struct, rng: Rng) -> None:
    deal = table.deal
    if fraction(rng) < ODD_RULES and not (deal.upcard_sets_limit or deal.spades_double):
        deal.opening, deal.knocks_instead = below(rng, len(OPENINGS)), below(rng, 2)
        deal.knock_limit = _ODD_LIMITS[below(rng, len(_ODD_LIMITS))]
        deal.gin_bonus = below(rng, features.LARGEST_BONUS + 1)
        deal.undercut_bonus = below(rng, features.LARGEST_BONUS + 1)
    shuffle(rng, table.deck)
    begin(deal, below(rng, 2), table.deck)
    _pick_match(table.match, deal, rng)
    table.textbook = 1 if fraction(rng) < AGAINST_TEXTBOOK else NOBODY


@inlined
def _pick_match(match: Struct, deal: Struct, rng: Rng) -> None:
    """Scores as some earlier deals might have left them."""
    match.seats, match.unit, match.target, match.exchanges = 2, deal.multiplier, _TARGET, deal.exchanges
    match.stake = MATCH_STAKE if fraction(rng) < FOR_THE_MATCH else 0.0
    match.deals_left = 1 + below(rng, 3) if fraction(rng) < COUNTED_DEALS else _TARGET
    match.game_bonus, match.box_bonus = (100, 25 * below(rng, 2)) if fraction(rng) < SCORE_SHEETS else (0, 0)
    for _ in range(below(rng, 8)):
        winner = below(rng, 2)
        for seat, points in (winner, 2 + below(rng, 50)), (1 - winner, deal.exchanges * below(rng, 11)):
            match.scores[seat] += points if match.scores[seat] + points < _TARGET else 0
    weigh_match(match)


@kernel
def _next_choice(table: Struct, work: Struct, rng: Rng) -> int:
    deal = table.deal
    while deal.phase != OVER:
        if deal.seat == table.textbook:
            advance(deal, textbook_move(deal, ALL_MAXIMS))
            continue
        if fraction(rng) < FORGOTTEN_PILES:
            _forget_pile(deal)
        policy.list_moves(work, deal)
        if work.count > 1:
            return deal.seat
        advance(deal, work.moves[0])
    return DEAL_OVER


@inlined
def _forget_pile(deal: Struct) -> None:
    deal.pile &= 1 << deal.upcard
    for seat in range(2):
        deal.thrown[seat], deal.passed[seat], deal.took[seat] = deal.thrown[seat] & deal.pile, 0, 0
        for place, card in enumerate(deal.recent[seat]):
            deal.recent[seat, place] = card if card == deal.upcard else NO_CARD


@inlined
def _advance(table: Struct, move: int) -> None:
    advance(table.deal, move)


@inlined
def _result(table: Struct, seat: int) -> float:
    return policy.result(table.match, table.deal, seat)


@inlined
def _search(net: Struct, work: Struct, table: Struct, move: int) -> float:
    seat = table.deal.seat
    policy.advance_in_step(table.deal, move)
    return policy.roll_out(net, work, table.deal, table.match, seat, HORIZON)


@inlined
def _encode_situation(into: Struct, table: Struct) -> None:
    features.encode_situation(into, table.deal, table.match)


@inlined
def _encode_move(into: Struct, table: Struct, move: int) -> None:
    features.encode_move(into, table.deal, table.match, move)


@inlined
def _encode_hidden(into: Struct, table: Struct) -> None:
    hidden_features.encode_hidden(into, table.deal)


@inlined
def _encode_foresight(into: Struct, table: Struct, move: int) -> None:
    hidden_features.encode_foresight(into, table.deal, table.match, move)


@inlined
def _encode_decoy(into: Struct, table: Struct, rng: Rng) -> None:
    other, cards = 1 - table.deal.seat, propose_swap(table.deal, rng)
    table.deal.hands[other] ^= cards
    _encode_hidden(into, table)
    table.deal.hands[other] ^= cards


GAME = CardGame(
    *(policy.NETWORK, _deal, _next_choice, _advance, _result, _search),
    *(_encode_situation, _encode_move, _encode_hidden, _encode_foresight, _encode_decoy),
    method=Method(trace=0.6, surprise=0.25, entropy_coefs=(0.3, 0.04)),
    longest_deal=2 * MOST_TAKES,
    searched=0.02,
)
TRAINING = card_training("gin", policy.FILE, policy.VERSION, GAME, blank_tables(TABLES))
