"""Deals that fit all that one seat has seen: its own cards, its pass, and what each card played rules out."""

from collections.abc import Sequence
from random import Random

import numpy as np

from kibitz.core.bits import holds, lowest, size, without_lowest
from kibitz.core.cards import DECK, WHOLE_DECK, Cards, cards_in, mask_of
from kibitz.core.jit import Array, Struct, borrowing, kernel
from kibitz.core.rng import Rng, fraction, new_rng
from kibitz.engine.layout import Arrangement, Determinization
from kibitz.engine.moves import Move
from kibitz.games.hearts.rules.deal import new_state
from kibitz.games.hearts.rules.kernels import DEAL, HAND_SIZE, NOBODY, PASS_SIZE, SEATS, TWO_OF_CLUBS, lay, playable
from kibitz.games.hearts.rules.moves import PLAYS
from kibitz.games.hearts.rules.options import SHIFTS
from kibitz.games.hearts.rules.view import HeartsView, RememberedView

_MOST_HIDDEN = (SEATS - 1) * HAND_SIZE

KNOWLEDGE = np.dtype(
    [
        ("seat", "i8"),
        ("opening", DEAL),  # before the first card is led, or the pass; each hand has only the cards known to be in it
        ("present", DEAL),  # the same, after the cards played
        ("plays", "i8"),
        ("played", "i8", SEATS * HAND_SIZE),
        ("hidden", "i8"),
        ("possible", "i8", SEATS),  # the hidden cards that each seat may hold
        # In how many ways the highest n hidden cards can be dealt, with so many to the left and so many across.
        ("ways", "f8", (_MOST_HIDDEN + 1, HAND_SIZE + 1, HAND_SIZE + 1)),
    ],
    align=True,
)


def determinize(view: HeartsView, random: Random) -> Determinization:
    shift, passers = SHIFTS[view.direction], [event.seat for event in view.history if event.verb == "pass"]
    if view.passing:
        own = view.hand + view.passed
        rest = random.sample([card for card in DECK if card not in own], _MOST_HIDDEN)
        hands = [tuple(rest[start :: SEATS - 1]) for start in range(SEATS - 1)]
        hands.insert(view.seat, own)
        passes = [view.passed if seat == view.seat else random.sample(hands[seat], PASS_SIZE) for seat in range(SEATS)]
    else:
        opening = np.zeros(1, DEAL)
        sample_openings(knowledge(view), opening, new_rng(random.getrandbits(64)))
        hands = [cards_in(hand) for hand in opening["hands"][0].tolist()]
        passes = [random.sample(hands[(seat + shift) % SEATS], PASS_SIZE if shift else 0) for seat in range(SEATS)]
        passes[view.seat], passes[view.seat - shift] = view.passed, view.received
        hands = [tuple({*hand} - {*passes[seat - shift]} | {*passes[seat]}) for seat, hand in enumerate(hands)]
    plays = [(event.seat, PLAYS[event.cards[0]]) for event in view.history if event.verb == "play"]
    return Arrangement(hands), [(seat, Move("pass", tuple(sorted(passes[seat])))) for seat in passers] + plays


def knowledge(view: HeartsView) -> Array:
    seat, shift = view.seat, SHIFTS[view.direction]
    hands, passes = [0] * SEATS, [0] * SEATS
    passes[seat], passes[seat - shift] = mask_of(view.passed), mask_of(view.received)
    hands[(seat + shift) % SEATS] = passes[seat]
    hands[seat] = mask_of(view.hand)
    if isinstance(view, RememberedView):
        return _remembered(view, hands, passes)
    for event in view.history:
        if event.verb == "play":
            hands[event.seat] |= mask_of(event.cards)
    opener = view.tricks[0].leader if view.tricks else view.leader
    if opener is not None:
        hands[opener] |= TWO_OF_CLUBS
    opening = new_state(view.options, view.direction, hands)
    opening["passes"], opening["turn"] = passes, NOBODY if opener is None else opener
    return deduced(seat, opening, view.played)


