"""A recorded hand under Kibitz's own rules: what a player faced at each turn."""

from collections.abc import Iterator
from dataclasses import replace

from kibitz.analysis.grading import Decision
from kibitz.core.cards import Card, mask_of
from kibitz.core.errors import IllegalMove, KibitzError, quoted
from kibitz.engine.moves import Move
from kibitz.engine.view import Standing
from kibitz.games.poker.rules.hands.high import HAND_SIZE
from kibitz.games.poker.rules.moves import CALL, CHECK, FOLD, raise_to, throw
from kibitz.games.poker.rules.opening import Posted
from kibitz.games.poker.rules.options import PokerOptions
from kibitz.games.poker.rules.reenactment import Reenactment
from kibitz.histories.hand import Action, Hand

_MOVES = {"fold": FOLD, "check": CHECK, "call": CALL}


def dead_money(hand: Hand) -> list[int]:
    """What each player paid beyond the ante that all paid."""
    ante = min(player.ante for player in hand.players)
    return [max(0, min(player.ante, player.stack) - ante) for player in hand.players]


def _standing(hand: Hand) -> Standing[PokerOptions]:
    dead, count = dead_money(hand), len(hand.players)
    stacks = tuple(
        min(player.stack, hand.cap or player.stack) - paid for player, paid in zip(hand.players, dead, strict=True)
    )
    ante, blinds = min(player.ante for player in hand.players), [player.blind for player in hand.players]
    game = {name: getattr(hand, name) for name in ("betting", "bets", "ranking", "draws")}
    options = PokerOptions(players=count, ante=ante, draw="any", **game)
    small, big, *others = blinds[::-1] if count == 2 else blinds
    covered = count == 2 or stacks[1] >= ante + big
    if 0 < small <= big and covered and not any([*others, *dead, *(player.post for player in hand.players)]):
        return Standing(replace(options, blinds=(small, big)), 0, count - 1, stacks)
    empty_seat = (0,) if any(dead) else ()
    if count + len(empty_seat) > options.most_players:
        raise KibitzError(f"Kibitz cannot replay dead money at a table of {count}.")
    live = (*(player.blind + player.post for player in hand.players), *empty_seat)
    if not any([*live, *dead]):
        return Standing(options, 0, count - 1, stacks)
    last_blind = max(range(count), key=lambda place: (blinds[place], place))
    table = replace(options, players=len(live)), 0, count - 1, stacks + empty_seat
    return Posted(*table, blinds=live, last_blind=last_blind, dead=sum(dead))


def _move(action: Action) -> Move:
    if action.verb == "draw":
        return throw(mask_of(action.cards))
    return raise_to(action.amount) if action.verb == "raise" else _MOVES[action.verb]


def _turns(hand: Hand, table: Reenactment) -> Iterator[tuple[int, Action]]:
    """Each move, with its place in `hand.actions`. The caller makes it before asking for the next."""
    for turn, action in enumerate(hand.actions):
        if action.verb in ("show", "muck"):
            continue
        if action.player == table.turn:
            yield turn, action
        elif not _changes_nothing(hand, turn):
            raise KibitzError(f"By Kibitz's rules, {quoted(hand.players[action.player].name)} acts out of turn.")


def _make(action: Action, hand: Hand, table: Reenactment) -> None:
    try:
        if action.verb == "draw":
            table.draw(action.amount)
        else:
            table.bet(_move(action))
    except IllegalMove as error:
        name, rule = quoted(hand.players[action.player].name), str(error).partition(" You may ")[0]
        raise KibitzError(f"Kibitz's rules refuse a {action.verb} by {name}. {rule}") from None


def _changes_nothing(hand: Hand, turn: int) -> bool:
    """Some rooms give a turn to the last player with chips, who has nobody to bet against and can only stay in."""
    folded = {action.player for action in hand.actions[:turn] if action.verb == "fold"}
    others = [each for place, each in enumerate(hand.players) if place not in {*folded, hand.actions[turn].player}]
    return hand.actions[turn].verb in ("check", "call") and all(each.paid in (each.stack, hand.cap) for each in others)


def decisions(hand: Hand, place: int, number: int) -> Iterator[Decision]:
    """The player's turns at which the history gives all five of their cards. They belong to deal `number`."""
    player, table = hand.players[place], Reenactment(replace(_standing(hand), deal=number))
    cards, draws = player.dealt, list(player.draws or [player.drawn])
    thrown: tuple[Card, ...] = ()
    for turn, action in _turns(hand, table):
        view = table.view(cards, thrown) if action.player == place and len(cards) == HAND_SIZE else None
        _make(action, hand, table)
        if view:
            yield Decision(turn, view, _move(action))
        if action.player == place and action.verb == "draw":
            fresh, thrown = draws.pop(0), tuple(sorted({*thrown, *action.cards}))
            cards = (*set(cards).difference(action.cards), *fresh) if draws else player.cards
