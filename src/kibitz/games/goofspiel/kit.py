"""Goofspiel's entry in the register of games."""

from kibitz.engine.bots import RandomBot
from kibitz.engine.kit import Kit
from kibitz.games.goofspiel.bridge import GoofspielBridge
from kibitz.games.goofspiel.coach import GoofspielCoach
from kibitz.games.goofspiel.encoding import GoofspielEncoding
from kibitz.games.goofspiel.habits import OneHigher
from kibitz.games.goofspiel.rulebook import WORDS, rulebook
from kibitz.games.goofspiel.rules import RULES
from kibitz.games.goofspiel.screen import GoofspielScreen
from kibitz.games.goofspiel.simple_bots import Match, PlusTwo
from kibitz.games.goofspiel.strong_bots import Club, Expert, Perfect

KIT = Kit(
    rules=RULES,
    bots={
        "random": RandomBot,
        "match": Match,
        "plus-two": PlusTwo,
        "textbook": PlusTwo,
        "one-higher": OneHigher,
        "club": Club,
        "expert": Expert,
        "perfect": Perfect,
    },
    opponent="expert",
    rulebook=rulebook,
    words=WORDS,
    screen=GoofspielScreen(),
    coach=GoofspielCoach(),
    encoding=GoofspielEncoding(),
    bridge=GoofspielBridge(),
)
