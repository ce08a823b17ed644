"""The entry for Hearts in the register of games."""

from kibitz.engine.bots import RandomBot
from kibitz.engine.kit import Kit
from kibitz.games.hearts.bridge import HeartsBridge
from kibitz.games.hearts.coach import HeartsCoach
from kibitz.games.hearts.encoding import HeartsEncoding
from kibitz.games.hearts.expert import Club, Expert
from kibitz.games.hearts.rulebook import WORDS, rulebook
from kibitz.games.hearts.rules import RULES
from kibitz.games.hearts.screen import HeartsScreen
from kibitz.games.hearts.textbook import Textbook

KIT = Kit(
    rules=RULES,
    bots={"random": RandomBot, "textbook": Textbook, "club": Club, "expert": Expert},
    opponent="expert",
    rulebook=rulebook,
    words=WORDS,
    screen=HeartsScreen(),
    coach=HeartsCoach(),
    encoding=HeartsEncoding(),
    bridge=HeartsBridge(),
)
