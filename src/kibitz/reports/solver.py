"""Goofspiel's solutions: the openings of a whole game, and the matrix game of one position."""

from decimal import ROUND_CEILING, Context
from typing import TYPE_CHECKING

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

if TYPE_CHECKING:
    from kibitz.games.goofspiel.solver.analysis import Analysis
    from kibitz.games.goofspiel.solver.whole import Solution

_COLDEST, _HOTTEST = (232, 245, 233), (20, 170, 90)


def openings(solution: "Solution") -> RenderableType:
    mine, theirs = solution.openings, solution.their_openings
    if [*next(iter(mine.values()))] == [*next(iter(theirs.values()))]:
        return Group(Text("How often to open with each bid (%):", "bold"), _heat_map(mine))
    worth = Text(f"The game is worth {solution.value:z.4f} to seat 0.", "bold")
    return Group(worth, "How often seat 0 opens with each bid (%):", _heat_map(mine), "And seat 1:", _heat_map(theirs))


def _heat_map(mixes: dict[int, dict[int, float]]) -> RenderableType:
    table = Table(box=None, padding=0)
    table.add_column("Upcard ", style="bold")
    for bid in next(iter(mixes.values())):
        table.add_column(f"{bid:>4} ")
    for upcard, mix in mixes.items():
        table.add_row(f"{upcard:>6} ", *map(_heat, mix.values()))
    return table


def assurance(solution: "Solution") -> str:
    if solution.error_bound is None:
        return f"Exploitability: at most {upper_bound(solution.exploitability or 0)}"
    return proved_error(solution.error_bound)


def matrix_game(analysis: "Analysis") -> RenderableType:
    table = Table(box=None, header_style="dim")
    for heading in "My bid", "Play it, %", "Worth", *(f"v {bid}" for bid in analysis.their_strategy):
        table.add_column(heading, justify="right")
    for (bid, chance), payoffs in zip(analysis.strategy.items(), analysis.payoffs, strict=True):
        cells = (Text(f"{payoff:z.2f}", "" if chance else "dim") for payoff in payoffs)
        table.add_row(Text(str(bid), "bold"), _heat(chance), Text(f"{analysis.bids[bid]:z.3f}", "bold"), *cells)
    table.add_row("", "", Text("They play, %", "dim"), *map(_heat, analysis.their_strategy.values()))
    bound = analysis.error_bound
    proof = "Not exact: the nearest solved game stood in" if bound is None else proved_error(bound)
    return Group(Text(f"The position is worth {analysis.value:z.3f}.", "bold"), table, Text(f"{proof}.", "dim"))


def proved_error(bound: float) -> str:
    return f"Proved error: at most {upper_bound(bound)}"


def upper_bound(bound: float) -> str:
    """In two figures, and rounded up so as still to be a bound."""
    return f"{Context(prec=2, rounding=ROUND_CEILING).create_decimal(bound):f}"


def _heat(chance: float) -> Text:
    if not chance:
        return Text("   · ", "dim")
    heat = chance**0.6  # so that rare bids still show
    red, green, blue = (round(cold + (hot - cold) * heat) for cold, hot in zip(_COLDEST, _HOTTEST, strict=True))
    return Text(" 100 " if chance > 0.9995 else f"{100 * chance:4.1f} ", f"grey3 on rgb({red},{green},{blue})")
