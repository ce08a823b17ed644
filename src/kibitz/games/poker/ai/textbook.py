"""Bots that play their own cards and little else."""

from kibitz.core.cards import mask_of
from kibitz.engine.bots import Player
from kibitz.engine.moves import Move
from kibitz.games.poker.ai.abstraction import grade_of_hand, one_card_draw
from kibitz.games.poker.ai.draw_transitions import draw_transitions
from kibitz.games.poker.ai.variants.textbook import share_of_better_lows
from kibitz.games.poker.ai.variants.throws import book_count, throw_of
from kibitz.games.poker.rules.moves import CALL, CHECK, FOLD, raise_to, throw
from kibitz.games.poker.rules.view import PokerView

_OUTS = (0, 4, 8, 9, 12)  # the cards that fill each kind of one-card draw
_UNSEEN = 47

# Rules of thumb, chosen to give the usual advice: at a table of four, open with jacks and raise with two good pairs.
_BETTING_SHARE = 0.4  # a bet shows about the best two fifths of hands, and each raise two fifths of those
_OUTDRAW = 0.2  # how often the worse hand ends up the better
_BETS_EARLY_WITH, _BETS_LAST_WITH = 0.5, 0.6  # the least chance of being best
_BET_SIZE = 0.75  # of the pot, where the size is free


def _passive_move(view: PokerView) -> Move:
    """Call, or draw as the books say."""
    if view.phase != "draw":
        return CALL if view.to_call else CHECK
    held, ace_rule = (mask_of(view.hand), view.options.wild_cards, view.options.ranking_code), view.options.ace_rule
    return throw(throw_of(*held, book_count(*held, view.draws_left, ace_rule), ace_rule))


def _forceful_move(view: PokerView) -> Move:
    if view.raise_range is None:
        return _passive_move(view)
    least, most = view.raise_range
    return raise_to(min(most, max(least, max(view.bets) + round(_BET_SIZE * (view.pot + view.to_call)))))


def textbook_move(view: PokerView) -> Move:
    if view.phase == "draw":
        return _passive_move(view)
    bets = _bets_this_round(view)
    best = _chance_of_being_best(view, bets)
    if best >= (_BETS_EARLY_WITH if view.draws_left else _BETS_LAST_WITH):
        return _forceful_move(view)
    wins = _chance_after_drawing(view, best, bets) if view.draws_left else best
    return FOLD if wins * (view.winnable + view.to_call) < view.to_call else _passive_move(view)


def _bets_this_round(view: PokerView) -> int:
    bets = 0
    for event in view.history:
        bets = 0 if event.verb in ("pat", "draw") else bets + (event.verb in ("bet", "raise"))
    return bets


def _share_of_better_hands(view: PokerView) -> float:
    if view.options.is_lowball:
        return share_of_better_lows(view)
    grades = draw_transitions(view.options).grades[int(view.phase != "first round")]
    grade = grade_of_hand(mask_of(view.hand), view.options.wild_cards)
    return float(grades[grade + 1 :].sum() + grades[grade] / 2)


def _chance_of_being_best(view: PokerView, bets: int) -> float:
    better = _share_of_better_hands(view)
    beats_the_bettor = max(0.0, 1 - better / max(_BETTING_SHARE**bets, 1e-9))
    return beats_the_bettor * (1 - better) ** (len(view.opponents) - 1)


def _chance_after_drawing(view: PokerView, best: float, bets: int) -> float:
    if view.options.is_lowball:
        return (
            best * (1 - _OUTDRAW)
            + (1 - best) * _OUTDRAW * (1 - _share_of_better_hands(view)) * (1 + view.draws_left) / 2
        )
    draw, _ = one_card_draw(mask_of(view.hand), view.options.wild_cards)
    overtakes = 0 if view.hand_name.endswith("high") else _OUTDRAW / max(1, bets)
    return max(_OUTS[draw] / _UNSEEN, best * (1 - _OUTDRAW) + (1 - best) * overtakes)


class AlwaysCall(Player[PokerView]):
    """Never folds and never raises."""

    def choose(self, view: PokerView) -> Move:
        return _passive_move(view)


class AlwaysRaise(Player[PokerView]):
    """Raises whenever it may, and otherwise calls."""

    def choose(self, view: PokerView) -> Move:
        return _forceful_move(view)


class Textbook(Player[PokerView]):
    """Bets when its hand is probably best, calls when the pot pays for it, and never bluffs."""

    def choose(self, view: PokerView) -> Move:
        return textbook_move(view)
