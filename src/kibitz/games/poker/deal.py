"""One deal of five-card draw, as a friendly face on the kernels."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from kibitz.cards import Card, cards_in, mask_of
from kibitz.engine.layout import Layout
from kibitz.engine.moves import Event, Move
from kibitz.engine.rules import Deal
from kibitz.engine.view import Standing
from kibitz.errors import IllegalMove
from kibitz.games.poker import kernels, moves
from kibitz.games.poker.hands import strength
from kibitz.games.poker.naming import arranged, category_of, name_of
from kibitz.games.poker.options import MOST_PLAYERS, STRUCTURES, PokerOptions
from kibitz.games.poker.refusals import choices, refusal
from kibitz.games.poker.state import DEAL, DRAWING, NOT_DRAWN, OVER
from kibitz.games.poker.view import PHASES, PokerResult, PokerView, Pot, Shown
from kibitz.jit import Array


def opening_state(standing: Standing[PokerOptions]) -> Array:
    """The table with the antes and blinds posted, and no cards."""
    options, state = standing.options, np.zeros(1, DEAL)
    deal = state[0]
    deal["players"], deal["dealer"] = options.players, standing.dealer
    deal["betting"], deal["second_bet"] = STRUCTURES.index(options.betting), options.bets[1]
    deal["ace_rule"], deal["wild"] = options.ace_rule, options.wild_cards
    deal["stacks"][: options.players] = standing.scores
    small_blind, big_blind = options.blinds or (0, 0)
    kernels.begin(state, options.ante, small_blind, big_blind, options.bets[0])
    return state


@cache
def seats_in(seats: int) -> tuple[int, ...]:
    return tuple(seat for seat in range(MOST_PLAYERS) if seats >> seat & 1)


def _replaced(items: tuple[object, ...], seat: int, item: object) -> tuple:  # type: ignore[type-arg]
    return (*items[:seat], item, *items[seat + 1 :])


class _Held(NamedTuple):
    """What only one seat knows."""

    hand: tuple[Card, ...] = ()
    name: str = ""
    wild: tuple[Card, ...] = ()
    thrown: tuple[Card, ...] = ()


class PokerDeal(Deal[PokerOptions]):
    def __init__(self, standing: Standing[PokerOptions], layout: Layout) -> None:
        self._standing, self._players, self._cut = standing, standing.options.players, layout.cut or 0
        self._wild = standing.options.wild_cards
        self._held: tuple[_Held | None, ...] = tuple([None if chips else _Held() for chips in standing.scores])
        self.state = opening_state(standing)
        self._place_cards(layout)
        self._read_chips()
        self._read_pots()
        self.history = self._opening_events()

    def _place_cards(self, layout: Layout) -> None:
        """The hands of players who are out go under the stock."""
        deal, stock = self.state[0], list(layout.stock)
        for seat, hand in enumerate(layout.hands):
            if self._standing.scores[seat]:
                deal["hands"][seat] = mask_of(hand)
            else:
                stock += hand
        deal["bottom"], deal["stock"][: len(stock)] = len(stock), memoryview(bytes(stock))
        deal["reshuffle"][: len(layout.reshuffle)] = memoryview(bytes(layout.reshuffle))

    def _opening_events(self) -> tuple[Event, ...]:
        dealer, playing = self._standing.dealer, [seat for seat, chips in enumerate(self._standing.scores) if chips]
        from_the_left = sorted(playing, key=lambda seat: seat <= dealer)
        events = [Event(from_the_left[-2], "cut", amount=self._cut)]
        if self._standing.options.blinds:
            posted, posters = self._each("blinds"), from_the_left[:2] if len(playing) > 2 else from_the_left[::-1]
            events += [Event(seat, "blind", amount=posted[seat]) for seat in posters if posted[seat]]
        events += [Event(seat, "all in") for seat in playing if not self._stacks[seat]]
        return (*events, *self._returns((0,) * self._players))

    def _each(self, field: str) -> tuple[int, ...]:
        return tuple(self.state[field].tolist()[0][: self._players])

    def _read_chips(self) -> None:
        self._phase, turn, self._to_call, least, most = kernels.prospect(self.state)
        self._raise_range = (least, most) if most else None
        self.to_move = () if self._phase == OVER else (turn,)
        self._stacks, self._bets, self._paid = self._each("stacks"), self._each("bets"), self._each("paid")
        self._live = self.state["live"].item()
        self._status = tuple(map(self._status_of, range(self._players)))

    def _status_of(self, seat: int) -> str:
        if self._live >> seat & 1:
            return "in" if self._stacks[seat] else "all in"
        return "folded" if self._standing.scores[seat] else "out"

    def _read_pots(self) -> None:
        pots = zip(self._each("pot_chips"), self._each("pot_seats"), self._each("pot_winners"), strict=True)
        self._pots = tuple(
            Pot(chips, seats_in(seats & self._live), seats_in(winners))
            for chips, seats, winners in list(pots)[: self.state["pots"].item()]
        )

    def _returns(self, before: Sequence[int]) -> list[Event]:
        self._returned = now = self._each("returned")
        return [Event(seat, "return", amount=now[seat] - was) for seat, was in enumerate(before) if now[seat] > was]

    def play(self, seat: int, move: Move) -> Move:
        move, phase = self._spelled_out(seat, move), self._phase
        reshuffles = self.state["reshuffles"].item()
        if reason := kernels.act(self.state, *moves.encoded(move)):
            raise IllegalMove(refusal(reason, move, self.view(seat, self._standing)))
        events = self._events(seat, move)
        if move.cards:
            self._look(seat, move.cards)
            if self.state["reshuffles"].item() > reshuffles:
                events.insert(0, Event(self._standing.dealer, "reshuffle"))
        self._read_chips()
        if self._phase != phase:
            events += self._returns(self._returned)
        if self._phase != phase or move.verb == "fold":
            self._read_pots()
        self.history += tuple(events)
        return move

    def _spelled_out(self, seat: int, move: Move) -> Move:
        if move == moves.ALL_IN:
            if self._to_call == self._stacks[seat] or (self._to_call and not self._raise_range):
                return moves.CALL
            return moves.raise_to(self._stacks[seat] + self._bets[seat])
        if move == moves.BARE_RAISE:
            least, most = self._raise_range or (0, 0)
            if least < most:
                raise IllegalMove(f"Say how much. You may {choices(self.view(seat, self._standing))}.")
            return moves.raise_to(least)
        return move

    def _events(self, seat: int, move: Move) -> list[Event]:
        """What the table saw, worked out from the chips as they lay before the move."""
        if move.verb == "call":
            event, chips = Event(seat, "call", amount=self._to_call), self._to_call
        elif move.amount:
            event = Event(seat, "raise" if any(self._bets) else "bet", amount=move.amount)
            chips = move.amount - self._bets[seat]
        else:
            return [Event(seat, move.verb, amount=len(move.cards) or None)]
        return [event, Event(seat, "all in")] if chips == self._stacks[seat] else [event]

    def _hand(self, seat: int) -> int:
        return int(self.state["hands"].item(seat))

    def _look(self, seat: int, thrown: tuple[Card, ...] = ()) -> _Held:
        hand, wild = self._hand(seat), self._wild
        held = _Held(arranged(hand, wild), name_of(strength(hand, wild)), cards_in(hand & wild), thrown)
        self._held = _replaced(self._held, seat, held)
        return held

    def _moves(self, seat: int) -> tuple[Move, ...]:
        if self._phase == DRAWING:
            return moves.throws(self._hand(seat), self._wild, self._standing.options.ace_rule)
        least, most = self._raise_range or (0, 0)
        sizes = [least] if least else []
        if least < most:
            high, pot = max(self._bets), sum(self._paid) + self._to_call
            sizes = sorted({least, most, *(size for size in (high + pot // 2, high + pot) if least < size < most)})
        return (moves.FOLD, moves.CALL if self._to_call else moves.CHECK, *map(moves.raise_to, sizes))

    def view(self, seat: int, standing: Standing[PokerOptions]) -> PokerView:
        held, moving = self._held[seat] or self._look(seat), seat in self.to_move
        return PokerView(
            seat=seat,
            standing=standing,
            to_move=self.to_move,
            hand=held.hand,
            moves=self._moves(seat) if moving else (),
            history=self.history,
            phase=PHASES[self._phase],
            hand_name=held.name,
            wild=held.wild,
            thrown=held.thrown,
            status=self._status,
            stacks=self._stacks,
            bets=self._bets,
            paid=self._paid,
            pot=sum(self._paid),
            pots=self._pots,
            drawn=tuple([None if count == NOT_DRAWN else count for count in self._each("drawn")]),
            to_call=self._to_call if moving else 0,
            raise_range=self._raise_range if moving else None,
            cut=self._cut,
            stock_size=self.state["bottom"].item() - self.state["top"].item(),
        )

    def result(self, standing: Standing[PokerOptions]) -> PokerResult:
        points = tuple([now - int(before) for now, before in zip(self._stacks, standing.scores, strict=True)])
        won = tuple([gain + paid for gain, paid in zip(points, self._paid, strict=True)])
        return PokerResult(points, self._stacks, self.history, self._pots, won, self._showdown())

    def _showdown(self) -> tuple[Shown, ...]:
        if len(seats := seats_in(self._live)) == 1:
            return ()
        values = {seat: strength(self._hand(seat), self._wild) for seat in seats}
        return tuple(
            Shown(seat, (self._held[seat] or self._look(seat)).hand, category_of(value), name_of(value))
            for seat, value in sorted(values.items(), key=lambda item: -item[1])
        )
