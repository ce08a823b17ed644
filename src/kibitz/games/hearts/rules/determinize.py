"""Deals that fit all that one seat has seen: its own cards, its pass, and what each card played rules out."""

from collections.abc import Sequence
from random import Random

import numpy as np

from kibitz.core.bits import highest, holds, lowest, size, without_lowest
from kibitz.core.cards import DECK, Card, cards_in, mask_of
from kibitz.core.jit import Array, Struct, borrowing, copy_into, kernel
from kibitz.core.rng import Rng, fraction, new_rng
from kibitz.engine.layout import Arrangement, Determinization
from kibitz.engine.moves import Event, Move
from kibitz.engine.view import Standing
from kibitz.games.hearts.rules.blank import new_state
from kibitz.games.hearts.rules.kernels import DEAL, NOBODY, PASS_SIZE, hand_size, lay, left_of, playable
from kibitz.games.hearts.rules.moves import PLAYS
from kibitz.games.hearts.rules.options import LEFT_OUT, MOST_SEATS, HeartsOptions
from kibitz.games.hearts.rules.view import HeartsView, RememberedView

_MOST_SHARINGS = max((HeartsOptions(players=seats).hand_size + 1) ** (seats - 1) for seats in LEFT_OUT)

KNOWLEDGE = np.dtype(
    [
        ("seat", "i8"),
        ("opening", DEAL),  # before the first card is led, or the pass; each hand has only the cards known to be in it
        ("present", DEAL),  # the same, after the cards played
        ("plays", "i8"),
        ("played", "i8", len(DECK)),
        ("hidden", "i8"),
        ("possible", "i8", MOST_SEATS),  # the hidden cards that each seat may hold
        # A sharing says how many cards each other seat gets, as the digits of one number. These are their place values.
        ("strides", "i8", MOST_SEATS + 1),  # by steps to the left
        ("whole", "i8"),  # the sharing that fills every hand
        ("ways", "f8", _MOST_SHARINGS),  # of dealing each sharing from the highest of the hidden cards
    ],
    align=True,
)
Pile = Sequence[Card]


def determinize(view: HeartsView, random: Random) -> Determinization:
    passers = [event.seat for event in view.history if event.verb == "pass"]
    hands, passes = _during_the_pass(view, random) if view.passing else _after_the_pass(view, random)
    plays = [(event.seat, PLAYS[event.cards[0]]) for event in view.history if event.verb == "play"]
    order = tuple if view.direction == "scatter" else sorted
    return Arrangement(hands), [(seat, Move("pass", tuple(order(passes[seat])))) for seat in passers] + plays


def _during_the_pass(view: HeartsView, random: Random) -> tuple[list[tuple[Card, ...]], Sequence[Pile]]:
    own, others = view.hand + view.passed, view.players - 1
    rest = random.sample(cards_in(view.options.deck - mask_of(own)), others * len(own))
    hands = [tuple(rest[start::others]) for start in range(others)]
    hands.insert(view.seat, own)
    return hands, [view.passed if hand is own else random.sample(hand, PASS_SIZE) for hand in hands]


def _after_the_pass(view: HeartsView, random: Random) -> tuple[list[tuple[Card, ...]], Sequence[Pile]]:
    """The hands as they were dealt, and the passes. What the seat did not see passed is any of its holder's cards."""
    opening, seats, steps = np.zeros(1, DEAL), view.players, view.options.steps(view.direction)
    sample_openings(knowledge(view), opening, new_rng(random.getrandbits(64)))
    hands = [{*cards_in(hand)} for hand in opening["hands"][0, :seats].tolist()]
    if not view.passed:
        return [tuple(hand) for hand in hands], ()
    arrivals = [random.sample(sorted(hand - {*view.passed}), PASS_SIZE) for hand in hands]
    arrivals[view.seat] = list(view.received)
    for place, card in enumerate(view.passed):
        arrivals[(view.seat + steps[place]) % seats][place] = card
    passes = [[arrivals[(seat + far) % seats][place] for place, far in enumerate(steps)] for seat in range(seats)]
    return [tuple(hand - {*arrivals[seat]} | {*passes[seat]}) for seat, hand in enumerate(hands)], passes


def knowledge(view: HeartsView) -> Array:
    opening = new_state(view.options, view.direction)
    hands, passes, named, seat = opening["hands"][0], opening["passes"][0], opening["named"][0], view.seat
    hands[seat], passes[seat] = mask_of(view.hand), mask_of(view.passed)
    for place, steps in enumerate(view.options.steps(view.direction)):
        passed, received = (mask_of(cards[place : place + 1]) for cards in (view.passed, view.received))
        hands[(seat + steps) % view.players] |= passed
        passes[(seat - steps) % view.players] |= received
        named[place] = passed | received
    for event in view.history:
        if event.verb == "play":
            hands[event.seat] |= mask_of(event.cards)
    if isinstance(view, RememberedView):
        return _remembered(view, opening)
    opener = view.tricks[0].leader if view.tricks else view.leader
    if opener is not None:
        hands[opener] |= 1 << view.options.opening_card
    opening["turn"] = NOBODY if opener is None else opener
    return deduced(seat, opening, view.played)


