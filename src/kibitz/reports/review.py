"""A review: its mistakes, and the split of luck and skill."""

from collections import Counter
from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from kibitz.analysis.grading import BLUNDER, INACCURACY, MISTAKE, Verdict
from kibitz.analysis.review import Account, Review
from kibitz.core.cards import as_text
from kibitz.core.errors import counted, printable

KEY_MOMENTS = 3  # the costliest mistakes, which are shown with their positions
_GRADES = {BLUNDER: "blunders", MISTAKE: "mistakes", INACCURACY: "inaccuracies"}


def mistakes_in(review: Review) -> list[Verdict]:
    return [verdict for verdict in review.moves if verdict.loss]


def tally(review: Review) -> Text:
    grades = Counter(verdict.grade for verdict in review.moves)
    found = [f"{grades[one]:,} {one if grades[one] == 1 else many}" for one, many in _GRADES.items() if grades[one]]
    accuracy = "" if review.accuracy is None else f" Accuracy {review.accuracy:.0f}."
    return Text(f"{counted(len(review.moves), 'move')} reviewed: {', '.join(found) or '0 mistakes'}.{accuracy}", "bold")


def mistake(
    verdict: Verdict,
    hand: Sequence[object] = (),
    who: str = "",
    where: str = "",
    position: RenderableType | None = None,
) -> RenderableType:
    """`who` and `where` are for those who know more than the seat and the deal. A key moment has its `position`."""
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
    kind = f"{str(verdict.grade).capitalize()}. {verdict.theme}." + f" Holding {as_text(hand)}" * bool(hand)
    played, best = advice.choice(verdict.played), advice.choices[0]
    why = [Text(kind, "dim"), *filter(None, [position]), Text(played.reason or advice.reason)]
    if position and best.win_chance is not None and advice.unit != "chance to win":
        why.append(Text(f"The chance of winning the match goes from {best.win_chance:.1%} to {played.win_chance:.1%}."))
    return Group("", line, Padding(Group(*why), (0, 2), expand=False))


def luck_and_skill(accounts: Sequence[Account]) -> Table:
    exact = all(account.exact for account in accounts)
    parts = {"Expected": "expected", "Own mistakes": "skill", "Their mistakes": "gifts", "Luck": "luck"}
    table = Table(box=None, header_style="dim", caption="Exact." if exact else "Estimates.", caption_justify="left")
    for heading in "Deal", "Seat", *parts, "Outcome", "":
        table.add_column(heading, justify="right")
    for account in accounts:
        figures = (f"{getattr(account, part):+z.2f}" for part in [*parts.values(), "outcome"])
        table.add_row(str(account.deal + 1), str(account.seat), *figures, account.unit)
    return table
