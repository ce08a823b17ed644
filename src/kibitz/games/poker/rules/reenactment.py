"""A deal from a real table, followed move by move without knowing anybody's cards."""

from copy import copy
from typing import Self

from kibitz.core.cards import CARDS, Card, as_text, cards_in, mask_of, read_cards
from kibitz.core.errors import IllegalMove, quoted, spelled
from kibitz.engine.layout import Layout
from kibitz.engine.moves import Move
from kibitz.engine.view import Standing
from kibitz.games.poker.rules.deal import PokerDeal
from kibitz.games.poker.rules.hands.high import HAND_SIZE
from kibitz.games.poker.rules.moves import read_move, throw
from kibitz.games.poker.rules.options import PokerOptions
from kibitz.games.poker.rules.view import PokerView, Pot

STAND_INS = read_cards("2C 3C 4C AH AS")  # every seat is dealt these, which allow any bet and any draw


class Reenactment:
    def __init__(self, standing: Standing[PokerOptions]) -> None:
        stock = cards_in(standing.options.deck ^ mask_of(STAND_INS))[:HAND_SIZE]
        self._standing, self.options = standing, standing.options
        self._deal = PokerDeal(standing, Layout((STAND_INS,) * standing.options.players, stock, 0, CARDS))

    @property
    def turn(self) -> int | None:
        """The seat to move, or None once the deal is over."""
        return next(iter(self._deal.to_move), None)

    @property
    def pots(self) -> tuple[Pot, ...]:
        """Each pot and the seats that can win it. Who does is not known here."""
        return tuple(Pot(pot.chips, pot.seats) for pot in self._deal.view(0, self._standing).pots)

    def bet(self, move: Move) -> None:
        try:
            self._deal.play(self._deal.to_move[0], move)
        except IllegalMove as error:  # its advice on how to draw would name a stand-in
            raise IllegalMove(str(error).partition(" You may keep your hand")[0]) from None

    def draw(self, count: int) -> None:
        seat, self._deal.state["top"] = self._deal.to_move[0], 0  # the same few cards serve every draw
        self.bet(throw(mask_of(STAND_INS[:count])))
        self._deal.substitute(seat, mask_of(STAND_INS))

    def copy(self) -> Self:
        twin = copy(self)
        twin._deal = self._deal.copy()
        return twin

    def spelled_out(self, view: PokerView, text: object) -> Move:
        """The move in full, if the seat to move may make it with the view's hand."""
        move = read_move(spelled(text))
        if view.phase != "draw":
            return self._deal.copy().play(view.seat, move)
        if move not in view.moves:
            raise IllegalMove(f"Holding {as_text(view.hand)}, {quoted(move)} is not a legal draw.")
        return move

    def public_view(self) -> PokerView:
        """Of the seat to move. Its cards mean nothing."""
        return self._deal.view(self._deal.to_move[0], self._standing)

    def view(self, hand: tuple[Card, ...], thrown: tuple[Card, ...] = ()) -> PokerView:
        """What the seat to move knows, if it holds this hand."""
        deal, seat = self._deal.copy(), self._deal.to_move[0]
        deal.substitute(seat, mask_of(hand), thrown)
        return deal.view(seat, self._standing)
