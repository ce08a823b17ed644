"""The gin network, trained on under the rules in which the first upcard counts."""

from kibitz.games.gin.ai.policy import OKLAHOMA_FILE, VERSION
from kibitz.games.gin.rules.options import PRESETS
from training.card_training import card_training
from training.games.gin import GAME, blank_tables

_OKLAHOMA = PRESETS["oklahoma"]
TABLES = (
    *[_OKLAHOMA] * 6,
    {**_OKLAHOMA, "big_gin_bonus": 31},
    {**_OKLAHOMA, "knock_limit": 10},
    {"opening": "upcard", "knock_limit": "upcard", "spades_double": True},
)
TRAINING = card_training("oklahoma", OKLAHOMA_FILE, VERSION, GAME, blank_tables(TABLES))
