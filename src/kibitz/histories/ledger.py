"""The accounts of one hand: every chip and every known card must add up.

Whose turn it is and how large a raise may be are left alone here, since those rules differ from room to room.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from kibitz.core.cards import JOKERS, Card, as_text
from kibitz.core.errors import KibitzError, counted, quoted
from kibitz.games.poker.rules.hands.high import HAND_SIZE
from kibitz.games.poker.rules.options import MOST_PLAYERS
from kibitz.histories.hand import Action, Hand, Player, money

Pile = tuple[Card, ...]


class _Account:
    def __init__(self, player: Player) -> None:
        self.player, self.paid, self.bet = player, min(player.ante, player.stack), 0
        self.folded = False
        self.counts: list[int] = []  # of the cards taken in each draw
        self.draws: list[Pile] = []  # those of them that are known
        self.dealt: Pile = ()
        self.before_draw: Pile = ()
        self.cards: Pile = ()
        self.pay(min(player.blind + player.post, self.left))

    @property
    def left(self) -> int:
        return self.player.stack - self.paid

    def pay(self, chips: int) -> None:
        self.paid += chips
        self.bet += chips

    def fault(self, what: str) -> KibitzError:
        return KibitzError(f"{quoted(self.player.name)} {what}.")

    def hold(self, cards: Pile) -> None:
        """Learn of these cards in the hand."""
        known = tuple(sorted({*self.cards, *cards}))
        if len(known) > HAND_SIZE:
            raise self.fault(f"cannot hold all of {as_text(known)}")
        if known and known[-1] in JOKERS:
            raise self.fault("holds a joker, and histories have none")
        self.cards = known

    def closed(self) -> Player:
        drawn, draws = tuple(sorted(chain(*self.draws))), tuple(self.draws)
        return replace(self.player, paid=self.paid, dealt=self.dealt, drawn=drawn, cards=self.cards, draws=draws)


class Ledger:
    """Takes a hand's actions in order. A player is a place in `hand.players`."""

    def __init__(self, hand: Hand, whole_blind: bool = True, trims_antes: bool = True) -> None:
        """With a `whole_blind`, what a short stack could not post must still be called. PHH's rules can be other."""
        _check_table(hand)
        self._hand, self._accounts = hand, [_Account(player) for player in hand.players]
        self._actions: list[Action] = []
        due = max(player.blind + player.post for player in hand.players)
        self._high, self._draws_begun = due if whole_blind else max(account.bet for account in self._accounts), 0
        if trims_antes:
            self._return_unmatched_ante()

    def deal(self, player: int, cards: Pile) -> None:
        """The first cards, or after a draw the new ones."""
        account = self._accounts[player]
        if account.draws:
            drawn = account.draws[-1] = tuple(sorted(account.draws[-1] + cards))
            if len(drawn) > account.counts[-1] or set(cards) & set(account.before_draw):
                raise account.fault(f"cannot have drawn {as_text(drawn)}")
        self.reveal(player, cards)

    def fold(self, player: int) -> None:
        self._acting(player).folded = True
        self._actions.append(Action(player, "fold"))

    def stay(self, player: int, stated: int | None = None) -> None:
        """Check or call, for the amount `stated` if the history gives one."""
        account = self._betting(player)
        due = min(self._high - account.bet, account.left)
        if stated is not None and stated != due:
            # Against a big blind who is all in for less, matching that much will do.
            if stated != min(max(other.bet for other in self._accounts) - account.bet, account.left):
                raise account.fault(f"has {self._money(due)} to call, not {self._money(stated)}")
            due = stated
        account.pay(due)
        self._actions.append(Action(player, "call" if due else "check", due))

    def raise_to(self, player: int, amount: int) -> None:
        account = self._betting(player)
        if amount <= max(other.bet for other in self._accounts):
            raise account.fault(f"raises to {self._money(amount)}, which is no more than the bet")
        if amount - account.bet > account.left:
            raise account.fault(f"bets {self._money(amount)} with only {self._money(account.left + account.bet)}")
        account.pay(amount - account.bet)
        self._high = amount
        self._actions.append(Action(player, "raise", amount))

    def draw(self, player: int, count: int, thrown: Pile) -> None:
        account = self._acting(player)
        if len(account.draws) == self._hand.draws:
            raise account.fault(f"draws again, and this game has {counted(self._hand.draws, 'draw')}")
        if len(account.draws) == self._draws_begun:
            if any(len(other.draws) < self._draws_begun and not other.folded for other in self._accounts):
                raise account.fault("draws again before the others have drawn")
            self._end_round()
            self._draws_begun += 1
        self.reveal(player, thrown)
        account.before_draw, account.cards = account.cards, tuple(card for card in account.cards if card not in thrown)
        if len(thrown) > count or len(account.cards) + count > HAND_SIZE:
            raise account.fault(f"draws {counted(count, 'card')}, which does not fit the cards named")
        account.counts.append(count)
        account.draws.append(())
        self._actions.append(Action(player, "draw", count, tuple(sorted(thrown))))

    def show(self, player: int, cards: Pile | None) -> None:
        """None stands for the cards that are known already."""
        self.reveal(player, cards or ())
        shown = self._accounts[player].cards if cards is None else tuple(sorted(cards))
        self._actions.append(Action(player, "show", cards=shown))

    def muck(self, player: int) -> None:
        self._actions.append(Action(player, "muck"))

    def reveal(self, player: int, cards: Pile) -> None:
        """Learn of cards that the player holds now."""
        account = self._accounts[player]
        if cards:
            account.hold(cards)
        if not any(account.counts):
            account.dealt = account.cards

    def close(self) -> Hand:
        """The hand as played, with nothing yet won."""
        live = [account for account in self._accounts if not account.folded]
        if len(live) > 1 and any(len(account.draws) < self._hand.draws for account in live):
            raise KibitzError("The hand stops before its end.")
        self._end_round()
        held = Counter(card for account in live for card in account.cards)
        dealt = Counter(card for account in self._accounts for card in account.dealt)
        for card, holders in (held | dealt).items():
            if holders > 1:
                raise KibitzError(f"{card} is in two hands at once.")
        players = tuple(account.closed() for account in self._accounts)
        return replace(self._hand, players=players, actions=tuple(self._actions))

    def _acting(self, player: int) -> _Account:
        account = self._accounts[player]
        if account.folded:
            raise account.fault("acts after folding")
        if all(other.folded for other in self._accounts if other is not account):
            raise account.fault("acts after everyone else has folded")
        return account

    def _betting(self, player: int) -> _Account:
        account = self._acting(player)
        if len(account.draws) < self._draws_begun:
            raise account.fault("bets without having drawn")
        return account

    def _return_unmatched_ante(self) -> None:
        """An ante that everyone else was too short to match is an uncalled bet."""
        *_, second, first = sorted(self._accounts, key=lambda account: account.paid - account.bet)
        if first.player.ante == second.player.ante:
            first.paid = first.bet + second.paid - second.bet

    def _end_round(self) -> None:
        *_, second, first = sorted(self._accounts, key=lambda account: account.bet)
        for account in self._accounts:
            if account.bet < first.bet and account.left and not account.folded:
                raise account.fault("neither calls nor folds")
        first.pay(second.bet - first.bet)
        for account in self._accounts:
            account.bet = 0
        self._high = 0

    def _money(self, amount: int) -> str:
        return money(amount, self._hand)


def _check_table(hand: Hand) -> None:
    if not 2 <= len(hand.players) <= MOST_PLAYERS:
        raise KibitzError(f"Five-card draw is for 2 to {MOST_PLAYERS} players, not {len(hand.players)}.")
    if len({player.name for player in hand.players}) < len(hand.players):
        raise KibitzError("Two players have the same name.")
    if not all(player.stack for player in hand.players):
        raise KibitzError("A player with no chips is dealt in.")
    if not all(hand.bets):
        raise KibitzError("The stakes must be above 0.")


def paid_out(hand: Hand, winnings: Sequence[int]) -> Hand:
    """The hand with what each player won. Whatever is left of the pot is the rake."""
    players = tuple(replace(player, won=won) for player, won in zip(hand.players, winnings, strict=True))
    for action in hand.actions:
        if action.verb == "fold" and players[action.player].won:
            raise KibitzError(f"{quoted(players[action.player].name)} wins after folding.")
    if min(winnings) < 0 or sum(winnings) > hand.pot or (hand.pot and not any(winnings)):
        raise KibitzError(f"The winnings do not fit a pot of {money(hand.pot, hand)}.")
    return replace(hand, players=players)
