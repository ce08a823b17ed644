"""Five-card draw's entry in the register of games."""

from kibitz.engine.bots import RandomBot
from kibitz.engine.kit import Kit
from kibitz.games.poker.coach import PokerCoach
from kibitz.games.poker.encoding import PokerEncoding
from kibitz.games.poker.expert import Club, Expert
from kibitz.games.poker.rulebook import WORDS, rulebook
from kibitz.games.poker.rules import RULES
from kibitz.games.poker.screen import PokerScreen
from kibitz.games.poker.simple_bots import AlwaysCall, AlwaysRaise, Textbook

KIT = Kit(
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
