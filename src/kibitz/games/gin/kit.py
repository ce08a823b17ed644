"""Gin Rummy's entry in the register of games."""

from kibitz.engine.bots import RandomBot
from kibitz.engine.kit import Kit
from kibitz.games.gin.bridge import GinBridge
from kibitz.games.gin.coach import GinCoach
from kibitz.games.gin.encoding import GinEncoding
from kibitz.games.gin.expert import Club, Expert
from kibitz.games.gin.rulebook import WORDS, rulebook
from kibitz.games.gin.rules import RULES
from kibitz.games.gin.screen import GinScreen
from kibitz.games.gin.textbook import Textbook

KIT = Kit(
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
