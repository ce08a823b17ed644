"""The Hearts network, trained on for three, five and six players, spot scoring and the scatter pass."""

from kibitz.games.hearts.ai.policy import VARIANTS_FILE, VERSION
from training.card_training import card_training
from training.games.hearts import GAME, blank_tables

_CHANGES = {}, {}, {"jack_of_diamonds": True}, {"moon": "best", "queen_breaks_hearts": True, "first_trick_points": True}
_KINDS = {"players": 3}, {"players": 5}, {"players": 6}, {"scoring": "spot"}, {"passing": "scatter"}
TABLES = (
    *({**kind, **change} for kind in _KINDS for change in _CHANGES),
    *({"players": players, "scoring": "spot"} for players in (3, 4, 5)),
    {"players": 3},
)
_METHOD = GAME.method._replace(rate=0.02)  # it starts late in its schedule, with a few hundredths of that left
TRAINING = card_training("hearts_variants", VARIANTS_FILE, VERSION, GAME._replace(method=_METHOD), blank_tables(TABLES))
