"""One deal of five-card draw: the Python face of the kernels."""

from copy import copy
from functools import cache, lru_cache
from operator import add, sub
from typing import Any, Self

import numpy as np

from kibitz.core.cards import CARDS, Card, Cards, cards_in, mask_of
from kibitz.core.errors import IllegalMove
from kibitz.engine.layout import Layout
from kibitz.engine.moves import Event, Move
from kibitz.engine.rules import Deal
from kibitz.engine.view import Standing, quick_maker
from kibitz.games.poker.rules import kernels, moves
from kibitz.games.poker.rules.hands.high import HAND_SIZE
from kibitz.games.poker.rules.hands.names import arranged, category_of, name_of
from kibitz.games.poker.rules.hands.rankings import hand_value
from kibitz.games.poker.rules.opening import OFFSETS, antes_due, numbers, opening_state, reader
from kibitz.games.poker.rules.options import MOST_PLAYERS, PokerOptions
from kibitz.games.poker.rules.refusals import choices, refusal
from kibitz.games.poker.rules.state import DEAL, DRAWING, OVER, SECOND_ROUND
from kibitz.games.poker.rules.view import PHASES, ROUNDS, PokerResult, PokerView, Pot, Shown, raise_verb

_Held = tuple[tuple[Card, ...], str, tuple[Card, ...], tuple[Card, ...]]  # a hand, its name, its wild cards, its throw
_NO_CARDS: _Held = (), "", (), ()
_STOCK, _POT_COUNT = reader("top", "bottom", "reshuffles"), reader("live", "pots")
_ROUND, _VOID = reader("round"), reader("void")

_view, _result = quick_maker(PokerView), quick_maker(PokerResult)
_event = lru_cache(maxsize=4096)(Event)


@cache
def seats_in(seats: int) -> tuple[int, ...]:
    return tuple(seat for seat in range(MOST_PLAYERS) if seats >> seat & 1)


@lru_cache(maxsize=4096)
def _pot(chips: int, seats: int, winners: int) -> Pot:
    return Pot(chips, seats_in(seats), seats_in(winners))


@lru_cache(maxsize=4096)
def _bets(to_call: int, *sizes: int) -> tuple[Move, ...]:
    return (moves.FOLD, moves.CALL if to_call else moves.CHECK, *map(moves.raise_to, sizes))


