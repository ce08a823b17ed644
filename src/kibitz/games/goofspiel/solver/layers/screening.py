"""Playing for the win: settling the games that the lead decides, and building batches of the rest.

A game is decided if one player has a bid that leads to a sure win whatever the other bids. The value never falls as
the lead grows, so along a line of leads the lost games come first and the won ones last, and a search finds their ends.
"""

import numpy as np

from kibitz.core.jit import Array, Struct, borrowing
from kibitz.games.goofspiel.solver.layers.batches import ROUTES
from kibitz.games.goofspiel.solver.layers.plan import Schedule
from kibitz.games.goofspiel.solver.layers.situations import BEATEN, VICTORIOUS
from kibitz.games.goofspiel.solver.simplex.lanes import (
    WIDTH,
    Lanes,
    gather,
    greater,
    keep_loops_rolled,
    lesser,
    prefetch,
    splat,
    store,
)
from kibitz.games.goofspiel.solver.simplex.lockstep import SIDE

# One player's view of a pair's cells. Neighbouring lines are alike, so what settled the last one is tried first.
PLAYER = np.dtype(
    [
        ("sign", "i8"),  # of a win for them
        ("bids", "i8"),
        ("bid_stride", "i8"),
        ("replies", "i8"),
        ("reply_stride", "i8"),
        ("last_winner", "i8"),  # a bid
        ("last_refutations", "i8", SIDE),  # a reply to each bid
    ]
)
_NO_REPLY = -1


@borrowing
def seat(players: Array, rows: int, columns: int) -> None:
    """Begin a new pair of hands."""
    me, they = players[0], players[1]
    me.sign, me.bids, me.bid_stride, me.replies, me.reply_stride = 1, rows, columns, columns, 1
    they.sign, they.bids, they.bid_stride, they.replies, they.reply_stride = -1, columns, 1, rows, columns
    me.last_winner = they.last_winner = 0
    for bid in range(SIDE):
        me.last_refutations[bid] = they.last_refutations[bid] = 0


@borrowing
def screen(
    players: Array, cells: Array, schedule: Schedule, line: int, later: Array, solved: Array, queue: Array
) -> int:
    """Settle a line's decided games, and write the others at the start of `queue`. Returns how many those are."""
    keep_loops_rolled()
    start, end = schedule.lines[line], schedule.lines[line + 1]
    won = _wins(players[0], cells, schedule, later, end - 1, end - start)
    lost = _wins(players[1], cells, schedule, later, start, end - start - won)
    for place in range(end - start):
        solved[np.uint64(start + place)] = -1.0 if place < lost else 1.0
        queue[place] = start + lost + place
    return int(end - start - won - lost)


@borrowing
def _wins(player: Struct, cells: Array, schedule: Schedule, later: Array, best: int, games: int) -> int:
    """How many of so many games the player is sure to win, counting from the one with their `best` lead."""
    keep_loops_rolled()
    wins, bid = 0, player.last_winner
    for _ in range(player.bids):
        most, tried = games, wins  # first, whether this bid wins even one game more
        likeliest = player.last_refutations[bid]
        if wins < most and _is_won(player, bid, likeliest, cells, schedule, later, best - player.sign * tried):
            while wins < most:
                reply = _refutation(player, bid, cells, schedule, later, best - player.sign * tried)
                if reply == _NO_REPLY:
                    wins, player.last_winner = tried + 1, bid
                else:
                    most, player.last_refutations[bid] = tried, reply
                tried = (wins + most) >> 1
        bid = bid + 1 if bid + 1 < player.bids else 0
    return wins


@borrowing
def _refutation(player: Struct, bid: int, cells: Array, schedule: Schedule, later: Array, game: int) -> int:
    keep_loops_rolled()
    found = _NO_REPLY
    for reply in range(player.replies):  # all of them, as leaving early costs more in mispredictions than it saves
        found = found if _is_won(player, bid, reply, cells, schedule, later, game) else reply
    return found


@borrowing
def _is_won(player: Struct, bid: int, reply: int, cells: Array, schedule: Schedule, later: Array, game: int) -> bool:
    cell = cells[np.uint64(bid * player.bid_stride + reply * player.reply_stride)]
    column = schedule.columns[np.uint64(cell.route * len(schedule.gains) + game)]
    win = VICTORIOUS if (cell.side > 0) == (player.sign > 0) else BEATEN
    return bool(later[np.uint64(cell.row_start + column)] == later[np.uint64(win)])


@borrowing
def fill_queued(
    payoffs: Array, cells: Array, count: int, schedule: Schedule, games: Array, later: Array, routes: Array
) -> tuple[Lanes, Lanes]:
    """Build the matrices of the first WIDTH `games`. Returns each one's least and greatest entry."""
    keep_loops_rolled()
    for lane in range(WIDTH):
        for route in range(ROUTES):
            routes[route * WIDTH + lane] = schedule.columns[np.uint64(route * len(schedule.gains) + games[lane])]
    unit, least, most = np.float32(1.0 / later[VICTORIOUS]), splat(np.inf), splat(-np.inf)
    for place in range(count):
        cell = cells[place]
        payoff = splat(cell.side * unit) * gather(later, cell.row_start, routes, cell.route * WIDTH)
        prefetch(later, cell.row_start + routes[np.uint64(cell.route * WIDTH + WIDTH - 1)] + WIDTH)  # for the next
        store(payoffs, place, payoff)
        least, most = lesser(least, payoff), greater(most, payoff)
    return least, most
