"""One seat's decision: the network's mix, and the moves played out in deals that fit what the seat has seen."""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property

import numpy as np

from kibitz.ai.neural.card_network import WORKSPACE, chances_of, sample_move, trained
from kibitz.ai.racing import Race
from kibitz.core.bits import holds, size
from kibitz.core.cards import mask_of
from kibitz.core.jit import Array, Struct, kernel
from kibitz.core.rng import Rng, new_rng
from kibitz.engine.moves import Move, Turn
from kibitz.games.poker.ai.variants.beliefs import PARTICLE, deal_from, track
from kibitz.games.poker.ai.variants.policy import FILE, NETWORK, VERSION, consider
from kibitz.games.poker.ai.variants.position import VERBS, advance, follow, move_named, number_of, opening, seen_moves
from kibitz.games.poker.ai.variants.throws import book_count, throw_of
from kibitz.games.poker.rules.hands.rankings import hand_value
from kibitz.games.poker.rules.kernels import CALL, CHECK, DRAW, act, is_unopened, to_call
from kibitz.games.poker.rules.options import PokerOptions
from kibitz.games.poker.rules.state import DRAWING, OVER
from kibitz.games.poker.rules.view import PokerView

OUTCOME = np.dtype([("chips", "f8"), ("all_fold", "?"), ("someone_bets", "?")], align=True)  # the last two, this round
_RAREST_MOVE = 0.03  # every move is given some chance, and one below this is not worth making
_RACE = Race(rounds=4, finalists=5, fewest_to_judge=40)
_ROLLOUTS, _READINGS = 4000, 40_000  # at effort 1. A reading is the policy's, of one particle at one move
_APART = np.uint64(40)  # bits between the seeds of two deals
_FEWEST_PARTICLES, _MOST_PARTICLES = 100, 6000


def is_untrained(options: PokerOptions) -> bool:
    """The network has met one wild rank at most."""
    return len(options.wild or ()) > 1


class Search:
    def __init__(self, view: PokerView, effort: float) -> None:
        self._view, self._effort, self._rng = view, effort, new_rng(0)
        self._net, self._works = trained(NETWORK, FILE, VERSION)[0], np.zeros(1, WORKSPACE)
        self._opening, self._history = opening(view.standing), seen_moves(view.history)
        self._known, self._logs, self._tables = (part.copy() for part in self._opening)
        catch_up(self._known, self._logs[0], self._history)
        hand, thrown = mask_of(view.hand), mask_of(view.thrown)
        self._known["hands"], self._known["muck"] = 0, thrown & ~hand
        self._known["hands"][0, view.seat] = hand
        self._unseen, self._rivals = view.options.deck & ~(hand | thrown), mask_of(view.opponents)

    @cached_property
    def mix(self) -> dict[Move, float]:
        """How often the expert makes each move. Under rules new to the network, it makes the best by search."""
        consider(self._net, self._works[0], self._known, self._logs[0], self._tables[0])
        chances = {move_named(move): chance for move, chance in chances_of(self._works).items()}
        if is_untrained(self._view.options):
            return {next(iter(self.race(chances))): 1.0}
        kept = {move: chance for move, chance in chances.items() if chance >= _RAREST_MOVE}
        return {move: chance / sum(kept.values()) for move, chance in kept.items()}

    @cached_property
    def _particles(self) -> Array:
        view = self._view
        moves = sum(event.seat in view.opponents and event.verb in VERBS for event in view.history)
        count = min(max(round(self._effort * _READINGS / (moves + 1)), _FEWEST_PARTICLES), _MOST_PARTICLES)
        particles = np.zeros((view.players, count), PARTICLE)
        track(self._net, self._works[0], self._opening, self._history, self._rivals, self._unseen, particles, self._rng)
        return particles

    def deals(self, count: int) -> Array:
        deals = self._known.repeat(count)
        deal_from(self._particles, self._rivals, self._unseen, deals, self._rng)
        return deals

    def race(self, moves: Iterable[Move], kept: Collection[Move] = ()) -> dict[Move, Array]:
        """Each move's outcomes in the same deals, the winner's first. One that fell behind has fewer, unless `kept`."""

        def try_each(field: list[Move], count: int) -> Iterator[Array]:
            deals, luck = self.deals(count), self._rng.copy()
            for move in field:
                outcomes, table = np.zeros(count, OUTCOME), self._tables[0]
                _roll_out(self._net, self._works[0], deals.copy(), self._logs, table, number_of(move), outcomes, luck)
                yield outcomes

        return _RACE.run(moves, try_each, _ROLLOUTS * self._effort, lambda outcomes: outcomes["chips"], kept=kept)

    def showdown_chance(self, deals: Array, draw: Move | None = None) -> float:
        """Of the best hand, if everyone stays in and draws by the book, after any such draw of this seat's."""
        return _check_down(deals.copy(), mask_of(draw.cards) if draw else -1)

    def likeliest_line(self, move: Move) -> Iterator[Turn]:
        """In one sampled deal, until this seat folds or draws. Another's draw tells only how many cards."""
        deals, log, seat = self.deals(1), self._logs.copy()[0], self._view.seat
        while True:
            turn = int(deals["turn"][0])
            yield turn, Move("draw", amount=len(move.cards)) if move.cards and turn != seat else move
            advance(deals, log, number_of(move))
            if deals["phase"][0] == OVER or (turn == seat and move.verb in ("fold", "draw")):
                return
            best = consider(self._net, self._works[0], deals, log, self._tables[0])
            move = move_named(self._works["moves"][0, best].item())


