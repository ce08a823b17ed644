"""Search over a card network, and the two levels of bot that stand on it. A game supplies its rollouts."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from math import log
from typing import ClassVar, NamedTuple

from kibitz.ai.racing import Race
from kibitz.core.jit import Array
from kibitz.core.rng import Rng
from kibitz.engine.moves import Move, Turn

_LEAST_CHANCE = 1e-4  # the policy's dislike stops counting here, so that search can always overrule it
_FEWEST_ROLLOUTS = 40  # with fewer, their spread says nothing of their error


class Horizon(NamedTuple):
    """A rollout's value is a λ-return: a weighted mean of the value head's readings on the way, and of the result."""

    depth: int  # where it stops, and the reading gets all the weight that is left
    trace: float = 1.0  # λ: the share of the weight that each earlier reading passes on


TO_THE_END = Horizon(100)


class NetworkSearch(ABC):
    """For a seat that owes a move. Values are match equity, in points, and more is better."""

    race: ClassVar[Race]
    rollouts: ClassVar[int]  # for a move, at effort 1
    horizon: ClassVar[Horizon]
    trust: ClassVar[float]  # the points of rollouts, in total, that outweigh one nat of the policy's preference
    doubt: ClassVar[float]  # at effort 1, a move is searched if the policy gives it this chance

    matches: Array  # one struct, as in `match_equity`
    chances: dict[Move, float]  # the policy's, of the sensible moves, the likeliest first
    is_untrained: bool  # under these rules, so that the value head is not to be trusted
    design_effect = 1.0  # how many of its deals tell as much as one that is drawn independently

    @property
    def unit(self) -> float:
        """The points that one of those values stands for, under rules that multiply the usual scores."""
        return float(self.matches["unit"][0])

    @abstractmethod
    def deals(self, count: int, rng: Rng) -> Array:
        """Whole deals that fit what the seat has seen, each as often as it is believed."""

    @abstractmethod
    def roll_out(self, moves: Sequence[Move], deals: Array, horizon: Horizon) -> tuple[Array, Array]:
        """[move, deal]: the value, and the deal as it stood when the rollout stopped."""

    @abstractmethod
    def continuation(self, move: Move, deal: Array) -> list[Turn]:
        """The move, and those that follow by the policy in this one deal."""

    def canonical(self, move: Move) -> Move:
        """The move that stands in `chances` for all that come to the same as this one."""
        return move

    def chance_of(self, move: Move) -> float:
        return self.chances.get(self.canonical(move), 0.0)

    def would_play(self, move: Move, effort: float, rng: Rng) -> bool:
        is_searched = self.chance_of(move) * effort >= self.doubt
        return self.canonical(move) == (self.best_move(effort, rng) if is_searched else next(iter(self.chances)))

    def best_move(self, effort: float, rng: Rng) -> Move:
        """The policy's favourite, unless rollouts show another to be better."""
        rivals = [move for move, chance in self.chances.items() if chance * effort >= self.doubt]
        if len(rivals) < 2 or self.rollouts * effort < _FEWEST_ROLLOUTS:
            return next(iter(self.chances))
        return next(iter(self.values(rivals, effort, rng)))

    def values(self, moves: Iterable[Move], effort: float, rng: Rng, kept: Collection[Move] = ()) -> dict[Move, Array]:
        """Each move's values in the same deals, the winner's first. One that fell behind has fewer, unless `kept`."""

        def try_each(field: list[Move], count: int) -> Array:
            return self.roll_out(field, self.deals(count, rng), TO_THE_END if self.is_untrained else self.horizon)[0]

        priors = {move: self.trust * log(max(self.chance_of(move), _LEAST_CHANCE)) for move in moves}
        return self.race.run(priors, try_each, self.rollouts * effort, priors=priors, kept=kept)

    def unless_clearly_wrong(self, move: Move, least_chance: float) -> Move:
        """The move, if the policy gives it that chance. Otherwise the policy's favourite."""
        return move if self.chance_of(move) >= least_chance else next(iter(self.chances))
