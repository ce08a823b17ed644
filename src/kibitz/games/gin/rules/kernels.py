"""The rules of a deal of gin, once, for `Game`, the bots' search and batch play."""

import numpy as np

from kibitz.core.bits import holds, lowest, size, without_lowest
from kibitz.core.jit import Array, Struct, inlined, kernel
from kibitz.games.gin.rules.grid import ALL_CARDS, MOST_PIPS, NO_CARD, SLOTS, SPADES, Grid, total, worth
from kibitz.games.gin.rules.melds import arrange, deadwood, knockers_melds
from kibitz.games.gin.rules.options import HAND_SIZE, LAST_CARDS, MOST_TAKES

VERBS = ("draw", "take", "pass", "knock", "discard")
DRAW, TAKE, PASS, KNOCK, DISCARD = range(len(VERBS))
PHASES = ("offer", "refused", "turn", "discard", "over")
OFFERED, REFUSED, TURN, DISCARDING, OVER = range(len(PHASES))
OPENINGS = ("eleventh", "upcard", "offer")
ELEVENTH, UPCARD, OFFER = range(len(OPENINGS))
LEGAL, OUT_OF_PHASE, NEEDS_CARD, NEEDS_NO_CARD, NOT_HELD, JUST_TAKEN, OVER_LIMIT, NOT_BIG_GIN = range(8)
NOBODY = NO_MOVE = NO_BIG_GIN = -1
DECK_SIZE = 52

DEAL = np.dtype(
    [
        # The options.
        ("opening", "i8"),
        ("knocks_instead", "i8"),
        ("upcard_sets_limit", "i8"),
        ("spades_double", "i8"),
        ("exchanges", "i8"),
        ("gin_bonus", "i8"),
        ("undercut_bonus", "i8"),
        ("big_gin_bonus", "i8"),
        # What they and the first upcard make of this deal.
        ("first_upcard", "i8"),
        ("knock_limit", "i8"),
        ("multiplier", "i8"),
        # What is hidden.
        ("hands", "i8", 2),
        ("drawn", "i8"),  # in this turn
        ("stock", "u1", DECK_SIZE + 4),  # bottom first, and padded to keep the next field aligned
        # What is on the table.
        ("dealer", "i8"),
        ("seat", "i8"),  # to move
        ("phase", "i8"),
        ("stock_size", "i8"),
        ("upcard", "i8"),
        ("under", "i8"),  # the card that a take would uncover
        ("taken", "i8"),  # in this turn
        ("knocker", "i8"),
        ("points", "i8", 2),
        # What the table remembers.
        ("takes", "i8"),  # in a row
        ("pile", "i8"),
        ("shown", "i8", 2),  # taken, and still held
        ("thrown", "i8", 2),
        ("passed", "i8", 2),  # upcards that the seat could have had
        ("throws", "i8", 2),
        ("took", "i8", 2),  # a bit for each turn that was a take, newest lowest
        ("recent", "i8", (2, 3)),  # each seat's last discards, newest first
    ],
    align=True,
)


@inlined
def move_of(verb: int, card: int) -> int:
    return verb * SLOTS + card


@inlined
def parts(move: int) -> tuple[int, int]:
    """A move's verb and card."""
    return move // SLOTS, move % SLOTS


@kernel
def begin(deal: Struct, dealer: int, deck: Array) -> None:
    """Deal from the end of `deck`: ten to the dealer, ten to the other, and the card that opens the play."""
    first = 1 - dealer
    deal.dealer, deal.seat, deal.knocker, deal.stock_size = dealer, first, NOBODY, DECK_SIZE
    deal.upcard = deal.under = deal.taken = deal.drawn = NO_CARD
    deal.takes = deal.pile = 0
    for place in range(DECK_SIZE):
        deal.stock[place] = deck[place]
    for seat in (dealer, first):
        deal.hands[seat] = deal.points[seat] = deal.throws[seat] = deal.took[seat] = 0
        deal.shown[seat] = deal.thrown[seat] = deal.passed[seat] = 0
        deal.recent[seat, 0] = deal.recent[seat, 1] = deal.recent[seat, 2] = NO_CARD
        for _ in range(HAND_SIZE):
            deal.hands[seat] |= 1 << _from_stock(deal)
    if deal.opening == ELEVENTH:
        deal.hands[first] |= 1 << _from_stock(deal)
        deal.phase = DISCARDING
    else:
        deal.upcard = _from_stock(deal)
        deal.pile = 1 << deal.upcard
        set_terms(deal, deal.upcard)
        deal.phase = OFFERED if deal.opening == OFFER else TURN


