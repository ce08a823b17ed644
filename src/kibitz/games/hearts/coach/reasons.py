"""Why a move is best, in one sentence. Each is built from facts that are checked here, or from the rollouts' counts."""

from collections.abc import Sequence
from typing import NamedTuple

from kibitz.core.cards import RANKS, SUIT_NAMES, Card
from kibitz.core.errors import counted, listed
from kibitz.engine.moves import Move
from kibitz.games.hearts.ai.card_counting import (
    ACE,
    ENOUGH_GUARDS,
    HEARTS,
    JACK,
    KING,
    QUEEN,
    SPADES,
    CardCount,
    costs_points,
)
from kibitz.games.hearts.rules.kernels import SEATS
from kibitz.games.hearts.rules.view import HeartsView

_PLACES = ("you", "the player on your left", "the player across", "the player on your right")
_WORTH_TELLING = 0.2  # a share of moons, or a change in it
_RISK_WORTH_TELLING = 0.05


class MoonShares(NamedTuple):
    move: Move
    moons: Sequence[float]  # the share of the simulated deals in which each seat shot one


def reason(view: HeartsView, shares: Sequence[MoonShares]) -> str:
    """For the first of the outlooks."""
    move, moons = shares[0]
    if len(shares) == 1:
        return f"Play {move}: it is your only legal card."
    if is_settled(view):
        return f"Play {move}, or any other: every point has been taken."
    if moons[view.seat] >= _WORTH_TELLING:
        deed = f"Pass {listed(move.cards, 'and')}" if view.passing else f"Play {move}"
        return f"{deed}, with the moon in mind: you shot it in {moons[view.seat]:.0%} of the simulated deals."
    if view.passing:
        return f"Pass {listed(move.cards, 'and')}: {', and '.join(_gains(view, move.cards)[:2])}."
    count, card = CardCount(view), move.cards[0]
    explain = _lead if count.top is None else _discard if count.discarding else _follow
    return _on_a_threat(count, shares) or explain(count, card)


def is_settled(view: HeartsView) -> bool:
    """Whether every card that counts has been taken."""
    taken = [card for trick in view.tricks for card in trick.cards]
    every_heart = sum(card.suit == HEARTS for card in taken) == len(RANKS)
    return every_heart and QUEEN in taken and (JACK in taken or not view.options.jack_of_diamonds)


def _gains(view: HeartsView, passed: tuple[Card, ...]) -> list[str]:
    """What a pass does for the hand, the weightiest first."""
    suits = [[card for card in view.hand if card.suit == suit] for suit in range(len(SUIT_NAMES))]
    gains = []
    if high := [card for card in passed if card >= QUEEN]:
        guards = sum(card < QUEEN for card in suits[SPADES])
        few = f"{'only ' if 0 < guards < ENOUGH_GUARDS else ''}{counted(guards, 'low spade')}"
        gains.append(f"you have {few} to guard the {listed(high, 'and the')}")
    if emptied := [SUIT_NAMES[cards[0].suit] for cards in suits if cards and set(cards) <= set(passed)]:
        gains.append(f"it empties your {listed(emptied, 'and')}")
    topped = [cards[0].suit for cards in suits[:SPADES] if cards and cards[-1] in passed and set(cards) - set(passed)]
    if topped:
        gains.append(f"it sheds your highest {listed([SUIT_NAMES[suit][:-1] for suit in topped], 'and')}")
    return gains or [f"it shortens your {listed(dict.fromkeys(SUIT_NAMES[card.suit] for card in passed), 'and')}"]


def _on_a_threat(count: CardCount, shares: Sequence[MoonShares]) -> str | None:
    threat, best = count.moon_threat, shares[0]
    if threat is None or threat == count.view.seat:
        return None
    safest, *_, worst = sorted(shares, key=lambda share: share.moons[threat])
    if best.moons[threat] >= _RISK_WORTH_TELLING and not safest.moons[threat]:
        aim, other = "and risk a moon", safest
    elif worst.moons[threat] - best.moons[threat] >= _WORTH_TELLING:
        aim, other = "against a moon", worst
    else:
        return None
    who = _PLACES[(threat - count.view.seat) % SEATS]
    return (
        f"Play {best.move} {aim}: {who} has every point so far, and shot it in {best.moons[threat]:.0%} "
        f"of the simulated deals, against {other.moons[threat]:.0%} after {other.move}."
    )


