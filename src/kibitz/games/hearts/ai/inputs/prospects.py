"""The inputs for one move that come from the seat's odds: what may follow, on this trick and on later ones."""

from kibitz.ai.neural.features import amount, on_scale
from kibitz.core.bits import size, without_lowest
from kibitz.core.cards import Cards
from kibitz.core.jit import Struct, borrowing
from kibitz.games.hearts.ai.inputs.odds import exit_chance, lacks, overtake_chances
from kibitz.games.hearts.ai.inputs.terms import (
    CATCHERS,
    GUARDS,
    RANKS,
    SUITS,
    is_to_play,
    losers,
    own_cards,
    under_lowest,
)
from kibitz.games.hearts.ai.places import end_seat
from kibitz.games.hearts.rules.kernels import HEARTS, NOBODY, QUEEN, SPADES, left_of, moon_threat, suit_of

_HEARTS, _SPADES = SUITS.index(HEARTS), SUITS.index(SPADES)


@borrowing
def encode_prospects(features: Struct, position: Struct, odds: Struct, seat: int, card: int, wins: bool) -> None:
    hand, _, unseen = own_cards(position, seat)
    deal, kept, suit = position.deal, hand ^ 1 << card, suit_of(card)
    best_exit = _encode_leads_left(features, deal, odds, kept, unseen, card)
    _encode_exposure(features, deal, odds, hand & suit, unseen & suit, card)
    _encode_queens_safety(features, odds, kept, unseen)
    if wins:
        _encode_chances(features, deal, odds, seat, unseen & suit, card, 1 - best_exit)


@borrowing
def _encode_leads_left(features: Struct, deal: Struct, odds: Struct, kept: Cards, unseen: Cards, card: int) -> float:
    """How easily the kept cards could get off the lead, or keep it. Returns the chance of their best exit."""
    own, suit = card // RANKS, suit_of(card)
    rivals_left, is_led = float(size(unseen & suit)), deal.turn != NOBODY and deal.led in (0, suit)
    for step in range(1, deal.seats):
        rivals_left -= 1 - lacks(odds, step, unseen & suit) if is_led and is_to_play(deal, step) else 0.0
    own_exit = odds.exits[own] if kept & suit & (1 << card) - 1 else exit_chance(odds, deal.seats, kept & suit, unseen)
    own_exit *= min(1.0, max(0.0, rivals_left))
    own_losers = losers(kept & suit, unseen & suit, odds.longest[own] - (is_led and not deal.led))
    exits, best_exit, all_losers = own_exit, own_exit, own_losers
    for other in range(len(SUITS)):
        if other != own:
            exits, best_exit = exits + odds.exits[other], max(best_exit, odds.exits[other])
            all_losers += odds.losers[other]
    amount(features, own_exit)
    amount(features, odds.exits[own])
    amount(features, own_losers / 2)
    amount(features, odds.losers[own] - own_losers)
    amount(features, max(0.0, 1 - rivals_left / 3))
    amount(features, best_exit)
    amount(features, min(own_losers if suit == HEARTS else odds.losers[_HEARTS], 2.0))
    on_scale(features, exits, 4)
    on_scale(features, all_losers, 5)
    return best_exit


@borrowing
def _encode_exposure(features: Struct, deal: Struct, odds: Struct, held: Cards, rivals: Cards, card: int) -> None:
    """How the card's suit lies, and the tricks that others could force on the holding, with the card and without."""
    suit, holders = card // RANKS, 0.0
    for step in range(1, deal.seats):
        start = features.width
        amount(features, odds.lengths[step, suit] / 3)
        end_seat(features, start, deal.seats, step)
        holders += 1 - odds.voids[step, suit]
    before = _forced_wins(held, rivals, holders, odds.longest[suit])
    after = _forced_wins(held ^ 1 << card, rivals, holders, odds.longest[suit])
    amount(features, 2 * odds.queens_voids[suit])
    amount(features, odds.queens_lengths[suit] / 3)
    amount(features, after)
    amount(features, 2 * (before - after))


@borrowing
def _forced_wins(cards: Cards, rivals: Cards, holders: float, longest: float) -> float:
    """Roughly how many rounds of the suit cannot be ducked, if so many other seats play their lowest to each."""
    wins, each = 0.0, max(holders, 1.0)
    for rounds in range(min(size(cards), 4)):
        under = under_lowest(cards, rivals) - rounds * each
        wins += min(max(under / (1.5 * each), 0.0), 1.0) * min(max(longest - rounds, 0.0), 1.0)
        cards = without_lowest(cards)
    return wins


@borrowing
def _encode_queens_safety(features: Struct, odds: Struct, kept: Cards, unseen: Cards) -> None:
    """If the queen or a spade that may catch it is kept: whether its guards will last, and the voids to shed it on."""
    is_at_risk = kept & QUEEN or (kept & CATCHERS and unseen & QUEEN)
    shortfall = min(max(odds.longest[_SPADES] - size(kept & GUARDS), 0.0), 3.0) / 2
    voids = 0.0
    for suit in SUITS:
        voids += 0.0 if kept & suit else min(size(unseen & suit), 4) / 4
    amount(features, shortfall if kept & QUEEN else 0.0)
    amount(features, shortfall if is_at_risk and not kept & QUEEN else 0.0)
    amount(features, voids if is_at_risk else 0.0)
    amount(features, 0.0 if is_at_risk else voids)


@borrowing
def _encode_chances(
    features: Struct, deal: Struct, odds: Struct, seat: int, rivals: Cards, card: int, no_exit: float
) -> None:
    """For a card that is winning so far: the chances that it is left to win, and of what is thrown on it."""
    suit, threat, catches_queen = card // RANKS, moon_threat(deal), 0 < rivals & QUEEN < 1 << card
    forced = voids = queen_falls = threat_can = threat_must = 0.0
    unbeatable = 1.0
    for step in range(1, deal.seats):
        start, replies = features.width, is_to_play(deal, step)
        can, must = overtake_chances(odds, step, 1 << card, rivals) if replies else (0.0, 0.0)
        void = lacks(odds, step, rivals) if replies else 0.0
        amount(features, can)
        amount(features, must)
        amount(features, void)
        end_seat(features, start, deal.seats, step)
        forced, voids, unbeatable = forced + must, voids + void, unbeatable * (1 - can)
        queen_falls += replies * odds.queen[step] * (1.0 if catches_queen else odds.voids[step, suit])
        if left_of(deal, seat, step) == threat:
            threat_can, threat_must = can, must
    stuck = max(0.0, 1 - forced)
    on_scale(features, 3 * stuck, 4)
    amount(features, unbeatable)
    amount(features, stuck * voids)
    amount(features, 2 * stuck * no_exit)
    amount(features, 2 * queen_falls)
    amount(features, 3 * stuck * queen_falls)
    amount(features, 2 * stuck if (deal.trick | 1 << card) & QUEEN else 0.0)
    amount(features, threat_can)
    amount(features, threat_must)
