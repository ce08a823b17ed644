"""Goofspiel's entry in the register of games."""

from kibitz.engine.bots import RandomBot
from kibitz.engine.spec import GameSpec
from kibitz.games.goofspiel.ai.expert import Club, Expert, Perfect
from kibitz.games.goofspiel.ai.habits import OneHigher
from kibitz.games.goofspiel.ai.textbook import Match, PlusTwo
from kibitz.games.goofspiel.coach.advice import GoofspielCoach
from kibitz.games.goofspiel.env.bridge import GoofspielBridge
from kibitz.games.goofspiel.env.encoding import GoofspielEncoding
from kibitz.games.goofspiel.rules.match import RULES
from kibitz.games.goofspiel.rules.rulebook import WORDS, rulebook
from kibitz.games.goofspiel.ui.screen import GoofspielScreen

SPEC = GameSpec(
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
