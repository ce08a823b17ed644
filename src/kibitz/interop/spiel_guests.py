"""OpenSpiel's policies and bots at our tables."""

import inspect
import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from random import Random
from typing import Any

from kibitz.core.errors import KibitzError, needing
from kibitz.engine.game import read_seed
from kibitz.engine.moves import Move
from kibitz.engine.view import View
from kibitz.interop.spiel_games import bridge_of, check_same, loaded

with needing("openspiel"):
    import pyspiel

_TOLERANCE = 1e-4  # of a sum of probabilities
_STDERR = 2
_MOST_CHAIRS = 64

Mix = Sequence[tuple[int, float]]  # actions, each with its chance


class Guest:
    """An OpenSpiel player as a bot. For each view it builds a state that fits, with the unseen cards made up."""

    by_history = True  # tells `exploit` that the whole past may matter to it

    def __init__(self, source: Any, game: Any, seed: int | None) -> None:
        if isinstance(source, pyspiel.Bot) or not (_is_policy(source) or callable(source)):
            raise KibitzError(
                "Pass an OpenSpiel policy, or a function of `(game, player)` that makes a policy or a bot. "
                "A bot made beforehand could play only one seat."
            )
        self._source, self._game, self._seed = source, game or getattr(source, "game", None), read_seed(seed)
        self._random, self.__name__ = Random(self._seed), getattr(source, "__name__", type(source).__name__)
        self._chairs: dict[tuple[object, int], _Chair] = {}

    def __call__(self, seed: int | None = None) -> "Guest":
        """A fresh one, which is how the arena and `file.py:Name` make their bots."""
        return Guest(self._source, self._game, seed)

    def __reduce__(self) -> tuple[Any, ...]:
        return Guest, (self._source, self._game, self._seed)

    def choose(self, view: View[Any]) -> Move:
        """Its move, for a seat that owes one."""
        mix = self._mix(view, lambda chair, state: [(chair.pick(state, self._random), 1.0)])
        return self._random.choices(list(mix), list(mix.values()))[0]

    def probabilities(self, view: View[Any]) -> dict[Move, float]:
        """The chance of each move, if its source can state them."""
        return self._mix(view, _Chair.stated)

    def _mix(self, view: View[Any], ask: Callable[["_Chair", Any], Mix]) -> dict[Move, float]:
        if not isinstance(view, View) or not view.moves:
            raise KibitzError("A bot takes the view of a seat that owes a move. Pass `game.view(game.to_move[0])`.")
        bridge, chair = bridge_of(view.game), self._chair(view)
        state = chair.state_after(bridge.history(view, self._random)) if len(view.moves) > 1 else None
        if (
            state is None or state.is_terminal()
        ):  # OpenSpiel plays forced last moves itself, and voids some deals sooner
            return dict.fromkeys(view.moves, 1 / len(view.moves))
        moves, mix = {frozenset(bridge.actions(move)): move for move in view.moves}, defaultdict[Move, float](float)

        def follow(state: Any, taken: tuple[int, ...], reach: float) -> None:
            for action, chance in ask(chair, state):
                chosen = (*taken, action)
                if move := moves.get(frozenset(chosen)):
                    mix[move] += reach * chance
                elif action not in taken and any(whole.issuperset(chosen) for whole in moves):
                    follow(state.child(action), chosen, reach * chance)
                else:
                    mix[bridge.instead(view, chosen)] += reach * chance

        follow(state, (), 1.0)
        return dict(mix)

    def _chair(self, view: View[Any]) -> "_Chair":
        bridge = bridge_of(view.game)
        options, player = place = bridge.options_at(view), bridge.player(view)
        if place not in self._chairs:
            if len(self._chairs) >= _MOST_CHAIRS:  # in poker, each deal's stacks make a new game
                self._chairs.clear()
            game = loaded(bridge, options)
            if self._game:
                check_same(self._game, game)
            self._chairs[place] = _Chair(self._agent(self._game or game, player), self._game or game, player)
        return self._chairs[place]

    def _agent(self, game: Any, player: int) -> Any:
        if _is_policy(self._source):
            return self._source
        seeded = {"seed": self._random.getrandbits(31)} if _takes_seed(self._source) else {}
        made = self._source(game, player, **seeded)
        if not (_is_policy(made) or isinstance(made, pyspiel.Bot)):
            raise KibitzError(f"{self.__name__} must return an OpenSpiel policy or bot, not {type(made).__name__}.")
        return made


class _Chair:
    """A policy or a bot, as one player of one game."""

    def __init__(self, agent: Any, game: Any, player: int) -> None:
        self._agent, self._player, self._is_bot = agent, player, not _is_policy(agent)
        self._undealt = game.new_initial_state()  # a clone of this is far cheaper than a new one
        self._jumps = self._is_bot and _can_restart_at(agent, self._undealt)

    def state_after(self, history: Sequence[int]) -> Any:
        """A bot that cannot jump to a state is restarted, and told of each action if it can take them."""
        state, waiting, agent = self._undealt.clone(), list(history), self._agent
        if self._is_bot and not self._jumps:
            agent.restart()
        follows = self._is_bot and not self._jumps and agent.provides_force_action()
        while waiting and not state.is_terminal():
            if state.is_simultaneous_node():
                joint, waiting = waiting[: state.num_players()], waiting[state.num_players() :]
                if len(joint) == state.num_players():
                    state.apply_actions(joint)
                continue
            action = waiting.pop(0)
            if follows and state.current_player() == self._player:
                agent.force_action(state, action)
            elif follows:
                agent.inform_action(state, state.current_player(), action)
            state.apply_action(action)
        return state

    def pick(self, state: Any, chance: Random) -> int:
        if self._is_bot:
            return int(self._bot_at(state).step(state))
        actions, chances = zip(*self.stated(state), strict=True)
        return int(chance.choices(actions, chances)[0])

    def stated(self, state: Any) -> Mix:
        if not self._is_bot:
            whose = [self._player] if state.is_simultaneous_node() else []
            mix = dict(self._agent.action_probabilities(state, *whose))
        elif self._agent.provides_policy():
            mix = dict(self._bot_at(state).step_with_policy(state)[0])
        else:
            raise KibitzError("This OpenSpiel bot does not state its probabilities. Pass a policy, or use the arena.")
        total = sum(mix.values())
        if not abs(total - 1) < _TOLERANCE or min(mix.values()) < 0:
            raise KibitzError(f"This OpenSpiel player's probabilities are {mix}. Make them add up to 1.")
        return [(int(action), float(chance / total)) for action, chance in mix.items() if chance]

    def _bot_at(self, state: Any) -> Any:
        if self._jumps:
            self._agent.restart_at(state)
        return self._agent


def _is_policy(agent: object) -> bool:
    return not isinstance(agent, type) and hasattr(agent, "action_probabilities")


def _takes_seed(maker: Callable[..., object]) -> bool:
    with suppress(ValueError):  # compiled functions have no signature
        return "seed" in inspect.signature(maker).parameters
    return False


def _can_restart_at(bot: Any, state: Any) -> bool:
    """Only trying tells, and OpenSpiel prints every error that it raises."""
    with _silenced(), suppress(pyspiel.SpielError, NotImplementedError):
        bot.restart_at(state)
        return True
    return False


@contextmanager
def _silenced() -> Iterator[None]:
    kept, nowhere = os.dup(_STDERR), os.open(os.devnull, os.O_WRONLY)
    try:
        os.dup2(nowhere, _STDERR)
        yield
    finally:
        os.dup2(kept, _STDERR)
        os.close(kept)
        os.close(nowhere)
