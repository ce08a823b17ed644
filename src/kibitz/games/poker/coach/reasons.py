"""A sentence on each move, made from its facts."""

from collections.abc import Sequence

from kibitz.core.cards import as_text, mask_of
from kibitz.core.errors import counted
from kibitz.engine.advice import Choice
from kibitz.engine.moves import Move
from kibitz.games.poker.ai.variants.throws import book_count, throw_of
from kibitz.games.poker.coach.evidence import category_of
from kibitz.games.poker.rules.hands.high import HIGH_CARD, STRAIGHT
from kibitz.games.poker.rules.hands.names import CATEGORIES
from kibitz.games.poker.rules.view import PokerView, raise_verb

_RANGES = "what the others are likely to hold"
_WORTH_NAMING = 0.15  # a chance of a straight or better that only a four-card draw has
_WORTH_A_BLUFF = 0.05  # a chance that all fold
_WORTH_TELLING = 0.005  # a difference between two draws' chances


def reason(view: PokerView, choice: Choice, choices: Sequence[Choice]) -> str:
    """Why to make a move that the expert makes, or why not to make another. The best of `choices` is first."""
    if not choice.probability:
        return _against(view, choice, choices[0])
    if view.phase == "draw":
        return _for_drawing(view, choice)
    if choice.move.amount:
        return _for_raising(view, choice)
    return _for_the_price(view, choice) if view.to_call else _for_checking(view, choice, choices)


def _claim(view: PokerView, choice: Choice) -> str:
    draws = "a draw" if view.draws_left == 1 else f"{view.draws_left} draws"
    hand = f"{_holding(view)}, after {draws}," if view.draws_left and view.phase != "draw" else view.hand_name
    return f"{hand} wins {_roughly(choice.facts['wins_showdown'])} of showdowns against {_RANGES}"


def _holding(view: PokerView) -> str:
    """In lowball a hand that will draw is known by the cards that it keeps."""
    held = mask_of(view.hand), view.options.wild_cards, view.options.ranking_code
    if not view.options.is_lowball or not (count := book_count(*held, view.draws_left - 1, False)):
        return view.hand_name
    thrown = throw_of(*held, count, False)
    kept = as_text(card for card in view.hand if not thrown >> card & 1)
    return f"a hand that keeps {kept}" if kept else "a hand with no low card"


def _roughly(chance: float) -> str:
    return "under 1%" if chance < 0.01 else "over 99%" if chance > 0.99 else f"about {chance:.0%}"


def _deed(view: PokerView, move: Move) -> str:
    if move.amount:
        return f"{'Bet' if raise_verb(view.bets) == 'bet' else 'Raise to'} {move.amount:,}"
    if view.phase != "draw":
        return move.capitalize()
    kept = as_text(card for card in view.hand if card not in move.cards)
    return (
        "Stand pat" if not move.cards else f"Keep {kept} and draw {len(move.cards)}" if kept else "Draw five new cards"
    )


def _price(view: PokerView, choice: Choice) -> str:
    return f"paying {counted(view.to_call, 'chip')} to win {view.winnable:,} needs {choice.facts['needed_to_call']:.0%}"


def _for_checking(view: PokerView, choice: Choice, choices: Sequence[Choice]) -> str:
    claim = _claim(view, choice)
    if view.lacks_openers:
        return f"Check: you may not open with {view.hand_name}, and staying in costs nothing."
    if choice.facts["wins_showdown"] < 1 / 2:
        return f"Check: {claim}, and staying in costs nothing."
    if bets := choice.facts["someone_bets"]:
        return f"Check, and let them bet: {claim}, and someone bets after you {_roughly(bets)} of the time."
    if not (folds := [each.facts["all_fold"] for each in choices if "all_fold" in each.facts]):
        return f"Check: {claim}."
    uncalled = f"which goes uncalled {_roughly(min(folds))} of the time"
    return f"Check: {claim}, but the weak hands would fold to a bet, {uncalled}."


def _for_raising(view: PokerView, choice: Choice) -> str:
    verb, claim, wins = _deed(view, choice.move), _claim(view, choice), choice.facts["wins_showdown"]
    fair_share = 1 / (len(view.opponents) + 1)
    if wins >= (fair_share if view.draws_left else 1 / 2):
        return f"{verb} for value: {claim}."
    if "all_fold" not in choice.facts:
        return f"{verb} for the side pot: {claim}."
    folds = f"everyone folds {_roughly(choice.facts['all_fold'])} of the time"
    if choice.facts["all_fold"] < _WORTH_A_BLUFF:
        return f"{verb} now and then, so that a raise does not give your hand away: {claim}, and {folds}."
    return f"{verb}: {claim}, and {folds}." if wins >= fair_share else f"{verb} as a bluff: {claim}, but {folds}."


