"""Every game as a Gymnasium environment for one learning seat, with a bot in the others. An episode is a match."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from kibitz.api.bot_loader import Entrant
from kibitz.core.errors import IllegalMove, KibitzError, needing
from kibitz.core.jit import Array
from kibitz.engine.env.opponents import ANY_SEAT
from kibitz.engine.game import read_seed
from kibitz.engine.option_types import OneOf, OrNone, Whole
from kibitz.interop.coding import coding_of
from kibitz.interop.episodes import Progress, episodes_against
from kibitz.interop.masks import checked, whole_numbers

with needing("gymnasium"):
    from gymnasium import Env, spaces
    from gymnasium.vector import AutoresetMode, VectorEnv
    from gymnasium.vector.utils import batch_space

    from kibitz.interop.spaces import Actions, ActionsOfEach

__all__ = ["env", "vector_env"]

_GAMES = Whole(1, 100_000)


def vector_env(
    name: str, num_envs: int, *, against: Entrant = "textbook", seed: int | None = None, **options: Any
) -> "ManyMatches":
    """`num_envs` matches, stepped together. Besides the game's `rules` and options, it takes:

    `seat`, to keep the learner in one, and `illegal="random"`, to have an illegal action replaced and not refused.
    """
    return ManyMatches(name, num_envs, against, seed, **options)


def env(name: str, *, against: Entrant = "textbook", seed: int | None = None, **options: Any) -> "OneMatch":
    """One match at a time, for tools that take no vector. It takes what `vector_env` does."""
    return OneMatch(ManyMatches(name, 1, against, seed, **options))


class ManyMatches(VectorEnv[Array, Array, Array]):
    """A Gymnasium `VectorEnv`. A match that ends is replaced in the same step."""

    action_space: ActionsOfEach

    def __init__(self, name: str, games: int, against: Entrant, seed: int | None, **options: Any) -> None:
        seat, illegal = options.pop("seat", None), options.pop("illegal", "raise")
        self._coding = coding = coding_of(name, options.pop("rules", None), options)
        seat = OrNone(Whole(0, coding.options.players - 1)).read_as("seat", seat)
        if seat is not None and coding.blank_match["out"][0] >> seat & 1:
            raise KibitzError(f"Seat {seat} has no chips to play with. Choose another.")
        self._forgives = OneOf("raise", "random").read_as("illegal", illegal) == "random"
        self.num_envs = _GAMES.read_as("num_envs", games)
        self.metadata = {"autoreset_mode": AutoresetMode.SAME_STEP, "render_modes": []}
        self.actions, self.parts = coding.actions, coding.parts
        self.single_observation_space = spaces.Box(*coding.bounds())
        self.single_action_space = spaces.Discrete(len(coding.actions))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = ActionsOfEach([len(coding.actions)] * self.num_envs)
        self._episodes = episodes_against(against, coding, self.num_envs, ANY_SEAT if seat is None else seat)
        self._reseed(seed)

    def reset(self, *, seed: int | None = None, options: object = None) -> tuple[Array, dict[str, Any]]:
        """Start every match afresh. With no seed, the cards follow from the last one given."""
        if seed is not None:
            self._reseed(seed)
        progress = self._episodes.start(int(self.np_random.integers(2**63)))
        return progress.observations, self._info(progress)

    def step(self, actions: ArrayLike) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        """If any action is illegal, raise IllegalMove and change nothing."""
        masks = self.action_masks()
        if self._forgives:
            given = whole_numbers(actions, self.num_envs)
            is_legal = (masks & (np.arange(masks.shape[1]) == given[:, None])).any(axis=1)
            actions = np.where(is_legal, given, (masks * (1 + self.np_random.random(masks.shape))).argmax(axis=1))
        progress = self._episodes.step(checked(self._coding, masks.view(np.int8), actions))
        truncated = np.zeros(self.num_envs, bool)
        return progress.observations, progress.rewards, progress.ended, truncated, self._info(progress)

    def action_masks(self) -> Array:
        """The legal actions in each match, as sb3-contrib asks for them."""
        if self.action_space.legal is None:
            raise KibitzError("No match has begun. Call `reset` first.")
        return self.action_space.legal.astype(bool)

    def _reseed(self, seed: int | None) -> None:
        number = read_seed(seed)
        self.np_random = np.random.default_rng([abs(number), number < 0])

    def _info(self, progress: Progress) -> dict[str, Any]:
        self.action_space.legal = progress.masks.copy()
        info: dict[str, Any] = {"action_mask": progress.masks, "seat": self._episodes.seats.copy()}
        info |= {f"_{name}": np.ones(self.num_envs, bool) for name in info}
        if progress.ended.any():
            last = np.full(self.num_envs, None, object)
            for row in np.flatnonzero(progress.ended).tolist():
                last[row] = progress.last_observations[row].copy()
            marks = {"_final_obs": progress.ended.copy(), "_final_info": progress.ended.copy()}
            info |= {"final_obs": last, "final_info": {}, **marks}
        return info


class OneMatch(Env[Array, np.int64]):
    """A Gymnasium `Env`."""

    action_space: Actions

    def __init__(self, matches: ManyMatches) -> None:
        self._matches, self._is_over = matches, False
        self.actions, self.parts = matches.actions, matches.parts
        self.observation_space, self.action_space = matches.single_observation_space, Actions(len(matches.actions))

    def reset(self, *, seed: int | None = None, options: object = None) -> tuple[Array, dict[str, Any]]:
        """Start a match. With no seed, the cards follow from the last one given."""
        super().reset(seed=seed)
        (observation,), info = self._matches.reset(seed=seed)
        self._is_over = False
        return observation, self._info(info)

    def step(self, action: np.int64 | int) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        """If the action is illegal, raise IllegalMove and change nothing."""
        if self._is_over:
            raise IllegalMove("The match is over. Call `reset` to play again.")
        (observation,), (reward,), (ended,), _, info = self._matches.step(np.array([action]))
        self._is_over = bool(ended)
        if ended:
            return info["final_obs"][0], float(reward), True, False, {"action_mask": 0 * info["action_mask"][0]}
        return observation, float(reward), False, False, self._info(info)

    def action_masks(self) -> Array:
        """The legal actions, as sb3-contrib asks for them."""
        return np.array(self._matches.action_masks()[0])

    def _info(self, of_all: dict[str, Any]) -> dict[str, Any]:
        self.action_space.legal = of_all["action_mask"][0].copy()
        return {"action_mask": of_all["action_mask"][0], "seat": int(of_all["seat"][0])}
