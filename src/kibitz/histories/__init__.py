"""Five-card draw hand histories: read PokerStars and PHH files, write PHH, and review the play."""

from kibitz.histories.coaching import HistoryReview, review
from kibitz.histories.hand import Action, Hand, History, Player, Skipped
from kibitz.histories.phh_writer import to_phh
from kibitz.histories.reading import read

__all__ = ["Action", "Hand", "History", "HistoryReview", "Player", "Skipped", "read", "review", "to_phh"]
