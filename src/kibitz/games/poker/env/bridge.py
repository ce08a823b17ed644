"""Five-card draw in OpenSpiel, which lacks it, and so is given ours: see `spiel_game`."""

from importlib import import_module
from random import Random

from kibitz.core.cards import CARDS
from kibitz.core.errors import KibitzError
from kibitz.engine.env.bridge import Bridge
from kibitz.engine.game import game_at
from kibitz.engine.moves import Move
from kibitz.engine.options import option_text
from kibitz.games.poker.rules.determinize import determinize
from kibitz.games.poker.rules.kernels import CALL, DRAW, RAISE
from kibitz.games.poker.rules.match import RULES
from kibitz.games.poker.rules.moves import encoded
from kibitz.games.poker.rules.options import PokerOptions
from kibitz.games.poker.rules.view import PokerView

TAKE_CARDS = CALL + 1  # ends a draw. The actions before it are the kernels' first three verbs
THROW = TAKE_CARDS + 1  # plus a card
RAISE_TO = THROW + len(CARDS)  # plus the chips
_MOST_CHIPS = 1_000_000  # each is an action


class PokerBridge(Bridge[PokerView]):
    name = "kibitz_poker"

    def parameters(self, options: PokerOptions) -> dict[str, object]:
        if sum(RULES.opening_scores(options)) > _MOST_CHIPS:
            raise KibitzError(f"In OpenSpiel, a table has at most {_MOST_CHIPS:,} chips. Use smaller stacks.")
        import_module("kibitz.games.poker.env.spiel_game")  # which registers it
        usual = RULES.options()
        changed = [
            name for name in options.settings() if name != "deals" and getattr(options, name) != getattr(usual, name)
        ]
        return {
            "rules": ";".join(f"{name}:{option_text(getattr(options, name))}" for name in changed).replace(",", "+")
            or "house"
        }

    def options_at(self, view: PokerView) -> PokerOptions:
        return RULES.options_from(view.standing)

    def history(self, view: PokerView, chance: Random) -> list[int]:
        cards, turns = determinize(view, chance)
        game = game_at(RULES, view, 0, cards, ())
        actions: list[int] = [card for seat in range(view.players) for card in game.view(seat).hand]
        for seat, move in turns:
            held = game.view(seat).hand
            game.play(seat, move)
            actions += [*self.actions(move), *(card for card in game.view(seat).hand if card not in held)]
        return actions

    def actions(self, move: Move) -> tuple[int, ...]:
        verb, amount = encoded(move)
        if verb == DRAW:
            return *(THROW + card for card in sorted(move.cards)), TAKE_CARDS
        return (RAISE_TO + amount if verb == RAISE else verb,)
