"""Results as pandas DataFrames. An empty one has its columns all the same."""

from collections.abc import Iterable, Sequence
from functools import singledispatch
from typing import Any

from kibitz.analysis.review import Review
from kibitz.arena.results import FIGURES, Results, figures
from kibitz.core.errors import needing
from kibitz.engine.advice import Advice
from kibitz.engine.view import plain
from kibitz.goofspiel import Analysis, Solution, Strategy
from kibitz.habits.insights import Insights
from kibitz.histories import History

with needing("pandas"):
    from pandas import DataFrame  # type: ignore[import-untyped]


@singledispatch
def frame_of(thing: object) -> Any:
    raise TypeError(f"{type(thing).__name__} has no DataFrame.")


@frame_of.register
def _advice(advice: Advice) -> Any:
    return _of_fields(advice.choices, ["move", "value", "probability", "error"]).set_index("move")


@frame_of.register
def _review(review: Review) -> Any:
    frame = _of_fields(review.moves, ["deal", "turn", "seat", "played", "best", "loss", "error", "forecast"])
    return frame.join(_of_fields((verdict.advice for verdict in review.moves), ["unit", "exact", "reason"]))


@frame_of.register
def _insights(insights: Insights) -> Any:
    return _of_fields(insights.themes, ["name", "game", "count", "loss", "loss_a_deal", "unit"]).set_index("name")


@frame_of.register
def _solution(solution: Solution) -> Any:
    return DataFrame.from_dict(solution.openings, orient="index").rename_axis(index="upcard", columns="bid")


@frame_of.register
def _strategy(strategy: Strategy) -> Any:
    return DataFrame(strategy.rows, columns=strategy.columns)


@frame_of.register
def _analysis(analysis: Analysis) -> Any:
    payoffs = DataFrame(analysis.payoffs, analysis.strategy, [f"against_{bid}" for bid in analysis.their_strategy])
    return DataFrame({"probability": analysis.strategy, "value": analysis.bids}).join(payoffs).rename_axis("bid")


@frame_of.register
def _results(results: Results) -> Any:
    names = [row.name for row in results.bots]
    return DataFrame([figures(row) for row in results.bots], names, FIGURES, float).rename_axis("name")


@frame_of.register
def _history(history: History) -> Any:
    frame = _of_fields(history.hands, ["id", "table", "betting", "hero", "unit", "currency", "pot", "rake", "winners"])
    return frame.assign(
        time=[hand.time for hand in history.hands],
        hero_net=[
            next((player.won - player.paid for player in hand.players if player.name == hand.hero), None)
            for hand in history.hands
        ],
    )


def _of_fields(rows: Iterable[object], names: Sequence[str]) -> Any:
    return DataFrame([[plain(getattr(row, name)) for name in names] for row in rows], columns=names)
