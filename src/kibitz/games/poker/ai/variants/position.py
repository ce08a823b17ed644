"""A deal as the card network sees it: the rules' own state, a log of who did what, and the table's constants."""

import numpy as np

from kibitz.core.bits import holds, size
from kibitz.core.cards import Cards, mask_of
from kibitz.core.jit import Array, Struct, borrowing, inlined, kernel
from kibitz.core.rng import Rng, shuffle
from kibitz.engine.moves import Event, Move
from kibitz.engine.view import Standing
from kibitz.games.poker.ai.actions import ACTIONS
from kibitz.games.poker.ai.variants.odds import GRADES, grade_floors
from kibitz.games.poker.rules import moves
from kibitz.games.poker.rules.hands.high import HAND_SIZE
from kibitz.games.poker.rules.kernels import CALL, CHECK, DRAW, FOLD, RAISE, act, to_call
from kibitz.games.poker.rules.opening import opening_state
from kibitz.games.poker.rules.options import MOST_DRAWS, MOST_PLAYERS, PokerOptions
from kibitz.games.poker.rules.pots import whole_pot
from kibitz.games.poker.rules.reenactment import STAND_INS
from kibitz.games.poker.rules.state import LIMIT

ROUNDS = MOST_DRAWS + 1
NOBODY = NOT_YET = -1
_EACH = MOST_PLAYERS, ROUNDS
LOG = np.dtype(  # all of it is public
    [
        ("aggressor", "i8"),  # the last to bet or raise
        ("drew", "i1", _EACH),  # before each round
        ("raised", "i1", _EACH),  # how often
        ("called", "i1", _EACH),
        ("checked", "i1", _EACH),
        ("sizes", "f4", _EACH),  # of the latest raise, in pots
        ("amounts", "i8", ACTIONS),  # scratch space for `list_actions`
    ],
    align=True,
)
TABLE = np.dtype(
    [
        ("unit", "f8"),  # the chips that make one of the network's points
        ("wilds", "i8"),  # in the deck
        ("deck", "i8"),
        ("floors", "i4", GRADES),
    ]
)
_VERB_BITS = 3
_ANY_HAND = mask_of(STAND_INS)
VERBS = {"fold": FOLD, "check": CHECK, "call": CALL, "bet": RAISE, "raise": RAISE, "pat": DRAW, "draw": DRAW}


@kernel
def move_of(verb: int, amount: int) -> int:
    """A move as one number. The amount is what a raise comes to, or the set of cards thrown."""
    return amount << _VERB_BITS | verb


@kernel
def parts(move: int) -> tuple[int, int]:
    return move & 2**_VERB_BITS - 1, move >> _VERB_BITS


def number_of(move: Move) -> int:
    return move_of(*moves.encoded(move))


def move_named(number: int) -> Move:
    verb, amount = parts(number)
    if verb == DRAW:
        return moves.throw(amount)
    return moves.raise_to(amount) if verb == RAISE else (moves.FOLD, moves.CHECK, moves.CALL)[verb]


def seen_moves(history: tuple[Event, ...]) -> Array:
    """Each move as the table saw it, so that a draw's amount is its number of cards."""
    seen = [(VERBS[verb], int(amount or 0)) for _, verb, _, amount in history if verb in VERBS]
    return np.array([move_of(verb, amount * (verb >= RAISE)) for verb, amount in seen], np.int64)


def opening(standing: Standing[PokerOptions]) -> tuple[Array, Array, Array]:
    """A deal with no cards yet, its log and its table."""
    options, deals, logs, tables = standing.options, opening_state(standing)[1], np.zeros(1, LOG), np.zeros(1, TABLE)
    logs["aggressor"], logs["drew"] = NOBODY, NOT_YET
    swings = 1 + (deals["betting"][0] != LIMIT) + (options.draws - 1) / 2
    tables["unit"] = swings * max(int(deals["paid"].sum()), sum(options.bets) / 2) / 4
    tables["wilds"], tables["deck"] = (options.wild_cards & options.deck).bit_count(), options.deck
    tables["floors"] = grade_floors(options.deck, options.wild_cards, options.ranking_code)
    return deals, logs, tables


@borrowing
def note(deal: Struct, log: Struct, verb: int, amount: int) -> None:
    seat, now = deal.turn, deal.round
    if verb == DRAW:
        log.drew[seat, now] = amount
    elif verb == RAISE:
        log.aggressor, log.raised[seat, now] = seat, min(log.raised[seat, now] + 1, 9)
        log.sizes[seat, now] = (amount - deal.high) / max(1, whole_pot(deal) + to_call(deal))
    log.called[seat, now] |= verb == CALL
    log.checked[seat, now] |= verb == CHECK


@kernel
def advance(deals: Array, log: Struct, move: int) -> None:
    verb, amount = parts(move)
    note(deals[0], log, verb, size(amount) if verb == DRAW else amount)
    act(deals, verb, amount)


@kernel
def follow(deals: Array, log: Struct, seen: int) -> None:
    verb, amount = parts(seen)
    note(deals[0], log, verb, amount)
    act_as_seen(deals, seen)


@inlined
def act_as_seen(deals: Array, seen: int) -> None:
    """Make a move as the table saw it, whatever cards the mover has been given."""
    deal, (verb, amount) = deals[0], parts(seen)
    deal.hands[deal.turn] = _ANY_HAND
    act(deals, verb, amount * (verb != DRAW))


@kernel
def deal_the_rest(deal: Struct, cards: Cards, rng: Rng) -> None:
    """Shuffle these cards, give five to each seat that is still in and has none, and leave the rest as the stock."""
    deal.top = deal.bottom = 0
    for card in range(len(deal.stock)):
        deal.stock[deal.bottom], deal.reshuffle[card] = card, card
        deal.bottom += holds(cards, card)
    shuffle(rng, deal.stock[: deal.bottom])
    shuffle(rng, deal.reshuffle)
    for seat in range(deal.players):
        while holds(deal.live, seat) and size(deal.hands[seat]) < HAND_SIZE:
            deal.hands[seat] |= 1 << deal.stock[deal.top]
            deal.top += 1
