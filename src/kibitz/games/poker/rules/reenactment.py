"""A deal from a real table, followed move by move without knowing anybody's cards."""

from copy import copy
from dataclasses import replace
from typing import Self

from kibitz.core.cards import CARDS, DECK, Card, as_text, mask_of
from kibitz.core.errors import IllegalMove, quoted, spelled
from kibitz.engine.layout import Layout
from kibitz.engine.moves import Move
from kibitz.engine.view import Standing
from kibitz.games.poker.rules.deal import PokerDeal, held
from kibitz.games.poker.rules.hands import HAND_SIZE
from kibitz.games.poker.rules.moves import read_move, throw, throws
from kibitz.games.poker.rules.options import PokerOptions
from kibitz.games.poker.rules.view import PokerView, Pot

# Nobody's cards matter to the betting, so every seat is dealt these, which allow any draw. They never leave this file.
_STAND_INS = (*DECK[: HAND_SIZE - 1], DECK[-1])


class Reenactment:
    def __init__(self, standing: Standing[PokerOptions]) -> None:
        stock = DECK[HAND_SIZE:][: HAND_SIZE * sum(map(bool, standing.scores))]
        self._standing, self.options = standing, standing.options
        self._deal = PokerDeal(standing, Layout((_STAND_INS,) * standing.options.players, stock, 0, CARDS))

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
        self.bet(throw(mask_of(_STAND_INS[:count])))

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
        options, view = self.options, self.public_view()
        cards, name, wild, _ = held(mask_of(hand), options.wild_cards)
        moves = throws(mask_of(hand), options.wild_cards, options.ace_rule) if view.phase == "draw" else view.moves
        return replace(view, hand=cards, hand_name=name, wild=wild, thrown=thrown, moves=moves)