class PokerDeal(Deal[PokerOptions]):
    def __init__(self, standing: Standing[PokerOptions], layout: Layout) -> None:
        options, stacks = standing.options, standing.scores
        self._standing, self._cut, self._wild = standing, layout.cut or 0, options.wild_cards
        self._ranking, self._round, self._draws_left = options.ranking_code, 0, options.draws
        self._memory, self.state = opening_state(standing)
        self._seats = numbers(options.players)
        self._held: list[_Held | None] = [None if chips else _NO_CARDS for chips in stacks]
        self._drawn: tuple[int | None, ...] = (None,) * options.players
        self._returned, self._reshuffles = (0,) * options.players, 0
        self._place_cards(layout)
        self._read_turn()
        self._read_chips()
        self._read_pots()
        self._status = tuple(
            ["in" if left else "all in" if had else "out" for left, had in zip(self._stacks, stacks, strict=True)]
        )
        self._announce_opening()

    def copy(self) -> Self:
        return copy(self)

    def __getstate__(self) -> dict[str, Any]:
        """A copy or a pickle gets bytes of its own, and must lay its state over those."""
        return {**vars(self), "_memory": self._memory.copy(), "_held": self._held.copy(), "state": None, "_seats": None}

    def __setstate__(self, fields: dict[str, Any]) -> None:
        vars(self).update(fields)
        self.state, self._seats = np.frombuffer(self._memory, DEAL), numbers(len(self._held))

    def _place_cards(self, layout: Layout) -> None:
        """The hands of players who are out go under the stock."""
        hands, stock, memory = [], bytes(layout.stock), self._memory
        for hand, chips in zip(layout.hands, self._standing.scores, strict=True):
            hands.append(mask_of(hand) if chips else 0)
            stock += b"" if chips else bytes(hand)
        self._stock_size = len(stock)
        self._seats.pack_into(memory, OFFSETS["hands"], *hands)
        numbers(1).pack_into(memory, OFFSETS["bottom"], len(stock))
        for start, cards in (OFFSETS["stock"], stock), (OFFSETS["reshuffle"], bytes(layout.reshuffle)):
            memory[start : start + len(cards)] = cards

    def _announce_opening(self) -> None:
        playing = seats_in(self._live)
        after_dealer = playing.index(self._standing.dealer) + 1
        from_the_left = playing[after_dealer:] + playing[:after_dealer]
        self.history = (_event(from_the_left[-2], "cut", (), self._cut),)
        if self._standing.options.blinds:
            posted, posters = self._each("blinds"), from_the_left[:2] if len(playing) > 2 else from_the_left[::-1]
            self.history += tuple(_event(seat, "blind", (), posted[seat]) for seat in posters if posted[seat])
        if "all in" in self._status:
            self.history += tuple(_event(seat, "all in") for seat in playing if not self._stacks[seat])
            self._announce_returns()

    def _announce_returns(self) -> None:
        before, self._returned = self._returned, self._each("returned")
        for seat, (was, now) in enumerate(zip(before, self._returned, strict=True)):
            if now > was:
                self.history += (_event(seat, "return", (), now - was),)
                self._set_status(seat, "in")

    def _each(self, field: str) -> tuple[int, ...]:
        return self._seats.unpack_from(self._memory, OFFSETS[field])

    def _read_turn(self) -> None:
        self._phase, turn, self._to_call, least, most = kernels.prospect(self.state)
        self._raise_range = (least, most) if most else None
        self.to_move = () if self._phase == OVER else (turn,)
        if (
            self._phase == DRAWING
            and self._draws_left
            and (number := _ROUND.unpack_from(self._memory)[0]) > self._round
        ):
            self._round, self._draws_left, self._drawn = number, self._draws_left - 1, (None,) * len(self._drawn)

    def _read_chips(self) -> None:
        read, memory = self._seats.unpack_from, self._memory
        self._stacks, self._bets = read(memory, OFFSETS["stacks"]), read(memory, OFFSETS["bets"])
        self._paid = read(memory, OFFSETS["paid"])

    def _read_pots(self) -> None:
        self._live, count = _POT_COUNT.unpack_from(self._memory)
        pots = reader("pot_chips", "pot_seats", "pot_winners", each=count).unpack_from(self._memory)
        self._pots = tuple([_pot(pots[n], pots[count + n] & self._live, pots[2 * count + n]) for n in range(count)])

    def _set_status(self, seat: int, status: str) -> None:
        self._status = (*self._status[:seat], status, *self._status[seat + 1 :])

    def play(self, seat: int, move: Move) -> Move:
        if move in moves.SHORT_FORMS:
            move = self._spelled_out(seat, move)
        verb, amount = moves.encoded(move)
        if reason := kernels.act(self.state, verb, amount):
            raise IllegalMove(refusal(reason, move, self.view(seat, self._standing)))
        if verb == kernels.DRAW:
            self._note_draw(seat, amount)
        else:
            self._note_bet(seat, move)
        phase = self._phase
        self._read_turn()
        if verb == kernels.FOLD:
            self._announce_returns()
            self._read_pots()
        elif self._phase != phase and (verb != kernels.DRAW or self._phase == OVER):
            if "all in" in self._status:
                self._announce_returns()
            self._read_pots()
        if verb != kernels.DRAW or self._phase == OVER:
            self._read_chips()
        return move

    def _spelled_out(self, seat: int, move: Move) -> Move:
        if move == moves.ALL_IN:
            if self._to_call and not self._raise_range:
                return moves.CALL
            return moves.raise_to(self._stacks[seat] + self._bets[seat])
        least, most = self._raise_range or (0, 0)
        if least < most:
            raise IllegalMove(f"Say how much. You may {choices(self.view(seat, self._standing))}.")
        return moves.raise_to(least)

    def _note_bet(self, seat: int, move: Move) -> None:
        """Tell the table, going by the chips as they lay before the move."""
        verb, amount, chips = move.verb, move.amount, 0
        if verb == "call":
            amount = chips = self._to_call
        elif amount:
            verb, chips = raise_verb(self._bets), amount - self._bets[seat]
        elif verb == "fold":
            self._set_status(seat, "folded")
        self.history += (_event(seat, verb, (), amount),)
        if chips == self._stacks[seat]:
            self.history += (_event(seat, "all in"),)
            self._set_status(seat, "all in")

    def _note_draw(self, seat: int, thrown: int) -> None:
        count, (top, bottom, reshuffles) = thrown.bit_count(), _STOCK.unpack_from(self._memory)
        if reshuffles > self._reshuffles:
            self.history += (_event(self._standing.dealer, "reshuffle"),)
        self.history += (_event(seat, "draw", (), count) if count else _event(seat, "pat"),)
        self._stock_size, self._reshuffles = bottom - top, reshuffles
        self._drawn = (*self._drawn[:seat], count, *self._drawn[seat + 1 :])
        if count:
            before = self._held[seat]
            self._look(seat, cards_in(thrown | mask_of(before[3]) if before else thrown))

    def _look(self, seat: int, thrown: tuple[Card, ...] = ()) -> _Held:
        hand, wild, ranking = self._each("hands")[seat], self._wild, self._ranking
        cards = tuple([CARDS[card] for card in arranged(hand, wild, ranking).to_bytes(HAND_SIZE)])
        name = name_of(hand_value(hand, wild, ranking), ranking)
        seen = self._held[seat] = cards, name, cards[: (hand & wild).bit_count()], thrown
        return seen

    def substitute(self, seat: int, hand: Cards, thrown: tuple[Card, ...] = ()) -> None:
        """Change a seat's cards, in a deal that is followed without the real ones."""
        numbers(1).pack_into(self._memory, OFFSETS["hands"] + 8 * seat, hand)
        self._look(seat, thrown)
        self._read_turn()

    def _moves(self, seat: int) -> tuple[Move, ...]:
        if self._phase == DRAWING:
            return moves.throws(self._each("hands")[seat], self._wild, self._standing.options.ace_rule)
        if self._raise_range is None:
            return _bets(self._to_call)
        least, most = self._raise_range
        if least == most:
            return _bets(self._to_call, least)
        return _bets(self._to_call, *filter(None, kernels.raise_menu(self.state)))

    def view(self, seat: int, standing: Standing[PokerOptions]) -> PokerView:
        hand, name, wild, thrown = self._held[seat] or self._look(seat)
        moving = seat in self.to_move
        legal, to_call, bounds = (self._moves(seat), self._to_call, self._raise_range) if moving else ((), 0, None)
        phase = ROUNDS[self._round] if self._phase == SECOND_ROUND else PHASES[self._phase]
        return _view(  # in the order of its fields: with their names, this takes twice as long
            seat, standing, self.to_move, hand, legal, self.history, phase, name, wild, thrown,
            self._status, self._stacks, self._bets, self._paid, sum(self._paid), self._pots, self._drawn,
            to_call, bounds, self._cut, self._stock_size, self._draws_left,
        )  # fmt: skip

    def result(self, standing: Standing[PokerOptions]) -> PokerResult:
        points, void = tuple(map(sub, self._stacks, standing.scores)), bool(_VOID.unpack_from(self._memory)[0])
        won, shown = tuple(map(add, points, self._paid)), () if void else self._show()
        return _result(points, self._stacks, self.history, self._pots, won, shown, void, antes_due(standing))

    def _show(self) -> tuple[Shown, ...]:
        if len(seats := seats_in(self._live)) == 1:
            return ()
        hands, shown = self._each("hands"), []
        for value, seat in sorted([(-hand_value(hands[seat], self._wild, self._ranking), seat) for seat in seats]):
            cards, name, _, _ = self._held[seat] or self._look(seat)
            shown.append(Shown(seat, cards, category_of(-value, self._ranking), name))
        return tuple(shown)
