"""The finished deals of a Kibitz match, as hands with every card known."""

from collections.abc import Iterator, Sequence
from typing import cast

from kibitz.analysis.grading import Decision
from kibitz.analysis.review import deals_of
from kibitz.core.errors import KibitzError
from kibitz.engine.game import Game
from kibitz.games.poker.rules.view import PokerResult, PokerView
from kibitz.histories.hand import Hand, Player
from kibitz.histories.ledger import Ledger, paid_out


def played_hands(match: Game) -> Iterator[Hand]:
    if match.name != "poker":
        raise KibitzError(f"This is a game of {match.name}, and hand histories are for poker. Use `kibitz review`.")
    if match.options.wild or match.options.jokers:
        raise KibitzError("Hand histories cannot tell of wild cards or jokers. Keep this match as a record.")
    if match.options.openers != "any":
        raise KibitzError("Hand histories cannot tell of openers or void deals. Keep this match as a record.")
    for decisions, game in deals_of(match):
        if game:
            closing = [cast(PokerView, game.closing_view(seat)) for seat in range(match.players)]
            yield _hand(decisions, closing)


def _hand(decisions: Sequence[Decision], closing: Sequence[PokerView]) -> Hand:
    standing, result = decisions[0].view.standing, cast(PokerResult, closing[0].standing.last_deal)
    options, clockwise = standing.options, range(standing.dealer + 1, standing.dealer + 1 + len(closing))
    seats = [seat % len(closing) for seat in clockwise if standing.scores[seat % len(closing)]]
    blinds = {event.seat: int(event.amount or 0) for event in result.history if event.verb == "blind"}
    players = tuple(
        Player(f"Seat {seat}", seat + 1, int(standing.scores[seat]), options.ante, blinds.get(seat, 0))
        for seat in seats
    )
    game = {name: getattr(options, name) for name in ("betting", "bets", "ranking", "draws")}
    ledger = Ledger(Hand(id=str(standing.deal + 1), players=players, **game))
    first_views = {decision.view.seat: decision.view for decision in reversed(decisions)}
    for place, seat in enumerate(seats):
        ledger.deal(place, first_views.get(seat, closing[seat]).hand)
    for number, (_, view, move) in enumerate(decisions, 1):
        place = seats.index(view.seat)
        if move.verb in ("draw", "pat"):
            ledger.draw(place, len(move.cards), move.cards)
            after = next((each.view for each in decisions[number:] if each.view.seat == view.seat), closing[view.seat])
            ledger.deal(place, tuple(card for card in after.hand if card not in view.hand))
        elif move.amount:
            ledger.raise_to(place, move.amount)
        elif move.verb == "fold":
            ledger.fold(place)
        else:
            ledger.stay(place)
    for shown in result.shown:
        ledger.show(seats.index(shown.seat), shown.cards)
    return paid_out(ledger.close(), [result.won[seat] for seat in seats])
