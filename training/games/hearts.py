"""The Hearts network, by self-play over a mix of options and match scores."""

import numpy as np

from kibitz.ai.neural.search import Horizon
from kibitz.core.bits import holds, lowest, size
from kibitz.core.cards import DECK, cards_in
from kibitz.core.jit import Array, Struct, inlined, kernel
from kibitz.core.rng import Rng, below, fraction
from kibitz.games.hearts.ai import policy
from kibitz.games.hearts.ai.beliefs import propose_swap, swap
from kibitz.games.hearts.ai.inputs import hidden, move, situation
from kibitz.games.hearts.ai.inputs.odds import ODDS, count_cards
from kibitz.games.hearts.ai.match_equity import MATCH, MATCH_STAKE, PLAIN_POINTS, weigh_match
from kibitz.games.hearts.ai.position import POSITION, advance, mover
from kibitz.games.hearts.ai.textbook import textbook_card
from kibitz.games.hearts.rules.blank import new_state
from kibitz.games.hearts.rules.kernels import (
    NOBODY,
    POINT_CARDS,
    QUEEN,
    QUEEN_POINTS,
    ends_match,
    legal,
    moon_threat,
    shooter,
    worth,
)
from kibitz.games.hearts.rules.match import RULES
from kibitz.games.hearts.rules.options import MOST_SEATS
from kibitz.games.hearts.rules.random_play import deal_out
from training.actor_critic import Method
from training.card_game import DEAL_OVER, CardGame, Tables
from training.card_training import card_training

MOON_BONUS, BONUS_FADES = 40.0, 0.12  # without it at first, the policy learns to duck before it ever finds a moon
FOR_THE_MATCH = 0.45  # the share of deals
COUNTED_DEALS = 0.15  # of those, the share with few deals left
FORGOTTEN_PASSES = 0.08  # of deals: a player may not type in the pass, and search does not know the others'
AMONG_TEXTBOOKS = 0.15  # of deals. Among its own kind alone, it gives up the moons that lesser players fail to stop
# Of the network's seats: those that play the lowest of equal cards, always and at times. The rest play the highest.
ALWAYS_LOW, AT_TIMES_LOW = 0.1, 0.25
HORIZON = Horizon(2, trace=0.6)
TABLES = [{}] * 7 + [{"jack_of_diamonds": True}, {"queen_breaks_hearts": True, "first_trick_points": True}]
TABLES += [{"jack_of_diamonds": True, "first_trick_points": True}, {"queen_breaks_hearts": True}]
_ENDS_AT, _OPENING_TRICKS = 100, 2

TABLE = np.dtype(
    [
        ("position", POSITION),
        ("match", MATCH),
        ("odds", ODDS),  # of the seat to move
        ("moon_bonus", "f8"),
        ("forgets", "i8"),
        ("textbooks", "i8"),  # the seats that play by the book: none, or all but one
        ("lowered", "i8", MOST_SEATS),  # the cards in whose place each seat plays the lowest of their equals
        ("possible", "i8", MOST_SEATS),  # the cards that each seat may hold, for a decoy
        ("deck", "u1", len(DECK)),
    ],
    align=True,
)


def blank_tables(tables: Tables) -> Array:
    each = (RULES.options(None, given) for given in tables)
    deals = np.concatenate([new_state(options, direction) for options in each for direction in options.cycle])
    blanks = np.zeros(len(deals), TABLE)
    blanks["position"]["deal"] = deals
    blanks["deck"] = [np.resize(cards_in(deck), len(DECK)) for deck in deals["deck"].tolist()]
    return blanks


def _with_moon_bonus(blanks: Array, progress: float) -> Array:
    tables = blanks.copy()
    tables["moon_bonus"] = MOON_BONUS * max(0.0, 1 - progress / BONUS_FADES)
    return tables


@kernel
def new_deal(table: Struct, rng: Rng) -> None:
    deal = table.position.deal
    deal_out(deal, table.deck[: size(deal.deck)], rng)
    _pick_match(table.match, deal, rng)
    table.forgets = fraction(rng) < FORGOTTEN_PASSES
    table.textbooks = ~(1 << below(rng, deal.seats)) if fraction(rng) < AMONG_TEXTBOOKS else 0
    for seat in range(deal.seats):
        habit = fraction(rng)
        some = below(rng, 1 << 26) << 26 | below(rng, 1 << 26)
        table.lowered[seat] = deal.deck if habit < ALWAYS_LOW else some if habit < ALWAYS_LOW + AT_TIMES_LOW else 0