def _for_the_price(view: PokerView, choice: Choice) -> str:
    price, claim = f"{_deed(view, choice.move)}: {_price(view, choice)}", _claim(view, choice)
    if (choice.move == "call") == (choice.facts["wins_showdown"] >= choice.facts["needed_to_call"]):
        return f"{price}, and {claim}."
    waiting = any(view.status[seat] == "in" and view.bets[seat] < max(view.bets) for seat in view.opponents)
    two_with_chips = view.to_call < view.stacks[view.seat] and view.status.count("in") > 1
    if choice.move == "call" and view.draws_left and two_with_chips:
        return f"{price} and {claim}, but a good draw wins more in the betting to come."
    if waiting or (view.draws_left and two_with_chips):
        return f"{price} and {claim}, but there is more betting to come."
    if len({view.paid[seat] for seat in view.opponents}) > 1:
        return f"{price} and {claim}, but not all of them are in every pot."
    return f"{price} and {claim}, which is close."


def _draw_odds(view: PokerView, choice: Choice, fact: str) -> str:
    name = CATEGORIES[category_of(view)]
    held = name if name.startswith(("two", "three", "four", "five")) else f"a {name}"
    aim = f"improves on {held}" if fact == "improves" else "makes a straight or better"
    return f"{_deed(view, choice.move)}: that {aim} {choice.facts[fact]:.1%} of the time"


def _aim_of(view: PokerView, choice: Choice) -> str:
    is_drawing_to_it = category_of(view) < STRAIGHT and choice.facts["straight_or_better"] > _WORTH_NAMING
    return "straight_or_better" if is_drawing_to_it else "improves"


def _low_prospects(view: PokerView, choice: Choice) -> str:
    deed, wins = _deed(view, choice.move), _roughly(choice.facts["wins_showdown"])
    if not choice.move.cards and not view.draws_left:
        return f"{deed}: {_claim(view, choice)}"
    if not choice.move.cards:
        return f"{deed} with {view.hand_name}: you go on to win {wins} of showdowns"
    low = f"that makes a nine or better {choice.facts['nine_or_better']:.1%} of the time"
    return f"{deed}: {low}, and you go on to win {wins} of showdowns"


def _for_drawing(view: PokerView, choice: Choice) -> str:
    if view.options.is_lowball:
        is_snow = not choice.move.cards and category_of(view) > HIGH_CARD
        return _low_prospects(view, choice) + (", but it looks like a made hand." if is_snow else ".")
    if choice.move.cards:
        return f"{_draw_odds(view, choice, _aim_of(view, choice))}."
    if category_of(view) >= STRAIGHT:
        return f"Stand pat: you hold {view.hand_name} already."
    return f"Stand pat with {view.hand_name}: it gives up the chance to improve, but it looks like a made hand."


def _against(view: PokerView, choice: Choice, best: Choice) -> str:
    deed, cost = _deed(view, choice.move), best.value - choice.value
    if choice.move == "fold" and not view.to_call:
        return f"{deed}: there is nothing to call, and a check stays in for free."
    why = _against_a_draw(view, choice, best) if view.phase == "draw" else _against_a_bet(view, choice, best)
    if cost <= choice.error:
        return f"{why}. The expert does not play it here, though it is not known to be worse than {best.move}."
    return f"{why}. It costs {cost:,.1f} chips."


def _against_a_draw(view: PokerView, choice: Choice, best: Choice) -> str:
    if view.options.is_lowball:
        told = f"{_low_prospects(view, choice)}, against {_roughly(best.facts['wins_showdown'])} after {best.move}"
        is_weaker = (
            choice.facts["wins_showdown"] < best.facts["wins_showdown"] or best.value - choice.value <= choice.error
        )
        return told if is_weaker else f"{told}, but it leaves you a worse hand to bet with"
    aim = "straight_or_better" if category_of(view) >= STRAIGHT else _aim_of(view, best)
    if best.facts[aim] - choice.facts[aim] > _WORTH_TELLING:
        return f"{_draw_odds(view, choice, aim)}, against {best.facts[aim]:.1%} after {best.move}"
    if best.value - choice.value <= choice.error:
        return _draw_odds(view, choice, aim)
    return f"{_deed(view, choice.move)}: it leaves you a worse hand to bet with than {best.move} does"


def _against_a_bet(view: PokerView, choice: Choice, best: Choice) -> str:
    deed, claim = _deed(view, choice.move), _claim(view, choice)
    if "all_fold" in choice.facts:
        other = f", against {_roughly(best.facts['all_fold'])} after {best.move}" if "all_fold" in best.facts else ""
        return f"{deed}: {claim}, and everyone folds {_roughly(choice.facts['all_fold'])} of the time{other}"
    if "all_fold" in best.facts and choice.move != "fold":
        return f"{deed}: {claim}, and {best.move} takes the pot at once {_roughly(best.facts['all_fold'])} of the time"
    return f"{deed}: {_price(view, choice)}, and {claim}" if view.to_call else f"{deed}: {claim}"
