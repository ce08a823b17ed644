"""The rules of five-card draw, once, for `Game` and for search."""

from kibitz.core.bits import holds, size
from kibitz.core.cards import Cards
from kibitz.core.jit import Array, Struct, inlined, kernel
from kibitz.games.poker.rules.hands.high import ACES, HAND_SIZE
from kibitz.games.poker.rules.hands.rankings import JACKS, hand_value
from kibitz.games.poker.rules.pots import gather, hand_back, pay, pay_out, whole_pot
from kibitz.games.poker.rules.state import DRAWING, FIRST_ROUND, LIMIT, OVER, POT_LIMIT, SECOND_ROUND, next_seat

FOLD, CHECK, CALL, RAISE, DRAW = range(5)  # a raise goes with its amount, and a draw with the set of cards thrown
MOST_BETS = 4  # in a round of limit betting: a bet and three raises
(
    ALLOWED,
    TIME_TO_BET,
    TIME_TO_DRAW,
    FACING_A_BET,
    NOTHING_TO_CALL,
    TOO_FEW_CHIPS,
    NOBODY_TO_RAISE,
    CAPPED,
    NOT_REOPENED,
    NO_OPENERS,
    RAISE_TOO_SMALL,
    RAISE_TOO_LARGE,
    NOT_HELD,
    FOUR_NEEDS_AN_ACE,
    TOO_MANY_CARDS,
) = range(15)


@inlined
def _seats_with_chips(stacks: Array) -> int:
    seats = 0
    for seat in range(len(stacks)):
        seats |= (stacks[seat] > 0) << seat
    return seats


@kernel
def match_is_over(stacks: Array) -> bool:
    return bool(size(_seats_with_chips(stacks)) < 2)


@kernel
def dealer_from(stacks: Array, seat: int) -> int:
    """The deal passes by those who have no chips."""
    return next_seat(_seats_with_chips(stacks), seat - 1)


@inlined
def with_chips(deal: Struct) -> int:
    """The seats that hold cards and are not all in."""
    return int(_seats_with_chips(deal.stacks) & deal.live)


@inlined
def to_call(deal: Struct) -> int:
    return int(min(deal.high - deal.bets[deal.turn], deal.stacks[deal.turn]))


@inlined
def raise_bounds(deal: Struct) -> tuple[int, int]:
    """The least and the most to raise to. A player who cannot afford the least may go all in."""
    all_in, least = deal.bets[deal.turn] + deal.stacks[deal.turn], deal.high + deal.step
    most = least if deal.betting == LIMIT else all_in
    if deal.betting == POT_LIMIT:
        most = max(least, deal.high + whole_pot(deal) + to_call(deal))
    return min(least, all_in), min(most, all_in)


@inlined
def is_unopened(deal: Struct) -> bool:
    """Whether the deal still waits for a bet from a pair of jacks or better."""
    return bool(deal.needs_openers and deal.phase == FIRST_ROUND and not deal.high)


@inlined
def bet_of_round(deal: Struct, number: int) -> int:
    return int(deal.first_bet if 2 * number <= deal.draws else deal.second_bet)


@inlined
def bar_to_raising(deal: Struct) -> int:
    if deal.bets[deal.turn] + deal.stacks[deal.turn] <= deal.high:
        return TOO_FEW_CHIPS
    if deal.betting == LIMIT and deal.raises == MOST_BETS:
        return CAPPED
    if deal.high < deal.reopens_at[deal.turn]:
        return NOT_REOPENED
    if is_unopened(deal) and hand_value(deal.hands[deal.turn], deal.wild, deal.ranking) < JACKS:
        return NO_OPENERS
    for seat in range(deal.players):
        if seat != deal.turn and holds(deal.live, seat) and deal.bets[seat] + deal.stacks[seat] > deal.high:
            return ALLOWED
    return NOBODY_TO_RAISE


@inlined
def bar_to_throwing(hand: Cards, thrown: Cards, wild: Cards, ace_rule: bool) -> int:
    if thrown & ~hand:
        return NOT_HELD
    if ace_rule and size(thrown) == HAND_SIZE:
        return TOO_MANY_CARDS
    if ace_rule and size(thrown) == HAND_SIZE - 1 and not hand & ~thrown & (ACES | wild):
        return FOUR_NEEDS_AN_ACE
    return ALLOWED


@inlined
def _refusal(deal: Struct, verb: int, amount: int) -> int:
    if (verb == DRAW) != (deal.phase == DRAWING):
        return TIME_TO_BET if verb == DRAW else TIME_TO_DRAW
    if verb == DRAW:
        return bar_to_throwing(deal.hands[deal.turn], amount, deal.wild, deal.ace_rule)
    if verb == CHECK and to_call(deal):
        return FACING_A_BET
    if verb == CALL and not to_call(deal):
        return NOTHING_TO_CALL
    if verb == RAISE:
        least, most = raise_bounds(deal)
        return bar_to_raising(deal) or (RAISE_TOO_SMALL if amount < least else RAISE_TOO_LARGE * (amount > most))
    return ALLOWED


