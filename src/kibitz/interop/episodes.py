"""Many matches for one learning seat, with a bot in the others: compiled if the game has it so, or else in Python."""

from abc import ABC, abstractmethod
from random import Random
from typing import NamedTuple

import numpy as np

from kibitz.api.bot_loader import Entrant, make_bot
from kibitz.core.jit import Array
from kibitz.engine.bots import Bot
from kibitz.engine.env.encoding import NO_ACTION
from kibitz.engine.env.opponents import ANY_SEAT, Learners, Turns
from kibitz.engine.game import Game
from kibitz.engine.option_types import plain_name
from kibitz.interop.coded_game import CodedGame
from kibitz.interop.coding import Coding, generators
from kibitz.interop.views import nearest_listed


class Progress(NamedTuple):
    """A row for each match."""

    observations: Array
    masks: Array
    rewards: Array
    ended: Array
    last_observations: Array  # of a match that ended


class Episodes(ABC):
    def __init__(self, coding: Coding, games: int, seat: int) -> None:
        self._coding, self._seat, self.seats = coding, seat, np.zeros(games, np.int64)

    def start(self, seed: int) -> Progress:
        self._seed(seed)
        return self.step(np.full(len(self.seats), NO_ACTION))

    def step(self, actions: Array) -> Progress:
        games, coding = len(self.seats), self._coding
        seen, last = np.zeros((games, coding.size), np.float32), np.zeros((games, coding.size), np.float32)
        masks = np.zeros((games, len(coding.actions)), np.int8)
        self._fill(actions, progress := Progress(seen, masks, np.zeros(games), np.zeros(games, bool), last))
        return progress

    @abstractmethod
    def _seed(self, seed: int) -> None: ...

    @abstractmethod
    def _fill(self, actions: Array, progress: Progress) -> None: ...


def episodes_against(bot: Entrant, coding: Coding, games: int, seat: int) -> Episodes:
    name = plain_name(bot) if isinstance(bot, str) else None
    if coding.spec.opponents and name in ("random", *coding.spec.opponents):
        return _Compiled(coding, games, seat, str(name))
    return _Interpreted(coding, games, seat, bot)


class _Compiled(Episodes):
    def __init__(self, coding: Coding, games: int, seat: int, bot: str) -> None:
        super().__init__(coding, games, seat)
        self._opponent = coding.spec.opponents[coding.spec.quick_bot if bot == "random" else bot]
        self._mind = self._opponent.mind(coding.opening, games)
        spare = np.zeros(1, coding.observation), np.zeros(len(coding.actions), np.int8)
        self._learners = Learners(seat, bot == "random", self.seats, np.zeros(games), *spare)

    def _seed(self, seed: int) -> None:
        self._envs = self._coding.environments(generators(seed, 0, len(self.seats)))

    def _fill(self, actions: Array, progress: Progress) -> None:
        seen, masks, rewards, ended, last = progress
        turns = Turns(self._coding.named(seen), masks, rewards, ended, self._coding.named(last))
        self._opponent.step(self._envs, self._learners, self._mind, actions, turns)


class _Interpreted(Episodes):
    def __init__(self, coding: Coding, games: int, seat: int, bot: Entrant) -> None:
        super().__init__(coding, games, seat)
        self._bot, self._earned = bot, np.zeros(games)
        self._tables: dict[int, tuple[CodedGame, dict[int, Bot]]] = {}
        make_bot(bot, coding.spec.rules.name, 0)  # a wrong name is refused now

    def _seed(self, seed: int) -> None:
        self._random = Random(str(seed))

    def _fill(self, actions: Array, progress: Progress) -> None:
        for row, action in enumerate(actions.tolist()):
            if is_due := action != NO_ACTION:
                match, seat = self._tables[row][0], int(self.seats[row])
                self._earned[row] += match.act(action)[seat]
                is_due = self._play_on(row)
                progress.rewards[row], progress.ended[row], self._earned[row] = self._earned[row], not is_due, 0
                progress.last_observations[row] = match.observe(seat)[0]
            while not is_due:
                self._begin(row)
                is_due = self._play_on(row)
            progress.observations[row], progress.masks[row] = self._tables[row][0].observe(int(self.seats[row]))

    def _begin(self, row: int) -> None:
        game = Game(self._coding.spec.rules, self._coding.options, self._random.getrandbits(128))
        self.seats[row] = self._random.randrange(game.players) if self._seat == ANY_SEAT else self._seat
        others = (seat for seat in range(game.players) if seat != self.seats[row])
        bots = {seat: make_bot(self._bot, game.name, self._random.getrandbits(32)) for seat in others}
        self._tables[row], self._earned[row] = (CodedGame(game), bots), 0

    def _play_on(self, row: int) -> bool:
        (match, bots), seat = self._tables[row], int(self.seats[row])
        while not (match.game.over or match.is_out(seat)):
            if match.turn == seat:
                return True
            view = match.game.view(match.turn)
            self._earned[row] += match.act(nearest_listed(view, str(bots[view.seat].choose(view))))[seat]
        return False
