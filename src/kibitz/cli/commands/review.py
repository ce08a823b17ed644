"""`kibitz review`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from kibitz.cli.files import headed, merged, read_each
from kibitz.cli.flags import Effort, Json
from kibitz.cli.output import out, print_json
from kibitz.cli.progress import progress_bar
from kibitz.core.errors import KibitzError, counted
from kibitz.games import spec_of

if TYPE_CHECKING:
    from kibitz.analysis.review import Account, Review
    from kibitz.histories import Hand, HistoryReview


def review(
    file: Annotated[
        list[Path],
        typer.Argument(metavar="FILE", help="Saved games or poker histories: one or more.", show_default=False),
    ],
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
    from kibitz.analysis.grading import mean_accuracy

    seen: set[Hand] = set()
    reviewers = read_each(file, lambda each: _reviewer(each, seat, player, deal, seen))
    if not as_json:
        for reviewer in headed(reviewers):
            reviewer.show(effort, top)
        return
    report = merged({each: reviewer.report(effort) for each, reviewer in reviewers.items()})
    if len(reviewers) > 1:
        report["moves"].sort(key=lambda move: -move["loss"])
        report["accuracy"] = mean_accuracy(move["accuracy"] for move in report["moves"])
    print_json(report)


def _reviewer(
    file: Path, seat: int | None, player: str | None, deal: int | None, seen: "set[Hand]"
) -> "_OfMatch | _OfHistory":
    from kibitz.core.documents import is_json, text_of

    text = text_of(file)
    if is_json(text):
        if player is not None:
            raise KibitzError("A saved game has seats, not names. Use --seat.")
        return _OfMatch(text, seat, deal)
    if seat is not None:
        raise KibitzError("Players in a history change seats. Use --player NAME, or nothing for its hero.")
    return _OfHistory(text.encode(), player, deal, seen)


class _OfMatch:
    def __init__(self, record: str, seat: int | None, deal: int | None) -> None:
        from kibitz.api.matches import load

        self.game, self.deal = load(record), deal and deal - 1
        self.seat = None if seat is None else self.game.view(seat).seat
        _check_deal(deal, self.game.deal + 1)

    def report(self, effort: float) -> dict[str, Any]:
        return self._review(effort).to_dict()

    def show(self, effort: float, top: int) -> None:
        from kibitz.reports.review import KEY_MOMENTS, luck_and_skill, mistake, mistakes_in, tally

        found = self._review(effort)
        out.print(tally(found))
        for place, verdict in enumerate(mistakes_in(found)[:top]):
            view = self.game.rewound(verdict.turn).view(verdict.seat)
            if place < KEY_MOMENTS:
                names = [f"Seat {seat}" for seat in range(view.players)]
                out.print(mistake(verdict, position=spec_of(view.game).screen.table(view, names)))
            else:
                out.print(mistake(verdict, view.hand))
        if found.accounts:
            out.print()
            out.print(luck_and_skill(found.accounts))

    def _review(self, effort: float) -> "Review":
        from kibitz.analysis.review import review as review_match

        with progress_bar("Reviewing") as progress:
            return review_match(self.game, seat=self.seat, deal=self.deal, effort=effort, progress=progress, jobs=None)


class _OfHistory:
    def __init__(self, text: bytes, player: str | None, deal: int | None, seen: "set[Hand]") -> None:
        from kibitz.histories import read
        from kibitz.histories.coaching import find_player
        from kibitz.histories.hand import counted_once

        history = read(text)
        if not history.hands:
            _, line, reason = history.skipped[0]
            raise KibitzError(f"No hand here can be read. Line {line}: {reason} `kibitz import` lists every reason.")
        history = counted_once(history, seen)
        if deal and deal > len(history.hands):
            deal = next((place for place, hand in enumerate(history.hands, 1) if hand.id == str(deal)), deal)
        _check_deal(deal, len(history.hands))
        self.first, self.skipped = deal - 1 if deal else 0, history.skipped
        self.hands = history.hands[self.first : deal]
        self.player = find_player(self.hands, player)

    def report(self, effort: float) -> dict[str, Any]:
        found = self._review(effort)
        report = replace(found, skipped=self.skipped + found.skipped).to_dict()
        for row in report["moves"] + report["accounts"]:
            hand = self.hands[row["deal"]]
            row.update(hand=hand.id, player=hand.players[row["seat"]].name, deal=self.first + row["deal"])
        return report

    def show(self, effort: float, top: int) -> None:
        from kibitz.reports.hands import skipped_lines
        from kibitz.reports.review import mistake, mistakes_in, tally

        found = self._review(effort)
        out.print(tally(found))
        if not found.moves:
            out.print("The player made no move here while all five of their cards were known.")
        for verdict in mistakes_in(found)[:top]:
            hand = self.hands[verdict.deal]
            mover, earlier = hand.players[verdict.seat], hand.actions[: verdict.turn]
            drew = any(action.verb == "draw" and action.player == verdict.seat for action in earlier)
            cards = sorted(mover.cards if drew else mover.dealt, key=lambda card: -card.rank)
            out.print(mistake(verdict, cards, mover.name, f"hand {hand.id}, line {hand.line}"))
        out.print()
        _show_totals(found.accounts, self.hands)
        for what, skipped in ("Skipped", self.skipped), ("Stopped early in", found.skipped):
            for note in skipped_lines(skipped, what, "--json"):
                out.print(note, soft_wrap=True)

    def _review(self, effort: float) -> "HistoryReview":
        from kibitz import histories

        with progress_bar("Reviewing") as progress:
            return histories.review(self.hands, player=self.player, effort=effort, progress=progress, jobs=None)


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