@kernel
def set_terms(deal: Struct, first_upcard: int) -> tuple[int, int]:
    """Returns the deal's knock limit, and what its points are multiplied by. An ace allows gin only."""
    deal.first_upcard, deal.multiplier = first_upcard, 2 if deal.spades_double and holds(SPADES, first_upcard) else 1
    if deal.upcard_sets_limit:
        deal.knock_limit = 0 if worth(first_upcard) == 1 else worth(first_upcard)
    return deal.knock_limit, deal.multiplier


@inlined
def _from_stock(deal: Struct) -> int:
    deal.stock_size -= 1
    return int(np.int64(deal.stock[deal.stock_size]))


@inlined
def unseen_cards(deal: Struct) -> Grid:
    """The cards that the seat to move cannot place: each is in the stock or with the opponent."""
    return int(ALL_CARDS & ~(deal.hands[deal.seat] | deal.pile | deal.shown[1 - deal.seat]))


@inlined
def may_knock_with(deal: Struct, count: int) -> bool:
    return bool(count <= deal.knock_limit)


@inlined
def _in_phase(deal: Struct, verb: int) -> bool:
    if verb == DRAW:
        return bool(deal.phase == TURN or deal.phase == REFUSED)
    if verb == TAKE:
        return bool(deal.phase == TURN or deal.phase == OFFERED)
    if verb == PASS:
        return bool(deal.phase == OFFERED)
    return bool(deal.phase == (TURN if verb == KNOCK and deal.knocks_instead else DISCARDING))


@inlined
def _may_be_big_gin(deal: Struct, verb: int) -> bool:
    return bool(deal.big_gin_bonus != NO_BIG_GIN and verb == KNOCK and deal.phase == DISCARDING)


@inlined
def is_big_gin(deal: Struct, count: int) -> bool:
    """Whether the seat to move, with this deadwood, may knock with no discard."""
    return _may_be_big_gin(deal, KNOCK) and count == 0


@inlined
def _offered(deal: Struct, verb: int) -> Grid:
    """`legal_cards`, but for the deadwood that a knock may have."""
    if not _in_phase(deal, verb):
        return 0
    return int(deal.hands[deal.seat] & ~(1 << deal.taken) if deal.phase == DISCARDING else 1 << NO_CARD)


@kernel
def _knocks(deal: Struct) -> Grid:
    hand, untried = deal.hands[deal.seat], _offered(deal, KNOCK)
    count = deadwood(hand)
    legal = is_big_gin(deal, count) << NO_CARD
    while untried and may_knock_with(deal, count - MOST_PIPS):  # no discard sheds more
        card, untried = lowest(untried), without_lowest(untried)
        legal |= may_knock_with(deal, deadwood(hand & ~(1 << card))) << card
    return legal


@inlined
def legal_cards(deal: Struct, verb: int) -> Grid:
    """The cards with which the verb is legal now. NO_CARD stands for the verb alone."""
    offered = _offered(deal, verb)
    return _knocks(deal) if verb == KNOCK and (offered or _may_be_big_gin(deal, verb)) else offered


@inlined
def refusal(deal: Struct, move: int) -> int:
    """The rule that keeps the move out of `legal_cards`, or LEGAL."""
    verb, card = parts(move)
    if holds(legal_cards(deal, verb), card):
        return LEGAL
    if card == NO_CARD and _may_be_big_gin(deal, verb):
        return NOT_BIG_GIN
    if not _in_phase(deal, verb):
        return OUT_OF_PHASE
    if holds(_offered(deal, verb), card):
        return OVER_LIMIT
    if deal.phase != DISCARDING:
        return NEEDS_NO_CARD
    if card == NO_CARD:
        return NEEDS_CARD
    return JUST_TAKEN if holds(deal.hands[deal.seat], card) else NOT_HELD


