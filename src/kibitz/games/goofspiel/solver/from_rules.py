"""The solver's positions for a game's options and for a seat's view."""

from kibitz.core.errors import KibitzError
from kibitz.games.goofspiel.rules.options import GoofspielOptions
from kibitz.games.goofspiel.rules.view import GoofspielView
from kibitz.games.goofspiel.solver.position import Position, Variant


def variant_of(options: GoofspielOptions) -> Variant:
    if options.players != 2:
        raise KibitzError("Only two-player Goofspiel can be solved exactly. Set players=2.")
    shuffled = options.known_order is None and options.values == "ranked"
    return Variant(shuffled, options.ties == "carry", options.goal == "win")


def opening_position(options: GoofspielOptions) -> Position:
    """The game before its first prize is turned."""
    if options.scores or options.deals > 1:
        raise KibitzError('The solver takes one game from its start. Leave out "scores" and "deals".')
    ranks = tuple(range(1, options.cards + 1))
    return Position(variant_of(options), ranks, ranks, None, tuple(map(options.worth, options.known_order or ranks)))


def position_of(view: GoofspielView) -> Position:
    """The round as the seat sees it."""
    variant, other, lead = variant_of(view.options)._replace(win=view.plays_to_win), 1 - view.seat, 0
    if variant.win:
        reach = view.pot + (view.upcard or 0) + sum(view.prizes) + 1  # any longer lead is the same
        lead = max(-reach, min(round(view.scores[view.seat] - view.scores[other]), reach))
    return Position(variant, view.hands[view.seat], view.hands[other], view.upcard, view.prizes, view.pot, lead)
