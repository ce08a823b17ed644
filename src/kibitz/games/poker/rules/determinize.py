"""A whole deal that fits a view.

The history is first played with placeholder cards. That shows where each one ends up, even through a reshuffle, and
real cards are then given to the placeholders.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from operator import sub
from random import Random

from kibitz.core.cards import Card, cards_in, mask_of
from kibitz.engine.layout import Arrangement, Determinization, Layout
from kibitz.engine.moves import Move, Turn
from kibitz.engine.view import Standing
from kibitz.games.poker.rules.deal import PokerDeal
from kibitz.games.poker.rules.hands import ACES, HAND_SIZE
from kibitz.games.poker.rules.moves import raise_to, throw
from kibitz.games.poker.rules.view import PokerResult, PokerView

Pile = Sequence[Card]


def determinize(view: PokerView, random: Random) -> Determinization:
    deck, players = cards_in(view.options.deck), view.players
    hands = tuple(deck[HAND_SIZE * seat :][:HAND_SIZE] for seat in range(players))
    while True:  # only a showdown after a reshuffle can contradict the placeholders
        layout = Layout(hands, deck[HAND_SIZE * players :], view.cut, tuple(random.sample(deck, len(deck))))
        turns, final = _replay(view, layout, random)
        if real := _real_cards(view, hands, final, turns, random):
            break

    def named(cards: Iterable[Card]) -> tuple[Card, ...]:
        return tuple(real[card] for card in cards)

    turns = [(seat, throw(mask_of(named(move.cards))) if move.cards else move) for seat, move in turns]
    return Arrangement([*map(named, hands)], named(layout.stock), view.cut, named(layout.reshuffle)), turns


def _replay(view: PokerView, layout: Layout, random: Random) -> tuple[list[Turn], list[Pile]]:
    """The moves, with random placeholders thrown, and the hands that they leave."""
    result = None if view.to_move else view.standing.last_deal
    stacks = tuple(map(sub, result.scores, result.points)) if result else view.scores
    deal = PokerDeal(Standing(replace(view.options, draw="any"), 0, view.standing.dealer, stacks), layout)
    turns = []
    for seat, verb, _, amount in view.history:
        if verb == "draw":
            move = throw(mask_of(random.sample(layout.hands[seat], int(amount or 0))))
        elif verb in ("bet", "raise"):
            move = raise_to(int(amount or 0))
        elif verb in ("fold", "check", "call", "pat"):
            move = Move(verb)
        else:
            continue
        turns.append((seat, deal.play(seat, move)))
    return turns, [cards_in(hand) for hand in deal.state["hands"][0].tolist()]


def _real_cards(
    view: PokerView, dealt: Sequence[Pile], final: Sequence[Pile], turns: Sequence[Turn], random: Random
) -> dict[Card, Card] | None:
    """A card for each placeholder, or None if what the seat has seen cannot be fitted to them."""
    options, result = view.options, None if view.to_move else view.standing.last_deal
    seen = {shown.seat: shown.cards for shown in result.shown} if isinstance(result, PokerResult) else {}
    seen[view.seat] = view.hand
    thrown = {seat: move.cards for seat, move in turns if move.cards}
    real = dict(zip(thrown.get(view.seat, ()), random.sample(view.thrown, len(view.thrown)), strict=True))
    deck = cards_in(options.deck)
    unseen = set(deck).difference(view.thrown, *seen.values())
    for seat, cards in thrown.items():
        if options.ace_rule and len(cards) == HAND_SIZE - 1:
            (kept,), choices = set(dealt[seat]) - set(cards), mask_of(seen.get(seat, unseen)) & ~mask_of(real.values())
            real[kept] = random.choice(cards_in(choices & (ACES | options.wild_cards)))
    for places, cards in [*((final[seat], seen[seat]) for seat in seen), (deck, deck)]:
        taken = set(real.values())
        free, left = [place for place in places if place not in real], [card for card in cards if card not in taken]
        if len(free) != len(left) or any(real[place] not in cards for place in places if place in real):
            return None
        real.update(zip(free, random.sample(left, len(left)), strict=True))
    return real