@kernel
def record_event(deal: Struct, seat: int, verb: int, card: int) -> None:
    """Remember what the table saw. `card` is the discard, or else the upcard that was taken or passed over."""
    if verb == TAKE:
        deal.takes += 1
        deal.took[seat] = deal.took[seat] << 1 | 1
        deal.shown[seat] |= 1 << card
        deal.pile &= ~(1 << card)
    elif verb in (DRAW, PASS):
        deal.takes = 0
        deal.took[seat] <<= 1
        deal.passed[seat] |= 1 << card
    else:
        deal.pile |= 1 << card
        deal.shown[seat] &= ~(1 << card)
        deal.thrown[seat] |= 1 << card
        deal.throws[seat] += 1
        recent = deal.recent[seat]
        recent[0], recent[1], recent[2] = card, recent[0], recent[1]


@kernel
def advance(deal: Struct, move: int) -> None:
    """Make a legal move."""
    verb, card = parts(move)
    seat = deal.seat
    if card != NO_CARD:
        record_event(deal, seat, verb, card)
        deal.hands[seat] &= ~(1 << card)
        deal.upcard, deal.under, deal.taken, deal.drawn = card, deal.upcard, NO_CARD, NO_CARD
    elif verb != KNOCK:
        record_event(deal, seat, verb, deal.upcard)

    if verb == DRAW:
        deal.drawn = _from_stock(deal)
        deal.hands[seat] |= 1 << deal.drawn
        deal.phase = DISCARDING
    elif verb == TAKE:
        deal.hands[seat] |= 1 << deal.upcard
        deal.taken, deal.upcard, deal.under = deal.upcard, deal.under, NO_CARD
        deal.phase = OVER if deal.takes >= MOST_TAKES else DISCARDING
    elif verb == PASS:
        deal.seat, deal.phase = 1 - seat, REFUSED if seat == deal.dealer else OFFERED
    elif verb == DISCARD:
        deal.seat, deal.phase = 1 - seat, OVER if deal.stock_size <= LAST_CARDS else TURN
    else:
        deal.knocker, deal.phase = seat, OVER
        deal.points[seat], deal.points[1 - seat] = knock_points(deal, seat, deal.hands[seat])


@kernel
def showdown(deal: Struct, knocker: int, hand: Grid) -> tuple[Grid, Grid, Grid, Grid]:
    """The knocker's sets and deadwood, then the defender's, if the knocker goes down with `hand`."""
    defender = 1 - knocker
    sets, loose = knockers_melds(hand, deal.pile | deal.hands[knocker], deal.shown[defender])
    exposed = 0 if deal.exchanges or not loose else hand & ~loose
    their_sets, their_loose = arrange(deal.hands[defender], exposed & sets, exposed & ~sets)
    return sets, loose, their_sets, their_loose


@kernel
def knock_points(deal: Struct, knocker: int, hand: Grid) -> tuple[int, int]:
    """What the knocker and the defender score."""
    _, loose, _, their_loose = showdown(deal, knocker, hand)
    if size(hand) > HAND_SIZE:
        return deal.multiplier * (total(their_loose) + deal.big_gin_bonus), 0
    return score(deal, total(loose), total(their_loose))


@inlined
def score(deal: Struct, own: int, theirs: int) -> tuple[int, int]:
    """The knocker's points and the defender's, from their deadwood."""
    if deal.exchanges:
        return deal.multiplier * theirs, deal.multiplier * own
    if own == 0:
        return deal.multiplier * (theirs + deal.gin_bonus), 0
    if own < theirs:
        return deal.multiplier * (theirs - own), 0
    return 0, deal.multiplier * (own - theirs + deal.undercut_bonus)


@kernel
def play(deals: Array, move: int) -> tuple[int, ...]:
    """Make the move if it is legal, and report all that `Game` needs, since each call costs it time.

    After the verdict, the table and the hands come the legal moves: a bit for each verb that needs no card,
    the cards to discard, and those to knock with.
    """
    deal, bare = deals[0], 0
    verdict = LEGAL if move == NO_MOVE else refusal(deal, move)
    if verdict == LEGAL and move != NO_MOVE:
        advance(deal, move)
    for verb in range(len(VERBS) * (deal.phase != DISCARDING)):
        bare |= (legal_cards(deal, verb) != 0) << verb
    discards = legal_cards(deal, DISCARD)
    knocks = legal_cards(deal, KNOCK) if discards else 0
    bare |= holds(knocks, NO_CARD) << KNOCK
    table = deal.phase, deal.seat, deal.stock_size, deal.upcard, deal.taken, deal.drawn
    return (verdict, *table, deal.hands[0], deal.hands[1], bare, discards, knocks)
