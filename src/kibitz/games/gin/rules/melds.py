"""The best way to arrange a hand into melds, lay-offs and deadwood.

Once the sets are chosen, the runs follow. So a search need only try each way of sharing out the contested
cards, those that could serve either a set or a run, and most hands have none.
"""

from kibitz.core.bits import size
from kibitz.core.cards import ONE_SUIT
from kibitz.core.jit import Array, inlined, kernel
from kibitz.games.gin.rules.grid import ACES, ALL_CARDS, ROW, Grid, beside, of_same_rank, total

_KNOWN_RISK = 2  # a card seen in the defender's hand is about three times as likely to be there as an unseen one


@inlined
def in_runs(cards: Grid) -> Grid:
    starts = cards & cards >> 1 & cards >> 2
    return starts | starts << 1 | starts << 2


@inlined
def in_sets(cards: Grid) -> Grid:
    clubs, diamonds, hearts, spades = cards, cards >> ROW, cards >> 2 * ROW, cards >> 3 * ROW
    thrice = (clubs & diamonds & (hearts | spades)) | (hearts & spades & (clubs | diamonds))
    return cards & (thrice & ONE_SUIT) * ACES


@inlined
def completing(cards: Grid) -> Grid:
    """The other cards that would make a meld with two of these."""
    clubs, diamonds, hearts, spades = cards, cards >> ROW, cards >> 2 * ROW, cards >> 3 * ROW
    twice = (clubs & diamonds) | (hearts & spades) | ((clubs | diamonds) & (hearts | spades))
    runs = (cards << 1 & cards << 2) | (cards << 1 & cards >> 1) | (cards >> 1 & cards >> 2)
    return ((twice & ONE_SUIT) * ACES | runs) & ALL_CARDS & ~cards


@inlined
def _left_over(cards: Grid, their_sets: Grid, their_runs: Grid) -> Grid:
    """The cards that neither make a run nor can be laid off. A chain of lay-offs is a run through theirs."""
    return cards & ~in_runs(cards | their_runs) & ~of_same_rank(their_sets)


@inlined
def arrange(hand: Grid, their_sets: Grid, their_runs: Grid) -> tuple[Grid, Grid]:
    """The hand's sets and its deadwood, at their best, when it may lay off on the melds given."""
    best_sets = in_sets(hand)
    best_loose = _left_over(hand & ~best_sets, their_sets, their_runs)
    contested = spared = best_sets & in_runs(hand | their_runs)
    while spared:
        sets = in_sets(hand & ~spared)
        loose = _left_over(hand & ~sets, their_sets, their_runs)
        if total(loose) < total(best_loose):
            best_sets, best_loose = sets, loose
        spared = spared - 1 & contested
    return best_sets, best_loose


@kernel
def own_melds(hand: Grid) -> tuple[Grid, Grid]:
    """The hand's sets and its deadwood, with nothing to lay off on. The rest is runs."""
    return arrange(hand, 0, 0)


@kernel
def deadwood(hand: Grid) -> int:
    return total(own_melds(hand)[1])


@inlined
def open_ends(sets: Grid, runs: Grid) -> Grid:
    """The cards that could be laid off on these melds at once."""
    return (of_same_rank(sets) | beside(runs, 1)) & ~(sets | runs)


@kernel
def knockers_melds(hand: Grid, gone: Grid, shown: Grid) -> tuple[Grid, Grid]:
    """The sets and deadwood to knock with: the least deadwood, and then the least that might be laid off.

    The knocker goes by the cards that are `gone` to the pile, and those that the defender has `shown` by taking them.
    """
    best_sets, best_loose = own_melds(hand)
    least_risk = _risk(hand, best_sets, best_loose, gone, shown)
    contested = spared = in_sets(hand) & in_runs(hand)
    while spared:
        sets = in_sets(hand & ~spared)
        loose = hand & ~sets & ~in_runs(hand & ~sets)
        risk = _risk(hand, sets, loose, gone, shown)
        if total(loose) == total(best_loose) and risk < least_risk:
            best_sets, best_loose, least_risk = sets, loose, risk
        spared = spared - 1 & contested
    return best_sets, best_loose


@inlined
def _risk(hand: Grid, sets: Grid, loose: Grid, gone: Grid, shown: Grid) -> int:
    ends = open_ends(sets, hand & ~sets & ~loose) & ~hand & ~gone
    return total(ends) + _KNOWN_RISK * total(ends & shown)


@kernel
def deadwood_of_each(hands: Array, slots: Array, counts: Array) -> int:
    """Fill `counts` from rows of card numbers. Returns the first row that is no hand, or -1."""
    for row in range(len(hands)):
        hand = 0
        for card in hands[row]:
            if not 0 <= card < len(slots):
                return row
            hand |= 1 << slots[card]
        if size(hand) != hands.shape[1]:
            return row
        counts[row] = deadwood(hand)
    return -1
