"""The search behind `expert` and the coach: moves race each other through the same sampled deals."""

from collections.abc import Sequence

import numpy as np

from kibitz.ai.neural.card_network import WORKSPACE, chances_of, prepare_for_hidden
from kibitz.ai.neural.search import Horizon, NetworkSearch
from kibitz.ai.racing import Race
from kibitz.core.jit import Array, kernel
from kibitz.core.rng import Rng
from kibitz.engine.moves import Move, Turn
from kibitz.games.gin.ai.beliefs import deal_hidden_cards
from kibitz.games.gin.ai.features import LARGEST_BONUS
from kibitz.games.gin.ai.match_equity import match_of
from kibitz.games.gin.ai.policy import advance_in_step, consider, list_moves, network_for, roll_out
from kibitz.games.gin.rules.kernels import DEAL, NO_MOVE, OVER
from kibitz.games.gin.rules.state import MOVES, NUMBERS, known_state
from kibitz.games.gin.rules.view import GinView


class Search(NetworkSearch):
    race = Race(rounds=4, slack=0.3)  # points: a few deals can miss a rare event altogether, so a close move stays in
    rollouts, trust, doubt = 600, 40.0, 0.002
    horizon = Horizon(2, trace=0.7)

    def __init__(self, view: GinView) -> None:
        self.view, self.matches, self._known = view, match_of(view.standing, view.multiplier), known_state(view)
        self.is_untrained = max(view.options.gin_bonus, view.options.undercut_bonus) > LARGEST_BONUS
        self._nets, self._works = network_for(view.options), np.zeros(2, WORKSPACE)
        _rate(self._nets, self._works, self._known, self.matches)
        self.chances = {MOVES[move]: chance for move, chance in chances_of(self._works).items()}

    def deals(self, count: int, rng: Rng) -> Array:
        deals = np.zeros(count, DEAL)
        deals[0] = self._known[0]
        _sample(self._nets, self._works, deals, rng)
        return deals

    def roll_out(self, moves: Sequence[Move], deals: Array, horizon: Horizon) -> tuple[Array, Array]:
        numbers = np.array([NUMBERS[move] for move in moves])
        values, ends = np.empty((len(moves), len(deals))), deals[None].repeat(len(moves), axis=0)
        _try_each(self._nets, self._works, self.matches, numbers, horizon, ends, values)
        return values, ends

    def continuation(self, move: Move, deal: Array) -> list[Turn]:
        deal, turns = deal.copy(), [(self.view.seat, move)]
        while (reply := _reply(self._nets, self._works, deal, self.matches, NUMBERS[turns[-1][1]])) != NO_MOVE:
            turns.append((int(deal["seat"][0]), MOVES[reply]))
        return turns


@kernel
def _rate(nets: Array, works: Array, deals: Array, matches: Array) -> None:
    list_moves(works[0], deals[0])
    consider(nets[0], works[0], deals[0], matches[0])
    prepare_for_hidden(nets[0], works[0])


@kernel
def _sample(nets: Array, works: Array, deals: Array, rng: Rng) -> None:
    deal_hidden_cards(nets[0], works[0], deals, rng)


@kernel
def _reply(nets: Array, works: Array, deals: Array, matches: Array, move: int) -> int:
    """Make the move, and return the policy's favourite for the next, if the deal goes on."""
    work, deal = works[1], deals[0]
    advance_in_step(deal, move)
    if deal.phase == OVER:
        return NO_MOVE
    list_moves(work, deal)
    return int(work.moves[consider(nets[0], work, deal, matches[0])])


@kernel
def _try_each(
    nets: Array, works: Array, matches: Array, moves: Array, horizon: Horizon, ends: Array, values: Array
) -> None:
    for place in range(len(moves)):
        for number in range(ends.shape[1]):
            deal, seat = ends[place, number], ends[place, number].seat
            advance_in_step(deal, moves[place])
            values[place, number] = roll_out(nets[0], works[1], deal, matches[0], seat, horizon)
