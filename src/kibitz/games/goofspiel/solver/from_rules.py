"""The solver's positions for a game's options and for a seat's view."""

from kibitz.core.errors import KibitzError
from kibitz.games.goofspiel.rules.options import GoofspielOptions
from kibitz.games.goofspiel.rules.view import GoofspielView
from kibitz.games.goofspiel.solver.position import Position, Variant


def variant_of(options: GoofspielOptions) -> Variant:
    if options.players != 2:
        raise KibitzError("Only two-player Goofspiel can be solved exactly. Set players=2.")
    if options.bids == "hidden":
        raise KibitzError("With hidden bids nobody knows the position. Set bids=shown, or ask about a saved game.")
    return Variant(options.is_shuffled, options.ties == "carry", options.goal == "win")


def require_one_game(options: GoofspielOptions) -> None:
    if options.scores or options.deals > 1:
        raise KibitzError('The solver takes one game from its start. Leave out "scores" and "deals".')


def opening_position(options: GoofspielOptions) -> Position:
    """The game before its first prize is turned."""
    require_one_game(options)
    return Position(variant_of(options), options.hands[0], options.hands[1], None, options.worths)


def position_of(view: GoofspielView) -> Position:
    """The round as the seat sees it."""
    variant, other, lead = variant_of(view.options)._replace(win=view.plays_to_win), 1 - view.seat, 0
    if variant.win:
        reach = view.pot + (view.upcard or 0) + sum(view.prizes) + 1  # any longer lead is the same
        lead = max(-reach, min(round(view.scores[view.seat] - view.scores[other]), reach))
    return Position(variant, view.hands[view.seat], view.hands[other], view.upcard, view.prizes, view.pot, lead)
