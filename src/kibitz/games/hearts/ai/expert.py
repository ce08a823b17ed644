"""The two bots that stand on the network."""

from kibitz.engine.bots import Player
from kibitz.engine.moves import Move
from kibitz.games.hearts.ai.search import Search
from kibitz.games.hearts.ai.textbook import Textbook
from kibitz.games.hearts.rules.view import HeartsView

_CLEARLY_WRONG = 0.002  # the policy's chance of a move


class Expert(Player[HeartsView]):
    def choose(self, view: HeartsView) -> Move:
        if len(view.moves) == 1:
            return view.moves[0]
        search = Search(view)
        best = search.best_move(self.effort, self.rng())
        # A habit among equal cards would tell the others which of them it lacks.
        return best if view.passing else self.random.choice(search.equals(best))


class Club(Textbook):
    """Plays by the book, except where the network finds the book clearly wrong."""

    maxims = Player.maxims

    def choose(self, view: HeartsView) -> Move:
        return Search(view).unless_clearly_wrong(super().choose(view), _CLEARLY_WRONG)
