"""The coach's advice: a plain sentence first, then the numbers."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from kibitz.engine.advice import Advice

_MOST_ROWS = 13
_LEAST_SHOWN = 0.005


def advice_table(advice: Advice, names: Sequence[str] = ()) -> RenderableType:
    digits = 3 if advice.exact or advice.unit == "chance to win" else 2
    table = Table(box=None, header_style="dim")
    for heading in "Move", advice.unit.capitalize(), "", "Play it":
        table.add_column(heading, justify="left" if heading == "Move" else "right")
    for choice in advice.choices[:_MOST_ROWS]:
        table.add_row(
            choice.move,
            f"{choice.value:z.{digits}f}",
            f"±{choice.error:.{digits}f}" if choice.error and not advice.exact else "",
            f"{choice.probability:.1%}" if choice.probability else "",
            style="green" if choice.probability else None,
        )
    return Group(Text(advice.reason, "bold"), table, Text(_verdict(advice, digits), "dim"), *_beliefs(advice, names))


def _beliefs(advice: Advice, names: Sequence[str]) -> Iterator[RenderableType]:
    if not advice.beliefs:
        return
    table = Table("Likely hands", box=None, header_style="dim")
    for seat in advice.beliefs:
        table.add_column(Text(names[seat] if names else f"Seat {seat}"), justify="right")
    for kind in next(iter(advice.beliefs.values())):
        if max(chances := [held[kind] for held in advice.beliefs.values()]) >= _LEAST_SHOWN:
            table.add_row(kind.capitalize(), *(f"{chance:.0%}" for chance in chances))
    yield from ("", table)


def _verdict(advice: Advice, digits: int) -> str:
    worth = f"The position is worth {advice.value:z.{digits}f} ({advice.unit})"
    if advice.exact:
        return f"{worth}: exact, to within {advice.error:.1g}." if advice.error else f"{worth}: exact."
    if advice.error is None:
        return f"{worth}: not exact, and its error is not known."
    return f"{worth}: an estimate, ±{advice.error:.{digits}f} at 95%. Each move's ± is on its gap to the best."
