"""What chance gave each seat at one move: the cards drawn, and the pick from a known mix.

This is AIVAT (Burch and others, 2018), with the network's rollouts as its values. They see every hand, as a referee
may. A move's luck is the value after it, less the mean over all that it might have come to. Both are estimated in the
same way, so luck has a mean of 0 however poor the values are.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from kibitz.ai.neural.card_network import WORKSPACE, sample_move, trained
from kibitz.core.cards import Cards, mask_of
from kibitz.core.jit import Array, Struct, copy_into, kernel
from kibitz.core.rng import Rng, new_rng
from kibitz.engine.game import Game
from kibitz.engine.moves import Move
from kibitz.games.poker.ai.variants.policy import FILE, NETWORK, VERSION, consider
from kibitz.games.poker.ai.variants.position import advance, deal_the_rest, number_of, opening, seen_moves
from kibitz.games.poker.ai.variants.search import catch_up
from kibitz.games.poker.rules.hands.high import HAND_SIZE
from kibitz.games.poker.rules.state import OVER
from kibitz.games.poker.rules.view import PokerView

_ROLLOUTS = 48


def luck(before: Game, after: Game, move: Move, mix: Mapping[Move, float], seed: int) -> Sequence[float]:
    seat, players = before.to_move[0], before.players
    views = [view for view in map(before.view, range(players)) if isinstance(view, PokerView)]
    may_reshuffle = views[seat].stock_size < HAND_SIZE  # and then the stock below is not all that could be drawn
    if may_reshuffle or (len(mix) == 1 and not move.cards):
        return [0.0] * players
    deals, logs, tables = opening(views[seat].standing)
    catch_up(deals, logs[0], seen_moves(views[seat].history))
    deals["hands"][0, :players] = [mask_of(view.hand) for view in views]
    deals["muck"] = gone = mask_of(card for view in views for card in view.thrown)
    stock = before.options.deck & ~gone & ~mask_of(card for view in views for card in view.hand)
    net, work, ended = (
        trained(NETWORK, FILE, VERSION)[0],
        np.zeros(1, WORKSPACE)[0],
        len(after.results) > len(before.results),
    )
    drawn = mask_of((after.closing_view if ended else after.view)(seat).hand) & ~mask_of(views[seat].hand)

    def stacks_after(made: Move, cards: Cards) -> Array:
        totals = np.zeros(players)
        _roll_out(net, work, deals, logs, tables[0], number_of(made), stock, cards, totals, new_rng(seed))
        return totals / _ROLLOUTS

    values = {made: stacks_after(made, 0) for made in mix}
    came_to = values[move] if move in values and not drawn else stacks_after(move, drawn)
    return list((came_to - sum(chance * values[made] for made, chance in mix.items())).tolist())


@kernel
def _roll_out(
    net: Struct,
    work: Struct,
    known: Array,
    logs: Array,
    table: Struct,
    move: int,
    stock: Cards,
    drawn: Cards,
    totals: Array,
    rng: Rng,
) -> None:
    """Add up the stacks that the move leads to, with the `drawn` cards on top of the stock."""
    deals, spare, stream = known.copy(), logs.copy(), rng.copy()
    deal, log = deals[0], spare[0]
    for number in range(_ROLLOUTS):
        copy_into(deal, known[0])
        copy_into(log, logs[0])
        stream[0] = rng[0] + (np.uint64(number) << np.uint64(40))
        deal_the_rest(deal, stock, stream)
        lifted = 0
        for place in range(deal.bottom):
            if drawn >> deal.stock[place] & 1:
                deal.stock[lifted], deal.stock[place], lifted = deal.stock[place], deal.stock[lifted], lifted + 1
        advance(deals, log, move)
        while deal.phase != OVER:
            advance(deals, log, work.moves[sample_move(work, consider(net, work, deals, log, table), stream)])
        for seat in range(len(totals)):
            totals[seat] += deal.stacks[seat]
