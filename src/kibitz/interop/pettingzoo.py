"""Every game as a PettingZoo environment. An episode is a match."""

import io
import random
from collections.abc import Mapping
from typing import Any

import numpy as np
from rich.console import Console

from kibitz.api.matches import new
from kibitz.core.errors import IllegalMove, KibitzError, listed, needing, unknown
from kibitz.core.jit import Array
from kibitz.engine.game import Game, read_seed
from kibitz.engine.option_types import OneOf, OrNone
from kibitz.interop.coded_game import CodedGame
from kibitz.interop.coding import Coding, coding_of

with needing("pettingzoo"):
    from gymnasium import logger, spaces
    from pettingzoo import AECEnv, ParallelEnv

    from kibitz.interop.spaces import Actions

__all__ = ["env", "parallel_env"]

_RENDER_MODES = ("ansi", "human")
_WIDTH = 100

Observation = dict[str, Array]


def env(name: str, **options: Any) -> "TurnByTurn":
    """An AEC environment. It takes `render_mode`, and whatever `kibitz.new` does."""
    return TurnByTurn(name, **options)


def parallel_env(name: str, **options: Any) -> "AllAtOnce":
    """A parallel environment, for a game in which all move at once. It takes what `env` does."""
    return AllAtOnce(name, **options)


class _Environment:
    """All that the two kinds share."""

    def __init__(
        self, name: str, *, rules: str | None = None, seed: int | None = None, render_mode: Any = None, **options: Any
    ) -> None:
        self._fixed = {key: options.pop(key) for key in ("hands", "stock") if key in options}
        self._coding = coding = coding_of(name, rules, options)
        self._name, self._settings = coding.spec.rules.name, {"rules": rules, **options}
        self._seed = read_seed(seed)
        self._match: CodedGame | None = None
        new(name, **self._settings, **self._fixed)  # wrong cards are refused now, and not at the first reset
        self.render_mode = OrNone(OneOf(*_RENDER_MODES)).read_as("render_mode", render_mode)
        self.metadata = {
            "name": f"kibitz_{self._name}_v0",
            "render_modes": list(_RENDER_MODES),
            "is_parallelizable": coding.encoding.simultaneous,
        }
        self.actions, self.parts = coding.actions, coding.parts
        self.possible_agents = [f"player_{seat}" for seat in range(coding.options.players)]
        self.observation_spaces = {agent: _observation_space(coding) for agent in self.possible_agents}
        self.action_spaces = {agent: Actions(len(coding.actions)) for agent in self.possible_agents}

    @property
    def game(self) -> Game:
        """A copy of the match in play, hidden cards and all: for bots' views, the coach and the record."""
        return self._playing.game.copy()

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Actions:
        return self.action_spaces[agent]

    def observe(self, agent: str) -> Observation:
        """The agent's `observation` and `action_mask`."""
        if agent not in self.possible_agents:
            raise unknown("agent", agent, self.possible_agents)
        observation, mask = self._playing.observe(self.possible_agents.index(agent))
        self.action_spaces[agent].legal = mask.copy()
        return {"observation": observation, "action_mask": mask}

    def render(self) -> str | None:
        """The table as the seat to move sees it."""
        if self.render_mode is None:
            logger.warn('Nothing can be drawn without a "render_mode". Make the environment with one.')
            return None
        text, view = io.StringIO(), self._playing.game.view(max(self._playing.turn, 0))
        console = Console(file=text, width=_WIDTH) if self.render_mode == "ansi" else Console()
        console.print(self._coding.spec.screen.table(view, self.possible_agents))
        return text.getvalue() or None

    def close(self) -> None:
        """There is nothing to release."""

    @property
    def _playing(self) -> CodedGame:
        if self._match is None:
            raise KibitzError("No match has begun. Call `reset` first.")
        return self._match

    def _begin(self, seed: int | None) -> None:
        """A seed deals what it deals in `kibitz.new`, and decides the seeds of the resets that follow."""
        seed = self._seed if seed is None else read_seed(seed)
        self._match = CodedGame(new(self._name, seed=seed, **self._settings, **self._fixed))
        self._seed, self.agents = random.Random(str(seed)).getrandbits(128), self.possible_agents.copy()
        for agent in self.agents:
            self.observe(agent)  # or its action space would keep the last match's mask
        self._show()

    def _check_in_play(self) -> None:
        if self._playing.game.over and not self.agents:
            raise IllegalMove("The match is over. Call `reset` to play again.")

    def _each(self, value: Any) -> dict[str, Any]:
        return dict.fromkeys(self.agents, value)

    def _infos(self) -> dict[str, dict[str, Any]]:
        return {agent: {} for agent in self.agents}

    def _show(self) -> None:
        if self.render_mode == "human":
            self.render()


class TurnByTurn(_Environment, AECEnv):  # type: ignore[misc]
    """A PettingZoo `AECEnv`. What is not explained here is as PettingZoo has it."""

    def reset(self, seed: int | None = None, options: object = None) -> None:
        self._begin(seed)
        self.rewards, self._cumulative_rewards = self._each(0.0), self._each(0.0)
        self.terminations, self.truncations, self.infos = self._each(False), self._each(False), self._infos()
        self.agent_selection = self.agents[self._playing.turn]

    def last(self, observe: bool = True) -> Any:
        self._check_in_play()
        return super().last(observe)

    def step(self, action: int | str | None) -> None:
        """Takes an action's number, or a whole move as `Game.play` does: one that a bot chose, or its text."""
        self._check_in_play()
        if (match := self._playing).game.over:
            self._was_dead_step(action)
            return
        self.rewards = dict(zip(self.agents, match.act(action).tolist(), strict=True))
        self._cumulative_rewards[self.agent_selection] = 0.0
        self._accumulate_rewards()
        self.terminations = self._each(match.game.over)
        self.agent_selection = self.agents[0 if match.game.over else match.turn]
        self._show()


class AllAtOnce(_Environment, ParallelEnv):  # type: ignore[misc]
    """A PettingZoo `ParallelEnv`. What is not explained here is as PettingZoo has it."""

    def __init__(self, name: str, **options: Any) -> None:
        super().__init__(name, **options)
        if not self._coding.encoding.simultaneous:
            raise KibitzError(f"{self._coding.spec.rules.title} is played in turns. Use `env`, not `parallel_env`.")

    def reset(self, seed: int | None = None, options: object = None) -> tuple[dict[str, Any], ...]:
        self._begin(seed)
        return self._observations(), self._infos()

    def step(self, actions: Mapping[str, int | str]) -> tuple[dict[str, Any], ...]:
        self._check_in_play()
        if not isinstance(actions, Mapping) or set(actions) != set(self.agents):
            raise IllegalMove(f"A step takes a dictionary with an action for each of {listed(self.agents, 'and')}.")
        match = self._playing
        legal = [match.checked(seat, actions[agent]) for seat, agent in enumerate(self.agents)]
        rewards = dict(zip(self.agents, np.sum([match.act(action) for action in legal], axis=0).tolist(), strict=True))
        report = self._observations(), rewards, self._each(match.game.over), self._each(False), self._infos()
        self.agents = [] if match.game.over else self.agents
        self._show()
        return report

    def _observations(self) -> dict[str, Observation]:
        return {agent: self.observe(agent) for agent in self.agents}


def _observation_space(coding: Coding) -> spaces.Dict:
    mask = spaces.Box(0, 1, (len(coding.actions),), np.int8)
    return spaces.Dict({"observation": spaces.Box(*coding.bounds()), "action_mask": mask})
