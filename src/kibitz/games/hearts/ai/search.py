"""The search behind `expert` and the coach: moves race each other through the same sampled deals."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from heapq import nlargest

import numpy as np

from kibitz.ai.stats import gap
from kibitz.core.cards import Cards, mask_of
from kibitz.core.jit import Array
from kibitz.core.rng import Rng
from kibitz.games.hearts.ai.policy import WORKSPACE, card_probabilities, trained
from kibitz.games.hearts.ai.rollouts import roll_out, sample_by_likelihood
from kibitz.games.hearts.rules.determinize import knowledge
from kibitz.games.hearts.rules.kernels import DEAL, JACK_POINTS, MOON_POINTS, PASS_SIZE, SEATS
from kibitz.games.hearts.rules.options import HeartsOptions
from kibitz.games.hearts.rules.view import HeartsView

_ROUNDS = 5
_FINALISTS = 5  # each round keeps a third of the field, but no fewer than this
_FEWEST_DEALS = 4  # in a round
_HOPELESS = 1.5  # half-widths of a 95% interval behind the leader: about three standard errors
_ENOUGH_TO_JUDGE = 60  # deals; with fewer, the queen's rare falls may not have shown in the error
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
        return list(zip(workspace["cards"][0].tolist(), workspace["scores"][0].tolist(), strict=True))[
            : workspace["count"][0]
        ]

    def race(
        self,
        handicaps: Mapping[Cards, float],
        cost: Callable[[Array], Array],
        rollouts: float,
        rng: Rng,
        kept: Collection[Cards] = (),
    ) -> dict[Cards, Array]:
        """Each move's `points[deal, seat]`, the winner first. Moves that fall behind drop out, unless they are `kept`.

        `cost` judges the deals' points, and a move's handicap is added once to the total of its costs.
        """
        field, points = list(handicaps), dict.fromkeys(handicaps, np.empty((0, SEATS)))
        for _ in range(_ROUNDS):
            count = max(_FEWEST_DEALS, round(rollouts / _ROUNDS / max(len(field), _FINALISTS)))
            for move, more in zip(field, self._try(field, count, rng), strict=True):
                points[move] = np.concatenate([points[move], more])
            costs = {move: cost(points[move]) for move in field}
            ranked = sorted((costs[move].sum() + handicaps[move], place, move) for place, move in enumerate(field))
            field = [move for _, _, move in ranked]
            room, leader = max(_FINALISTS, len(field) // 3), costs[field[0]]
            field = [
                move
                for place, move in enumerate(field)
                if move in kept or (place < room and not _is_hopeless(costs[move], leader))
            ]
            if len(field) == 1 and not kept:
                break
        return {move: points[move] for move in (*field, *points)}

    def _try(self, moves: list[Cards], count: int, rng: Rng) -> Array:
        view, deals, points = self.view, np.empty(count, DEAL), np.empty((len(moves), count, SEATS))
        sample_by_likelihood(trained(), self._workspace, self._known, deals, 1 if view.passing else _PROPOSALS, rng)
        roll_out(trained(), self._workspace, deals, view.seat, np.array(moves, np.int64), points)
        return points


def _is_hopeless(costs: Array, leader: Array) -> bool:
    behind, error = gap(costs, leader)
    return len(costs) >= _ENOUGH_TO_JUDGE and behind > _HOPELESS * error
