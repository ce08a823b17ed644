"""Four invented hands: 501 limit with a dead blind, 502 a side pot, 503 a split pot, and 504 a lone short blind."""

from pathlib import Path

from kibitz import histories

FILE = Path(__file__).parent.parent / "samples" / "pokerstars.txt"
TEXT = FILE.read_text("utf-8")
HANDS = histories.read(TEXT).hands


def changed(old, new, text=TEXT):
    assert old in text
    return text.replace(old, new, 1)


def line_of(words, text):
    return text[: text.index(words)].count("\n") + 1
