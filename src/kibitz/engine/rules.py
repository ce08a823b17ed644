"""What a game supplies so that the engine can run its matches."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import replace
from operator import sub
from typing import ClassVar, Generic, Self

import numpy as np

from kibitz.core.cards import DECK, read_cards
from kibitz.core.errors import KibitzError, listed, unknown
from kibitz.core.jit import Array
from kibitz.engine.layout import Arrangement, Layout, Pile, dealt, picked, shuffled
from kibitz.engine.moves import Event, Move
from kibitz.engine.option_types import plain_name
from kibitz.engine.options import GameOptions, read_options
from kibitz.engine.view import DealResult, Standing, View

_THINNEST_CUT = 5


class Deal(ABC, Generic[GameOptions]):
    """One deal in play: the Python face of the game's kernels.

    Only `state` is changed in place. Every other attribute is immutable and replaced whole, so copies can share it.
    """

    state: Array  # a structured array of one element
    to_move: tuple[int, ...]  # ascending, and empty once the deal is over
    history: tuple[Event, ...] = ()

    @abstractmethod
    def play(self, seat: int, move: Move) -> Move | None:
        """Make the move of a seat that owes one, or raise IllegalMove and change nothing.

        A move that was shorthand, such as `all in`, is returned in full for the record.
        """

    @abstractmethod
    def view(self, seat: int, standing: Standing[GameOptions]) -> View[GameOptions]:
        """Built from a list of what the seat may know, never by deleting from the state."""

    @abstractmethod
    def result(self, standing: Standing[GameOptions]) -> DealResult:
        """Called once, when nobody owes a move."""

    def scores(self, standing: Standing[GameOptions]) -> tuple[float, ...]:
        """The running totals in mid-deal. In most games they wait for the deal's end."""
        return standing.scores

    def copy(self) -> Self:
        twin = copy(self)
        twin.state = np.frombuffer(bytearray(self.state.tobytes()), self.state.dtype)  # `copy` goes field by field
        return twin


class Rules(ABC, Generic[GameOptions]):
    """A game's options, its deck, its moves as text, and how deals add up to a match."""

    name: ClassVar[str]
    title: ClassVar[str]
    presets: ClassVar[Mapping[str, Mapping[str, object]]]  # the first is the default
    lowest_wins: ClassVar[bool] = False
    cuts: ClassVar[bool] = False
    reshuffles: ClassVar[bool] = False
    result_type: ClassVar[type[DealResult]] = DealResult
    options_type: type[GameOptions]

    def options(self, preset: str | None = None, given: Mapping[str, object] | None = None) -> GameOptions:
        """A preset, with the options `given` on top."""
        name = next(iter(self.presets)) if preset is None else plain_name(preset)
        if name not in self.presets:
            raise unknown("preset", preset, self.presets, self.title)
        return read_options(self.options_type, {**self.presets[name], **(given or {})}, self.title)

    def settled(self, options: GameOptions, seed: int) -> GameOptions:
        """The options, with whatever they leave to chance decided for one match."""
        return options

    def deck(self, options: GameOptions) -> Pile:
        return DECK

    def read_pile(self, cards: str | Sequence[object]) -> Pile:
        return read_cards(cards)

    def lay_out(self, standing: Standing[GameOptions], seed: int, fixed: Arrangement) -> Layout:
        """Shuffle and deal, around any cards that are fixed. The shuffle depends on the seed and the deal's number."""
        key, deck = f"{self.name} {seed} {standing.deal}", self.deck(standing.options)
        order, cut, reshuffle = shuffled(deck, key), None, fixed.reshuffle
        if self.cuts:
            cut = fixed.cut or picked(range(_THINNEST_CUT, len(deck) - _THINNEST_CUT + 1), f"{key} cut")
            order = order[cut:] + order[:cut]
        if self.reshuffles:
            reshuffle = reshuffle or shuffled(deck, f"{key} reshuffle")
        return Layout(*dealt(order, self.hand_sizes(standing), fixed), cut, reshuffle)

    def opening(self, options: GameOptions) -> Standing[GameOptions]:
        """The match before its first deal."""
        scores = self.opening_scores(options)
        if self.decided(options, scores):
            raise KibitzError(f"With scores of {listed(scores, 'and')} the match is over already. Start from others.")
        return Standing(options, 0, self.first_dealer(options), scores)

    def opening_scores(self, options: GameOptions) -> tuple[float, ...]:
        return options.scores or (0,) * options.players

    def first_dealer(self, options: GameOptions) -> int:
        return options.players - 1 if options.dealer is None else options.dealer

    def next_dealer(self, standing: Standing[GameOptions], result: DealResult) -> int:
        return (standing.dealer + 1) % standing.options.players

    def standing_before(self, after: Standing[GameOptions]) -> Standing[GameOptions]:
        """How the match stood as `after.last_deal` began."""
        assert after.last_deal
        scores = tuple(map(sub, after.last_deal.scores, after.last_deal.points))
        return Standing(after.options, after.deal, after.dealer, scores)

    def options_from(self, standing: Standing[GameOptions]) -> GameOptions:
        """The options of a match that starts where this one stands."""
        scores, deals = tuple(map(round, standing.scores)), standing.options.deals
        if scores != standing.scores:
            raise KibitzError("A record starts from whole scores, and this sample does not. Save the real game.")
        return replace(standing.options, scores=scores, dealer=standing.dealer, deals=deals and deals - standing.deal)

    def upsets(self, options: GameOptions) -> list[tuple[float, ...]]:
        """Final scores so rare and so far from the usual that a short run of matches cannot be trusted to show them."""
        return []

    def final_scores(self, options: GameOptions, results: Sequence[DealResult]) -> tuple[float, ...]:
        """The scores that decide the match, with any bonuses that wait for its end."""
        return results[-1].scores

    @abstractmethod
    def view_type(self, standing: Standing[GameOptions]) -> type[View[GameOptions]]: ...

    @abstractmethod
    def hand_sizes(self, standing: Standing[GameOptions]) -> tuple[int, ...]: ...

    @abstractmethod
    def start(self, standing: Standing[GameOptions], layout: Layout) -> Deal[GameOptions]: ...

    @abstractmethod
    def read_move(self, text: str) -> Move:
        """A move as people type it, legal or not. Raises KibitzError if it is no move of this game."""

    @abstractmethod
    def decided(self, options: GameOptions, scores: tuple[float, ...]) -> bool:
        """Whether these scores end the match."""
