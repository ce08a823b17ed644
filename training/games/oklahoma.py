"""The gin network, trained on under the rules in which the first upcard counts."""

from functools import partial

from kibitz.games.gin.ai.policy import OKLAHOMA_FILE
from kibitz.games.gin.rules.options import PRESETS
from training.games import gin

_OKLAHOMA = PRESETS["oklahoma"]
TABLES = (
    *[_OKLAHOMA] * 6,
    {**_OKLAHOMA, "big_gin_bonus": 31},
    {**_OKLAHOMA, "knock_limit": 10},
    {"opening": "upcard", "knock_limit": "upcard", "spades_double": True},
)

FILE, VERSION, SHIPPED, GATE_MARGIN, ACTORS = OKLAHOMA_FILE, gin.VERSION, gin.SHIPPED, gin.GATE_MARGIN, gin.ACTORS
self_play, duels = partial(gin.self_play, tables=TABLES), partial(gin.duels, tables=TABLES)
new_model, loss, schedule = gin.new_model, gin.loss, gin.schedule
