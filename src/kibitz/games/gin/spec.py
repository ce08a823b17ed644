"""Gin Rummy: its parts, gathered for the register of games."""

from kibitz.ai.generic import game_spec
from kibitz.games.gin.ai.expert import Club, Expert
from kibitz.games.gin.ai.textbook import Textbook
from kibitz.games.gin.coach.advice import GinCoach
from kibitz.games.gin.env.bridge import GinBridge
from kibitz.games.gin.env.encoding import GinEncoding
from kibitz.games.gin.env.opponents import OPPONENTS
from kibitz.games.gin.rules.determinize import determinize
from kibitz.games.gin.rules.match import RULES
from kibitz.games.gin.rules.rulebook import WORDS, rulebook
from kibitz.games.gin.ui.screen import GinScreen

SPEC = game_spec(
    RULES,
    determinize=determinize,
    bots={"textbook": Textbook, "club": Club, "expert": Expert},
    rulebook=rulebook,
    words=WORDS,
    screen=GinScreen(),
    coach=GinCoach(),
    encoding=GinEncoding(),
    opponents=OPPONENTS,
    bridge=GinBridge(),
    bench=[{"deals": 3}],
)
