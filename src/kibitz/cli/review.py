"""`kibitz review`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from kibitz.cards import as_text
from kibitz.cli.flags import Effort, Json
from kibitz.cli.import_hands import show_skipped
from kibitz.cli.output import out, print_json
from kibitz.cli.progress import progress_bar
from kibitz.errors import KibitzError, counted, printable

if TYPE_CHECKING:
    from kibitz.grading import Account, Review, Verdict
    from kibitz.histories import Hand


def review(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A saved game or a poker history.", show_default=False)],
    seat: Annotated[int | None, typer.Option(metavar="S", help="Only this seat's moves, counted from 0.")] = None,
    player: Annotated[str | None, typer.Option(metavar="NAME", help="In a history: whom, if not its hero.")] = None,
    deal: Annotated[int | None, typer.Option(metavar="N", min=1, help="Only this deal, counted from 1.")] = None,
    top: Annotated[int, typer.Option(metavar="N", min=1, help="How many mistakes to show.")] = 10,
    effort: Effort = 1.0,
    as_json: Json = False,
) -> None:
    """Show what each move of a saved game or a poker history cost, the costliest first, and how much was luck.

    Example: `kibitz review game.json --seat 0`
    """
    from kibitz.engine.documents import is_json, text_of

    text = text_of(file)
    if is_json(text):
        if player is not None:
            raise KibitzError("A saved game has seats, not names. Use --seat.")
        _review_match(text, seat, deal, top, effort, as_json)
    elif seat is not None:
        raise KibitzError("Players in a history change seats. Use --player NAME, or nothing for its hero.")
    else:
        _review_history(text.encode(), player, deal, top, effort, as_json)


def _review_match(record: str, seat: int | None, deal: int | None, top: int, effort: float, as_json: bool) -> None:
    from kibitz import grading
    from kibitz.api import load

    game = load(record)
    _check_deal(deal, game.deal + 1)
    with progress_bar("Reviewing") as progress:
        found = grading.review(game, seat=seat, deal=deal and deal - 1, effort=effort, progress=progress)
    if as_json:
        print_json(found.to_dict())
        return
    for verdict in _mistakes(found)[:top]:
        where, view = f"deal {verdict.deal + 1}, move {verdict.turn + 1}", game.rewound(verdict.turn).view(verdict.seat)
        _show_mistake(verdict, f"seat {verdict.seat}", where, view.hand)
    if found.accounts:
        out.print()
        out.print(_luck_and_skill(found.accounts))


def _review_history(text: bytes, player: str | None, deal: int | None, top: int, effort: float, as_json: bool) -> None:
    from kibitz import histories

    history = histories.read(text)
    if not history.hands:
        _, line, reason = history.skipped[0]
        raise KibitzError(f"No hand here can be read. Line {line}: {reason} `kibitz import` lists every reason.")
    _check_deal(deal, len(history.hands))
    hands = history.hands[deal - 1 : deal] if deal else history.hands
    with progress_bar("Reviewing") as progress:
        found = histories.review(hands, player=player, effort=effort, progress=progress)
    if as_json:
        report = replace(found, skipped=history.skipped + found.skipped).to_dict()
        for row in report["moves"] + report["accounts"]:
            row.update(hand=hands[row["deal"]].id, player=hands[row["deal"]].players[row["seat"]].name)
            row["deal"] += deal - 1 if deal else 0
        print_json(report)
        return
    for verdict in _mistakes(found)[:top]:
        hand = hands[verdict.deal]
        mover, earlier = hand.players[verdict.seat], hand.actions[: verdict.turn]
        drew = any(action.verb == "draw" and action.player == verdict.seat for action in earlier)
        cards = sorted(mover.cards if drew else mover.dealt, key=lambda card: -card.rank)
        _show_mistake(verdict, mover.name, f"hand {hand.id}, line {hand.line}", cards)
    out.print()
    _show_totals(found.accounts, hands)
    show_skipped(history.skipped, "Skipped")
    show_skipped(found.skipped, "Stopped early in")


def _check_deal(deal: int | None, deals: int) -> None:
    if deal and deal > deals:
        raise KibitzError(f"This file holds {counted(deals, 'deal')}, so there is no deal {deal}.")


def _mistakes(found: "Review") -> "list[Verdict]":
    """Announces how many there are."""
    mistakes = [verdict for verdict in found.moves if verdict.loss]
    out.print(f"{counted(len(found.moves), 'move')} reviewed: {counted(len(mistakes), 'mistake')}.", style="bold")
    return mistakes


def _show_mistake(verdict: "Verdict", who: str, where: str, hand: Sequence[object]) -> None:
    advice = verdict.advice
    error = "" if advice.exact else " (not exact)" if advice.error is None else f" ±{verdict.error:.2f}"
    loss = f"{verdict.loss:,.0f}" if verdict.loss >= 100 else f"{verdict.loss:.3g}"
    out.print()
    out.print(
        Text.assemble(
            (f"{loss}{error} {advice.unit}", "bold red"),
            f": {printable(who)} played ",
            (verdict.played, "bold"),
            " instead of ",
            (verdict.best, "bold green"),
            (f" ({printable(where)})", "dim"),
        )
    )
    out.print(Padding(Text.assemble((f"Holding {as_text(hand)}\n", "dim"), advice.reason), (0, 2), expand=False))


def _show_totals(accounts: "Sequence[Account]", hands: "Sequence[Hand]") -> None:
    """Hands at different stakes add up only as bets."""
    if accounts:
        expected, skill, luck, outcome = (
            sum(getattr(account, part) / hands[account.deal].bets[0] for account in accounts)
            for part in ("expected", "skill", "luck", "outcome")
        )
        out.print(
            f"Over {counted(len(accounts), 'hand')}, in big blinds and before the rake: {outcome:+z.1f}. "
            f"Estimates: expected {expected:+z.1f}, own mistakes {skill:+z.1f}, luck {luck:+z.1f}."
        )
    if any(hand.unit == "cents" for hand in hands):
        out.print("In hands played for money, a chip is one cent.", style="dim")


def _luck_and_skill(accounts: "tuple[Account, ...]") -> Table:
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
