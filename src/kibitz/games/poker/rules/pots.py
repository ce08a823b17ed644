"""Table stakes: gathering the bets into pots, and paying them out."""

from kibitz.core.bits import holds, size
from kibitz.core.jit import Struct, inlined, kernel
from kibitz.games.poker.rules.hands.rankings import hand_value
from kibitz.games.poker.rules.state import next_seat


@inlined
def pay(deal: Struct, seat: int, chips: int) -> int:
    """Bet these chips, or all that the seat has. Returns how many that was."""
    chips = min(chips, deal.stacks[seat])
    deal.stacks[seat] -= chips
    deal.bets[seat] += chips
    deal.paid[seat] += chips
    return chips


@inlined
def whole_pot(deal: Struct) -> int:
    total = 0
    for seat in range(deal.players):
        total += deal.paid[seat]
    return total


@inlined
def _return_uncalled_bet(deal: Struct) -> None:
    bettor, matched = 0, 0
    for seat in range(1, deal.players):
        matched = max(matched, min(deal.bets[seat], deal.bets[bettor]))
        if deal.bets[seat] > deal.bets[bettor]:
            bettor = seat
    deal.returned[bettor] -= pay(deal, bettor, matched - deal.bets[bettor])


@inlined
def gather(deal: Struct) -> None:
    """End a round. A pot stops at each amount that a player still in has paid, and nowhere else."""
    _return_uncalled_bet(deal)
    deal.pots, floor, seats = 0, 0, deal.live
    while seats:
        ceiling, chips = deal.paid[next_seat(seats, deal.dealer)], deal.dead * (deal.pots == 0)
        for seat in range(deal.players):
            if holds(seats, seat):
                ceiling = min(ceiling, deal.paid[seat])
        deal.pot_seats[deal.pots] = seats
        for seat in range(deal.players - (deal.dead > 0)):
            chips += max(0, min(deal.paid[seat], ceiling) - floor)
            deal.bets[seat] = 0
            if deal.paid[seat] <= ceiling:
                seats &= ~(1 << seat)
        deal.pot_chips[deal.pots], floor = chips, ceiling
        deal.pots += chips > 0


@inlined
def _best_hands(deal: Struct, seats: int) -> int:
    best, winners = -1, 0
    for seat in range(deal.players):
        if holds(seats, seat):
            value = hand_value(deal.hands[seat], deal.wild, deal.ranking)
            if value > best:
                best, winners = value, 0
            if value == best:
                winners |= 1 << seat
    return winners


@kernel
def share_of(chips: int, winners: int, place: int) -> int:
    """A winner's part of a pot. Odd chips go one each to those in the first places from the dealer's left."""
    return chips // winners + (place < chips % winners)


@inlined
def pay_out(deal: Struct) -> None:
    for pot in range(deal.pots):
        winners = deal.pot_winners[pot] = _best_hands(deal, deal.pot_seats[pot])
        seat = deal.dealer
        for place in range(size(winners)):
            seat = next_seat(winners, seat)
            deal.stacks[seat] += share_of(deal.pot_chips[pot], size(winners), place)


@inlined
def hand_back(deal: Struct) -> None:
    """A void deal's antes go back, to be paid again on top of the next deal's."""
    deal.void, deal.pots = True, 0
    for seat in range(deal.players):
        deal.stacks[seat] += deal.paid[seat]
        deal.paid[seat] = 0
