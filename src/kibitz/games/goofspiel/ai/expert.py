"""The bots that play an equilibrium, or search for one."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from kibitz.engine.bots import Learner, Mixer
from kibitz.engine.moves import Move
from kibitz.games.goofspiel.ai.safe_exploitation import Model, blank_model, rounds_as_seen
from kibitz.games.goofspiel.ai.search import search
from kibitz.games.goofspiel.ai.textbook import PlusTwo
from kibitz.games.goofspiel.rules.match import RULES
from kibitz.games.goofspiel.rules.view import GoofspielResult, GoofspielView, Round
from kibitz.games.goofspiel.solver import hidden
from kibitz.games.goofspiel.solver.analysis import Analysis, analyse
from kibitz.games.goofspiel.solver.from_rules import position_of
from kibitz.games.goofspiel.solver.layers.jobs import compile_kernels

_CLUB_LAPSES = 0.4  # how often `club` falls back on the folk rule
_RULES_REMEMBERED = 8


class Perfect(Mixer[GoofspielView]):
    """Cannot be beaten on average wherever the game is solved. Elsewhere it plays the nearest solved game.

    No game for three or more is solved, nor a large one with hidden bids, so there it searches.
    """

    by_position = True  # with open bids, nothing but the solver's position matters to it
    prefers_search = False  # to a stand-in game, or to a long solve

    def probabilities(self, view: GoofspielView) -> dict[Move, float]:
        return {move: float(chance) for move, chance in zip(view.moves, self._mix(view), strict=True) if chance}

    def _mix(self, view: GoofspielView) -> Any:
        if view.options.bids == "hidden" and hidden.is_solvable(view.options, patient=not self.prefers_search):
            return hidden.solved_for(view).strategy(view.seat, hidden.known_to(view)).values() if view.prizes else [1]
        if _is_open_duel(view):
            position = position_of(view)
            for win in {False, position.variant.win}:
                compile_kernels(win)  # at the first bid, and not in mid-game when the book runs out
            analysis = analyse(position)
            if analysis.exact or not self.prefers_search:
                return self._solved_mix(view, analysis)
        return search(view, self.effort, self.rng()).mix

    def _solved_mix(self, view: GoofspielView, analysis: Analysis) -> Any:
        return analysis.strategy.values()


class Searcher(Perfect):
    """Perfect where the game is solved, and searches elsewhere."""

    prefers_search = True


class Expert(Searcher, Learner[GoofspielView]):
    """Once it has seen a game, it leans on its one opponent's habits, as far as their mistakes have paid for."""

    def __init__(self, seed: int, effort: float = 1.0, without: frozenset[str] = frozenset()) -> None:
        super().__init__(seed, effort, without)
        self._models: dict[str, Model] = {}
        self._last_learned: object = None
        self._followed: dict[object, Model] = {}  # after each round of the game in play

    def observe(self, view: GoofspielView) -> None:
        result = view.standing.last_deal
        if not isinstance(result, GoofspielResult) or result is self._last_learned or not _is_open_duel(view):
            return
        standing = replace(RULES.standing_before(view.standing), deal=view.standing.deal - bool(view.to_move))
        start = replace(view, standing=standing)
        self._models[_rules_of(start)] = self._follow(start, result.rounds).after_game(start, result.rounds)
        self._last_learned, self._followed, self.by_position = result, {}, False

    def recall(self, memory: Mapping[str, Any], view: GoofspielView) -> None:
        self._models = {rules: Model.from_dict(fields) for rules, fields in memory.items()}
        self._last_learned = view.standing.last_deal if view.to_move else None

    def memory(self) -> dict[str, Any]:
        return {rules: model.to_dict() for rules, model in [*self._models.items()][-_RULES_REMEMBERED:]}

    def remark(self, view: GoofspielView) -> str | None:
        return self._models.get(_rules_of(view), blank_model()).habit_used()

    def _solved_mix(self, view: GoofspielView, analysis: Analysis) -> Any:
        self.observe(view)
        if _rules_of(view) not in self._models:
            return analysis.strategy.values()
        return self._follow(view, view.rounds).mix(view, analysis)

    def _follow(self, view: GoofspielView, rounds: tuple[Round, ...]) -> Model:
        model = replace(self._models.get(_rules_of(view)) or blank_model(), leaned=False)
        for number, (before, reply) in enumerate(rounds_as_seen(view, rounds), 1):
            if (key := (view.seat, view.options, view.standing.scores, rounds[:number])) not in self._followed:
                self._followed[key] = model.after_round(before, reply)
            model = self._followed[key]
        return model


class Club(Searcher):
    """Plays an equilibrium, but for a habit that a watchful player can use."""

    by_position = False

    def probabilities(self, view: GoofspielView) -> dict[Move, float]:
        mix = {move: chance * (1 - _CLUB_LAPSES) for move, chance in super().probabilities(view).items()}
        habit = PlusTwo(seed=0).choose(view)
        return mix | {habit: mix.get(habit, 0) + _CLUB_LAPSES}


def _is_open_duel(view: GoofspielView) -> bool:
    return view.players == 2 and view.options.bids == "shown"


def _rules_of(view: GoofspielView) -> str:
    """Habits and gifts carry over only between games with the same cards and goal."""
    return repr((sorted(view.options.worths), view.options.hands[1 - view.seat], view.plays_to_win))
