"""A seat's view, from what a player at a real table can type in."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from kibitz.core.cards import DECK, Card, Cards, cards_in, mask_of, read_cards
from kibitz.core.errors import IllegalMove, KibitzError, counted, listed
from kibitz.core.jit import Array, kernel
from kibitz.core.rng import new_rng
from kibitz.engine.option_types import OneOf
from kibitz.games.hearts.coach.memory import remembered_view
from kibitz.games.hearts.rules.blank import new_state
from kibitz.games.hearts.rules.deal import HeartsDeal
from kibitz.games.hearts.rules.determinize import deduced, sample_openings
from kibitz.games.hearts.rules.kernels import DEAL, PASS_SIZE, lay
from kibitz.games.hearts.rules.match import RULES
from kibitz.games.hearts.rules.moves import PLAYS
from kibitz.games.hearts.rules.options import DIRECTIONS, HeartsOptions
from kibitz.games.hearts.rules.view import HeartsView

QUESTIONS = {
    "hand": "The cards that you hold now. Alone, it asks which three to pass.",
    "trick": "The cards of this trick so far, from the lead.",
    "left": "The cards that the others still hold.",
    "gone": "In place of --left: the cards of the finished tricks, in any order.",
    "taken": "The points taken so far by you and then round to your left, such as 0,13,2,0.",
    "voids": "The suits that others have run out of, such as `left: clubs, across: D S`.",
    "played": "In place of those five, if you remember it: every card played so far, in order from the first lead.",
    "direction": "Where this deal's pass goes: left (the default), right, across, hold or scatter.",
    "passed": "The three cards that you passed. In a scatter: left, across, right.",
    "received": "The three cards that you were passed. In a scatter: from right, across, left.",
}
LABELS = {
    "hand": "Your hand",
    "trick": "This trick",
    "left": "Still out",
    "gone": "Gone",
    "taken": "Points taken",
    "voids": "Voids",
    "played": "Played in order",
    "direction": "Pass direction",
    "passed": "You passed",
    "received": "You received",
}
CARD_QUESTIONS = "hand", "trick", "left", "gone", "played", "passed", "received"
_FROM_MEMORY = "left", "gone", "trick", "taken", "voids"
_CHECK = "Check the cards, and the order of --played."

Pile = tuple[Card, ...]


def position(preset: str | None, given: Mapping[str, object], answers: Mapping[str, str]) -> HeartsView:
    """The asker sits in seat 0."""
    options = RULES.options(preset, given)
    cards = {name: _cards(options, answers, name) for name in CARD_QUESTIONS}
    hand, passed, received, played = (cards[name] for name in ("hand", "passed", "received", "played"))
    direction = OneOf(*DIRECTIONS).read_as("direction", answers.get("direction", options.cycle[0]))
    standing = RULES.opening(replace(options, passing=(direction,)))
    if not hand:
        raise KibitzError("Give the cards that you hold, with --hand.")
    if direction == "hold" and (passed or received):
        raise KibitzError("Nobody passes in a hold deal. Change --direction, or leave out --passed and --received.")
    if remembered := [name for name in _FROM_MEMORY if answers.get(name, "").strip()]:
        if played:
            raise KibitzError(f"--played tells the whole deal. Leave it out, or leave out --{remembered[0]}.")
        return remembered_view(standing, cards, answers.get("taken", ""), answers.get("voids", ""))
    _check_counts(options, hand, played)
    if not (passed or received or played or direction == "hold"):
        return HeartsDeal(options, direction, _filled(options, [mask_of(hand)], ())).view(0, standing)
    known = _known_cards(options, hand, played)
    _add_pass(known, options.steps(direction), passed, received)
    deal = HeartsDeal(options, "hold", _filled(options, known, played))
    for card in played:
        try:
            deal.play(deal.to_move[0], PLAYS[card])
        except IllegalMove:
            raise KibitzError(f"The rules forbid {card} there, given the other cards. {_CHECK}") from None
    return replace(deal.view(0, standing), passed=passed, received=received)


def _cards(options: HeartsOptions, answers: Mapping[str, str], name: str) -> Pile:
    cards = read_cards(answers.get(name, ""))
    if any(card not in DECK for card in cards):
        raise KibitzError(f"Hearts has no jokers. Take them out of --{name}.")
    if strays := cards_in(mask_of(cards) & ~options.deck):
        raise KibitzError(f"With {options.players} players there is no {listed(strays)}. Check --{name}.")
    if cards and name in ("passed", "received") and len(cards) != PASS_SIZE:
        raise KibitzError(f"--{name} takes three cards, not {len(cards)}.")
    return cards


def _check_counts(options: HeartsOptions, hand: Pile, played: Pile) -> None:
    if twice := [card for card in hand if card in played]:
        raise KibitzError(f"{twice[0]} is both in --hand and in --played. Take it out of one.")
    if len(hand) != (due := options.hand_size - len(played) // options.players):
        raise KibitzError(
            f"With {counted(len(played), 'card')} played you would hold {due}, not {len(hand)}. "
            "Give all that you hold now in --hand, and every card so far in --played, or those still out in --left."
        )


def _known_cards(options: HeartsOptions, hand: Pile, played: Pile) -> list[Cards]:
    """The cards that each seat is known to have begun the tricks with."""
    if (first := options.opening_card) not in (played[:1] or hand):
        raise KibitzError(f"The {first} opens the play. Give every card from it up to your turn, in --played.")
    state = new_state(options, "hold")
    _attribute(state, np.array(played, np.int64))
    known: list[Cards] = np.roll(state["hands"][0, : options.players], -state["turn"][0]).tolist()
    known[0] |= mask_of(hand)
    return known


@kernel
def _attribute(deals: Array, played: Array) -> None:
    """Play the cards from seat 0 on, leaving each in the hand that it came from."""
    deal = deals[0]
    for card in played:
        seat = deal.turn
        lay(deal, card)
        deal.hands[seat] |= 1 << card


def _add_pass(known: list[Cards], steps: tuple[int, ...], passed: Pile, received: Pile) -> None:
    if strays := cards_in(mask_of(received) & ~known[0]):
        raise KibitzError(f"You received {listed(strays, 'and')}, so each must be in --hand or among your own plays.")
    for card, receiver in zip(passed, steps, strict=False):
        if (sum(known) - known[receiver]) >> card & 1:
            raise KibitzError(f"You passed {card} to one seat, yet another seat holds or played it. {_CHECK}")
        known[receiver] |= 1 << card


def _filled(options: HeartsOptions, known: list[Cards], played: Pile) -> list[Pile]:
    """Any hands that fit. The view will show none but the asker's."""
    opening, deals = new_state(options, "hold", known), np.zeros(1, DEAL)
    opening["turn"] = next((seat for seat, hand in enumerate(known) if hand >> options.opening_card & 1), 0)
    if not sample_openings(deduced(0, opening, played), deals, new_rng(0)):
        raise KibitzError(f"No deal fits that play: somebody failed to follow a suit that they must hold. {_CHECK}")
    return [cards_in(hand) for hand in deals["hands"][0, : options.players].tolist()]
