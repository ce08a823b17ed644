"""The search behind `expert` and the coach: moves race each other through the same sampled deals."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from heapq import nlargest

import numpy as np

from kibitz.ai.neural.card_network import WORKSPACE, chances_of, prepare_for_hidden
from kibitz.ai.neural.search import TO_THE_END, Horizon, NetworkSearch
from kibitz.ai.racing import Race
from kibitz.ai.resampling import resample
from kibitz.core.bits import highest
from kibitz.core.cards import DECK, Card, Cards, cards_in, mask_of
from kibitz.core.jit import Array, Struct, copy_into, kernel
from kibitz.core.rng import Rng
from kibitz.engine.moves import Move, Turn
from kibitz.games.hearts.ai.beliefs import deal_hidden_cards
from kibitz.games.hearts.ai.inference import Impressions, impressions_of, weights
from kibitz.games.hearts.ai.inputs.tells import READING, TELLS, read_tells
from kibitz.games.hearts.ai.likelihood import log_likelihoods
from kibitz.games.hearts.ai.match_equity import match_of
from kibitz.games.hearts.ai.policy import consider, equal_cards, is_settled, list_moves, network_for, roll_out
from kibitz.games.hearts.ai.position import POSITION, advance
from kibitz.games.hearts.rules.determinize import knowledge
from kibitz.games.hearts.rules.kernels import NOBODY, PASS_SIZE, left_of, legal
from kibitz.games.hearts.rules.moves import PLAYS
from kibitz.games.hearts.rules.options import MOST_SEATS
from kibitz.games.hearts.rules.view import HeartsView

_MOST_PASSES = 12  # that are considered
_CHAIN = 24  # guesses
_GUESSES_EACH, _FEWEST_GUESSES = 3, 12  # for each deal that is wanted, and in all
_DESIGN_EFFECT = 2.5  # of resampling them: measured at 1.9 among other strong players, and 2.7 among its own kind


class Search(NetworkSearch):
    # About three standard errors. In fewer than 60 deals, the queen's rare falls may not have shown in the error.
    race = Race(rounds=5, finalists=3, errors=1.3, fewest_to_judge=60)
    rollouts, trust, doubt = 1500, 10.0, 0.00001
    horizon = TO_THE_END._replace(trace=0.8)

    def __init__(self, view: HeartsView) -> None:
        self.view, self.matches, self._known = view, match_of(view.standing), knowledge(view)
        self._scatters = view.direction == "scatter"
        self.is_untrained = view.options.scoring == "spot" and (self._scatters or view.players == MOST_SEATS)
        self.design_effect = 1.0 if view.passing else _DESIGN_EFFECT
        self._nets = network_for(view.options, self._scatters)
        self._works = np.zeros(2, WORKSPACE)
        self._positions = np.zeros(1, POSITION)
        _recall(self._known, self._positions)
        cards = self._card_chances(())
        self.chances = self._pass_chances() if view.passing else {PLAYS[card]: cards[card] for card in cards}

    def _card_chances(self, picked: tuple[Card, ...]) -> dict[int, float]:
        position = self._positions.copy() if picked else self._positions
        _rate(self._nets, self._works, position, self.matches, self.view.seat, np.array(picked, np.int64))
        return chances_of(self._works)

    def _pass_chances(self) -> dict[Move, float]:
        """By beam search, since the policy picks a pass card by card."""
        liked: dict[tuple[Card, ...], float] = {(): 1.0}
        for _ in range(PASS_SIZE):
            longer: dict[tuple[Card, ...], float] = defaultdict(float)
            for picked, chance in liked.items():
                for card, share in self._card_chances(picked).items():
                    longer[self._in_order((*picked, DECK[card]))] += chance * share
            liked = dict(nlargest(_MOST_PASSES, longer.items(), key=lambda item: item[1]))
        return {Move("pass", cards): chance for cards, chance in liked.items()}

    def _in_order(self, cards: Iterable[Card]) -> tuple[Card, ...]:
        return tuple(cards if self._scatters else sorted(cards))

    def deals(self, count: int, rng: Rng) -> Array:
        """If the seat has yet to pass, the others have passed in them."""
        if self.view.passing:
            return self._guesses(count, rng)[0]
        guesses, plausibilities = self._guesses(max(_GUESSES_EACH * count, _FEWEST_GUESSES), rng)
        likelihoods = log_likelihoods(self._nets, self._known, self.matches, guesses)
        weighed = weights(plausibilities, likelihoods, self._impressions, self.view.seat)
        return guesses.take(resample(weighed, count, rng))

    def _guesses(self, count: int, rng: Rng) -> tuple[Array, Array]:
        guesses = np.empty(count, POSITION)
        return guesses, _guess(self._nets, self._works, self._known, self._positions, self.matches, guesses, rng)

    @cached_property
    def _impressions(self) -> Impressions:
        return impressions_of(self.view, self._nets)

    def roll_out(self, moves: Sequence[Move], deals: Array, horizon: Horizon) -> tuple[Array, Array]:
        cards, places = np.unique([self._highest_equals(move) for move in moves], axis=0, return_inverse=True)
        values, ends = np.empty((len(cards), len(deals))), deals[None].repeat(len(cards), axis=0)
        _try_each(self._nets, self._works, self.matches, self.view.seat, cards, horizon, ends, values)
        return values[places], ends.take(places, axis=0)

    def continuation(self, move: Move, deal: Array) -> list[Turn]:
        position, turns = deal.copy(), [(self.view.seat, move)]
        for card in move.cards:
            _advance(position, self.view.seat, int(card))
        while (turn := _next_turn(self._nets, self._works, position, self.matches))[0] != NOBODY:
            turns.append((turn[0], PLAYS[turn[1]]))
            _advance(position, *turn)
        return turns

    def canonical(self, move: Move) -> Move:
        cards = self._highest_equals(move)
        return Move("pass", cards) if self.view.passing else PLAYS[cards[0]]

    def equals(self, play: Move) -> list[Move]:
        """The legal plays that come to the same as this one, itself included."""
        return [PLAYS[card] for card in cards_in(_equals(self._positions, int(play.cards[0])))]

    def _highest_equals(self, move: Move) -> tuple[Card, ...]:
        raised = cards_in(_raised(self._positions, self.view.seat, mask_of(move.cards)))
        return tuple(map(dict(zip(sorted(move.cards), raised, strict=True)).__getitem__, move.cards))


@kernel
def _raised(positions: Array, seat: int, cards: Cards) -> Cards:
    """The cards, each swapped for the highest in the hand that is as good as it."""
    deal, raised = positions[0].deal, 0
    while cards:
        card = highest(cards)
        raised |= 1 << highest(equal_cards(deal, deal.hands[seat] & ~raised, card))
        cards ^= 1 << card
    return raised


@kernel
def _equals(positions: Array, card: int) -> Cards:
    return equal_cards(positions[0].deal, legal(positions[0].deal), card)


@kernel
def _recall(knowns: Array, positions: Array) -> None:
    known, position = knowns[0], positions[0]
    copy_into(position.deal, known.opening)
    for number in range(known.plays):
        advance(position, position.deal.turn, known.played[number])


@kernel
def _rate(nets: Array, works: Array, positions: Array, matches: Array, seat: int, picked: Array) -> None:
    position = positions[0]
    for card in picked:
        advance(position, seat, card)
    list_moves(works[0], position, seat)
    consider(nets[0], works[0], position, matches[0], seat)
    prepare_for_hidden(nets[0], works[0])


@kernel
def _guess(nets: Array, works: Array, knowns: Array, present: Array, matches: Array, deals: Array, rng: Rng) -> Array:
    known, plausibilities, readings = knowns[0], np.empty(len(deals)), np.zeros(MOST_SEATS, READING)
    for step in range(1, known.opening.seats):
        read_tells(readings[left_of(known.opening, known.seat, step)], TELLS, present[0], known.seat, step)
    for number in range(len(deals)):
        starts = number % _CHAIN == 0 or present[0].deal.turn == NOBODY
        copy_into(deals[number], present[0] if starts else deals[number - 1])
        plausibilities[number] = deal_hidden_cards(nets[0], works[0], known, readings, deals[number], starts, rng)
        deal = deals[number].deal
        for step in range(1, deal.seats if deal.turn == NOBODY else 1):
            _pass_by_policy(nets[0], works[1], deals[number], matches[0], left_of(deal, known.seat, step))
    return plausibilities


@kernel
def _pass_by_policy(net: Struct, work: Struct, position: Struct, match: Struct, seat: int) -> None:
    for _ in range(PASS_SIZE):
        list_moves(work, position, seat)
        advance(position, seat, work.moves[consider(net, work, position, match, seat)])


@kernel
def _next_turn(nets: Array, works: Array, positions: Array, matches: Array) -> tuple[int, int]:
    """The seat to play and its favourite card. It is nobody's turn once every point is taken."""
    work, position, seat = works[1], positions[0], positions[0].deal.turn
    if is_settled(position.deal):
        return NOBODY, 0
    list_moves(work, position, seat)
    return seat, work.moves[consider(nets[0], work, position, matches[0], seat)]


@kernel
def _advance(positions: Array, seat: int, card: int) -> None:
    advance(positions[0], seat, card)


@kernel
def _try_each(
    nets: Array, works: Array, matches: Array, seat: int, moves: Array, horizon: Horizon, ends: Array, values: Array
) -> None:
    for place in range(len(moves)):
        for number in range(ends.shape[1]):
            position = ends[place, number]
            for card in moves[place]:
                advance(position, seat, card)
            values[place, number] = roll_out(nets[0], works[1], position, matches[0], seat, horizon)
