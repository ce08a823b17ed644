"""What every game gets for nothing: a determinizer, three bots and a coach."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from random import Random
from typing import Any, ClassVar

from kibitz.ai.choices import ranked_choices
from kibitz.ai.determinize import by_rejection
from kibitz.ai.ismcts import Ismcts
from kibitz.ai.rollouts import RolloutBot, Rollouts
from kibitz.ai.stats import estimate
from kibitz.core.errors import IllegalMove, KibitzError
from kibitz.engine.advice import Advice, Coach
from kibitz.engine.bots import Player, RandomBot
from kibitz.engine.game import Game
from kibitz.engine.layout import Arrangement
from kibitz.engine.rules import Rules
from kibitz.engine.spec import GameSpec, quickest_sensible
from kibitz.engine.view import View

_ROLLOUTS = 2000  # for advice, at effort 1
_SHUFFLES = 200  # tried for a typed position, whose moves may need the others to hold certain cards


def game_spec(rules: Rules[Any], bots: Mapping[str, Callable[..., Player[Any]]] = {}, **parts: Any) -> GameSpec:
    """The spec with a game's own `parts`, and generic ones for any that it leaves out."""
    bots = {"random": RandomBot, **bots}
    rollouts = Rollouts(rules, bots[quickest_sensible(bots)])
    searchers: dict[str, Any] = {"rollout": partial(RolloutBot, rollouts), "ismcts": partial(Ismcts, rollouts)}
    generic: dict[str, Any] = {
        "determinize": partial(by_rejection, rules),
        "coach": RolloutCoach(rollouts),
        "opponent": "expert" if "expert" in bots else "ismcts",
    }
    return GameSpec(rules=rules, bots={**bots, **searchers}, **generic | parts)


class RolloutCoach(Coach[View[Any]]):
    """Values a move by the seat's points less the table's mean, if the rollout policy plays out the deal."""

    questions: ClassVar[Mapping[str, str]] = {
        "hand": "The cards that you were dealt.",
        "moves": "Every move since the deal, with commas between, up to your turn.",
    }
    example = '--hand CARDS --moves "MOVE, MOVE"'

    def __init__(self, rollouts: Rollouts) -> None:
        self._rollouts, self._rules = rollouts, rollouts.rules

    def advise(self, view: View[Any], effort: float) -> Advice:
        lowest_wins = self._rules.lowest_wins
        raced = self._rollouts.race(view, view.moves, _ROLLOUTS * effort, Random(0))
        points = {move: -values if lowest_wins else values for move, values in raced.items()}
        best, *others = choices = ranked_choices(points, lowest_wins)
        rival = f"against {others[0].value:+z.2f} for {others[0].move}" if others else "and is your only move"
        reason = f"Choose {best.move}: it came to {best.value:+z.2f} points in deals played out simply, {rival}."
        return Advice(best.value, False, choices, reason, "points", estimate(points[best.move])[1])

    def position(self, preset: str | None, options: Mapping[str, object], answers: Mapping[str, str]) -> View[Any]:
        chosen, hand = self._rules.options(preset, options), self._rules.read_pile(answers.get("hand", ""))
        moves, problem = re.findall(r"[^,;\s][^,;]*", answers.get("moves", "")), "They do not end at your turn."
        if not hand:
            raise KibitzError(f"Name your cards, as in: {self.example}")
        for seed in range(_SHUFFLES):
            seat = seed % chosen.players
            hands = [hand if each == seat else None for each in range(chosen.players)]
            game = Game(self._rules, chosen, seed, [Arrangement(hands)])
            try:
                for move in moves:
                    game.play(min(game.to_move, default=0), move)
            except IllegalMove as error:
                problem = str(error)
            else:
                if seat in game.to_move and not game.results:
                    return game.view(seat)
        raise KibitzError(f"No deal was found that fits those moves. {problem}")