def _remembered(view: RememberedView, hands: list[Cards], passes: list[Cards]) -> Array:
    """Here the opening is the start of the trick in play."""
    gone = sum(view.won)
    for seat, _, cards, _ in view.history:
        hands[seat] |= mask_of(cards)
    opening = new_state(view.options, view.direction, [hand & ~gone for hand in hands])
    opening["passes"], opening["turn"] = passes, view.leader
    opening["gone"], opening["taken"], opening["voids"] = gone, view.won, view.voids
    return deduced(view.seat, opening, view.trick)


def deduced(seat: int, opening: Array, played: Sequence[int]) -> Array:
    known = np.zeros(1, KNOWLEDGE)
    known["seat"], known["hidden"] = seat, WHOLE_DECK - opening["hands"].sum() - opening["gone"]
    known["opening"] = known["present"] = opening
    known["plays"], known["played"][0, : len(played)] = len(played), played
    _deduce(known)
    return known


@kernel
def _deduce(knowns: Array) -> None:
    """A seat cannot hold a card that would have made one of its plays illegal."""
    known, deal = knowns[0], knowns[0].present
    for seat in range(SEATS):
        known.possible[seat] = known.hidden & ~deal.voids[seat]
    for number in range(known.plays):
        card, others = known.played[number], known.hidden
        while others:
            other, others = others & -others, without_lowest(others)
            if not holds(playable(deal, 1 << card | other), card):
                known.possible[deal.turn] &= ~other
        lay(deal, card)
    known.ways[0, 0, 0] = 1
    count = 0
    for card in range(SEATS * HAND_SIZE - 1, -1, -1):
        if holds(known.hidden, card):
            count += 1
            for left in range(HAND_SIZE + 1):
                for across in range(HAND_SIZE + 1):
                    to_left, to_across, to_right = _ways(known, card, count, left, across)
                    known.ways[count, left, across] = to_left + to_across + to_right


@borrowing
def _ways(known: Struct, card: int, count: int, left: int, across: int) -> tuple[float, float, float]:
    """The ways of dealing `count` cards in which this one, their lowest, goes to the left, across and to the right."""
    rest = count - 1
    return (
        known.ways[rest, left - 1, across] if left and _may_hold(known, 1, card) else 0.0,
        known.ways[rest, left, across - 1] if across and _may_hold(known, 2, card) else 0.0,
        known.ways[rest, left, across] if _may_hold(known, 3, card) else 0.0,
    )


@borrowing
def _may_hold(known: Struct, step: int, card: int) -> bool:
    return holds(known.possible[(known.seat + step) % SEATS], card)


@borrowing
def _room(known: Struct, step: int) -> int:
    held = size(known.opening.hands[(known.seat + step) % SEATS])
    return int(HAND_SIZE - size(known.opening.gone) // SEATS - held)


@borrowing
def sample(known: Struct, deal: Struct, rng: Rng) -> None:
    """Deal the hidden cards into a copy of the opening. Every deal that fits is as likely as the next."""
    cards, left, across = known.hidden, _room(known, 1), _room(known, 2)
    while cards:
        card = lowest(cards)
        to_left, to_across, to_right = _ways(known, card, size(cards), left, across)
        lot = fraction(rng) * (to_left + to_across + to_right)
        step = 1 + (lot >= to_left) + (lot >= to_left + to_across)
        deal.hands[(known.seat + step) % SEATS] |= 1 << card
        cards, left, across = without_lowest(cards), left - (step == 1), across - (step == 2)


@kernel
def sample_openings(knowns: Array, deals: Array, rng: Rng) -> bool:
    """Fill `deals` with openings that fit. False if none does."""
    known = knowns[0]
    if not known.ways[size(known.hidden), _room(known, 1), _room(known, 2)]:
        return False
    for number in range(len(deals)):
        deals[number] = known.opening
        sample(known, deals[number], rng)
    return True
