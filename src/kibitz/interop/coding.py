"""One game under one set of options, as numbers: all that the environments have in common."""

import operator
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import numpy as np

from kibitz.core.errors import IllegalMove, KibitzError, listed, quoted
from kibitz.core.jit import Array
from kibitz.engine.env.encoding import NOBODY, Environments
from kibitz.engine.moves import Move
from kibitz.engine.view import Standing
from kibitz.games import spec_of

_LARGEST = 1e13  # no score, and no heap of chips, is larger


class Coding:
    def __init__(self, name: str, options: Any) -> None:
        self.spec, self.options = spec_of(name), options
        if self.spec.encoding is None:
            raise KibitzError(f"{self.spec.rules.title} has no encoding as numbers. Play it through `kibitz.new`.")
        self.encoding = self.spec.encoding
        self.actions, self.observation = self.encoding.actions(options), self.encoding.observation(options)
        self.size = self.observation.itemsize // np.dtype(np.float32).itemsize
        self.opening = self.spec.rules.opening(options)
        self.blank_deal, self.blank_match = self.encoding.blanks(options)
        match, deck = self.blank_match[0], self.spec.rules.deck(options)
        match["players"], match["deals"], match["turn"] = options.players, options.deals or 0, NOBODY
        match["deck_size"], match["reshuffles"] = len(deck), self.spec.rules.reshuffles
        match["deck"][: len(deck)] = match["reshuffle"][: len(deck)] = deck
        self.blank_match = self.match_at(self.opening)

    def __reduce__(self) -> tuple[Any, ...]:
        return Coding, (self.spec.rules.name, self.options)

    def match_at(self, standing: Standing[Any]) -> Array:
        matches = np.frombuffer(bytearray(self.blank_match.tobytes()), self.blank_match.dtype)
        match = matches[0]
        match["finished"], match["dealer"] = standing.deal, standing.dealer
        match["scores"][: len(standing.scores)] = standing.scores
        return matches

    def environments(self, rng: Array) -> Environments:
        """A match, not yet dealt, for each generator."""
        blanks = self.blank_deal, self.blank_match
        return Environments(self.blank_deal.repeat(len(rng)), self.blank_match.repeat(len(rng)), rng, *blanks)

    def observe(self, deals: Array, matches: Array, seat: int) -> tuple[Array, Array]:
        """The seat's observation and its mask."""
        observation, mask = np.zeros(self.size, np.float32), np.zeros(len(self.actions), np.int8)
        self.encoding.kernels.observe(deals, matches[0], seat, observation.view(self.observation)[0], mask)
        return observation, mask

    def named(self, observations: Array) -> Array:
        """Rows of numbers as the structs that kernels fill in."""
        return observations.view(self.observation).reshape(len(observations))

    def bounds(self) -> tuple[Array, Array]:
        low, high = np.zeros(self.size, np.float32), np.ones(self.size, np.float32)
        for name in self.parts(low).keys() & self.encoding.numbers:
            self.parts(low)[name][...], self.parts(high)[name][...] = -_LARGEST, _LARGEST
        return low, high

    def parts(self, observations: Array) -> dict[str, Array]:
        flat = np.ascontiguousarray(observations, np.float32)
        if flat.shape[-1] != self.size:
            raise KibitzError(f"An observation of this game has {self.size} numbers, not {flat.shape[-1]}.")
        named = flat.view(self.observation)[..., 0]
        return {name: named[name] for name in self.observation.names or () if self.observation[name].itemsize}

    def legal(self, action: Any, mask: Array) -> int:
        """The action as a plain number. Raises IllegalMove unless the mask has it."""
        try:
            number = operator.index(action)
        except TypeError:
            raise IllegalMove(self.refusal(quoted(action), mask)) from None
        if not (0 <= number < len(mask) and mask[number]):
            raise IllegalMove(self.refusal(number, mask))
        return number

    def offers(self, deals: Array, matches: Array, mask: Array) -> dict[int, Move | None]:
        """Each legal action, with the move that it makes, or None if it is only a part of one."""
        return {action: self.encoding.move(deals, matches[0], action) for action in np.flatnonzero(mask).tolist()}

    def action_towards(self, move: Move, deals: Array, matches: Array, mask: Array) -> int:
        """The one that makes it, or else the first of its parts that is on offer."""
        offers = {made or self.actions[action]: action for action, made in self.offers(deals, matches, mask).items()}
        return next(offers[name] for name in (move, *move.split()) if name in offers)

    def refusal(self, action: object, mask: Array) -> str:
        legal = [f"{number} ({self.actions[number]})" for number in np.flatnonzero(mask)]
        return f"{action} is not a legal action. Follow the mask: choose {listed(legal)}."


def coding_of(name: str, preset: str | None, given: Mapping[str, object]) -> Coding:
    return Coding(name, spec_of(name).rules.options(preset, given))


@lru_cache(maxsize=64)
def coding_for(name: str, options: Any) -> Coding:
    return Coding(name, options)


def generators(seed: int, resets: int, count: int) -> Array:
    return np.random.SeedSequence([abs(seed), seed < 0], spawn_key=[resets]).generate_state(count, np.uint64)
