"""Hearts: its parts, gathered for the register of games."""

from kibitz.ai.generic import game_spec
from kibitz.games.hearts.ai.expert import Club, Expert
from kibitz.games.hearts.ai.textbook import Textbook
from kibitz.games.hearts.coach.advice import HeartsCoach
from kibitz.games.hearts.env.bridge import HeartsBridge
from kibitz.games.hearts.env.encoding import HeartsEncoding
from kibitz.games.hearts.env.opponents import OPPONENTS
from kibitz.games.hearts.rules.determinize import determinize
from kibitz.games.hearts.rules.match import RULES
from kibitz.games.hearts.rules.rulebook import WORDS, rulebook
from kibitz.games.hearts.ui.screen import HeartsScreen

SPEC = game_spec(
    RULES,
    determinize=determinize,
    bots={"textbook": Textbook, "club": Club, "expert": Expert},
    rulebook=rulebook,
    words=WORDS,
    screen=HeartsScreen(),
    coach=HeartsCoach(),
    encoding=HeartsEncoding(),
    opponents=OPPONENTS,
    bridge=HeartsBridge(),
    bench=[{"deals": 1}, {"deals": 1, "scores": (90, 60, 80, 70)}],
)
