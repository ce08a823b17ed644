"""Matches between bots, on duplicate deals."""

from kibitz.arena.results import BotFailed, Estimate, Results, Row
from kibitz.arena.run import match

__all__ = ["BotFailed", "Estimate", "Results", "Row", "match"]
