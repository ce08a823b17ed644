"""Turning a record back into a match, by playing every move again."""

from collections.abc import Mapping
from typing import Any

from kibitz.core.errors import KibitzError
from kibitz.engine.game import Game, read_seed
from kibitz.engine.layout import Arrangement, Pile
from kibitz.engine.records import part
from kibitz.engine.rules import Rules


def replay(rules: Rules[Any], record: Mapping[str, Any]) -> Game:
    options = rules.options(None, part(record, "options", dict))
    deals = part(record, "deals", list)
    fixed = [_read_arrangement(rules, rules.deck(options), deal, number) for number, deal in enumerate(deals, 1)]
    game = Game(rules, options, read_seed(record.get("seed")), fixed)
    for number, deal in enumerate(deals):
        for place, turn in enumerate(part(deal, "moves", list)):
            try:
                _play(game, number, turn)
            except KibitzError as error:
                raise KibitzError(f"This record fails at deal {number + 1}, move {place + 1}: {error}") from None
    if game.deal + 1 < len(deals):
        raise KibitzError(f"This record goes on past deal {game.deal + 1}, where play stops. Use a complete copy.")
    return game


def _play(game: Game, deal: int, turn: object) -> None:
    match turn:
        case [int(seat), str(move)] if game.deal == deal:
            game.play(seat, move)
        case [int(), str()]:
            raise KibitzError("That deal is not the one in play.")
        case _:
            raise KibitzError('A move must be written as [seat, "text"].')


def _read_arrangement(rules: Rules[Any], deck: Pile, deal: object, number: int) -> Arrangement:
    def pile(field: str, cards: Any) -> Pile:
        try:
            return rules.read_pile(cards)
        except KibitzError as error:
            raise KibitzError(f'This record fails at deal {number}, in "{field}": {error}') from None

    hands, stock = [pile("hands", hand) for hand in part(deal, "hands", list)], pile("stock", part(deal, "stock", str))
    reshuffle = pile("reshuffle", part(deal, "reshuffle", str)) if rules.reshuffles else ()
    if sum(map(len, hands)) + len(stock) != len(deck) or (rules.reshuffles and set(reshuffle) != set(deck)):
        raise KibitzError(f"Deal {number} of this record does not hold the whole deck. Use a complete copy.")
    return Arrangement(hands, stock, part(deal, "cut", int) if rules.cuts else None, reshuffle)
