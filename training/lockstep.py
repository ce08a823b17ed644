"""Self-play of a card network on a GPU: thousands of tables each make one move, and PyTorch rates them all at once.

The game's own kernels run there, with a thread for each table. A step's decisions are one batch. The tables play a
round of steps, and the learner takes them last first, so that each return is known from the batches before it. There is
no pool of past versions, and no search.
"""

from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from kibitz.ai.neural.card_network import MOST_MOVES, VALUE_UNIT
from kibitz.ai.neural.features import FEATURES
from kibitz.core.jit import Array, copy_into, inlined
from kibitz.core.rng import below
from training.actor_critic import by_place
from training.card_game import DEAL_OVER, DECOYS, CardGame
from training.devices import Piece, for_each_row, on_device, shared
from training.examples import Batch
from training.inputs import DenseRows, Inputs, input_shapes, write
from training.learner import Learner

STEPS_IN_A_ROUND = 48
# At these last steps of a round, only the moves that soon ended a deal have a return, and they are no fair sample.
UNSETTLED_STEPS = 6
_STEPS_TO_MIX = 200  # tables that all begin at once are at first all at the same stage of a deal
_NO_MOVE = -1
_WORK = np.dtype([("count", "i8"), ("moves", "i8", MOST_MOVES), ("features", FEATURES)], align=True)


class Step(NamedTuple):
    inputs: Inputs
    owners: Tensor
    places: Tensor
    chosen: Tensor
    seats: Tensor
    outcomes: Tensor  # [table, seat], and NaN unless the move ended the deal


class Lockstep:
    """It runs on a processor too, but only slowly."""

    def __init__(self, game: CardGame, blanks: Array, tables: int, learner: Learner, seed: int) -> None:
        self._game, self._blanks, self._model = game, blanks, learner.model
        self._device = learner.model.wide.device
        self._advance, self._encode = (for_each_row(piece, self._device) for piece in _pieces_of(game))
        unused = np.zeros(tables, blanks.dtype)
        rngs = np.random.SeedSequence([seed, learner.steps]).generate_state(tables, np.uint64)[:, None]
        self._state = [on_device(array, self._device) for array in (unused, np.zeros(tables, _WORK), rngs)]
        self._every_table = torch.arange(tables, device=self._device)
        self._doubted = self._every_table[: round(DECOYS * tables)]
        self._seats, self._counts = torch.zeros_like(self._every_table), torch.zeros_like(self._every_table)
        self._unknown = torch.full(unused["match"]["scores"].shape, torch.nan, device=self._device)
        self._round: list[Step] = []
        self._returns = self._unknown  # [table, seat], of its next decision
        self._is_mixed = False

    def __call__(self, progress: float) -> list[tuple[Batch, int]]:
        """The next batch, in one piece, and how many deals were played for it."""
        deals = 0 if self._round else self._play_round(progress)
        step = self._round.pop()
        surprises = partial(self._surprises, step, len(self._round) < STEPS_IN_A_ROUND - UNSETTLED_STEPS)
        unsearched = torch.full_like(step.owners, torch.nan, dtype=torch.float32)
        batch = Batch(step.inputs, step.owners, step.places, unsearched, step.chosen, self._doubted, surprises)
        return [(batch, deals)]

    def _play_round(self, progress: float) -> int:
        blanks = on_device(self._game.adjusted(self._blanks, progress), self._device)
        if not self._is_mixed:
            self._make(torch.full_like(self._seats, _NO_MOVE), blanks)
            for _ in range(_STEPS_TO_MIX):
                self._step(blanks)
            self._is_mixed = True
        self._round = [self._step(blanks) for _ in range(STEPS_IN_A_ROUND)]
        self._returns = self._unknown
        return int(sum(step.outcomes[:, 0].isfinite().sum() for step in self._round))

    @torch.no_grad()
    def _step(self, blanks: Any) -> Step:
        tables, seats, counts = len(self._seats), self._seats.clone(), self._counts
        owners, firsts = self._every_table.repeat_interleave(counts), counts.cumsum(0) - counts
        places = torch.arange(len(owners), device=self._device) - firsts[owners]
        shapes = input_shapes(self._game.network, tables, len(owners), len(self._doubted))
        blocks = [torch.zeros(shape, dtype=torch.int16, device=self._device) for shape in shapes]
        self._encode(*self._state, shared(firsts), Inputs(*map(shared, blocks)), len(self._doubted))
        inputs = Inputs(*map(DenseRows, blocks))
        logits = self._model.logits(self._model.trunk_of(inputs), inputs, owners)
        picks = by_place(logits - torch.empty_like(logits).exponential_().log(), owners, places, tables).argmax(0)
        return Step(inputs, owners, places, firsts + picks, seats, self._make(picks, blanks))

    def _make(self, picks: Tensor, blanks: Any) -> Tensor:
        outcomes = self._unknown.clone()
        self._advance(*self._state, blanks, *map(shared, (picks, self._seats, self._counts, outcomes)))
        return outcomes

    def _surprises(self, step: Step, is_settled: bool, trace: float, expected: Tensor, forecasts: Tensor) -> Tensor:
        returns, movers = self._returns.where(step.outcomes[:, :1].isnan(), step.outcomes), step.seats[:, None]
        surprises = (returns.gather(1, movers)[:, 0] - forecasts).nan_to_num() * is_settled
        self._returns = returns.scatter(1, movers, (expected + trace * surprises)[:, None])
        return surprises


@cache
def _pieces_of(game: CardGame) -> tuple[Piece, Piece]:
    deal, next_choice, advance, result = game.deal, game.next_choice, game.advance, game.result
    encode_situation, encode_move, encode_hidden = game.encode_situation, game.encode_move, game.encode_hidden
    encode_foresight, encode_decoy = game.encode_foresight, game.encode_decoy

    @inlined
    def make_move(number: int, given: tuple[Any, ...]) -> None:
        """Go on to the table's next choice, in a new deal if this one ends."""
        tables, works, rngs, blanks, picks, seats, counts, outcomes = given
        table, work, rng, seat = tables[number], works[number], rngs[number], DEAL_OVER
        if picks[number] != _NO_MOVE:
            advance(table, work.moves[picks[number]])
            seat = next_choice(table, work, rng)
            for player in range(table.match.seats if seat == DEAL_OVER else 0):
                outcomes[number, player] = result(table, player) / VALUE_UNIT
        while seat == DEAL_OVER:
            copy_into(table, blanks[below(rng, len(blanks))])
            deal(table, rng)
            seat = next_choice(table, work, rng)
        seats[number], counts[number] = seat, work.count

    @inlined
    def encode(number: int, given: tuple[Any, ...]) -> None:
        tables, works, rngs, firsts, inputs, decoys = given
        table, work, features = tables[number], works[number], works[number].features
        encode_situation(features, table)
        write(features, inputs.situations, number)
        encode_hidden(features, table)
        write(features, inputs.hidden, number)
        for place in range(work.count):
            encode_move(features, table, work.moves[place])
            write(features, inputs.moves, firsts[number] + place)
            encode_foresight(features, table, work.moves[place])
            write(features, inputs.foresight, firsts[number] + place)
        if number < decoys:
            encode_decoy(features, table, rngs[number])
            write(features, inputs.decoys, number)

    return make_move, encode
