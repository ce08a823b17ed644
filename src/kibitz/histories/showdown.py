"""Who takes each pot, for a history that does not say. It goes by the chips paid, whatever the betting rules."""

from itertools import takewhile

from kibitz.core.errors import KibitzError
from kibitz.games.poker.rules.hands.high import HAND_SIZE
from kibitz.games.poker.rules.pots import share_of
from kibitz.histories.hand import Hand
from kibitz.poker import poker_hand


def showdown(hand: Hand, trims_antes: bool) -> list[int]:
    """What each player wins. Unless antes are trimmed, they all go to the main pot, whoever was short of them."""
    folded = {action.player for action in hand.actions if action.verb == "fold"}
    live = [place for place in range(len(hand.players)) if place not in folded]
    _check_finished(hand, live)
    dead = [0 if trims_antes else min(player.ante, player.stack) for player in hand.players]
    bets = [player.paid - ante for player, ante in zip(hand.players, dead, strict=True)]
    pots: dict[tuple[int, ...], int] = {}  # by who can win them
    ceilings, paid_out = sorted({bets[place] for place in live}), 0
    for ceiling in ceilings:
        so_far = hand.pot if ceiling == ceilings[-1] else sum(dead) + sum(min(bet, ceiling) for bet in bets)
        rivals = tuple(place for place in live if bets[place] >= ceiling)
        pots[rivals], paid_out = so_far - paid_out, so_far
    winnings = [0] * len(hand.players)
    for rivals, chips in pots.items():
        winners = _best_hands(hand, rivals)
        for order, place in enumerate(winners):
            winnings[place] += share_of(chips, len(winners), order)
    return winnings


def _check_finished(hand: Hand, live: list[int]) -> None:
    last_round = list(takewhile(lambda action: action.verb != "draw", reversed(hand.actions)))
    spoken = {action.player for action in last_round if action.verb not in ("show", "muck")}
    with_chips = {place for place in live if hand.players[place].paid < hand.players[place].stack}
    if len(with_chips) > 1 and not with_chips <= spoken:
        raise KibitzError("The hand stops before its end.")


def _best_hands(hand: Hand, places: tuple[int, ...]) -> list[int]:
    """If all have mucked, the last to do so had won already."""
    mucked = [action.player for action in hand.actions if action.verb == "muck" and action.player in places]
    rivals = [place for place in places if place not in mucked] or mucked[-1:]
    if len(rivals) == 1:
        return rivals
    if any(len(hand.players[place].cards) < HAND_SIZE for place in rivals):
        raise KibitzError("The winner is unknown: give the cards shown, or the `winnings`.")
    made = {place: poker_hand(hand.players[place].cards, ranking=hand.ranking) for place in rivals}
    return [place for place in rivals if made[place] == max(made.values())]
