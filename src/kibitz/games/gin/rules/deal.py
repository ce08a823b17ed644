"""One deal of gin: the Python face of the kernels."""

from collections.abc import Sequence

import numpy as np

from kibitz.core.errors import IllegalMove, listed
from kibitz.engine.layout import Layout
from kibitz.engine.moves import Event, Move
from kibitz.engine.rules import Deal
from kibitz.engine.view import Standing, quick_maker
from kibitz.games.gin.rules import kernels
from kibitz.games.gin.rules.blank import new_state
from kibitz.games.gin.rules.grid import CARD_AT, DECK_SLOTS, Grid, cards_on, grid_of
from kibitz.games.gin.rules.kernels import LEGAL, NO_MOVE, NOBODY, OVER, PHASES
from kibitz.games.gin.rules.melds import deadwood
from kibitz.games.gin.rules.options import HAND_SIZE, MOST_TAKES, GinOptions
from kibitz.games.gin.rules.score_sheet import deal_winner
from kibitz.games.gin.rules.state import NUMBERS, TURN_UP, listed_moves
from kibitz.games.gin.rules.view import GinResult, GinView, Spread, boxes_in, spread

_EVENTS = [{move: (Event(seat, move.verb, move.cards),) for move in NUMBERS} for seat in range(2)]
_TAKES = [{slot: (Event(seat, "take", (card,)),) for slot, card in CARD_AT.items()} for seat in range(2)]
_SEATS = ((0,), (1,))
_new_view = quick_maker(GinView)
_DUTIES = {
    "offer": "The first upcard is on offer",
    "refused": "You have both passed the first upcard",
    "turn": "Your turn starts with ten cards",
    "discard": "You hold eleven cards",
}


class GinDeal(Deal[GinOptions]):
    def __init__(self, standing: Standing[GinOptions], layout: Layout) -> None:
        self._options, dealer = standing.options, standing.dealer
        self.state = new_state(standing.options)
        deck = DECK_SLOTS.take(layout.hands[dealer] + layout.hands[1 - dealer] + layout.stock)
        kernels.begin(self.state[0], dealer, np.ascontiguousarray(deck[::-1]))
        if standing.options.opening != "eleventh":
            self.history = (Event(dealer, TURN_UP, layout.stock[:1]),)
        self._report = kernels.play(self.state, NO_MOVE)
        self.to_move = _SEATS[1 - dealer]

    def play(self, seat: int, move: Move) -> None:
        report = kernels.play(self.state, NUMBERS[move])
        verdict, phase, mover, _, _, taken, _, _, _, _, _, _ = report
        if verdict != LEGAL:
            raise IllegalMove(self._refusal(verdict, seat, move))
        self._report, self.to_move = report, () if phase == OVER else _SEATS[mover]
        self.history += _TAKES[seat][taken] if move == "take" else _EVENTS[seat][move]

    def _refusal(self, verdict: int, seat: int, move: Move) -> str:
        if verdict == kernels.OVER_LIMIT:
            count = deadwood(self._hands()[seat] & ~grid_of(move.cards))
            cause = f"You may knock with {self.state['knock_limit'][0]} deadwood at most, and would have {count}"
        elif verdict == kernels.NOT_BIG_GIN:
            cause = "A knock with no discard is big gin, which needs all eleven cards in melds"
        elif verdict == kernels.NOT_HELD:
            cause = f"You do not hold {move.cards[0]}"
        elif verdict == kernels.JUST_TAKEN:
            cause = f"You have just taken {move.cards[0]}, so you may not throw it straight back"
        elif move.verb == "knock" and self._options.knock == "instead":
            cause = "Under these rules a knock is a whole turn, with no draw and no discard"
        elif move.verb == "knock":
            cause = "Under these rules a knock goes with your discard, and names the card"
        elif verdict == kernels.NEEDS_CARD:
            cause = "A discard names the card"
        elif move.verb == "pass":
            cause = "You may pass only while the first upcard is on offer"
        else:
            cause = _DUTIES[PHASES[self.state["phase"][0]]]
        return f"{cause}: {self._way_out()}."

    def _way_out(self) -> str:
        verbs, discards, knocks = self._report[-3:]
        if not discards:
            return listed(listed_moves(verbs, discards, knocks))
        knocking = f"; or knock {listed(cards_on(knocks))}" if cards_on(knocks) else ""
        return f"discard {listed(cards_on(discards))}{knocking}{'; or knock alone, for big gin' if verbs else ''}"

    def view(self, seat: int, standing: Standing[GinOptions]) -> GinView:
        _, phase, _, stock_size, upcard, taken, drawn, first, second, verbs, discards, knocks = self._report
        owes = seat in self.to_move
        return _new_view(
            seat,
            standing,
            self.to_move,
            cards_on(second if seat else first),
            listed_moves(verbs, discards, knocks) if owes else (),
            self.history,
            PHASES[phase],
            CARD_AT.get(upcard),
            CARD_AT.get(taken),
            CARD_AT.get(drawn) if owes else None,
            stock_size,
            (first.bit_count(), second.bit_count()),
        )

    def _hands(self) -> list[Grid]:
        return list(self.state["hands"][0].tolist())

    def result(self, standing: Standing[GinOptions]) -> GinResult:
        deal = self.state[0]
        points, knocker = tuple(deal["points"].tolist()), int(deal["knocker"])
        sheet = points, (standing.scores[0] + points[0], standing.scores[1] + points[1]), self.history
        if knocker == NOBODY:
            ending = "takes" if deal["takes"] == MOST_TAKES else "stock"
            return GinResult(*sheet, ending, None, None, 0, (), boxes=boxes_in(standing))
        spreads, winner = self._spreads(knocker, self._hands()), deal_winner(self.state)
        ending, bonus = self._ending(knocker, winner, spreads[knocker].deadwood)
        times, boxes = (
            int(deal["multiplier"]),
            tuple(won + (seat == winner) for seat, won in enumerate(boxes_in(standing))),
        )
        return GinResult(
            *sheet, ending, knocker, None if winner == NOBODY else winner, times * bonus, spreads, times, boxes
        )

    def _ending(self, knocker: int, winner: int, count: int) -> tuple[str, int]:
        """Its name, and its bonus."""
        options = self._options
        if options.scoring == "exchange":
            return "knock" if count else "gin", 0
        if winner != knocker:
            return "undercut", options.undercut_bonus
        if self._hands()[knocker].bit_count() > HAND_SIZE:
            return "big gin", options.big_gin_bonus or 0
        return ("knock", 0) if count else ("gin", options.gin_bonus)

    def _spreads(self, knocker: int, hands: Sequence[Grid]) -> tuple[Spread, ...]:
        shown = kernels.showdown(self.state[0], knocker, hands[knocker])
        spreads = spread(hands[knocker], *shown[:2]), spread(hands[1 - knocker], *shown[2:])
        return spreads[::-1] if knocker else spreads
