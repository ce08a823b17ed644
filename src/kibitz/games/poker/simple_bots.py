"""Bots that play their own cards and little else."""

import numpy as np

from kibitz.cards import mask_of
from kibitz.engine.bots import Player
from kibitz.engine.moves import Move
from kibitz.games.poker.census import census
from kibitz.games.poker.grades import FLOORS, natural_count, one_card_draw, usual_throw
from kibitz.games.poker.hands import strength
from kibitz.games.poker.moves import CALL, CHECK, FOLD, raise_to, throw
from kibitz.games.poker.view import PokerView

# The usual figures of draw-poker books.
_OUTS = (0, 4, 8, 9, 12)  # the cards that fill each kind of one-card draw
_UNSEEN = 47
_BETTING_SHARE = 0.4  # a bet shows about the best two fifths of hands, and each raise two fifths of those
_OUTDRAW = 0.2  # how often the worse hand ends up the better
_BETS_WITH = {"first round": 0.5, "second round": 0.6}  # the least chance of being best
_BET_SIZE = 0.75  # of the pot, where the size is free


def natural_draw(view: PokerView) -> Move:
    hand, wild, ace_rule = mask_of(view.hand), view.options.wild_cards, view.options.ace_rule
    return throw(usual_throw(hand, wild, natural_count(hand, wild, ace_rule), ace_rule))


def _usual_raise(view: PokerView) -> Move:
    least, most = view.raise_range or (0, 0)
    return raise_to(min(most, max(least, max(view.bets) + round(_BET_SIZE * (view.pot + view.to_call)))))


class AlwaysCall(Player[PokerView]):
    """Never folds and never raises. It draws as the books say."""

    def choose(self, view: PokerView) -> Move:
        return natural_draw(view) if view.phase == "draw" else self.bet(view)

    def bet(self, view: PokerView) -> Move:
        return CALL if view.to_call else CHECK


class AlwaysRaise(AlwaysCall):
    """Raises whenever it may."""

    def bet(self, view: PokerView) -> Move:
        return _usual_raise(view) if view.raise_range else super().bet(view)


class Textbook(AlwaysCall):
    """Bets when its hand is probably best, calls when the pot pays for it, and never bluffs.

    At a table of four, that is opening with jacks or better.
    """

    def bet(self, view: PokerView) -> Move:
        best = _chance_of_being_best(view)
        if view.raise_range and best >= _BETS_WITH[view.phase]:
            return _usual_raise(view)
        if view.to_call and _chance_of_winning(view, best) * (view.pot + view.to_call) < view.to_call:
            return FOLD
        return super().bet(view)


def _chance_of_being_best(view: PokerView) -> float:
    counted = census(view.options)
    grades = counted.dealt if view.phase == "first round" else counted.finished
    grade = np.searchsorted(FLOORS, strength(mask_of(view.hand), view.options.wild_cards), "right") - 1
    better = float(grades[grade + 1 :].sum() + grades[grade] / 2)
    shown = _BETTING_SHARE ** _bets_this_round(view)  # the share of hands that the last bettor may hold
    return max(0.0, 1 - better / shown) * (1 - better) ** (len(view.opponents) - 1)


def _bets_this_round(view: PokerView) -> int:
    bets = 0
    for event in view.history:
        bets = 0 if event.verb in ("pat", "draw") else bets + (event.verb in ("bet", "raise"))
    return bets


def _chance_of_winning(view: PokerView, best: float) -> float:
    if view.phase == "second round":
        return best
    draw, _ = one_card_draw(mask_of(view.hand), view.options.wild_cards)
    paired = not view.hand_name.endswith("high")
    outdraw = paired * _OUTDRAW / max(1, _bets_this_round(view))
    return max(_OUTS[draw] / _UNSEEN, best * (1 - _OUTDRAW) + (1 - best) * outdraw)