def _rivals(count: CardCount, card: Card) -> str:
    """How the card stands among those of its suit in the other hands."""
    out, suit = count.out(card.suit), SUIT_NAMES[card.suit]
    higher = sum(other > card for other in out)
    if not out:
        return f"nobody else has any {suit}"
    if not higher:
        return f"nobody else has a higher {suit[:-1]}"
    if higher == len(out):
        return f"nobody else has a lower {suit[:-1]}"
    return f"{higher} of the {len(out)} {suit} still out {'is' if higher == 1 else 'are'} higher"


def _lead(count: CardCount, card: Card) -> str:
    out = count.out(card.suit)
    if card.suit == SPADES and card < QUEEN and QUEEN in out:
        return f"Lead {card} to draw the queen out: another player has her, and it is too low to catch her."
    if out and card < out[0]:
        return f"Lead {card}: {_rivals(count, card)}, so it cannot take the trick."
    if len(count.held(card.suit)) == 1 and out:
        return f"Lead {card}: it empties your {SUIT_NAMES[card.suit]}, and {_rivals(count, card)}."
    return _in_the_open(count, card, "Lead")


def _discard(count: CardCount, card: Card) -> str:
    if card == QUEEN:
        return "Throw the queen now: you cannot follow suit, so her 13 points go to someone else."
    if card in (KING, ACE) and QUEEN in count.unseen:
        return f"Throw {card}: another player has the queen, and it could catch her later."
    if len(count.held(card.suit)) == 1 and count.out(card.suit):
        return f"Throw {card}: it empties your {SUIT_NAMES[card.suit]}, so you can discard when they are led."
    if card.suit == HEARTS:
        return f"Throw {card}: its point goes to someone else, and {_rivals(count, card)}."
    return f"Throw {card} while you are free to: {_rivals(count, card)}."


def _follow(count: CardCount, card: Card) -> str:
    view = count.view
    if not count.overtakes(card):
        if card == QUEEN:
            return f"Drop the queen under the {count.top}: her 13 points go to someone else."
        if card == max(other for other in count.legal if not count.overtakes(other)):
            return f"Duck with {card}: it is your highest card that stays under the {count.top}."
        return f"Duck with {card}: it stays under the {count.top}, so you cannot take this trick."
    if count.last and view.options.jack_of_diamonds and JACK in (*view.trick, card):
        return f"Take the trick with {card}: you play last, and the jack of diamonds takes 10 off your score."
    if count.last and not any(map(costs_points, (*view.trick, card))):
        return f"Take the trick with {card}: you play last, and it holds no points."
    if all(map(count.overtakes, count.legal)):
        ending = "so the trick is yours anyway" if count.last else f"and {_rivals(count, card)}"
        return f"Play {card}: you cannot get under the {count.top}, {ending}."
    if count.last:
        return f"Take the trick with {card} now, while its cost is known: {_rivals(count, card)}."
    if not view.tricks and not view.options.first_trick_points:
        return f"Play {card} now: points are barred from the first trick, so a high club is cheap to shed."
    return _in_the_open(count, card, "Play")


def _in_the_open(count: CardCount, card: Card, verb: str) -> str:
    """For a card that may well take the trick, with others still to play."""
    out = count.out(card.suit)
    if card.suit != HEARTS and len(out) >= 2 * len(count.behind) and not count.shown_void(card.suit):
        plenty = f"{len(out)} {SUIT_NAMES[card.suit]} are still out"
        return f"{verb} {card} now: {plenty}, and nobody left to play has shown a void in them."
    return f"{verb} {card}: {_rivals(count, card)}."
