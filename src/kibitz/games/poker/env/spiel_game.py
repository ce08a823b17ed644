"""One deal of five-card draw as an OpenSpiel game, over our own kernels. Importing this registers it.

Chance deals a card at a time. A draw is an action for each card thrown, the lowest first, and one to take the new ones.
"""

from collections.abc import Mapping
from typing import Any

import pyspiel

from kibitz.core.cards import CARDS, Card, Cards, cards_in
from kibitz.core.errors import KibitzError
from kibitz.games.poker.env.bridge import RAISE_TO, TAKE_CARDS, THROW, PokerBridge
from kibitz.games.poker.rules.hands.high import HAND_SIZE
from kibitz.games.poker.rules.kernels import CALL, CHECK, DRAW, FOLD, RAISE, act, legal_throws, prospect, raise_menu
from kibitz.games.poker.rules.match import RULES
from kibitz.games.poker.rules.opening import opening_state
from kibitz.games.poker.rules.options import MOST_PLAYERS
from kibitz.games.poker.rules.state import DRAWING, OVER

_KINDS = pyspiel.GameType
_TYPE = pyspiel.GameType(
    short_name=PokerBridge.name,
    long_name="Kibitz five-card draw",
    dynamics=_KINDS.Dynamics.SEQUENTIAL,
    chance_mode=_KINDS.ChanceMode.EXPLICIT_STOCHASTIC,
    information=_KINDS.Information.IMPERFECT_INFORMATION,
    utility=_KINDS.Utility.ZERO_SUM,
    reward_model=_KINDS.RewardModel.TERMINAL,
    max_num_players=MOST_PLAYERS,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=False,
    parameter_specification={"rules": "house"},
)
_BARE_ACTIONS = "fold", "check", "call", "take cards"


class DrawPoker(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, parameters: Mapping[str, str] | None = None) -> None:
        text = (parameters or {}).get("rules", "house")
        changes = (change.partition(":") for change in text.replace("+", ",").split(";") if change != "house")
        options = RULES.options(None, {name: value for name, _, value in changes})
        self.standing = RULES.opening(options)
        chips = int(sum(self.standing.scores))
        moves = chips + (options.draws + 1) * (HAND_SIZE + 2) * options.players
        sizes = pyspiel.GameInfo(RAISE_TO + chips + 1, len(CARDS), options.players, -chips, chips, 0.0, moves)
        super().__init__(_TYPE, sizes, {"rules": text})

    def new_initial_state(self) -> "DrawPokerState":
        return DrawPokerState(self)

    def make_py_observer(self, _kind: object = None, parameters: object = None) -> "_Recollection":
        if parameters:
            raise KibitzError("This game's observer takes no parameters. Leave them out.")
        return _Recollection()


class DrawPokerState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: DrawPoker) -> None:
        super().__init__(game)
        self._stacks, self._deals = game.standing.scores, opening_state(game.standing)[1].copy()
        self._stock: Cards = game.standing.options.deck
        self._thrown: Cards = 0
        self._due = [seat for seat, chips in enumerate(self._stacks) if chips for _ in range(HAND_SIZE)]  # a card each
        self._drawn: list[int] = []
        self.told: list[tuple[int | None, str]] = []  # each event, and the one seat that saw it unless all did

    def current_player(self) -> int:
        if self._due:
            return int(pyspiel.PlayerId.CHANCE)
        return int(pyspiel.PlayerId.TERMINAL if self.is_terminal() else self._deals["turn"][0])

    def is_terminal(self) -> bool:
        return bool(self._deals["phase"][0] == OVER)

    def returns(self) -> list[float]:
        now = self._deals["stacks"][0].tolist() if self.is_terminal() else self._stacks
        return [float(after - before) for before, after in zip(self._stacks, now, strict=False)]

    def chance_outcomes(self) -> list[tuple[int, float]]:
        cards = cards_in(self._stock or int(self._deals["muck"][0]))
        return [(int(card), 1 / len(cards)) for card in cards]

    def _legal_actions(self, player: int) -> list[int]:
        (phase, _, to_call, *_), deal = prospect(self._deals), self._deals[0]
        if phase != DRAWING:
            return [
                FOLD,
                CALL if to_call else CHECK,
                *sorted({RAISE_TO + chips for chips in raise_menu(self._deals) if chips}),
            ]
        hand, actions = cards_in(int(deal["hands"][player])), set()
        allowed = legal_throws(int(deal["hands"][player]), int(deal["wild"]), bool(deal["ace_rule"]))
        for subset in (subset for subset in range(2**HAND_SIZE) if allowed >> subset & 1):
            steps = [*(THROW + card for place, card in enumerate(hand) if subset >> place & 1), TAKE_CARDS]
            if steps[: self._thrown.bit_count()] == [THROW + card for card in cards_in(self._thrown)]:
                actions.add(steps[self._thrown.bit_count()])
        return sorted(actions)

    def _apply_action(self, action: int) -> None:
        seat = int(self._deals["turn"][0])
        if self._due:
            self._deal(self._due.pop(0), CARDS[action])
        elif THROW <= action < RAISE_TO:
            self._thrown |= 1 << action - THROW
            self.told.append((seat, self._action_to_string(seat, action)))
        elif action == TAKE_CARDS:
            self._due = [seat] * self._thrown.bit_count()
            self.told.append((None, f"{seat} draws {len(self._due)}"))
            self._draw_once_dealt()
        else:
            act(self._deals, min(action, RAISE), max(action - RAISE_TO, 0))
            self.told.append((None, f"{seat} {self._action_to_string(seat, action)}"))

    def _deal(self, seat: int, card: Card) -> None:
        if not self._stock:
            self._stock, self._deals["muck"] = int(self._deals["muck"][0]), 0
        self._stock ^= 1 << card
        self.told.append((seat, f"gets {card}"))
        if self._thrown:
            self._drawn.append(int(card))
            self._draw_once_dealt()
        else:
            self._deals["hands"][0, seat] |= 1 << card

    def _draw_once_dealt(self) -> None:
        """The kernel takes the cards that chance has picked from the top of its stock."""
        if not self._due:
            self._deals["top"], self._deals["bottom"] = 0, len(self._drawn)
            self._deals["stock"][0, : len(self._drawn)] = self._drawn
            act(self._deals, DRAW, self._thrown)
            self._thrown, self._drawn = 0, []

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return f"deal {CARDS[action]}"
        if action >= RAISE_TO:
            return f"raise {action - RAISE_TO}"
        return f"throw {CARDS[action - THROW]}" if action >= THROW else _BARE_ACTIONS[action]

    def __str__(self) -> str:
        return ", ".join(event if seat is None else f"{seat} {event}" for seat, event in self.told)


class _Recollection:
    """All that a seat has seen, as text. For numbers, use `kibitz.interop.batch`."""

    tensor, dict = None, dict[str, Any]()

    def set_from(self, _state: DrawPokerState, _player: int) -> None:
        pass

    def string_from(self, state: DrawPokerState, player: int) -> str:
        return ", ".join([f"seat {player}", *(event for seat, event in state.told if seat in (None, player))])


pyspiel.register_game(_TYPE, DrawPoker)
