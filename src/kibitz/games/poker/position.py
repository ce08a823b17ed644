"""A position typed in from a real table."""

import re
from collections.abc import Mapping
from dataclasses import replace

from kibitz.cards import CARDS, DECK, Card, mask_of, read_cards, tidy
from kibitz.engine.layout import Layout
from kibitz.engine.view import Standing
from kibitz.errors import KibitzError, listed, quoted
from kibitz.games.poker.deal import PokerDeal, held
from kibitz.games.poker.hands import HAND_SIZE
from kibitz.games.poker.moves import CALL, CHECK, read_move, throw, throws
from kibitz.games.poker.options import PokerOptions
from kibitz.games.poker.rules import RULES
from kibitz.games.poker.view import PokerView

QUESTIONS = {
    "hand": "The five cards that you hold now. Alone, it asks what to draw.",
    "actions": "Every move since the deal, in order, up to your turn: `check, bet 2, call, draw 3, pat`, or `none`.",
}

# Nobody's cards matter to the betting, so every seat is dealt these, which allow any draw.
_STAND_INS = (*DECK[: HAND_SIZE - 1], DECK[-1])
_ACTION = re.compile(r"STAND PAT|ALL IN|[A-Z]+(?: TO)?(?: ?\d\S*(?: \d{3}\b)*)?|\S+")


def position(preset: str | None, given: Mapping[str, object], answers: Mapping[str, str]) -> PokerView:
    options = RULES.options(preset, given)
    hand, stacks = _read_hand(answers.get("hand"), options.deck), RULES.opening_scores(options)
    if RULES.decided(options, stacks):
        raise KibitzError("At least two players need chips.")
    standing = Standing(options, 0, RULES.first_dealer(options), stacks)
    stock = DECK[HAND_SIZE:][: HAND_SIZE * sum(map(bool, stacks))]
    deal = PokerDeal(standing, Layout((_STAND_INS,) * options.players, stock, 0, CARDS))
    if "actions" in answers:
        _replay(deal, standing, answers["actions"])
    else:
        while (view := deal.view(deal.to_move[0], standing)).phase != "draw":
            deal.play(view.seat, CALL if view.to_call else CHECK)
    view = deal.view(deal.to_move[0], standing)
    cards, name, wild, _ = held(mask_of(hand), options.wild_cards)
    moves = throws(mask_of(hand), options.wild_cards, options.ace_rule) if view.phase == "draw" else view.moves
    return replace(view, hand=cards, hand_name=name, wild=wild, thrown=(), moves=moves)


def _read_hand(text: str | None, deck: int) -> tuple[Card, ...]:
    if text is None:
        raise KibitzError('Give your five cards, as in --hand "KS KD 9H 6C 3S".')
    hand = read_cards(text)
    if len(hand) != HAND_SIZE:
        raise KibitzError(f"A poker hand has five cards, not {len(hand)}.")
    if strangers := [card for card in hand if not deck >> card & 1]:
        raise KibitzError(f"This deck has no {listed(strangers)}. Add --set jokers=2.")
    return hand


def _replay(deal: PokerDeal, standing: Standing[PokerOptions], text: str) -> None:
    for place, action in enumerate([] if tidy(text) == "NONE" else _ACTION.findall(tidy(text)), 1):
        seat, count = deal.to_move[0], re.fullmatch(r"DRAW ?([0-5])", action)
        try:
            if action.startswith("DRAW") and not count:
                raise KibitzError("Say how many cards were drawn, as in `draw 3`.")
            deal.play(seat, throw(mask_of(_STAND_INS[: int(count[1])])) if count else read_move(action))
        except KibitzError as error:
            rule = str(error).partition(" You may keep your hand")[0]
            raise KibitzError(f"Action {place}, {quoted(action.lower())} by seat {seat}, fails. {rule}") from None
        if not deal.to_move:
            raise KibitzError(f'The deal ends at action {place}. Stop at your own turn, or set "players".')
