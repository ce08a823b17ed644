"""OpenSpiel, both ways: our Goofspiel strategies as its policies, and its policies and bots as our bots."""

from typing import Any

from kibitz.api.bot_loader import make_bot
from kibitz.core.errors import KibitzError, needing
from kibitz.games import spec_of
from kibitz.interop.spiel_games import bridge_of, identity, loaded
from kibitz.interop.spiel_guests import Guest

with needing("openspiel"):
    from open_spiel.python.policy import Policy

__all__ = ["bot", "game", "policy"]

_MOST_REMEMBERED = 100_000


def game(name: str, *, rules: str | None = None, **options: object) -> Any:
    """OpenSpiel's game for one deal under these rules. Sealed moves are made in turns, as its algorithms need."""
    return loaded(bridge_of(name), spec_of(name).rules.options(rules, options))


def policy(game: Any, bot: object = "perfect") -> "_BotPolicy":
    """One of our bots as a policy for OpenSpiel's Goofspiel: a name, `file.py:Name` or a bot with `probabilities`."""
    return _BotPolicy(game, bot)


def bot(source: Any, *, game: Any = None, seed: int | None = None) -> Guest:
    """An OpenSpiel policy as one of our bots, or a function of `(game, player)` that makes a policy or a bot.

    `game` is the one that the source was made for, if that is neither its own `.game` nor what `game()` gives.
    """
    return Guest(source, game, seed)


class _BotPolicy(Policy):  # type: ignore[misc]
    def __init__(self, game: Any, bot: Any) -> None:
        self._name, self._parameters = identity(game)
        super().__init__(game, list(range(game.num_players())))
        bridge_of(self._name).view(self._parameters, (), 0)  # a game that our bots cannot play is refused now
        self._bot: Any = make_bot(bot, self._name, 0) if isinstance(bot, str | type) else bot
        if not callable(getattr(self._bot, "probabilities", None)):
            raise KibitzError("A policy states its chances, so the bot needs a method `probabilities(view)`.")
        self._answers: dict[tuple[int, str], dict[int, float]] = {}

    def action_probabilities(self, state: Any, player_id: int | None = None) -> dict[int, float]:
        player = state.current_player() if player_id is None else player_id
        if player < 0:
            raise KibitzError("No one player is to move in this state. Pass `player_id`.")
        if getattr(self._bot, "by_position", False) is not True or self._parameters["imp_info"]:
            return self._ask(state, player)
        # OpenSpiel's algorithms come to each position many times over.
        if len(self._answers) > _MOST_REMEMBERED:
            self._answers.clear()
        if (position := (player, state.observation_string(player))) not in self._answers:
            self._answers[position] = self._ask(state, player)
        return self._answers[position].copy()

    def _ask(self, state: Any, player: int) -> dict[int, float]:
        bridge, rules = bridge_of(self._name), spec_of(self._name).rules
        chances = dict.fromkeys(state.legal_actions(player), 0.0)
        stated = self._bot.probabilities(bridge.view(self._parameters, state.history(), player)) if chances else {}
        for move, chance in stated.items():
            (action,) = bridge.actions(rules.read_move(str(move)))
            if action in chances:
                chances[action] += chance
            elif chance:
                raise KibitzError(f"The bot plays {move} where that is not legal. Mend it.")
        return chances
