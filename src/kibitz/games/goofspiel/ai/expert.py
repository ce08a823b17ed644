"""The bots that play an equilibrium, or search for one."""

from kibitz.engine.bots import Mixer
from kibitz.engine.moves import Move
from kibitz.games.goofspiel.ai.search import search
from kibitz.games.goofspiel.ai.textbook import PlusTwo
from kibitz.games.goofspiel.rules.view import BIDS, GoofspielView
from kibitz.games.goofspiel.solver.analysis import analyse
from kibitz.games.goofspiel.solver.from_rules import position_of
from kibitz.games.goofspiel.solver.layers.jobs import compile_kernels

_CLUB_LAPSES = 0.4  # how often `club` falls back on the folk rule


class Perfect(Mixer[GoofspielView]):
    """Cannot be beaten on average wherever the game is solved. Elsewhere it plays the nearest solved game.

    No game for three is solved, so there it searches.
    """

    by_position = True  # nothing but the solver's position matters to it
    trusts_stand_ins = True

    def probabilities(self, view: GoofspielView) -> dict[Move, float]:
        if view.players == 2:
            position = position_of(view)
            for win in {False, position.variant.win}:
                compile_kernels(win)  # at the first bid, and not in mid-game when the book runs out
            analysis = analyse(position)
            if analysis.exact or self.trusts_stand_ins:
                return {BIDS[bid]: chance for bid, chance in analysis.strategy.items() if chance}
        mix = search(view, self.effort, self.rng()).mix
        return {move: float(chance) for move, chance in zip(view.moves, mix, strict=True) if chance}


class Expert(Perfect):
    """Perfect where the game is solved, and searches elsewhere."""

    trusts_stand_ins = False


class Club(Expert):
    """An expert with a habit that a watchful player can use."""

    by_position = False

    def probabilities(self, view: GoofspielView) -> dict[Move, float]:
        mix = {move: chance * (1 - _CLUB_LAPSES) for move, chance in super().probabilities(view).items()}
        habit = PlusTwo(seed=0).choose(view)
        return mix | {habit: mix.get(habit, 0) + _CLUB_LAPSES}
