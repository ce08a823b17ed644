"""A whole deal that fits a view.

The history is first played with placeholder cards. That shows where each one ends up, even through a reshuffle, and
real cards are then given to the placeholders.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from kibitz.core.cards import Card, cards_in, mask_of
from kibitz.engine.layout import Arrangement, Determinization, Layout
from kibitz.engine.moves import Move, Turn
from kibitz.games.poker.rules.deal import PokerDeal
from kibitz.games.poker.rules.hands.high import ACES, HAND_SIZE
from kibitz.games.poker.rules.hands.rankings import JACKS, hand_value
from kibitz.games.poker.rules.match import RULES
from kibitz.games.poker.rules.moves import raise_to, throw
from kibitz.games.poker.rules.view import PokerResult, PokerView

Pile = Sequence[Card]
_KEEPS_AN_ACE = 0.9  # the chance that a placeholder which must be an ace is the last choice for a later throw


class _Replay(NamedTuple):
    turns: list[Turn]
    final: list[Pile]  # the hands that they leave
    aces: set[Card]  # kept alone under the ace rule


def determinize(view: PokerView, random: Random) -> Determinization:
    deck, players = cards_in(view.options.deck), view.players
    hands = tuple(deck[HAND_SIZE * seat :][:HAND_SIZE] for seat in range(players))
    while True:  # a reshuffle can contradict the placeholders, and the real cards may hold no openers
        layout = Layout(hands, deck[HAND_SIZE * players :], view.cut, tuple(random.sample(deck, len(deck))))
        replay = _replay(view, layout, random)
        if (real := _real_cards(view, replay, random)) and _has_openers(view, hands, real):
            break

    def named(cards: Iterable[Card]) -> tuple[Card, ...]:
        return tuple(real[card] for card in cards)

    turns = [(seat, throw(mask_of(named(move.cards))) if move.cards else move) for seat, move in replay.turns]
    return Arrangement([*map(named, hands)], named(layout.stock), view.cut, named(layout.reshuffle)), turns


def _replay(view: PokerView, layout: Layout, random: Random) -> _Replay:
    """The moves, with random placeholders thrown."""
    standing = view.standing if view.to_move else RULES.standing_before(view.standing)
    deal, turns, aces = PokerDeal(standing, layout), [], set[Card]()
    deal.state["ace_rule"] = deal.state["needs_openers"] = False
    for seat, verb, _, amount in view.history:
        if verb == "draw":
            hand, count = random.sample(cards_in(int(deal.state["hands"][0, seat])), HAND_SIZE), int(amount or 0)
            if aces and random.random() < _KEEPS_AN_ACE:
                hand.sort(key=aces.__contains__)
            if view.options.ace_rule and count == HAND_SIZE - 1:
                aces.add(hand[-1])
            move = throw(mask_of(hand[:count]))
        elif verb in ("bet", "raise"):
            move = raise_to(int(amount or 0))
        elif verb in ("fold", "check", "call", "pat"):
            move = Move(verb)
        else:
            continue
        turns.append((seat, deal.play(seat, move)))
    return _Replay(turns, [cards_in(hand) for hand in deal.state["hands"][0].tolist()], aces)


def _real_cards(view: PokerView, replay: _Replay, random: Random) -> dict[Card, Card] | None:
    """A card for each placeholder, or None if what the seat has seen cannot be fitted to them."""
    result, deck = None if view.to_move else view.standing.last_deal, cards_in(view.options.deck)
    seen = {shown.seat: shown.cards for shown in result.shown} if isinstance(result, PokerResult) else {}
    seen[view.seat] = view.hand
    thrown = [card for seat, move in replay.turns if seat == view.seat for card in move.cards]
    places = _by_piles(deck, [thrown, *(replay.final[seat] for seat in seen)])
    cards, real = _by_piles(deck, [view.thrown, *seen.values()]), dict[Card, Card]()
    for piles, placeholders in places.items():
        left = random.sample(cards[piles], len(cards[piles]))
        aces = [card for card in left if (ACES | view.options.wild_cards) >> card & 1]
        needing = [place for place in placeholders if place in replay.aces]
        if len(left) != len(placeholders) or len(aces) < len(needing):
            return None
        real.update(zip(needing, aces, strict=False))
        others = [card for card in left if card not in aces[: len(needing)]]
        random.shuffle(others)
        real.update(zip((place for place in placeholders if place not in needing), others, strict=True))
    return real


def _by_piles(deck: Pile, piles: Sequence[Pile]) -> defaultdict[tuple[bool, ...], list[Card]]:
    """The cards, grouped by which of the piles they are in."""
    groups = defaultdict(list)
    for card in deck:
        groups[tuple(card in pile for pile in piles)].append(card)
    return groups


def _has_openers(view: PokerView, hands: Sequence[Pile], real: dict[Card, Card]) -> bool:
    options, opener = (
        view.options,
        next((event for event in view.history if event.verb in ("bet", "pat", "draw")), None),
    )
    if options.openers == "any" or opener is None or opener.verb != "bet":
        return True
    dealt = mask_of(real[card] for card in hands[opener.seat])
    return hand_value(dealt, options.wild_cards, options.ranking_code) >= JACKS