@inlined
def _bet(deal: Struct, verb: int, amount: int) -> None:
    seat = deal.turn
    if verb == FOLD:
        deal.live ^= 1 << seat
        deal.muck |= deal.hands[seat]
        return
    if verb == RAISE:
        if amount >= deal.high + deal.step:
            deal.step = amount - deal.high
            deal.raises += 1
        deal.high, deal.owing = amount, with_chips(deal)
    pay(deal, seat, deal.high - deal.bets[seat])
    deal.reopens_at[seat] = deal.high + deal.step


@inlined
def _reshuffle(deal: Struct) -> None:
    deal.top = deal.bottom = 0
    for card in deal.reshuffle:
        if holds(deal.muck, card):
            deal.muck ^= 1 << card
            deal.stock[deal.bottom] = card
            deal.bottom += 1
    deal.reshuffles += 1


@inlined
def _draw(deal: Struct, thrown: Cards) -> None:
    """The cards thrown reach the muck last, so they cannot come straight back."""
    hand = deal.hands[deal.turn] ^ thrown
    for _ in range(size(thrown)):
        if deal.top == deal.bottom:
            _reshuffle(deal)
        hand |= 1 << deal.stock[deal.top]
        deal.top += 1
    deal.hands[deal.turn] = hand
    deal.muck |= thrown


@inlined
def _phase_is_done(deal: Struct) -> bool:
    if not deal.owing or size(deal.live) == 1:
        return True
    alone = deal.phase != DRAWING and size(with_chips(deal)) == 1  # nobody is left to bet against
    return bool(alone and deal.bets[next_seat(deal.owing, deal.turn)] == deal.high)


@inlined
def _next_phase(deal: Struct) -> int:
    if size(deal.live) == 1:
        return OVER
    return SECOND_ROUND if deal.phase == DRAWING else DRAWING if deal.round < deal.draws else OVER


@kernel
def _move_on(deal: Struct) -> None:
    """Pass the turn, through the end of any phase that is done."""
    while _phase_is_done(deal):
        if is_unopened(deal) and size(with_chips(deal)) > 1:
            hand_back(deal)
            deal.phase = OVER
            return
        if deal.phase != DRAWING:
            gather(deal)
        deal.phase = _next_phase(deal)
        deal.round += deal.phase == DRAWING
        deal.turn, deal.high, deal.step, deal.raises = deal.dealer, 0, bet_of_round(deal, deal.round), 0
        if deal.phase == OVER:
            pay_out(deal)
            return
        deal.owing = with_chips(deal) if deal.phase == SECOND_ROUND else deal.live
        for seat in range(deal.players):
            deal.reopens_at[seat] = 0
    deal.turn = next_seat(deal.owing, deal.turn)


@kernel
def begin(deals: Array, ante: int, small_blind: int, big_blind: int) -> None:
    """Deal in the seats that have chips, and post their antes and blinds."""
    deal = deals[0]
    for seat in range(deal.players):
        deal.live |= (deal.stacks[seat] > 0) << seat
        pay(deal, seat, ante)
    gather(deal)
    deal.turn, deal.step = deal.dealer, max(deal.first_bet, big_blind)
    if big_blind:
        small = deal.dealer if size(deal.live) == 2 else next_seat(deal.live, deal.dealer)
        big = deal.turn = next_seat(deal.live, small)
        deal.blinds[small], deal.blinds[big] = pay(deal, small, small_blind), pay(deal, big, big_blind)
        deal.high, deal.raises = max(deal.bets[small], deal.bets[big]), 1
    deal.owing = with_chips(deal)
    _move_on(deal)


@kernel
def act(deals: Array, verb: int, amount: int) -> int:
    """Make the move of the seat whose turn it is, or return the reason why not."""
    deal = deals[0]
    refusal = _refusal(deal, verb, amount)
    if refusal != ALLOWED:
        return refusal
    if verb == DRAW:
        _draw(deal, amount)
    else:
        _bet(deal, verb, amount)
    deal.owing &= ~(1 << deal.turn)
    _move_on(deal)
    return ALLOWED


@kernel
def prospect(deals: Array) -> tuple[int, int, int, int, int]:
    """The phase, the turn, the price of a call, and the bounds of a raise, which are 0 if there can be none."""
    deal = deals[0]
    if deal.phase in (DRAWING, OVER):
        return deal.phase, deal.turn, 0, 0, 0
    least, most = (0, 0) if bar_to_raising(deal) else raise_bounds(deal)
    return deal.phase, deal.turn, to_call(deal), least, most


@kernel
def raise_menu(deals: Array) -> tuple[int, int, int, int]:
    """The raises that are listed: the least, half the pot, the pot and the most. Each is 0 unless it is on offer."""
    _, _, price, least, most = prospect(deals)
    high, pot = deals[0].high, whole_pot(deals[0]) + price
    half, whole = high + pot // 2, high + pot
    return least, half * (least < half < most), whole * (least < whole < most), most * (least < most)


@kernel
def legal_throws(hand: Cards, wild: Cards, ace_rule: bool) -> int:
    """Bit n is set if the hand's nth subset may be thrown. The bits of n pick its cards, the lowest first."""
    legal, thrown = 0, 0
    for subset in range(1 << HAND_SIZE):
        legal |= (bar_to_throwing(hand, thrown, wild, ace_rule) == ALLOWED) << subset
        thrown = (thrown - hand) & hand
    return legal
