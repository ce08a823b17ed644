"""The Hearts network, trained on for three, five and six players, spot scoring and the scatter pass."""

from functools import partial

from kibitz.games.hearts.ai.policy import VARIANTS_FILE
from training.games import hearts

_CHANGES = {}, {}, {"jack_of_diamonds": True}, {"moon": "best", "queen_breaks_hearts": True, "first_trick_points": True}
_KINDS = {"players": 3}, {"players": 5}, {"players": 6}, {"scoring": "spot"}, {"passing": "scatter"}
TABLES = (
    *({**kind, **change} for kind in _KINDS for change in _CHANGES),
    *({"players": players, "scoring": "spot"} for players in (3, 4, 5)),
    {"players": 3},
)

FILE, VERSION, SHIPPED = VARIANTS_FILE, hearts.VERSION, hearts.SHIPPED
GATE_MARGIN, ACTORS = hearts.GATE_MARGIN, hearts.ACTORS
self_play, duels = partial(hearts.self_play, tables=TABLES), partial(hearts.duels, tables=TABLES)
new_model, loss, schedule = hearts.new_model, hearts.loss, hearts.schedule
