"""One sentence on why a move is good. Each is worked out from the cards, so that it is true of the position."""

from collections.abc import Iterable, Mapping

from kibitz.core.cards import DECK, Card, as_text
from kibitz.core.errors import listed
from kibitz.engine.moves import Move
from kibitz.games.gin.rules.grid import grid_of
from kibitz.games.gin.rules.melds import deadwood
from kibitz.games.gin.rules.options import LAST_CARDS
from kibitz.games.gin.rules.view import GinView, Pile, best_spread

_MOST_NAMED = 4


def ends_void(view: GinView) -> bool:
    return view.stock_size <= LAST_CARDS and all(move.verb == "discard" for move in view.moves)


def reason(view: GinView, best: Move, ahead: Mapping[Move, float]) -> str:
    """`ahead` has, for each knock, the share of sampled deals in which it gains."""
    if best.verb == "knock":
        return _for_knock(view, best, ahead[best])
    if view.stock_size <= LAST_CARDS:
        return "Throw any card: the stock has run down, so a plain discard voids the deal and nobody scores."
    if best.verb == "take":
        return _for_take(view)
    if ahead:
        return _for_playing_on(view, best, max(ahead.values()))
    return _for_discard(view, best.cards[0]) if best.cards else _for_leaving(view, best)


def _count(cards: Iterable[Card]) -> int:
    return deadwood(grid_of(cards))


def _without(cards: Pile, gone: Pile) -> Pile:
    return tuple(card for card in cards if card not in gone)


def _count_after_picking_up(hand: Pile, card: Card) -> int:
    return min(_count((*_without(hand, (thrown,)), card)) for thrown in hand)


def _meld_with(hand: Pile, card: Card) -> Pile | None:
    return next((meld for meld in best_spread((*hand, card)).melds if card in meld), None)


def _unseen(view: GinView) -> Pile:
    return _without(DECK, view.hand + tuple(card for event in view.history for card in event.cards))


def _outs(view: GinView, hand: Pile) -> list[Card]:
    """The unseen cards that would go into a meld and lower the count."""
    count = _count(hand)
    return [card for card in _unseen(view) if _meld_with(hand, card) and _count_after_picking_up(hand, card) < count]


def _named(cards: list[Card]) -> str:
    return listed(cards) if len(cards) <= _MOST_NAMED else f"any of {len(cards)} unseen cards"


def _for_knock(view: GinView, knock: Move, ahead: float) -> str:
    call = f"Knock, throwing {knock.cards[0]}" if knock.cards else "Knock"
    if count := _count(_without(view.hand, knock.cards)):
        return f"{call}: with {count} deadwood, you gain against {ahead:.0%} of the hands imagined for your opponent."
    return f"{call}: you have gin."


def _for_playing_on(view: GinView, best: Move, ahead: float) -> str:
    call = f"Throw {best.cards[0]} without knocking" if best.cards else "Draw without knocking"
    hand = _without(view.hand, best.cards)
    least = min(_count(_without(view.hand, move.cards)) for move in view.moves if move.verb == "knock")
    theirs = view.scores[1 - view.seat] + least
    if view.options.scoring == "exchange" and theirs >= view.options.target:
        return f"{call}: your deadwood would take your opponent to {theirs}, and end the match."
    if gin := [card for card in _unseen(view) if not _count_after_picking_up(hand, card)]:
        return f"{call}: {_named(gin)} would give you gin."
    hope = "a better moment" if view.options.scoring == "exchange" else "gin or an undercut"
    return f"{call}: a knock gains against {ahead:.0%} of the hands imagined, but waiting for {hope} is worth more."


def _for_take(view: GinView) -> str:
    card, before = view.upcard, _count(view.hand)
    assert card is not None
    after = _count_after_picking_up(view.hand, card)
    change = f"takes your deadwood from {before} to {after}"
    if meld := _meld_with(view.hand, card):
        return f"Take {card}: it makes {as_text(meld)}, and {change}."
    if after < before:
        return f"Take {card}: it makes no meld, but it {change}."
    return f"Take {card}: it makes no meld, but it leaves the stock at {view.stock_size} cards."


def _for_leaving(view: GinView, best: Move) -> str:
    call, card, outs = best.verb.capitalize(), view.upcard, _outs(view, view.hand)
    hope = f"{_named(outs)} would meld" if outs else "no single unseen card would meld"
    if view.phase == "refused":
        return "Draw: you have both passed the first upcard, so there is no choice."
    if card is None:
        return f"{call}: you have {_count(view.hand)} deadwood, and {hope}."
    if not _meld_with(view.hand, card):
        return f"{call}: {card} makes no meld for you, {'while' if outs else 'though'} {hope}."
    return f"{call}: {card} would meld, but it would leave you {_count_after_picking_up(view.hand, card)} deadwood."


def _risk_kept(view: GinView, thrown: Card) -> str | None:
    """Why a higher loose card stays in the hand, if the opponent has taken one of its rank."""
    taken = [event.cards[0] for event in view.history if event.seat != view.seat and event.verb == "take"]
    for card in reversed(view.spread.loose):
        if _count([card]) > _count([thrown]) and (alike := [other for other in taken if other.rank == card.rank]):
            return f"{card} is risky since your opponent took {alike[-1]}"
    return None


def _for_discard(view: GinView, card: Card) -> str:
    kept, loose = _without(view.hand, (card,)), view.spread.loose
    merits = []
    if card in loose and _count([card]) == _count(loose[-1:]):
        merits.append("none of your loose cards counts more")
    if card in loose and not any(_meld_with((*kept, out), card) for out in _unseen(view)):
        merits.append("no single unseen card would meld it")
    thrown = [event.cards for event in view.history if event.seat != view.seat and event.verb == "discard"]
    if alike := [other for cards in thrown for other in cards if other.rank == card.rank and other != card]:
        merits.append(f"your opponent threw {alike[-1]}")
    if risk := _risk_kept(view, card):
        merits.append(risk)
    if not merits and (outs := _outs(view, kept)):
        merits.append(f"{_named(outs)} would meld with the cards that you keep")
    return f"Throw {card}: {listed(merits, 'and') if merits else f'it leaves you {_count(kept)} deadwood'}."
