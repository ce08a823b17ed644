"""The search behind `expert` and the coach: moves race each other through the same sampled deals."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from functools import partial
from heapq import nlargest

import numpy as np

from kibitz.ai.racing import Race
from kibitz.core.cards import Cards, mask_of
from kibitz.core.jit import Array
from kibitz.core.rng import Rng
from kibitz.games.hearts.ai.policy import WORKSPACE, card_probabilities, trained
from kibitz.games.hearts.ai.rollouts import roll_out, sample_by_likelihood
from kibitz.games.hearts.rules.determinize import knowledge
from kibitz.games.hearts.rules.kernels import DEAL, JACK_POINTS, MOON_POINTS, PASS_SIZE, SEATS
from kibitz.games.hearts.rules.options import HeartsOptions
from kibitz.games.hearts.rules.view import HeartsView

# About three standard errors. In fewer than 60 deals, the queen's rare falls may not have shown in the error.
_RACE = Race(rounds=5, finalists=5, errors=1.5, fewest_to_judge=60)
_PROPOSALS = 6  # 20 guessed the hidden cards better among the policy's own kind, and worse among other players


def net_points(points: Array, options: HeartsOptions) -> Array:
    """The seats' points, with 13 off for all after a moon. Their total is then fixed, so what one saves, others pay."""
    usual_total = MOON_POINTS + JACK_POINTS * options.jack_of_diamonds
    net: Array = points - (points.sum(axis=-1, keepdims=True) - usual_total) / SEATS
    return net


class Search:
    """For a seat that owes a move. A move here is its set of cards."""

    def __init__(self, view: HeartsView) -> None:
        self.view, self._known, self._workspace = view, knowledge(view), np.zeros(1, WORKSPACE)

    def likeliest_moves(self, most: int, only: Cards = 0) -> dict[Cards, float]:
        """The moves that the policy likes best, best first, with their chances. It picks a pass card by card."""
        view, hand = self.view, mask_of(self.view.hand)
        allowed = hand if view.passing else only or mask_of(move.cards[0] for move in view.moves)
        liked = {0: 1.0}
        for _ in range(PASS_SIZE if view.passing else 1):
            longer: dict[Cards, float] = defaultdict(float)
            for chosen, chance in liked.items():
                for card, share in self._chances(hand ^ chosen, allowed ^ chosen):
                    longer[chosen | 1 << card] += chance * share
            liked = dict(nlargest(most, longer.items(), key=lambda item: item[1]))
        return liked

    def _chances(self, hand: Cards, cards: Cards) -> list[tuple[int, float]]:
        workspace = self._workspace
        card_probabilities(trained(), workspace, self._known["present"], self.view.seat, hand, cards)
        count = workspace["count"][0]
        return list(zip(workspace["cards"][0, :count].tolist(), workspace["scores"][0, :count].tolist(), strict=True))

    def race(
        self,
        priors: Mapping[Cards, float],
        cost: Callable[[Array], Array],
        rollouts: float,
        rng: Rng,
        kept: Collection[Cards] = (),
    ) -> dict[Cards, Array]:
        """Each move's `points[deal, seat]`, the winner's first. `cost` scores those, and the rest is as in `Race`."""
        return _RACE.run(priors, partial(self._try_each, rng), rollouts, lambda points: -cost(points), priors, kept)

    def _try_each(self, rng: Rng, moves: list[Cards], count: int) -> Array:
        view, deals, points = self.view, np.empty(count, DEAL), np.empty((len(moves), count, SEATS))
        sample_by_likelihood(trained(), self._workspace, self._known, deals, 1 if view.passing else _PROPOSALS, rng)
        roll_out(trained(), self._workspace, deals, view.seat, np.array(moves, np.int64), points)
        return points