@inlined
def _pick_match(match: Struct, deal: Struct, rng: Rng) -> None:
    """Scores as some earlier deals might have left them, with the queen and three lots of hearts in each."""
    match.seats, match.unit = deal.seats, worth(deal, POINT_CARDS) / PLAIN_POINTS
    match.ends_at = match.unit * _ENDS_AT
    match.stake = match.unit * MATCH_STAKE if fraction(rng) < FOR_THE_MATCH else 0.0
    match.deals_left = 1 + below(rng, 3) if fraction(rng) < COUNTED_DEALS else _ENDS_AT
    for _ in range(below(rng, 2 + 3 * deal.seats)):
        for points in QUEEN_POINTS, 6, 4, 3:
            seat, added = below(rng, deal.seats), round(match.unit * points)
            match.scores[seat] += 0 if ends_match(match.scores[seat] + added, match.ends_at) else added
    weigh_match(match)


@inlined
def _next_choice(table: Struct, work: Struct, _rng: Rng) -> int:
    return play_on(table, work)


@kernel
def play_on(table: Struct, work: Struct) -> int:
    """Until the network has a choice to make. Returns its seat, or DEAL_OVER."""
    position, deal = table.position, table.position.deal
    while not policy.is_settled(deal):
        for seat in range(deal.seats if table.forgets and deal.turn != NOBODY else 0):
            deal.passes[seat] = 0
        seat = mover(position)
        if holds(table.textbooks, seat):
            advance(position, seat, textbook_card(deal, seat, position.picked))
            continue
        policy.list_moves(work, position, seat)
        if work.count > 1:
            return seat
        make_move(table, work.moves[0])
    return DEAL_OVER


@inlined
def make_move(table: Struct, card: int) -> None:
    deal, seat = table.position.deal, mover(table.position)
    is_lowered = deal.turn != NOBODY and holds(table.lowered[seat], card)
    advance(table.position, seat, lowest(policy.equal_cards(deal, legal(deal), card)) if is_lowered else card)


@inlined
def _result(table: Struct, seat: int) -> float:
    deal = table.position.deal
    return policy.result(table.match, deal, seat) + table.moon_bonus * (shooter(deal) == seat)


@inlined
def _search(net: Struct, work: Struct, table: Struct, card: int) -> float:
    """Among textbooks it goes to the end, since the critic cannot tell whom it is playing."""
    seat = mover(table.position)
    advance(table.position, seat, card)
    if not table.textbooks:
        return policy.roll_out(net, work, table.position, table.match, seat, HORIZON)
    while play_on(table, work) != DEAL_OVER:
        make_move(table, work.moves[policy.consider(net, work, table.position, table.match, seat)])
    return policy.result(table.match, table.position.deal, seat)


@inlined
def _is_opening(table: Struct) -> bool:
    return size(table.position.deal.gone) < _OPENING_TRICKS * table.position.deal.seats


@inlined
def _stakes(table: Struct) -> float:
    """Roughly the standard deviation, in points, of the gap that search finds between two likely moves."""
    deal = table.position.deal
    return 1 + 1.5 * (deal.gone != 0 and not deal.gone & QUEEN) + 1.5 * (moon_threat(deal) != NOBODY)


@inlined
def _encode_situation(into: Struct, table: Struct) -> None:
    count_cards(table.odds, table.position, mover(table.position))
    situation.encode_situation(into, table.position, table.odds, table.match, mover(table.position))


@inlined
def _encode_move(into: Struct, table: Struct, card: int) -> None:
    move.encode_move(into, table.position, table.odds, mover(table.position), card)


@inlined
def _encode_hidden(into: Struct, table: Struct) -> None:
    hidden.encode_hidden(into, table.position, mover(table.position))


@inlined
def _encode_foresight(into: Struct, table: Struct, card: int) -> None:
    hidden.encode_foresight(into, table.position, mover(table.position), card)


@inlined
def _encode_decoy(into: Struct, table: Struct, rng: Rng) -> None:
    deal, seat = table.position.deal, mover(table.position)
    for other in range(deal.seats):
        table.possible[other] = 0 if deal.turn == NOBODY else ~deal.voids[other] & ~deal.passes[seat]
    first, second, cards = propose_swap(deal, seat, table.possible, rng)
    swap(deal, first, second, cards)
    _encode_hidden(into, table)
    swap(deal, first, second, cards)


GAME = CardGame(
    *(policy.NETWORK, new_deal, _next_choice, make_move, _result, _search),
    *(_encode_situation, _encode_move, _encode_hidden, _encode_foresight, _encode_decoy),
    method=Method(trace=0.7, surprise=0.7, entropy_coefs=(0.35, 0.05), rate=5e-3, weight_decay=0.06),
    longest_deal=66,  # with six players
    searched=0.02,
    stakes=_stakes,
    is_opening=_is_opening,
    adjusted=_with_moon_bonus,
)
TRAINING = card_training("hearts", policy.FILE, policy.VERSION, GAME, blank_tables(TABLES))
