"""The entry for Hearts in the register of games."""

from kibitz.engine.bots import RandomBot
from kibitz.engine.spec import GameSpec
from kibitz.games.hearts.ai.expert import Club, Expert
from kibitz.games.hearts.ai.textbook import Textbook
from kibitz.games.hearts.coach.advice import HeartsCoach
from kibitz.games.hearts.env.bridge import HeartsBridge
from kibitz.games.hearts.env.encoding import HeartsEncoding
from kibitz.games.hearts.rules.match import RULES
from kibitz.games.hearts.rules.rulebook import WORDS, rulebook
from kibitz.games.hearts.ui.screen import HeartsScreen

SPEC = GameSpec(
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
