"""Players that are sound but for one bad habit. Each habit gives a move, or None where it does not apply."""

import kibitz


def _passes_low(view):
    return view.passing and "pass " + " ".join(map(str, sorted(view.hand, key=lambda card: card.rank)[:3]))


def _wins_tricks(view):
    following = [move for move in view.moves if view.trick and move.cards[0].suit == view.trick[0].suit]
    return max(following, key=lambda move: move.cards[0].rank, default=None)


def _discards_low(view):
    is_void = view.trick and view.moves[0].cards[0].suit != view.trick[0].suit
    return is_void and min(view.moves, key=lambda move: move.cards[0].rank)


def _takes_every_upcard(view):
    return "take" in view.moves and len(view.history) < 24 and "take"


def _never_takes(view):
    return "take" in view.moves and ("draw" if "draw" in view.moves else "pass")


def _holds_out_for_gin(view):
    knock = next((move for move in view.moves if move.verb == "knock" and move.cards), None)
    if knock is None:
        return None
    count, best = min((kibitz.deadwood(set(view.hand) - set(move.cards)), move.cards) for move in view.moves)
    return count and f"discard {best[0]}"


def _never_folds(view):
    return "call" in view.moves and kibitz.poker_hand(view.hand) < kibitz.poker_hand("AS AD AH 2C 3D") and "call"


def _always_folds(view):
    return "call" in view.moves and "fold"


def _stands_pat(view):
    return "pat" in view.moves and "pat"


# For each habit: its game and options, how it plays, and the themes that would name it.
HABITS = {
    "passes low": ("hearts", {}, _passes_low, ["Passing low cards"]),
    "wins tricks": ("hearts", {}, _wins_tricks, ["Taking tricks that you could duck"]),
    "discards low": ("hearts", {}, _discards_low, ["Discarding low cards", "Keeping the queen"]),
    "takes every upcard": ("gin", {}, _takes_every_upcard, ["Taking upcards"]),
    "never takes": ("gin", {}, _never_takes, ["Passing up a useful upcard"]),
    "holds out for gin": ("gin", {"rules": "standard"}, _holds_out_for_gin, ["Playing on when you should knock"]),
    "never folds": ("poker", {}, _never_folds, ["Calling too often"]),
    "always folds": ("poker", {}, _always_folds, ["Folding too often"]),
    "stands pat": ("poker", {}, _stands_pat, ["Standing pat"]),
}


def games_with(habit, count):
    """The habit is seat 0's."""
    name, options, planted, _ = HABITS[habit]
    for seed in range(count):
        game, player = kibitz.new(name, seed=seed, deals=1, **options), kibitz.bot("expert", seed=seed, effort=0.01)
        while not game.over:
            view = game.view(game.to_move[0])
            game.play(view.seat, (view.seat == 0 and planted(view)) or player.choose(view))
        yield game
