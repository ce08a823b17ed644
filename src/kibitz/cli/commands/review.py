"""`kibitz review`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kibitz.cli.flags import Effort, Json
from kibitz.cli.output import out, print_json
from kibitz.cli.progress import progress_bar
from kibitz.core.errors import KibitzError, counted

if TYPE_CHECKING:
    from kibitz.analysis.review import Account
    from kibitz.histories import Hand


def review(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A saved game or a poker history.", show_default=False)],
    seat: Annotated[int | None, typer.Option(metavar="S", help="Only this seat's moves, counted from 0.")] = None,
    player: Annotated[str | None, typer.Option(metavar="NAME", help="In a history: whom, if not its hero.")] = None,
    deal: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Only this deal, counted from 1, or the hand of this number.")
    ] = None,
    top: Annotated[int, typer.Option(metavar="N", min=1, help="How many mistakes to show.")] = 10,
    effort: Effort = 1.0,
    as_json: Json = False,
) -> None:
    """Show what each move of a saved game or a poker history cost, the costliest first, and how much was luck.

    Example: `kibitz review game.json --seat 0`
    """
    from kibitz.core.documents import is_json, text_of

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
    from kibitz.analysis.review import review as review_match
    from kibitz.api.matches import load
    from kibitz.reports.review import luck_and_skill, mistake, mistakes_in, tally

    game = load(record)
    _check_deal(deal, game.deal + 1)
    with progress_bar("Reviewing") as progress:
        found = review_match(game, seat=seat, deal=deal and deal - 1, effort=effort, progress=progress)
    if as_json:
        print_json(found.to_dict())
        return
    out.print(tally(found))
    for verdict in mistakes_in(found)[:top]:
        out.print(mistake(verdict, game.rewound(verdict.turn).view(verdict.seat).hand))
    if found.accounts:
        out.print()
        out.print(luck_and_skill(found.accounts))


def _review_history(text: bytes, player: str | None, deal: int | None, top: int, effort: float, as_json: bool) -> None:
    from kibitz import histories
    from kibitz.reports.hands import skipped_lines
    from kibitz.reports.review import mistake, mistakes_in, tally

    history = histories.read(text)
    if not history.hands:
        _, line, reason = history.skipped[0]
        raise KibitzError(f"No hand here can be read. Line {line}: {reason} `kibitz import` lists every reason.")
    if deal and deal > len(history.hands):
        deal = next((place for place, hand in enumerate(history.hands, 1) if hand.id == str(deal)), deal)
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
    out.print(tally(found))
    if not found.moves:
        out.print("The player made no move here while all five of their cards were known.")
    for verdict in mistakes_in(found)[:top]:
        hand = hands[verdict.deal]
        mover, earlier = hand.players[verdict.seat], hand.actions[: verdict.turn]
        drew = any(action.verb == "draw" and action.player == verdict.seat for action in earlier)
        cards = sorted(mover.cards if drew else mover.dealt, key=lambda card: -card.rank)
        out.print(mistake(verdict, cards, mover.name, f"hand {hand.id}, line {hand.line}"))
    out.print()
    _show_totals(found.accounts, hands)
    for what, skipped in ("Skipped", history.skipped), ("Stopped early in", found.skipped):
        for note in skipped_lines(skipped, what, "--json"):
            out.print(note, soft_wrap=True)


def _check_deal(deal: int | None, deals: int) -> None:
    if deal and deal > deals:
        raise KibitzError(f"This file holds {counted(deals, 'deal')}, so there is no deal {deal}.")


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
