"""The coach's figures under the variants, from deals played out by their network."""

from collections import Counter
from math import hypot

import numpy as np

from kibitz.ai.stats import estimate, gap
from kibitz.core.cards import RANKS, Cards, mask_of
from kibitz.core.jit import Array
from kibitz.engine.advice import Advice, Choice
from kibitz.engine.moves import Move
from kibitz.games.poker.ai.variants.odds import draw_values
from kibitz.games.poker.ai.variants.search import Search
from kibitz.games.poker.ai.variants.throws import book_count
from kibitz.games.poker.coach.evidence import category_of
from kibitz.games.poker.coach.likely_hands import KINDS, kind_of_hand
from kibitz.games.poker.rules.hands.high import CATEGORY_SHIFT, MAJOR_SHIFT, STRAIGHT
from kibitz.games.poker.rules.hands.rankings import LOW, hand_value
from kibitz.games.poker.rules.options import ACE_TO_FIVE, PokerOptions
from kibitz.games.poker.rules.view import PokerView

_BLUR = 0.04  # of the pot: an allowance for the ranges, which all the deals share
_DEALS, _FEWEST_DEALS = 1000, 100  # at effort 1, for the chances of a showdown and for the ranges
_LOWS = {"a seven or better": "7", "an eight": "8", "a nine": "9", "a ten or a jack": "J"}
_ONE_CARD, _WORSE = "four low cards and one to throw", "a worse hand"


def bare_advice(view: PokerView, played: Move, effort: float) -> Advice:
    """With facts, but no reasons yet. The expert's moves come first, and the rest follow by value."""
    search, blur = Search(view, effort), _BLUR * (view.pot + view.to_call)
    mix, deals = search.mix, search.deals(max(_FEWEST_DEALS, round(_DEALS * effort)))
    outcomes = search.race(dict.fromkeys([*mix, *view.moves, played]), kept={*mix, played, view.moves[0]})
    best = outcomes[next(iter(mix))]["chips"]
    showdown = 0.0 if view.phase == "draw" else search.showdown_chance(deals)
    choices = []
    for move, met in outcomes.items():
        lead, error = gap(best, met["chips"])
        value = met["chips"].mean() if len(met) == len(best) else min(best.mean() - lead, met["chips"].max())
        if view.phase == "draw":
            facts = {"wins_showdown": search.showdown_chance(deals, move), **_facts_of_draw(view, move)}
        else:
            facts = {"wins_showdown": showdown, **_facts_of_bet(view, move, met)}
        error = hypot(error, blur) * (move != next(iter(mix)))
        choices.append(Choice(move, max(float(value), _floor(view, move)), mix.get(move, 0.0), error, facts=facts))
    choices.sort(key=lambda choice: (choice.move != next(iter(mix)), -choice.probability, -choice.value))
    beliefs = {seat: _likely_hands(view, deals["hands"][:, seat].tolist()) for seat in view.opponents}
    line, error = tuple(search.likeliest_line(choices[0].move)), hypot(estimate(best)[1], blur)
    return Advice(choices[0].value, False, tuple(choices), "", "chips", error, beliefs, line)


def _floor(view: PokerView, move: Move) -> float:
    """Whatever follows the move, the seat can fold."""
    price = move.amount - view.bets[view.seat] if move.amount else view.to_call * (move == "call")
    return -float(view.paid[view.seat] + price)


def _facts_of_bet(view: PokerView, move: Move, met: Array) -> dict[str, float]:
    facts = {"needed_to_call": view.to_call / (view.winnable + view.to_call)} if view.to_call else {}
    if move.amount and "all in" not in view.status:
        facts["all_fold"] = float(met["all_fold"].mean())
    elif move == "check":
        facts["someone_bets"] = float(met["someone_bets"].mean())
    return facts


def _facts_of_draw(view: PokerView, move: Move) -> dict[str, float]:
    """These are exact."""
    options, hand = view.options, mask_of(view.hand)
    unseen = options.deck & ~(hand | mask_of(view.thrown))
    values = draw_values(hand ^ mask_of(move.cards), unseen, options.wild_cards, options.ranking_code)
    if options.is_lowball:
        return {"nine_or_better": float(np.mean(values > _beyond("9", options)))}
    made = values >> CATEGORY_SHIFT
    return {
        "improves": float(np.mean(made > category_of(view))),
        "straight_or_better": float(np.mean(made >= STRAIGHT)),
    }


def _beyond(rank: str, options: PokerOptions) -> int:
    """A value that all lows to this rank exceed, and no other hand."""
    return LOW - (2 << RANKS.index(rank) + (options.ranking_code == ACE_TO_FIVE) << MAJOR_SHIFT)


def _kind_of_low(view: PokerView, hand: Cards) -> str:
    held = hand, view.options.wild_cards, view.options.ranking_code
    if view.draws_left + (view.phase == "draw") and book_count(*held, view.draws_left, False) == 1:
        return _ONE_CARD
    value = hand_value(*held)
    return next((kind for kind, rank in _LOWS.items() if value > _beyond(rank, view.options)), _WORSE)


def _likely_hands(view: PokerView, hands: list[Cards]) -> dict[str, float]:
    is_low = view.options.is_lowball
    counts = Counter(_kind_of_low(view, hand) if is_low else kind_of_hand(hand, view.options) for hand in hands)
    return {kind: counts[kind] / len(hands) for kind in ((_WORSE, _ONE_CARD, *reversed(_LOWS)) if is_low else KINDS)}
