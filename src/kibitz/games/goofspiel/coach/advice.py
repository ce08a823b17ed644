"""Goofspiel's coach: the solver where it reaches, and search elsewhere."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import Any, ClassVar

from kibitz.ai.evidence import percent
from kibitz.ai.stats import estimate, expectation, gap
from kibitz.core.errors import KibitzError, listed
from kibitz.core.rng import new_rng
from kibitz.engine.advice import Advice, Choice, Coach
from kibitz.engine.view import Standing
from kibitz.games.goofspiel.ai.search import search
from kibitz.games.goofspiel.coach.position import typed_view
from kibitz.games.goofspiel.rules.tree import payoff
from kibitz.games.goofspiel.rules.view import BIDS, GoofspielView
from kibitz.games.goofspiel.solver import hidden
from kibitz.games.goofspiel.solver.analysis import analyse
from kibitz.games.goofspiel.solver.export import export_position
from kibitz.games.goofspiel.solver.from_rules import position_of
from kibitz.games.goofspiel.solver.tables import library

_COACHING_EFFORT = 3  # times the bot's
_PATIENT_EFFORT = 2  # from which advice waits for a longer solve
_RAREST_BID = 0.01  # anything rarer is left over from the early iterations of CFR
_RULE_FLAGS = ("cards", "ties", "order", "goal")


class GoofspielCoach(Coach[GoofspielView]):
    moves_called, exports = "bids", "the position's matrix, as .csv or as Gambit's .nfg"
    example = "--mine 7,8 --theirs 4,7 --upcard 5 --prizes 9 --ties carry"
    questions: ClassVar[Mapping[str, str]] = {
        "mine": "The cards in your hand.",
        "theirs": "The cards in your opponent's hand.",
        "upcard": "What the prize on offer is worth.",
        "prizes": "The prizes still face down.",
        "pot": "Points carried from tied rounds.",
        "lead": "Your points less theirs.",
        "cards": "Cards in a full hand.",
        "ties": "discard, carry or split.",
        "order": "random, descending, ascending or a list of the prizes.",
        "goal": "margin or win.",
    }

    def position(self, preset: str | None, options: Mapping[str, object], answers: Mapping[str, str]) -> GoofspielView:
        if missing := [f"--{name}" for name in ("mine", "theirs") if name not in answers]:
            raise KibitzError(f"Describe the position with {listed(missing, 'and')} too, as in: {self.example}")
        return typed_view(
            preset,
            {**options, **{name: answers[name] for name in _RULE_FLAGS if name in answers}},
            *(answers.get(name, "") for name in ("mine", "theirs", "upcard", "prizes")),
            *(answers.get(name, 0) for name in ("pot", "lead")),
        )

    def advise(self, view: GoofspielView, effort: float) -> Advice:
        if effort >= _PATIENT_EFFORT:
            self.solve_ahead(view)
        value, choices, exact, error = self._appraisal(view, effort)
        ranked = tuple(sorted(choices, key=lambda choice: (-choice.value, -choice.probability)))
        unit = "chance to win" if view.plays_to_win else "points"
        told = tuple(
            replace(
                each, reason=_reason(each, ranked, exact, view), win_chance=each.value if view.plays_to_win else None
            )
            for each in ranked
        )
        return Advice(value, exact, told, _for_the_mix(ranked, exact), unit, error)

    def solve_ahead(self, view: GoofspielView) -> bool:
        if view.options.bids != "shown" or view.players != 2 or view.plays_to_win != (view.options.goal == "win"):
            return False
        return library.payoffs(position_of(view), library.WORTH_A_WAIT) is not None

    def _appraisal(self, view: GoofspielView, effort: float) -> tuple[float, list[Choice], bool, float | None]:
        if view.options.bids == "shown":
            return _solved(view) if view.players == 2 else _searched(view, effort)
        if view.prizes and hidden.is_solvable(view.options, patient=False):
            return _solved_by_cfr(view, self.banked(view))
        return _searched(view, effort)

    def export(self, view: GoofspielView, file: Path) -> None:
        export_position(position_of(view), file)

    def blunder(self, view: GoofspielView) -> float:
        return (
            0.1
            if view.plays_to_win
            else 1.5 * (fmean(view.options.worths) / 7 if isinstance(view.options.values, tuple) else 1)
        )

    def theme(self, view: GoofspielView, played: Choice, best: Choice) -> str:
        if view.pot and (played.move.amount or 0) < (best.move.amount or 0):
            return "Bidding too little when ties have swelled the prize"
        size = "low" if sum(prize > (view.upcard or 0) for prize in view.prizes) > len(view.prizes) / 2 else "high"
        amount = "much" if (played.move.amount or 0) > (best.move.amount or 0) else "little"
        return f"Bidding too {amount} for a {size} prize"

    def banked(self, view: GoofspielView) -> float:
        taken = [sum(each.points[seat] for each in view.rounds) for seat in range(view.players)]
        return 0.0 if view.plays_to_win else payoff(taken, view.seat, to_win=False)

    def outcome(self, final: Standing[Any], seat: int) -> float:
        if final.options.goal == "win" and final.winners:
            return (seat in final.winners) / min(len(final.winners), 2)
        return payoff(final.last_deal.points, seat, to_win=False) if final.last_deal else 0.0


def _solved(view: GoofspielView) -> tuple[float, list[Choice], bool, float | None]:
    analysis = analyse(position_of(view))
    exact = analysis.exact and view.plays_to_win == (view.options.goal == "win")
    noise = 2 * (analysis.error_bound or 0)
    choices = [
        Choice(BIDS[bid], analysis.bids[bid], analysis.strategy[bid], noise, facts=_facts(bid, analysis.their_strategy))
        for bid in view.hand
    ]
    return analysis.value, choices, exact, analysis.error_bound if exact else None


def _solved_by_cfr(view: GoofspielView, banked: float) -> tuple[float, list[Choice], bool, float | None]:
    """The exploitability bounds only the whole game's error, so one position's is not known."""
    game, known = hidden.solved_for(view), hidden.known_to(view)
    mix, values = game.strategy(view.seat, known), game.bid_values(view.seat, known)
    mix = {bid: chance * (chance >= _RAREST_BID) for bid, chance in mix.items()}
    choices = [
        Choice(BIDS[bid], values[bid] - banked, mix[bid] / sum(mix.values()), 2 * game.exploitability) for bid in mix
    ]
    return sum(each.value * each.probability for each in choices), choices, False, None


def _facts(bid: int, their_strategy: Mapping[int, float]) -> dict[str, float]:
    return {
        "takes_prize": sum(chance for theirs, chance in their_strategy.items() if theirs < bid),
        "ties": their_strategy.get(bid, 0.0),
    }


def _searched(view: GoofspielView, effort: float) -> tuple[float, list[Choice], bool, float | None]:
    mix, samples = search(view, _COACHING_EFFORT * effort, new_rng(0))
    best = samples[:, samples.mean(axis=0).argmax()]
    choices = [
        Choice(move, float(tried.mean()), float(chance), gap(best, tried)[1])
        for move, tried, chance in zip(view.moves, samples.T, mix, strict=True)
    ]
    value, error = estimate(expectation(mix, samples.T))
    return value, choices, False, error


def _reason(choice: Choice, ranked: tuple[Choice, ...], exact: bool, view: GoofspielView) -> str:
    deed, best = f"Bid the {choice.move}", max(ranked, key=lambda each: each.probability)
    takes = f"it takes the prize {percent(choice.facts['takes_prize'])} of the time" if choice.facts else ""
    if choice.probability and choice.facts and choice.move != view.moves[-1] and not choice.facts["takes_prize"]:
        return f"{deed} {percent(choice.probability)} of the time: it lets this prize go, and saves your higher cards."
    if choice.probability:
        return f"{deed} {percent(choice.probability)} of the time" + (f": {takes}." if takes else ".")
    if (cost := ranked[0].value - choice.value) <= choice.error:
        return f"{deed}: it is not in the mix, though it is not known to do worse against their best play."
    costs = f"{cost:.1%} of the chance to win" if view.plays_to_win else f"{cost:.2f} points"
    if not takes:
        return f"{deed}: as far as the coach can see, it costs {costs}."
    if choice.facts["takes_prize"] == best.facts["takes_prize"] and choice.facts["ties"] < best.facts["ties"]:
        ties = f"{percent(choice.facts['ties'])} of the time, against {percent(best.facts['ties'])} for the {best.move}"
        return f"{deed}: it denies them the prize by a tie {ties}. It costs {'' if exact else 'about '}{costs}."
    against = f"against {percent(best.facts['takes_prize'])} for the {best.move}"
    overpays = ", but spends a higher card" * ((choice.move.amount or 0) > (best.move.amount or 0))
    return f"{deed}: {takes}, {against}{overpays}. It costs {'' if exact else 'about '}{costs}."


def _for_the_mix(ranked: tuple[Choice, ...], exact: bool) -> str:
    best, mix = ranked[0], [choice for choice in ranked if choice.probability]
    if len(ranked) == 1:
        return f"Bid the {best.move}: it is your last card."
    basis = "against best play" if exact else "as far as the coach can see"
    if len(mix) == 1:
        alone = all(best.value - other.value > other.error + 1e-9 for other in ranked[1:])
        return f"Bid the {best.move}: {basis}, {'every other bid does worse' if alone else 'no bid does better'}."
    often = max(mix, key=lambda choice: choice.probability)
    bids = listed(sorted(choice.move.amount or 0 for choice in mix), "and")
    return f"Mix {bids} so that your bid cannot be guessed, with the {often.move} most often ({often.probability:.0%})."
