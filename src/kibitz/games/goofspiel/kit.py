"""Goofspiel's entry in the register of games."""

from kibitz.engine.bots import RandomBot
from kibitz.engine.kit import Kit
from kibitz.games.goofspiel.rulebook import WORDS, rulebook
from kibitz.games.goofspiel.rules import RULES
from kibitz.games.goofspiel.screen import GoofspielScreen
from kibitz.games.goofspiel.simple_bots import Match, PlusTwo

KIT = Kit(
    rules=RULES,
    bots={"random": RandomBot, "match": Match, "plus-two": PlusTwo, "textbook": PlusTwo},
    opponent="textbook",
    rulebook=rulebook,
    words=WORDS,
    screen=GoofspielScreen(),
)
