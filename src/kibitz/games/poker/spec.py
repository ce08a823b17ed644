"""Five-card draw: its parts, gathered for the register of games."""

from kibitz.ai.generic import game_spec
from kibitz.games.poker.ai.expert import Club, Expert
from kibitz.games.poker.ai.luck import luck
from kibitz.games.poker.ai.textbook import AlwaysCall, AlwaysRaise, Textbook
from kibitz.games.poker.coach.advice import PokerCoach
from kibitz.games.poker.env.bridge import PokerBridge
from kibitz.games.poker.env.encoding import PokerEncoding
from kibitz.games.poker.env.opponents import OPPONENTS
from kibitz.games.poker.exploit.measure import exploit
from kibitz.games.poker.rules.determinize import determinize
from kibitz.games.poker.rules.match import RULES
from kibitz.games.poker.rules.rulebook import WORDS, rulebook
from kibitz.games.poker.ui.screen import PokerScreen

SPEC = game_spec(
    RULES,
    determinize=determinize,
    bots={
        "always-call": AlwaysCall,
        "always-raise": AlwaysRaise,
        "textbook": Textbook,
        "club": Club,
        "expert": Expert,
    },
    rulebook=rulebook,
    words=WORDS,
    screen=PokerScreen(),
    coach=PokerCoach(),
    encoding=PokerEncoding(),
    opponents=OPPONENTS,
    bridge=PokerBridge(),
    exploit=exploit,
    luck=luck,
    bench=[{"deals": 4}, {"deals": 8, "players": 2}, {"deals": 4, "betting": "no-limit"}],
)
