"""Goofspiel: its parts, gathered for the register of games."""

from kibitz.ai.generic import game_spec
from kibitz.games.goofspiel.ai.expert import Club, Expert, Perfect
from kibitz.games.goofspiel.ai.habits import OneHigher
from kibitz.games.goofspiel.ai.textbook import Match, PlusTwo
from kibitz.games.goofspiel.coach.advice import GoofspielCoach
from kibitz.games.goofspiel.env.bridge import GoofspielBridge
from kibitz.games.goofspiel.env.encoding import GoofspielEncoding
from kibitz.games.goofspiel.env.opponents import OPPONENTS
from kibitz.games.goofspiel.exploit.response import exploit
from kibitz.games.goofspiel.rules.determinize import determinize
from kibitz.games.goofspiel.rules.match import RULES
from kibitz.games.goofspiel.rules.rulebook import WORDS, rulebook
from kibitz.games.goofspiel.ui.screen import GoofspielScreen

SPEC = game_spec(
    RULES,
    determinize=determinize,
    bots={
        "match": Match,
        "plus-two": PlusTwo,
        "textbook": PlusTwo,
        "one-higher": OneHigher,
        "club": Club,
        "expert": Expert,
        "perfect": Perfect,
    },
    rulebook=rulebook,
    words=WORDS,
    screen=GoofspielScreen(),
    coach=GoofspielCoach(),
    encoding=GoofspielEncoding(),
    opponents=OPPONENTS,
    bridge=GoofspielBridge(),
    exploit=exploit,
    bench=[{"cards": 7}, {"cards": 7, "players": 3}],
)
