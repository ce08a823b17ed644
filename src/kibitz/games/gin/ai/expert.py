"""The two bots that stand on the network."""

from kibitz.engine.bots import Player
from kibitz.engine.moves import Move
from kibitz.games.gin.ai.search import Search
from kibitz.games.gin.ai.textbook import Textbook
from kibitz.games.gin.rules.view import GinView

_CLEARLY_WRONG = 0.002  # the policy's chance of a move


class Expert(Player[GinView]):
    def choose(self, view: GinView) -> Move:
        return view.moves[0] if len(view.moves) == 1 else Search(view).best_move(self.effort, self.rng())


class Club(Textbook):
    """Plays by the book, except where the network finds the book clearly wrong."""

    maxims = Player.maxims

    def choose(self, view: GinView) -> Move:
        return Search(view).unless_clearly_wrong(super().choose(view), _CLEARLY_WRONG)
