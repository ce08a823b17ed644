"""Writing PHH."""

import json
from collections.abc import Iterable, Iterator
from datetime import time
from decimal import Decimal
from itertools import groupby

from kibitz.core.cards import Card
from kibitz.games.poker.rules.hands.high import HAND_SIZE
from kibitz.histories.hand import Action, Hand, History, face_value, hands_in
from kibitz.histories.phh import UNKNOWN_STACK, VARIANTS

_CODES = {game: code for code, game in VARIANTS.items()}


def to_phh(hands: Hand | History | Iterable[Hand]) -> str:
    """One hand as the text of a .phh file, or several as that of a .phhs file."""
    if isinstance(hands, Hand):
        return "".join(f"{name} = {_toml(value)}\n" for name, value in _fields(hands).items() if value is not None)
    return "\n".join(f"[{number}]\n{to_phh(hand)}" for number, hand in enumerate(hands_in(hands), 1))


def _fields(hand: Hand) -> dict[str, object]:
    def amounts(values: Iterable[int]) -> list[Decimal]:
        return [face_value(value, hand.unit) for value in values]

    players, limit = hand.players, hand.betting == "limit"
    posting = players[::-1] if len(players) == 2 else players  # as the standard has it
    first_bet, second_bet = amounts(hand.bets)
    mucked = _mucked(hand)
    cashed_out = [-1 if each.cashed_out is None else face_value(each.cashed_out, hand.unit) for each in players]
    return {
        "variant": _CODES[hand.betting, hand.ranking, hand.draws],
        "ante_trimming_status": len({player.ante for player in players}) == 1 and not hand.whole_antes,
        "antes": amounts(player.ante for player in posting),
        "blinds_or_straddles": amounts(player.blind or -player.post for player in posting),
        "small_bet" if limit else "min_bet": first_bet,
        "big_bet" if limit else "_second_min_bet": second_bet if limit or second_bet != first_bet else None,
        "starting_stacks": [
            float("inf") if player.stack == UNKNOWN_STACK else face_value(player.stack, hand.unit) for player in players
        ],
        "actions": tuple(_actions(hand)),
        "hand": int(hand.id) if _is_toml_integer(hand.id) else hand.id,
        "table": hand.table,
        "seats": [player.seat for player in players],
        "players": [player.name for player in players],
        "winnings": amounts(player.won for player in players),
        "currency": hand.currency,
        **{part: getattr(hand.time or hand.day, part, None) for part in ("year", "month", "day")},
        "time": hand.time and hand.time.time(),
        "time_zone": hand.time_zone,
        "time_zone_abbreviation": hand.time_zone_abbreviation,
        "_cap": hand.cap and face_value(hand.cap, hand.unit),
        "_cashed_out": cashed_out if max(cashed_out) >= 0 else None,
        "_hero": hand.hero,
        "_mucked": mucked if any(mucked) else None,
    }


def _is_toml_integer(text: str) -> bool:
    return text.isdecimal() and len(text) < len(str(2**63)) and str(int(text)) == text


def _mucked(hand: Hand) -> list[str]:
    """Cards that the room revealed afterwards, and that no action names."""
    named = [{*player.dealt, *player.drawn} for player in hand.players]
    for action in hand.actions:
        named[action.player].update(action.cards)
    return [
        "" if seen >= set(each.cards) else _cards(each.cards) for seen, each in zip(named, hand.players, strict=True)
    ]


def _actions(hand: Hand) -> Iterator[str]:
    for number, player in enumerate(hand.players, 1):
        yield f"d dh p{number} {_cards(player.dealt)}"
    taken = [0] * len(hand.players)

    def draw_number(action: Action) -> int:
        """0 for any other action. With everyone all in, one draw follows straight on another."""
        taken[action.player] += action.verb == "draw"
        return taken[action.player] * (action.verb == "draw")

    for drawing, group in groupby(hand.actions, draw_number):
        actions = list(group)
        yield from (f"p{action.player + 1} {_words(action, hand)}".strip() for action in actions)
        for place, _, count, _ in actions if drawing else ():  # everyone discards before anyone is dealt to
            if count:
                player = hand.players[place]  # one made by hand may give `drawn` alone
                yield f"d dh p{place + 1} {_cards((player.draws or [player.drawn])[drawing - 1], count)}"


def _words(action: Action, hand: Hand) -> str:
    match action.verb:
        case "raise":
            return f"cbr {face_value(action.amount, hand.unit)}"
        case "draw":
            return f"sd {_cards(action.cards, action.amount)}"
        case "show":
            return f"sm {_cards(action.cards)}"
    return {"fold": "f", "check": "cc", "call": "cc", "muck": "sm"}[action.verb]


def _cards(known: tuple[Card, ...], count: int = HAND_SIZE) -> str:
    return "".join(str(card).capitalize() for card in known) + "??" * (count - len(known))


def _toml(value: object) -> str:
    """A tuple is written with an item on each line."""
    if isinstance(value, tuple):
        return "[\n" + "".join(f"  {_toml(item)},\n" for item in value) + "]"
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    if isinstance(value, Decimal | float | time):
        return str(value)
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")  # TOML escapes one more than JSON does
