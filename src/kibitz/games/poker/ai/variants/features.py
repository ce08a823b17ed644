"""The inputs of the network that plays the variants."""

import math

from kibitz.ai.neural.card_network import VALUE_UNIT
from kibitz.ai.neural.features import add_at, amount, clear, close, flag, on_scale, one_hot, one_hot_pair
from kibitz.core.bits import highest, holds, size, without_lowest
from kibitz.core.cards import RANKS, Cards
from kibitz.core.jit import Struct, borrowing, kernel
from kibitz.games.poker.ai.abstraction import grade_among
from kibitz.games.poker.ai.variants.odds import GRADES
from kibitz.games.poker.ai.variants.position import ROUNDS, parts
from kibitz.games.poker.ai.variants.throws import book_count, throw_of
from kibitz.games.poker.rules.hands.high import CATEGORY_SHIFT, FIVE_OF_A_KIND, HAND_SIZE, tally
from kibitz.games.poker.rules.hands.rankings import hand_value, is_low, low_ranks, strength_of
from kibitz.games.poker.rules.kernels import CALL, DRAW, FOLD, RAISE, bet_of_round, is_unopened, to_call, with_chips
from kibitz.games.poker.rules.options import HIGH_WITH_BUG, MOST_PLAYERS, STRUCTURES
from kibitz.games.poker.rules.pots import whole_pot
from kibitz.games.poker.rules.state import DRAWING, next_seat

SITUATION_WIDTH, MOVE_WIDTH, HIDDEN_WIDTH, FORESIGHT_WIDTH = 467, 21, 195, 16
_RANKS, _STRUCTURES = len(RANKS), len(STRUCTURES)
_COUNTS = HAND_SIZE + 1
_GRADE_MARKS = GRADES // 2
_AIMS = 18, 30, 42, 54, 66  # the grades that a one-card draw is measured against
_SEAT_WIDTH = 3 * _COUNTS + 3 * 8 + 4


@borrowing
def _grade(deal: Struct, table: Struct, hand: Cards) -> int:
    return grade_among(table.floors, hand_value(hand, deal.wild, deal.ranking))


@borrowing
def _draws_to_come(deal: Struct, log: Struct, seat: int) -> int:
    return int(deal.draws - deal.round + (deal.phase == DRAWING and log.drew[seat, deal.round] < 0))


@borrowing
def _in_pots(features: Struct, chips: float, pot: float) -> None:
    """From a sixteenth of the pot to 32 pots."""
    on_scale(features, math.log2(chips / pot + 1e-3) + 4, 10)


@borrowing
def _top(deal: Struct, cards: Cards) -> int:
    """The highest rank among some cards, or one more than any if they hold a pair."""
    once, twice, _, _, _ = tally(cards & ~deal.wild)
    return _RANKS if twice else int(highest(low_ranks(once, deal.ranking) or 1))


@borrowing
def _ranks(features: Struct, ranks: int, is_lowball: bool) -> None:
    while ranks:
        add_at(features, highest(ranks) + _RANKS * is_lowball, 1.0)
        ranks ^= 1 << highest(ranks)
    close(features, 2 * _RANKS)


@borrowing
def _one_card_draw(features: Struct, deal: Struct, table: Struct, hand: Cards, can_draw: bool) -> None:
    """Its chance of reaching each of some grades."""
    kept = hand ^ throw_of(hand, deal.wild, deal.ranking, 1, False)
    unseen = (table.deck & ~hand) * can_draw
    outs, share = 0, 3 / max(1, size(unseen))
    while unseen:
        value = hand_value(kept | unseen & -unseen, deal.wild, deal.ranking)
        for place, aim in enumerate(_AIMS):
            outs += (value >= table.floors[aim]) << 8 * place
        unseen = without_lowest(unseen)
    for place in range(len(_AIMS)):
        amount(features, share * (outs >> 8 * place & 255))