@kernel
def catch_up(deals: Array, log: Struct, history: Array) -> None:
    for seen in history:
        follow(deals, log, seen)


@kernel
def _roll_out(
    net: Struct, work: Struct, deals: Array, logs: Array, table: Struct, move: int, outcomes: Array, luck: Rng
) -> None:
    """Make the move in each deal, and let everyone play on by the policy, each from what it alone knows."""
    spare, rng = logs.copy(), luck.copy()
    for number in range(len(deals)):
        one, deal, spare[0], rng[0] = (
            deals[number : number + 1],
            deals[number],
            logs[0],
            luck[0] + (np.uint64(number) << _APART),
        )
        seat, now, log = deal.turn, deal.round, spare[0]
        chips = deal.stacks[seat] + deal.paid[seat]
        advance(one, log, move)
        while deal.phase != OVER and (holds(deal.live, seat) or is_unopened(deal)):
            advance(one, log, work.moves[sample_move(work, consider(net, work, one, log, table), rng)])
        outcomes[number].chips = deal.stacks[seat] - chips
        outcomes[number].all_fold = deal.round == now and size(deal.live) == 1
        for other in range(deal.players):
            outcomes[number].someone_bets |= log.raised[other, now] > logs[0].raised[other, now]


@kernel
def _check_down(deals: Array, first_throw: int) -> float:
    """The mover's share of the showdowns. A first throw of -1 is none."""
    total = 0.0
    for number in range(len(deals)):
        one, deal, seat = deals[number : number + 1], deals[number], deals[number].turn
        deal.needs_openers, ace_rule = False, deal.ace_rule != 0
        if first_throw >= 0:
            act(one, DRAW, first_throw)
        while deal.phase != OVER:
            if deal.phase == DRAWING:
                hand = deal.hands[deal.turn]
                count = book_count(hand, deal.wild, deal.ranking, deal.draws - deal.round, ace_rule)
                act(one, DRAW, throw_of(hand, deal.wild, deal.ranking, count, ace_rule))
            else:
                act(one, CALL if to_call(deal) else CHECK, 0)
        own, equals, is_beaten = hand_value(deal.hands[seat], deal.wild, deal.ranking), 0, False
        for other in range(deal.players):
            if holds(deal.live, other):
                value = hand_value(deal.hands[other], deal.wild, deal.ranking)
                equals, is_beaten = equals + (value == own), is_beaten or value > own
        total += (not is_beaten) / equals
    return total / len(deals)
