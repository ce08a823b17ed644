"""Five-card draw's entry in the register of games."""

from kibitz.engine.bots import RandomBot
from kibitz.engine.spec import GameSpec
from kibitz.games.poker.ai.expert import Club, Expert
from kibitz.games.poker.ai.textbook import AlwaysCall, AlwaysRaise, Textbook
from kibitz.games.poker.coach.advice import PokerCoach
from kibitz.games.poker.env.encoding import PokerEncoding
from kibitz.games.poker.rules.match import RULES
from kibitz.games.poker.rules.rulebook import WORDS, rulebook
from kibitz.games.poker.ui.screen import PokerScreen

SPEC = GameSpec(
    rules=RULES,
    bots={
        "random": RandomBot,
        "always-call": AlwaysCall,
        "always-raise": AlwaysRaise,
        "textbook": Textbook,
        "club": Club,
        "expert": Expert,
    },
    opponent="expert",
    rulebook=rulebook,
    words=WORDS,
    screen=PokerScreen(),
    coach=PokerCoach(),
    encoding=PokerEncoding(),
)