@kernel
def _hand(features: Struct, deal: Struct, table: Struct, hand: Cards, draws: int) -> None:
    low, grade = is_low(deal.ranking), _grade(deal, table, hand)
    for is_of_kind in (low, not low):
        if is_of_kind:
            on_scale(features, grade / 2, _GRADE_MARKS)
        else:
            close(features, _GRADE_MARKS)
        amount(features, is_of_kind * grade / 32)
    category = strength_of(hand_value(hand, deal.wild, deal.ranking), deal.ranking) >> CATEGORY_SHIFT
    one_hot_pair(features, int(low), 2, category, FIVE_OF_A_KIND + 1)
    one_hot(features, size(hand & deal.wild) - 1, 3)
    one_hot(features, book_count(hand, deal.wild, deal.ranking, draws - 1, False) if draws else -1, _COUNTS)
    for count in range(1, 4):
        kept = hand ^ throw_of(hand, deal.wild, deal.ranking, count, False) if low and draws else 0
        one_hot(features, _top(deal, kept) if kept else -1, _RANKS + 1)
    _one_card_draw(features, deal, table, hand, draws > 0)


@borrowing
def _seat(features: Struct, deal: Struct, log: Struct, seat: int) -> None:
    """What a seat did in this round and the two before. Several seats may be added to one group of inputs."""
    for back in range(min(3, deal.round + 1)):
        now, at = deal.round - back, 3 * _COUNTS + 8 * back
        if log.drew[seat, now] >= 0:
            add_at(features, back * _COUNTS + log.drew[seat, now], 1.0)
        if log.raised[seat, now]:
            add_at(features, at + min(log.raised[seat, now], 3) - 1, 1.0)
            add_at(features, at + 3, min(log.sizes[seat, now], 1.0))
            add_at(features, at + 4, math.log(max(log.sizes[seat, now], 1.0)))
            add_at(features, at + 5, 1.0 * log.checked[seat, now])
        else:
            add_at(features, at + 6, 1.0 * log.checked[seat, now])
        add_at(features, at + 7, 1.0 * log.called[seat, now])
    at = _SEAT_WIDTH - 4
    add_at(features, at, 1.0 * (deal.stacks[seat] == 0))
    add_at(features, at + 1, 1.0 * holds(deal.owing, seat))
    add_at(features, at + 2, 1.0 * (_place(deal, seat) > _place(deal, deal.turn)))
    add_at(features, at + 3, 1.0 * (deal.blinds[seat] > 0))


@borrowing
def _place(deal: Struct, seat: int) -> int:
    return int((seat - deal.dealer - 1) % deal.players)


@borrowing
def _chief_rival(deal: Struct, log: Struct) -> int:
    """The last to raise, or else the next to move."""
    others = deal.live ^ 1 << deal.turn
    return int(log.aggressor if log.aggressor >= 0 and holds(others, log.aggressor) else next_seat(others, deal.turn))


@borrowing
def _chips(features: Struct, deal: Struct, table: Struct) -> None:
    seat, price, pot, deepest = deal.turn, to_call(deal), max(1, whole_pot(deal)), 0
    winnable = 0
    for other in range(deal.players):
        winnable += min(deal.paid[other], deal.paid[seat] + price)
        if other != seat and holds(deal.live, other):
            deepest = max(deepest, deal.stacks[other] + deal.bets[other] - deal.high)
    flag(features, price)
    on_scale(features, 20 * price / max(1, winnable + price), 11)
    _in_pots(features, max(0, min(deal.stacks[seat] - price, deepest)), pot + price)
    _in_pots(features, deal.step, pot)
    _in_pots(features, bet_of_round(deal, deal.draws), pot)
    _in_pots(features, pot, 8 * table.unit)
    amount(features, deal.paid[seat] / pot)
    one_hot(features, deal.raises, 5)


