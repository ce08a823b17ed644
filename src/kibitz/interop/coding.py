"""One game under one set of options, as numbers: all that the batch and PettingZoo environments have in common."""

from collections.abc import Mapping

import numpy as np

from kibitz.api.matches import start
from kibitz.core.errors import KibitzError, listed
from kibitz.core.jit import Array
from kibitz.engine.env.encoding import NOBODY
from kibitz.games import spec_of


class Coding:
    def __init__(self, name: str, preset: str | None, given: Mapping[str, object]) -> None:
        self.spec, opening = spec_of(name), start(name, preset, given, 0).view(0).standing
        if self.spec.encoding is None:
            raise KibitzError(f"{self.spec.rules.title} has no encoding as numbers. Play it through `kibitz.new`.")
        self.options, self.encoding = opening.options, self.spec.encoding
        self.actions = self.encoding.actions(self.options)
        self.observation = self.encoding.observation(self.options)
        self.size = self.observation.itemsize // np.dtype(np.float32).itemsize
        self.blank_deal, self.blank_match = self.encoding.blanks(self.options)
        match, deck = self.blank_match[0], self.spec.rules.deck(self.options)
        match["players"], match["deals"] = self.options.players, self.options.deals or 0
        match["dealer"], match["turn"] = opening.dealer, NOBODY
        match["deck_size"], match["reshuffles"] = len(deck), self.spec.rules.reshuffles
        match["scores"][: self.options.players] = opening.scores
        match["deck"][: len(deck)] = match["reshuffle"][: len(deck)] = deck

    def parts(self, observations: Array) -> dict[str, Array]:
        flat = np.ascontiguousarray(observations, np.float32)
        if flat.shape[-1] != self.size:
            raise KibitzError(f"An observation of this game has {self.size} numbers, not {flat.shape[-1]}.")
        named = flat.view(self.observation)[..., 0]
        return {name: named[name] for name in self.observation.names or () if self.observation[name].itemsize}

    def refusal(self, action: object, mask: Array) -> str:
        legal = [f"{number} ({self.actions[number]})" for number in np.flatnonzero(mask)]
        return f"{action} is not a legal action. Follow the mask: choose {listed(legal)}."
