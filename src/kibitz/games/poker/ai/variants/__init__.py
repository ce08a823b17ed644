"""Lowball, several draws, openers and the bug, which a card network plays. The blueprint knows none of them."""
