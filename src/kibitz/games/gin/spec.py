"""Gin Rummy's entry in the register of games."""

from kibitz.engine.bots import RandomBot
from kibitz.engine.spec import GameSpec
from kibitz.games.gin.ai.expert import Club, Expert
from kibitz.games.gin.ai.textbook import Textbook
from kibitz.games.gin.coach.advice import GinCoach
from kibitz.games.gin.env.bridge import GinBridge
from kibitz.games.gin.env.encoding import GinEncoding
from kibitz.games.gin.rules.match import RULES
from kibitz.games.gin.rules.rulebook import WORDS, rulebook
from kibitz.games.gin.ui.screen import GinScreen

SPEC = GameSpec(
    rules=RULES,
    bots={"random": RandomBot, "textbook": Textbook, "club": Club, "expert": Expert},
    opponent="expert",
    rulebook=rulebook,
    words=WORDS,
    screen=GinScreen(),
    coach=GinCoach(),
    encoding=GinEncoding(),
    bridge=GinBridge(),
)
