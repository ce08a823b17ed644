"""Gin in OpenSpiel, where player 0 is the non-dealer, and a knock is one action and its discard another."""

from collections.abc import Iterator, Sequence
from random import Random

from kibitz.core.cards import DECK, Card
from kibitz.core.errors import KibitzError
from kibitz.engine.env.bridge import Bridge
from kibitz.engine.moves import Event, Move
from kibitz.games.gin.rules.grid import grid_of
from kibitz.games.gin.rules.melds import deadwood
from kibitz.games.gin.rules.options import PRESETS, USUAL_LIMIT, GinOptions
from kibitz.games.gin.rules.state import TURN_UP
from kibitz.games.gin.rules.view import GinView

NUMBERS = {card: (card.suit + 1) % 4 * 13 + (card.rank + 1) % 13 for card in DECK}  # spades first, and aces low
ACTIONS = {"take": 52, "draw": 53, "pass": 54, "knock": 55}


def _with_shown(history: Sequence[Event]) -> Iterator[tuple[Event, frozenset[Card]]]:
    """Each event, with the cards that are then known to be in a hand because they were taken."""
    shown: frozenset[Card] = frozenset()
    for event in history:
        shown = shown.union(event.cards) if event.verb == "take" else shown.difference(event.cards)
        yield event, shown


def _imagined_hands(view: GinView, chance: Random) -> list[set[Card]]:
    seen = {*view.hand, *(card for event in view.history for card in event.cards)}
    *_, (_, shown) = _with_shown(view.history)
    theirs = set(shown.difference(view.hand))
    theirs.update(
        chance.sample([card for card in DECK if card not in seen], view.hand_sizes[1 - view.seat] - len(theirs))
    )
    return [theirs, set(view.hand)] if view.seat else [set(view.hand), theirs]


class GinBridge(Bridge[GinView]):
    name = "gin_rummy"

    def parameters(self, options: GinOptions) -> dict[str, object]:
        standard = all(getattr(options, name) == value for name, value in PRESETS["standard"].items())
        if not standard or options.knock_limit is None or options.knock_limit > USUAL_LIMIT:
            raise KibitzError(
                f"OpenSpiel's gin is our standard preset, with a knock_limit of {USUAL_LIMIT} at most. Use those rules."
            )
        return {
            "knock_card": options.knock_limit,
            "gin_bonus": options.gin_bonus,
            "undercut_bonus": options.undercut_bonus,
        }

    def history(self, view: GinView, chance: Random) -> list[int]:
        """Undoes the deal, from the last event back. A view does not keep the seat's old draws, so any card will do."""
        hands, drawn = _imagined_hands(view, chance), view.drawn
        backwards: list[int] = []
        for (seat, verb, cards, _), shown in reversed(list(_with_shown(view.history))):
            if verb == "draw":
                cards, drawn = (drawn or chance.choice(sorted(hands[seat] - shown)),), None
            if verb != TURN_UP:
                hands[seat].symmetric_difference_update(cards)
            backwards += [NUMBERS[card] for card in cards if verb != "take"]
            backwards += [ACTIONS[verb]] if verb in ACTIONS else []
        dealer = view.standing.dealer
        return [NUMBERS[card] for seat in (1 - dealer, dealer) for card in sorted(hands[seat])] + backwards[::-1]

    def actions(self, move: Move) -> tuple[int, ...]:
        return *([ACTIONS[move.verb]] if move.verb in ACTIONS else []), *(NUMBERS[card] for card in move.cards)

    def player(self, view: GinView) -> int:
        return int(view.seat == view.standing.dealer)

    def instead(self, view: GinView, actions: Sequence[int]) -> Move:
        """OpenSpiel alone lets the card just taken be thrown back. The next best is whatever leaves least deadwood."""
        knocks = actions[0] == ACTIONS["knock"]
        if view.taken is None or not (knocks or actions[0] == NUMBERS[view.taken]):
            return super().instead(view, actions)
        moves = [move for move in view.moves if (move.verb == "knock") == knocks] or view.moves
        return min(moves, key=lambda move: deadwood(grid_of(view.hand) & ~grid_of(move.cards)))