def finished_knowledge(standing: Standing[HeartsOptions], seat: int, plays: Sequence[Event]) -> Array:
    """Of a deal that has been played out, so that only its passes are hidden."""
    seats = range(standing.options.players)
    hands = [mask_of(event.cards[0] for event in plays if event.seat == each) for each in seats]
    opening = new_state(standing.options, standing.options.direction(standing.deal), hands)
    opening["turn"] = plays[0].seat
    return deduced(seat, opening, [event.cards[0] for event in plays])


def _remembered(view: RememberedView, opening: Array) -> Array:
    """Here the opening is the start of the trick in play."""
    opening["gone"], opening["turn"] = sum(view.won), view.leader
    opening["hands"] &= ~sum(view.won)
    opening["taken"][0, : view.players], opening["voids"][0, : view.players] = view.won, view.voids
    return deduced(view.seat, opening, view.trick)


def deduced(seat: int, opening: Array, played: Sequence[int]) -> Array:
    known = np.zeros(1, KNOWLEDGE)
    known["seat"], known["hidden"] = (
        seat,
        opening["deck"] & ~np.bitwise_or.reduce(opening["hands"][0]) & ~opening["gone"],
    )
    known["opening"] = known["present"] = opening
    known["plays"], known["played"][0, : len(played)] = len(played), played
    _deduce(known)
    return known


@kernel
def _deduce(knowns: Array) -> None:
    """A seat cannot hold a card that would have made one of its plays illegal."""
    known, deal = knowns[0], knowns[0].present
    for seat in range(deal.seats):
        known.possible[seat] = known.hidden & ~deal.voids[seat]
    for number in range(known.plays):
        card, others = known.played[number], known.hidden
        while others:
            other, others = others & -others, without_lowest(others)
            if not holds(playable(deal, 1 << card | other), card):
                known.possible[deal.turn] &= ~other
        lay(deal, card)
    _count_ways(known)


@kernel
def _count_ways(known: Struct) -> None:
    """They are left at none if the hidden cards are too few or too many for the room in the hands."""
    deal, rooms, shares = known.opening, np.zeros(MOST_SEATS, np.int64), np.zeros(MOST_SEATS, np.int64)
    known.strides[1], count, cards = 1, 0, known.hidden
    for step in range(1, deal.seats):
        held = size(deal.hands[left_of(deal, known.seat, step)])
        rooms[step] = max(hand_size(deal) - size(deal.gone) // deal.seats - held, 0)
        known.strides[step + 1], count = known.strides[step] * (rooms[step] + 1), count + rooms[step]
    if count != size(cards):
        return
    from_the_top = np.zeros(count + 1, np.int64)
    for place in range(1, count + 1):
        from_the_top[place], cards = highest(cards), cards ^ 1 << highest(cards)
    known.ways[0], known.whole, count = 1, known.strides[deal.seats] - 1, 0
    for sharing in range(1, known.whole + 1):
        step = 1
        while shares[step] == rooms[step]:
            count, shares[step], step = count - shares[step], 0, step + 1
        count, shares[step] = count + 1, shares[step] + 1
        for step in range(1, deal.seats):
            if shares[step] and _may_hold(known, step, from_the_top[count]):
                known.ways[sharing] += known.ways[sharing - known.strides[step]]


@borrowing
def _may_hold(known: Struct, step: int, card: int) -> bool:
    return holds(known.possible[left_of(known.opening, known.seat, step)], card)


@borrowing
def sample(known: Struct, deal: Struct, rng: Rng) -> None:
    """Deal the hidden cards into a copy of the opening. Every deal that fits is as likely as the next."""
    cards, sharing = known.hidden, known.whole
    while cards:
        card, cards, lot = lowest(cards), without_lowest(cards), fraction(rng) * known.ways[sharing]
        ways, chosen = 0.0, 0
        for step in range(1, deal.seats):
            has_room = sharing % known.strides[step + 1] >= known.strides[step]
            if lot >= ways and has_room and _may_hold(known, step, card):
                ways, chosen = ways + known.ways[sharing - known.strides[step]], step
        deal.hands[left_of(deal, known.seat, chosen)] |= 1 << card
        sharing -= known.strides[chosen]


@kernel
def sample_openings(knowns: Array, deals: Array, rng: Rng) -> bool:
    """Fill `deals` with openings that fit. False if none does."""
    known = knowns[0]
    if not known.ways[known.whole]:
        return False
    for number in range(len(deals)):
        copy_into(deals[number], known.opening)
        sample(known, deals[number], rng)
    return True
