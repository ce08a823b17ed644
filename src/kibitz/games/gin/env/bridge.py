"""Gin in OpenSpiel, where player 0 is the non-dealer, and a knock is one action and its discard another."""

from collections.abc import Sequence
from random import Random

from kibitz.core.cards import DECK
from kibitz.core.errors import KibitzError
from kibitz.engine.env.bridge import Bridge
from kibitz.engine.moves import Move
from kibitz.games.gin.rules.determinize import determinize
from kibitz.games.gin.rules.grid import grid_of
from kibitz.games.gin.rules.melds import deadwood
from kibitz.games.gin.rules.options import BY_UPCARD, PRESETS, USUAL_LIMIT, GinOptions
from kibitz.games.gin.rules.view import GinView

NUMBERS = {card: (card.suit + 1) % 4 * 13 + (card.rank + 1) % 13 for card in DECK}  # spades first, and aces low
ACTIONS = {"take": 52, "draw": 53, "pass": 54, "knock": 55}


class GinBridge(Bridge[GinView]):
    name = "gin_rummy"

    def parameters(self, options: GinOptions) -> dict[str, object]:
        standard = all(getattr(options, name) == value for name, value in PRESETS["standard"].items())
        limit = USUAL_LIMIT if options.knock_limit == BY_UPCARD else options.knock_limit
        if not standard or not isinstance(limit, int) or limit > USUAL_LIMIT:
            raise KibitzError(
                f"OpenSpiel's gin is our standard preset, with a knock_limit of {USUAL_LIMIT} at most. Use those rules."
            )
        if options.spades_double or options.big_gin_bonus is not None:
            raise KibitzError(
                "OpenSpiel's gin has neither doubling nor big gin. Turn off spades_double and big_gin_bonus."
            )
        return {
            "oklahoma": options.knock_limit == BY_UPCARD,
            "knock_card": limit,
            "gin_bonus": options.gin_bonus,
            "undercut_bonus": options.undercut_bonus,
        }

    def history(self, view: GinView, chance: Random) -> list[int]:
        (cards, turns), dealer = determinize(view, chance), view.standing.dealer
        hands, stock = cards.hands or (), map(NUMBERS.__getitem__, cards.stock)
        actions = [*(NUMBERS[card] for seat in (1 - dealer, dealer) for card in hands[seat] or ()), next(stock)]
        for _, move in turns:
            actions += [*self.actions(move), *([next(stock)] if move == "draw" else [])]
        return actions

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