@kernel
def encode_situation(features: Struct, deal: Struct, log: Struct, table: Struct) -> None:
    seat, rival, hand = deal.turn, _chief_rival(deal, log), deal.hands[deal.turn]
    clear(features)
    one_hot(features, deal.ranking, HIGH_WITH_BUG + 1)
    one_hot(features, deal.betting, _STRUCTURES)
    on_scale(features, table.wilds / 2, 5)
    flag(features, deal.needs_openers)
    flag(features, is_unopened(deal))
    flag(features, deal.ace_rule)
    one_hot_pair(features, int(deal.phase == DRAWING), 2, deal.draws - deal.round, ROUNDS)
    one_hot(features, deal.round, ROUNDS)
    _hand(features, deal, table, hand, _draws_to_come(deal, log, seat))
    once, twice, _, _, _ = tally(hand & ~deal.wild)
    _ranks(features, low_ranks(once, deal.ranking), is_low(deal.ranking))
    _ranks(features, low_ranks(twice, deal.ranking), is_low(deal.ranking))
    _chips(features, deal, table)
    one_hot(features, size(deal.live) - 2, MOST_PLAYERS - 1)
    one_hot(features, size(deal.owing) - 1, MOST_PLAYERS)
    one_hot(features, size(with_chips(deal)), 3)
    for each in seat, rival:
        _seat(features, deal, log, each)
        close(features, _SEAT_WIDTH)
    for other in range(deal.players):
        if other not in (seat, rival) and holds(deal.live, other):
            _seat(features, deal, log, other)
    close(features, _SEAT_WIDTH)


@kernel
def encode_move(features: Struct, deal: Struct, move: int) -> None:
    (verb, chips), price = parts(move), to_call(deal)
    clear(features)
    one_hot(features, verb + size(chips) * (verb == DRAW), DRAW + _COUNTS)
    if verb == RAISE:
        _in_pots(features, chips - deal.high, max(1, whole_pot(deal) + price))
    else:
        close(features, 10)
    flag(features, _cost(deal, verb, chips) == deal.stacks[deal.turn] and verb != DRAW)


@borrowing
def _cost(deal: Struct, verb: int, chips: int) -> int:
    return int(chips - deal.bets[deal.turn] if verb == RAISE else to_call(deal) * (verb == CALL))


@borrowing
def _best_rival(deal: Struct) -> tuple[int, int]:
    """The other seat whose hand is best now, and its value."""
    best, most = 0, -1
    for other in range(deal.players):
        if other != deal.turn and holds(deal.live, other):
            value = hand_value(deal.hands[other], deal.wild, deal.ranking)
            if value > most:
                best, most = other, value
    return best, most


@borrowing
def _lead(deal: Struct) -> int:
    own, best = hand_value(deal.hands[deal.turn], deal.wild, deal.ranking), _best_rival(deal)[1]
    return (own > best) - (own < best)


@kernel
def encode_hidden(features: Struct, deal: Struct, log: Struct, table: Struct) -> None:
    """For the critic, in training: the chief rival's hand, and the others' in outline."""
    rival = _chief_rival(deal, log)
    clear(features)
    one_hot(features, _lead(deal) + 1, 3)
    _hand(features, deal, table, deal.hands[rival], _draws_to_come(deal, log, rival))
    for other in range(deal.players):
        if other not in (deal.turn, rival) and holds(deal.live, other):
            hand, draws = deal.hands[other], _draws_to_come(deal, log, other)
            add_at(features, _grade(deal, table, hand) // 8, 1.0)
            add_at(
                features, GRADES // 8 + book_count(hand, deal.wild, deal.ranking, draws - 1, False), 1.0 * (draws > 0)
            )
    close(features, GRADES // 8 + _COUNTS)


@kernel
def encode_foresight(features: Struct, deal: Struct, table: Struct, move: int) -> None:
    """For the critic: the chips that the move puts at stake, apart for a hand that is now ahead."""
    (verb, chips), scale = parts(move), 1 / (VALUE_UNIT * table.unit)
    paid, cost = deal.paid[deal.turn], _cost(deal, verb, chips)
    clear(features)
    amount(features, scale * paid)
    outlook = 0 if verb == FOLD else 1 + (_lead(deal) > 0) + 2 * (deal.round == deal.draws and deal.phase != DRAWING)
    for place, stake in enumerate((paid, cost, whole_pot(deal) - paid)):
        add_at(features, 3 * outlook + place, scale * stake)
    close(features, 15)
