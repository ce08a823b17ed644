"""The coach of a game with a card network: the expert's own search orders the moves, and whole deals explain them."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from math import hypot, sqrt
from typing import ClassVar

import numpy as np

from kibitz.ai.choices import ranked_choices
from kibitz.ai.evidence import Fact, Samples, contrast, telling_fact
from kibitz.ai.neural.search import TO_THE_END, NetworkSearch
from kibitz.ai.stats import estimate
from kibitz.core.jit import Array
from kibitz.core.rng import Rng, new_rng
from kibitz.engine.advice import UNTRAINED, Advice, Choice, Coach
from kibitz.engine.bots import GameView, Player
from kibitz.engine.moves import Move

_SEARCH_EFFORT = 1.3  # times the expert's
_DEALS, _FEWEST_DEALS = 128, 6  # played to the end after each move, at effort 1
_LEVELLING_DEALS = 400
_MOST_EXPLAINED = 24  # with more moves, only the leading few get all those deals
_LEADING = 6
_CERTAIN_AFTER = 50  # deals that all came out the same
POINTS, WIN_CHANCE, EQUITY = "points", "win_chance", "equity"


class NetworkCoach(Coach[GameView]):
    lower_is_better: ClassVar[bool] = False
    textbook: Player[GameView]  # whose move is the one that a player is likeliest to have in mind

    @abstractmethod
    def search(self, view: GameView) -> NetworkSearch: ...

    @abstractmethod
    def facts(self, view: GameView) -> Mapping[str, Fact]:
        """What may be told of a move here."""

    @abstractmethod
    def tally(self, view: GameView, move: Move, matches: Array, ends: Array) -> dict[str, Array]:
        """Those facts in each of some finished deals, with POINTS and WIN_CHANCE."""

    @abstractmethod
    def holdings(self, view: GameView, deals: Array) -> dict[int, dict[str, float]]:
        """The share of the deals in which each other seat holds each unseen card."""

    @abstractmethod
    def deed(self, view: GameView, move: Move) -> str:
        """What the move does, as the start of a sentence."""

    @abstractmethod
    def is_settled(self, view: GameView) -> bool:
        """Whether no move can change the result."""

    @abstractmethod
    def model_errors(self, view: GameView) -> tuple[float, float]:
        """The network's own errors, which no number of rollouts removes: on a value, and on a gap."""

    def advise(self, view: GameView, effort: float) -> Advice:
        return self._advise(view, effort, ())

    def appraise(self, view: GameView, played: Move, effort: float) -> Advice:
        return self._advise(view, effort, (played,))

    def weigh(self, view: GameView, played: Move, effort: float) -> Advice:
        return self._race(view, self.search(view), effort, new_rng(0), self._kept(view, (played,)))

    def is_experts_move(self, view: GameView, move: Move, effort: float) -> bool:
        return self.search(view).would_play(move, effort, new_rng(1))

    def _kept(self, view: GameView, played: tuple[Move, ...]) -> set[Move]:
        return {self.textbook.choose(view), *played}

    def _race(self, view: GameView, search: NetworkSearch, effort: float, rng: Rng, kept: set[Move]) -> Advice:
        """Bare advice, in match equity."""
        moves, exact = dict.fromkeys([*search.chances, *reversed(view.moves)]), self.is_settled(view)
        raced = search.values(moves, _SEARCH_EFFORT * effort, rng, {next(iter(moves)), *kept})
        values = {move: search.unit * samples for move, samples in raced.items()}
        gap_error = 0.0 if exact else search.unit * self.model_errors(view)[1]
        best, *_ = ranked = ranked_choices(values)
        errors = (0.0 if each.probability else _whole_error(search, each.error, gap_error) for each in ranked)
        choices = (
            replace(each, loss=best.value - each.value, error=error) for each, error in zip(ranked, errors, strict=True)
        )
        return Advice(best.value, exact, tuple(choices), "", "points", None)

    def _levelled(self, view: GameView, search: NetworkSearch, bare: Advice, effort: float, rng: Rng) -> Advice:
        """The race's gaps, at the level that fresh deals give its winner. The race's own favours whoever was lucky."""
        deals = search.deals(max(_FEWEST_DEALS, round(_LEVELLING_DEALS * effort)), rng)
        value, error = estimate(search.unit * search.roll_out([bare.best], deals, TO_THE_END)[0][0])
        choices = tuple(replace(each, value=each.value + value - bare.value) for each in bare.choices)
        error = 0.0 if bare.exact else _whole_error(search, error, search.unit * self.model_errors(view)[0])
        return replace(bare, value=value, choices=choices, error=error)

    def _advise(self, view: GameView, effort: float, played: tuple[Move, ...]) -> Advice:
        search, rng, kept = self.search(view), new_rng(0), self._kept(view, played)
        bare = self._levelled(view, search, self._race(view, search, effort, rng, kept), effort, rng)
        deals = search.deals(max(_FEWEST_DEALS, round(_DEALS * effort)), rng)
        evidence = {}
        for place, choice in enumerate(bare.choices):
            in_full = len(bare.choices) <= _MOST_EXPLAINED or place < _LEADING or choice.move in kept
            (equity,), (ends,) = search.roll_out([choice.move], deals if in_full else deals[:_FEWEST_DEALS], TO_THE_END)
            evidence[choice.move] = self.tally(view, choice.move, search.matches, ends) | {EQUITY: search.unit * equity}
        met = np.concatenate([samples[POINTS] for samples in evidence.values()])
        choices = [self._in_points(view, search.matches[0], each, evidence[each.move]) for each in bare.choices]
        choices = [replace(each, value=float(np.clip(each.value, met.min(), met.max()))) for each in choices]
        told = tuple(replace(each, reason=self._reason(view, each, choices, evidence)) for each in choices)
        median = np.argsort(evidence[bare.best][EQUITY], kind="stable")[[len(deals) // 2]]
        return replace(
            bare,
            value=told[0].value,
            choices=told,
            reason=told[0].reason + UNTRAINED * search.is_untrained,
            beliefs=self.holdings(view, deals),
            continuation=tuple(search.continuation(bare.best, deals[median])),
        )

    def _in_points(self, view: GameView, match: np.void, choice: Choice, samples: Samples) -> Choice:
        """The finished deals' points and chance of winning, less their luck, which the search's equity shows."""
        luck, sign = float(samples[EQUITY].mean()) - choice.value, -1 if self.lower_is_better else 1
        points, chance = _corrected(samples[POINTS], sign * luck), None
        if match["stake"]:
            worth_of_winning = match["unit"] * match["scales"][view.seat] * match["stake"]
            chance = min(max(_corrected(samples[WIN_CHANCE], luck / worth_of_winning), 0), 1)
        facts = {name: float(samples[name].mean()) for name in self.facts(view)}
        return replace(choice, value=points, win_chance=chance, facts=facts)

    def _reason(self, view: GameView, choice: Choice, choices: list[Choice], evidence: Mapping[Move, Samples]) -> str:
        """A lesser move is set against the best; the best, against the book's move or the nearest that is unlike it."""
        deed, facts, best, own = self.deed(view, choice.move), self.facts(view), choices[0], evidence[choice.move]
        if len(choices) == 1:
            return f"{deed}: it is your only move."
        if self.is_settled(view):
            return f"{deed}: no move can change the result now."
        if choice is not best and choice.probability:
            return f"{deed}: it comes to the same as {best.move}."
        rivals = self._rivals(view, choices) if choice is best else [best]
        if not rivals:
            return f"{deed}: every move comes to the same."
        lesser = rivals[0] if choice is best else choice
        for rival in rivals if _is_worth_explaining(lesser) else ():
            other = evidence[rival.move]
            if name := telling_fact(facts, *((own, other) if choice is best else (other, own))):
                return f"{deed}: {contrast(facts[name], own[name], other[name], f'after {rival.move}')}."
        if (lesser.loss or 0) <= lesser.error:
            return f"{deed}: there is little to choose between this and {rivals[0].move}."
        verdict = "better" if choice is best else "worse"
        return f"{deed}: it is {lesser.loss:.1f} points {verdict} than {rivals[0].move}, for no one clear reason."

    def _rivals(self, view: GameView, choices: list[Choice]) -> list[Choice]:
        lesser, by_the_book = [each for each in choices if not each.probability], self.textbook.choose(view)
        clear = [each for each in lesser if _is_worth_explaining(each)]
        return [each for each in clear if each.move == by_the_book] + clear[:_LEADING] or lesser


def _whole_error(search: NetworkSearch, of_sampling: float, of_the_model: float) -> float:
    """The first is reckoned as if the deals were independent."""
    return hypot(of_sampling * sqrt(search.design_effect), of_the_model)


def _is_worth_explaining(choice: Choice) -> bool:
    """Between moves that are all but level, any fact that differs is offset by another, and would mislead."""
    return (choice.loss or 0) > choice.error / 2


def _corrected(samples: Array, luck: float) -> float:
    is_certain = len(samples) >= _CERTAIN_AFTER and samples.min() == samples.max()
    return float(samples[0] if is_certain else samples.mean() - luck)
