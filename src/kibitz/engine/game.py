"""A match: its options, its deals and its moves."""

import operator
import secrets
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import Any, Self

from kibitz.core.errors import IllegalMove, KibitzError, listed, quoted, spelled
from kibitz.core.hooks import Drawn
from kibitz.engine.layout import AS_SHUFFLED, Arrangement, Layout
from kibitz.engine.moves import Move, Turn
from kibitz.engine.options import Options
from kibitz.engine.records import write_record
from kibitz.engine.rules import Deal, Rules
from kibitz.engine.view import DealResult, Standing, View


def read_seed(seed: object) -> int:
    """The seed given, or for None one that nobody can guess."""
    if seed is None:
        return secrets.randbits(128)
    try:
        number = operator.index(seed)  # type: ignore[arg-type]
    except TypeError:
        raise KibitzError(f"A seed must be a whole number, not {quoted(seed)}.") from None
    if number.bit_length() > 256:
        raise KibitzError("That seed is too long: the limit is 256 bits.")
    return number


@lru_cache(maxsize=4096)
def _read_move(rules: Rules[Any], text: str) -> Move:
    try:
        return rules.read_move(text)
    except KibitzError as error:
        raise IllegalMove(str(error)) from None


class Game(Drawn):
    """A match in play. Make one with `kibitz.new` or `kibitz.load`."""

    def __init__(
        self, rules: Rules[Any], start: Options | Standing[Any], seed: int, fixed: Sequence[Arrangement] = ()
    ) -> None:
        """From the start, or from a later deal. The first deals lie as `fixed` says; the rest are shuffled."""
        self._rules, self._seed, self._fixed = rules, seed, fixed
        self._opening = start if isinstance(start, Standing) else rules.opening(rules.settled(start, seed))
        self._players: int = self._opening.options.players
        self._layouts: list[Layout] = []
        self._turns: list[list[Turn]] = []
        self._results: list[DealResult] = []
        self._closed: tuple[Deal[Any], Standing[Any]] | None = None
        self._begin_deal(self._opening)

    @property
    def name(self) -> str:
        """Which game this is, such as "hearts"."""
        return self._rules.name

    @property
    def options(self) -> Any:
        """The match's options, each an attribute."""
        return self._standing.options

    @property
    def players(self) -> int:
        """How many seats there are."""
        return self._players

    @property
    def deal(self) -> int:
        """The deal in play, or the last one, counted from 0."""
        return self._standing.deal

    @property
    def to_move(self) -> tuple[int, ...]:
        """The seats that owe a move, ascending."""
        return self._deal.to_move

    @property
    def over(self) -> bool:
        """Whether the match has ended."""
        return not self._deal.to_move

    @property
    def scores(self) -> tuple[float, ...]:
        """Running totals. In poker, the stacks as the last finished deal left them."""
        return self._standing.scores if self.over else self._deal.scores(self._standing)

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that share the best final score; empty until the match is over."""
        return self._standing.winners

    @property
    def results(self) -> tuple[DealResult, ...]:
        """The score sheet: how each finished deal ended."""
        return tuple(self._results)

    @property
    def layout(self) -> Layout:
        """How the cards lay as the deal in play began, hidden ones too."""
        return self._layouts[-1]

    def view(self, seat: int) -> View[Any]:
        """What the seat may know."""
        if type(seat) is not int or not 0 <= seat < self._players:
            seat = self._read_seat(seat, KibitzError)
        return self._deal.view(seat, self._standing)

    def closing_view(self, seat: int) -> View[Any]:
        """What the seat knew as the last finished deal ended. Its `standing.last_deal` is that deal's result."""
        if self._closed is None:
            raise KibitzError("No deal has been finished yet. Use `view`.")
        if self.over:
            return self.view(seat)
        (deal, standing), result = self._closed, self._results[-1]
        return deal.view(self._read_seat(seat, KibitzError), replace(standing, scores=result.scores, last_deal=result))

    def play(self, seat: int, move: Move | str | int) -> None:
        """Make a move, or raise IllegalMove and change nothing."""
        deal = self._deal
        if type(seat) is not int or seat not in deal.to_move:
            seat = self._read_mover(seat)
        # Even a Move is read from its text: it may have been made by hand, or for another game.
        known = _read_move(self._rules, move if isinstance(move, str) else spelled(move))
        self._turns[-1].append((seat, deal.play(seat, known) or known))
        if not deal.to_move:
            self._end_deal()

    def copy(self) -> Self:
        """An independent match in the same position, with the same cards to come."""
        twin = copy(self)
        twin._deal, twin._layouts, twin._results = self._deal.copy(), self._layouts.copy(), self._results.copy()
        twin._turns = [*self._turns[:-1], self._turns[-1].copy()]
        return twin

    def turns(self) -> Iterator[Turn]:
        """Every move so far, hidden ones too, each as (seat, move)."""
        for deal in self._turns:
            yield from deal

    def rewound(self, moves: int) -> "Game":
        """This match as it stood after its first `moves` moves."""
        earlier = Game(self._rules, self._opening, self._seed, self._fixed)
        for seat, move in islice(self.turns(), moves):
            earlier.play(seat, move)
        return earlier

    def record(self) -> dict[str, Any]:
        """The whole match as plain JSON, hidden cards and seed included."""
        options = self._rules.options_from(self._opening) if self._opening.deal else self.options
        return write_record(self.name, options, self._seed, zip(self._layouts, self._turns, strict=True))

    def __repr__(self) -> str:
        stage = "over" if self.over else f"deal {self.deal + 1}"
        return f"<{self._rules.title}, {stage}, scores {self.scores}>"

    def _begin_deal(self, standing: Standing[Any]) -> None:
        fixed = self._fixed[len(self._layouts)] if len(self._layouts) < len(self._fixed) else AS_SHUFFLED
        layout = self._rules.lay_out(standing, self._seed, fixed)
        self._standing, self._deal = standing, self._rules.start(standing, layout)
        self._layouts.append(layout)
        self._turns.append([])

    def _end_deal(self) -> None:
        rules, standing, options = self._rules, self._standing, self.options
        result = self._deal.result(standing)
        self._results.append(result)
        self._closed = self._deal, standing
        if standing.deal + 1 == options.deals or rules.decided(options, result.scores):
            scores = rules.final_scores(options, self._results)
            best = min(scores) if rules.lowest_wins else max(scores)
            winners = tuple(seat for seat, score in enumerate(scores) if score == best)
            self._standing = replace(standing, scores=scores, last_deal=result, winners=winners)
        else:
            dealer = rules.next_dealer(standing, result)
            self._begin_deal(Standing(options, standing.deal + 1, dealer, result.scores, result))

    def _read_seat(self, seat: Any, error: type[KibitzError]) -> int:
        if not hasattr(seat, "__index__") or seat not in range(self.players):
            raise error(f"There is no seat {quoted(seat)}. Seats are numbers from 0 to {self.players - 1}.")
        return int(seat)

    def _read_mover(self, given: object) -> int:
        seat = self._read_seat(given, IllegalMove)
        if self.over:
            raise IllegalMove("The match is over. Start a new one to play again.")
        if seat not in self.to_move:
            raise IllegalMove(f"Seat {seat} has no move to make now. Wait for seat {listed(self.to_move, 'and')}.")
        return seat


def game_at(rules: Rules[Any], view: View[Any], seed: int, cards: Arrangement, turns: Iterable[Turn]) -> Game:
    """The match in which the view's deal lay as `cards` says, and these moves have been made."""
    standing = view.standing if view.to_move else rules.standing_before(view.standing)
    game = Game(rules, standing, seed, [cards])
    for turn in turns:
        game.play(*turn)
    if game.over:
        game._standing = view.standing  # final bonuses may rest on earlier deals
    return game
