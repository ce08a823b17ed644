"""From rules, views and typed-in tables to the solver's positions."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from kibitz.core.cards import as_text
from kibitz.core.errors import KibitzError, counted
from kibitz.engine.option_types import Whole, plain_name
from kibitz.engine.view import Standing
from kibitz.games.goofspiel.rules.deal import moves_for
from kibitz.games.goofspiel.rules.match import RULES
from kibitz.games.goofspiel.rules.options import MOST_CARDS, MOST_WORTH, PRIZE_ORDER, GoofspielOptions, read_numbers
from kibitz.games.goofspiel.rules.view import GoofspielView
from kibitz.games.goofspiel.solver.from_rules import variant_of

Numbers = str | Sequence[object]

_MOST_POINTS = MOST_CARDS * MOST_WORTH
_POT, _LEAD = Whole(0, _MOST_POINTS), Whole(-_MOST_POINTS, _MOST_POINTS)


def typed_view(
    preset: str | None,
    given: Mapping[str, object],
    mine: Numbers,
    theirs: Numbers,
    upcard: object,
    prizes: Numbers,
    pot: object = 0,
    lead: object = 0,
) -> GoofspielView:
    """Seat 0's view of a two-player position, checked. An `order` may list the whole game's prizes or those to come."""
    given = {plain_name(name): value for name, value in given.items()}
    order = PRIZE_ORDER.read_as("order", given.get("order", "random"))
    listed = isinstance(order, tuple)
    options = RULES.options(preset, {**given, "order": "descending" if listed else order})
    variant_of(options)
    highest = max(map(max, options.hands))
    hands = _read_hand(mine, "Your hand", highest), _read_hand(theirs, "Their hand", highest)
    if not hands[0] or len(hands[0]) != len(hands[1]):
        sizes = f"yours has {len(hands[0])} and theirs {len(hands[1])}"
        raise KibitzError(f"Both hands must hold the same number of cards, at least one: {sizes}.")
    shown, *face_down = _read_prizes(upcard, prizes, len(hands[0]), options)
    if options.values != "equal" and (known := order if listed else options.known_order):
        face_down = _in_order(face_down, [options.worth(card) for card in known if 1 <= card <= options.cards])
    carried, ahead = _POT.read_as("pot", pot), _LEAD.read_as("lead", lead)
    if carried and options.ties != "carry":
        raise KibitzError('There is a pot only when ties carry. Set "ties" to carry, or leave the pot out.')
    totals = max(ahead, 0), max(-ahead, 0)
    standing = Standing(replace(options, deals=1), 0, 1, totals)
    moves = moves_for(hands[0])
    return GoofspielView(
        0, standing, (0, 1), hands[0], moves, (), hands, None, shown, (*face_down,), carried, totals, ()
    )


def _in_order(prizes: list[int], order: list[int]) -> list[int]:
    """Of prizes that are worth the same, the last in the order are those still to come."""
    missing, found = prizes.copy(), []
    for worth in reversed(order):
        if worth in missing:
            missing.remove(worth)
            found.append(worth)
    if missing:
        raise KibitzError('"order" must list every prize that is still face down.')
    return found[::-1]


def _read_hand(cards: Numbers, what: str, highest: int) -> tuple[int, ...]:
    hand = tuple(sorted(read_numbers(cards)))
    for card in hand:
        if not 1 <= card <= highest:
            raise KibitzError(f"{what} cannot hold {card}: the cards run from 1 to {highest}.")
        if hand.count(card) > 1:
            raise KibitzError(f"{what} lists {card} twice. There is only one of each card.")
    return hand


def _read_prizes(upcard: object, prizes: Numbers, cards: int, options: GoofspielOptions) -> tuple[int, ...]:
    """The upcard, then the rest in ascending order."""
    if options.values == "equal":
        return (1,) * cards
    shown, rest = read_numbers(as_text(upcard)), read_numbers(prizes)
    if len(shown) != 1:
        raise KibitzError("Name one upcard: the prize that is on offer now.")
    if options.values == "ranked":
        _read_hand((*shown, *rest), "The prize suit", options.cards)
    options.prizes_worth((*shown, *rest))
    if len(rest) != cards - 1:
        wanted = f"{counted(cards, 'card')} in each hand, {counted(cards - 1, 'prize')} must still be face down"
        raise KibitzError(f"With {wanted}, not {len(rest)}. List them without the upcard.")
    return (*shown, *sorted(rest))
