"""Playing a little of a game, to compile its kernels, or read them from the cache, before anyone waits for them."""

from collections.abc import Callable

from kibitz.api.bots import advise
from kibitz.api.matches import start
from kibitz.core.jit import is_compiled, note_compiled
from kibitz.engine.game import Game
from kibitz.games import spec_of

_DEALS = 3  # under each preset: enough to meet a knock, a draw and a showdown
_EFFORT = 0.1  # enough to search
_TURNS_APART = 5


def rules(name: str) -> None:
    for preset in spec_of(name).rules.presets:
        game, bot = start(name, preset, {"deals": _DEALS}, seed=0), spec_of(name).bots[spec_of(name).quick_bot](0)
        shown = set()  # each phase once, since this takes longer than the play
        while not game.over:
            view = game.view(game.to_move[0])
            if (phase := view.moves[0].verb) not in shown:
                shown.add(phase)
                view.to_dict()
            game.play(view.seat, bot.choose(view))
    note_compiled(_module_of(name), rules.__name__)


def opponent(name: str) -> None:
    bot, game = spec_of(name).bots[spec_of(name).opponent](0, _EFFORT), _first_deal(name)
    for _ in range(_TURNS_APART):
        if not game.over:
            game.play(seat := game.to_move[0], bot.choose(game.view(seat)))
    note_compiled(_module_of(name), opponent.__name__)


def coach(name: str) -> None:
    bot, game = spec_of(name).bots[spec_of(name).quick_bot](0), _first_deal(name)
    for turn in range(2 * _TURNS_APART):
        if not game.over:
            view = game.view(game.to_move[0])
            if turn % _TURNS_APART == 0:
                advise(view, effort=_EFFORT)
            game.play(view.seat, bot.choose(view))
    note_compiled(_module_of(name), coach.__name__)


def is_done(part: Callable[[str], None], name: str) -> bool:
    """By any process since the sources last changed, so that what is left is only to read the cache."""
    return is_compiled(_module_of(name), part.__name__)


def _first_deal(name: str) -> Game:
    return start(name, None, {**spec_of(name).bench[0], "deals": 1}, seed=0)


def _module_of(name: str) -> str:
    return f"kibitz.games.{name}.spec"
