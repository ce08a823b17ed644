"""What may be shown of a match's past: its finished deals, and nothing from which a later one follows."""

from collections.abc import Iterator
from itertools import accumulate, islice
from typing import Any

from kibitz.api.matches import load
from kibitz.core.errors import KibitzError
from kibitz.engine.game import Game
from kibitz.engine.view import View, plain
from kibitz.web.limits import LONGEST_REVIEW, MOST_MISSED_RESULTS


def finished_record(game: Game) -> dict[str, Any]:
    """Without the seed, which would tell every deal to come."""
    if not game.results:
        raise KibitzError("No deal of this match is finished, and a deal in play is secret. Finish one first.")
    record = game.record()
    return {**record, "seed": None, "deals": record["deals"][: len(game.results)]}


def turns_of(game: Game, deal: int) -> range:
    """Which of the match's moves belong to a finished deal that is short enough to review."""
    lengths = [len(each["moves"]) for each in finished_record(game)["deals"]]
    if not 0 <= deal < len(lengths):
        raise KibitzError(f"Deal {deal + 1} is not finished, so it cannot be reviewed. Choose an earlier one.")
    if lengths[deal] > LONGEST_REVIEW:
        raise KibitzError(f"The table reviews deals of up to {LONGEST_REVIEW} moves. Download the record to keep it.")
    return range(sum(lengths[:deal]), sum(lengths[: deal + 1]))


def steps(game: Game, deal: int, seat: int) -> Iterator[dict[str, Any]]:
    """A finished deal with the cards face up: the position before each move, and then its end."""
    turns = turns_of(game, deal)
    replay, seats = game.rewound(turns.start), range(game.players)
    for turn, (mover, move) in zip(turns, islice(game.turns(), turns.start, None), strict=False):
        hands = [replay.view(each).hand for each in seats]
        yield {"turn": turn, "mover": mover, "move": move, "view": replay.view(seat).to_dict(), "hands": plain(hands)}
        replay.play(mover, move)
    hands = [replay.closing_view(each).hand for each in seats]
    yield {"turn": turns.stop, "view": replay.closing_view(seat).to_dict(), "hands": plain(hands)}


def missed_endings(game: Game, seat: int, first: int) -> list[View[Any]]:
    """The seat's last view of the deals from `first` on, but for one that ended the match: that is still its view."""
    deals = range(game.deal)[first:][-MOST_MISSED_RESULTS:]
    ends = list(accumulate(len(deal["moves"]) for deal in game.record()["deals"])) if deals else []
    return [game.rewound(ends[deal]).closing_view(seat) for deal in deals]


def before_decision(game: Game, seat: int, turn: int) -> int:
    """When the seat came to owe its move `turn`: before the others sealed theirs, which it has since seen."""
    replay, since = game.rewound(0), 0
    for number, (mover, move) in enumerate(islice(game.turns(), turn)):
        if mover == seat or seat not in replay.to_move:
            since = number + 1
        replay.play(mover, move)
    return since


def tried_again(game: Game, deal: int, seat: int, turn: int) -> Game:
    """A new match from just before a move of a finished deal. Its later deals are shuffled afresh."""
    turns = turns_of(game, deal)
    if turn not in turns or next(islice(game.turns(), turn, None))[0] != seat:
        raise KibitzError("That is not one of this seat's moves in this deal. Choose one from the review.")
    return load({**game.rewound(before_decision(game, seat, turn)).record(), "seed": None})
