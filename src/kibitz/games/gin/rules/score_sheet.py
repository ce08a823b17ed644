"""The rules of the score sheet: who won a deal, when the match ends, and the bonuses that wait for that."""

from kibitz.core.jit import Array, kernel
from kibitz.games.gin.rules.kernels import NOBODY
from kibitz.games.gin.rules.melds import deadwood


@kernel
def deal_winner(deals: Array) -> int:
    """NOBODY wins a void deal, or a level one under exchange scoring."""
    deal = deals[0]
    if deal.points[0] != deal.points[1]:
        return int(deal.points[1] > deal.points[0])
    if deal.knocker == NOBODY or deal.exchanges:
        return NOBODY
    return int(1 - deal.knocker if deadwood(deal.hands[deal.knocker]) else deal.knocker)  # for a bonus of nothing


@kernel
def closing_bonus(own: int, other: int, boxes: int, target: int, game_bonus: int, box_bonus: int) -> int:
    """What a seat adds to its running score of `own`, having won `boxes` deals."""
    won_game = own >= target and own > other
    return boxes * box_bonus + won_game * game_bonus * (2 if other == 0 else 1)


@kernel
def match_is_over(first: int, second: int, target: int) -> bool:
    return max(first, second) >= target
