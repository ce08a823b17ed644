"""A review: its mistakes, and the split of luck and skill."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from kibitz.analysis.review import Account, Review, Verdict
from kibitz.core.cards import as_text
from kibitz.core.errors import counted, printable


def mistakes_in(review: Review) -> list[Verdict]:
    return [verdict for verdict in review.moves if verdict.loss]


def tally(review: Review) -> Text:
    mistakes = counted(len(mistakes_in(review)), "mistake")
    return Text(f"{counted(len(review.moves), 'move')} reviewed: {mistakes}.", "bold")


def mistake(verdict: Verdict, hand: Sequence[object] = (), who: str = "", where: str = "") -> RenderableType:
    """`who` and `where` are for those who know more than the seat and the deal."""
    advice = verdict.advice
    error = "" if advice.exact else " (not exact)" if advice.error is None else f" ±{verdict.error:.2f}"
    loss = f"{verdict.loss:,.0f}" if verdict.loss >= 100 else f"{verdict.loss:.3g}"
    unit = advice.unit.removesuffix("s") if loss == "1" else advice.unit
    line = Text.assemble(
        (f"{loss}{error} {unit}", "bold red"),
        f": {printable(who) or f'seat {verdict.seat}'} played ",
        (verdict.played, "bold"),
        " instead of ",
        (verdict.best, "bold green"),
        (f" ({printable(where) or f'deal {verdict.deal + 1}, move {verdict.turn + 1}'})", "dim"),
    )
    why_not = next(choice.reason for choice in advice.choices if choice.move == verdict.played)
    why = Text.assemble((f"Holding {as_text(hand)}\n" if hand else "", "dim"), why_not or advice.reason)
    return Group("", line, Padding(why, (0, 2), expand=False))


def luck_and_skill(accounts: Sequence[Account]) -> Table:
    exact = all(account.exact for account in accounts)
    parts = {"Expected": "expected", "Own mistakes": "skill", "Their mistakes": "gifts", "Luck": "luck"}
    if not exact:
        del parts["Their mistakes"]
    table = Table(box=None, header_style="dim", caption="Exact." if exact else "Estimates.", caption_justify="left")
    for heading in "Deal", "Seat", *parts, "Outcome", "":
        table.add_column(heading, justify="right")
    for account in accounts:
        figures = (f"{getattr(account, part):+z.2f}" for part in [*parts.values(), "outcome"])
        table.add_row(str(account.deal + 1), str(account.seat), *figures, account.unit)
    return table
