"""A whole deal that fits a view, found by undoing its history."""

from collections.abc import Iterator, Sequence
from random import Random

from kibitz.core.cards import DECK, Card
from kibitz.engine.layout import Arrangement, Determinization
from kibitz.engine.moves import Event, Move
from kibitz.games.gin.rules.state import TURN_UP
from kibitz.games.gin.rules.view import GinResult, GinView


def determinize(view: GinView, random: Random) -> Determinization:
    """A view does not keep the seat's old draws, so any card that it held and had not taken will do."""
    events, drawn = list(_with_shown(view.history)), view.drawn
    hands = _present_hands(view, events[-1][1] if events else frozenset(), random)
    stock: list[Card] = []
    for (seat, verb, cards, _), shown in reversed(events):
        if verb == "draw":
            cards, drawn = (drawn or random.choice(sorted(hands[seat] - shown)),), None
        if verb != TURN_UP:
            hands[seat].symmetric_difference_update(cards)
        if verb in ("draw", TURN_UP):
            stock += cards
    turns = [
        (seat, Move(verb, () if verb == "take" else cards)) for seat, verb, cards, _ in view.history if verb != TURN_UP
    ]
    return Arrangement([tuple(sorted(hand)) for hand in hands], tuple(stock[::-1])), turns


def _with_shown(history: Sequence[Event]) -> Iterator[tuple[Event, frozenset[Card]]]:
    """Each event, with the cards that are then known to be in a hand because they were taken."""
    shown: frozenset[Card] = frozenset()
    for event in history:
        shown = shown.union(event.cards) if event.verb == "take" else shown.difference(event.cards)
        yield event, shown


def _present_hands(view: GinView, shown: frozenset[Card], random: Random) -> list[set[Card]]:
    if not view.to_move and isinstance(result := view.standing.last_deal, GinResult) and result.spreads:
        return [set(spread.loose).union(spread.layoffs, *spread.melds) for spread in result.spreads]
    seen, theirs = {*view.hand, *(card for event in view.history for card in event.cards)}, set(shown) - {*view.hand}
    unseen = [card for card in DECK if card not in seen]
    theirs.update(random.sample(unseen, view.hand_sizes[1 - view.seat] - len(theirs)))
    return [theirs, set(view.hand)] if view.seat else [set(view.hand), theirs]
