"""PokerStars hand histories.

A screen name may hold anything, so a line is matched against the names at the table before its verb is read. Lines that
move neither chips nor cards (chat, players coming and going) are passed over. The totals catch any that mattered.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from kibitz.core.cards import read_cards
from kibitz.core.errors import KibitzError, quoted
from kibitz.games.poker.rules.hands.high import HAND_SIZE
from kibitz.histories.hand import Hand, Player, Skipped, money
from kibitz.histories.ledger import Ledger, paid_out
from kibitz.histories.passages import Passage, passages
from kibitz.histories.stars_header import MONEY, OPENING, read_amount, read_header

# A table's line with no first line above it also starts a hand, so that the loss is reported.
_START = re.compile(rf"^[^\S\n]*+(?:{OPENING}.*\s*+(?:Table.*)?|Table\s++'.*is the button[^\S\n]*$)", re.I | re.M)
_OPENING = re.compile(OPENING, re.I)
_SUMMARY = re.compile(r"\*\*\* ?SUMMARY ?\*\*\*", re.I)
_TABLE = re.compile(r"Table '(?P<name>.*)'(?:.* Seat #(?P<button>\d{1,2}) is the button)?[^']*", re.I)
_SEAT = re.compile(rf"Seat (?P<seat>\d{{1,2}}): (?P<name>.+) \((?P<stack>{MONEY}) in chips[,)].*", re.I)
_DEALT = re.compile(r"Dealt to (.+)", re.I)
_TOTAL = re.compile(rf"Total pot (?P<pot>{MONEY})(?: .*?)? ?\| ?Rake (?P<rake>{MONEY})(?: .*)?", re.I)
_LAST_SEEN = re.compile(r"Seat (\d{1,2}): .* (?:mucked|showed) \[([^][]*)\](?: and (?:won|lost) .*)?", re.I)
_UNAWARDED = re.compile(rf"Seat (\d{{1,2}}): .* and won \(({MONEY})\) .*\(pot not awarded as player cashed out\)", re.I)
_CANCELLED = re.compile(r"^[^\S\n]*+Hand[^\S\n]++(?:was[^\S\n]++)?cancell?ed\.?[^\S\n]*+$", re.I | re.M)

_CARDS, _ALL_IN = r"\[(?P<cards>[^][]*)\]", "(?: and is all-in)?(?: and has reached the cap)?"
_DEALT_CARDS = re.compile(rf"(?: \[(?P<kept>[^][]*)\])? {_CARDS}")
_VERBS = {
    verb: re.compile(pattern, re.I | re.ASCII)
    for verb, pattern in {
        "folds": rf": folds(?: {_CARDS})?",
        "checks": ": checks",
        "calls": rf": calls (?P<amount>{MONEY}){_ALL_IN}",
        "bets": rf": bets (?P<amount>{MONEY}){_ALL_IN}",
        "raises": rf": raises {MONEY} to (?P<amount>{MONEY}){_ALL_IN}",
        "posts": rf": posts (?P<what>the ante|small blind|big blind|small & big blinds) (?P<amount>{MONEY}){_ALL_IN}",
        "discards": rf": discards (?P<count>[1-5]) cards?(?: {_CARDS})?",
        "stands": rf": stands pat(?: on {_CARDS})?",
        "shows": rf": shows {_CARDS}(?: \(.*\))?",
        "mucks": ": mucks hand",
        "collected": rf" collected (?P<amount>{MONEY}) from (?:main |side )?pot(?:-\d+)?",
        "cashed": rf" cashed out the hand for (?P<amount>{MONEY})(?: ?\| ?Cash Out Fee {MONEY})?",
    }.items()
}
_VERB = re.compile(rf":? ({'|'.join(_VERBS)})\b", re.I)


class _Step(NamedTuple):
    line: int
    name: str
    verb: str
    parts: dict[str, str]


def is_pokerstars(text: str) -> bool:
    return _START.search(text) is not None


def read_pokerstars(text: str) -> Iterator[Hand | Skipped]:
    starts = [found.start() for found in _START.finditer(text)]
    if _SUMMARY.search(text, 0, starts[0]):
        starts.insert(0, 0)
    for passage in passages(text, starts):
        reader = _Reader(passage)
        try:
            yield reader.hand()
        except KibitzError as error:
            yield Skipped(reader.id, reader.line, str(error))


class _Reader:
    """Reads one hand. `line` follows the reading, so that a fault can be placed."""

    def __init__(self, passage: Passage) -> None:
        self._passage, self.line = passage, passage.line
        self._opening = _OPENING.match(passage.text.lstrip())
        self.id = self._opening["id"] if self._opening else None
        self._players: dict[str, Player] = {}
        self._big_blind_is_in = False

    def hand(self) -> Hand:
        if self._opening is None:
            raise KibitzError('This hand has lost its first line, which begins "PokerStars Hand #".')
        first_line = self._opening.string[self._opening.end() :].partition("\n")[0]
        self._hand = read_header(self._opening["id"], " ".join(first_line.split()))
        self._passage.check_length()
        if _CANCELLED.search(self._passage.text):
            raise KibitzError("The hand was cancelled.")
        lines = self._lines()
        button = self._read_table(next(lines, ""))
        steps = list(self._steps(lines))
        summary_line, ledger = self.line, self._deal_in(steps, button)
        winnings = self._play(steps, ledger)
        self.line = summary_line
        return self._read_summary(lines, ledger, winnings)

    def _lines(self) -> Iterator[str]:
        for number, line in enumerate(self._passage.text.split("\n")[1:], self._passage.line + 1):
            if words := line.split():
                self.line = number
                yield " ".join(words)

    def _amount(self, text: str) -> int:
        return read_amount(text, self._hand.unit)

    def _read_table(self, line: str) -> int:
        """The button's seat. Zoom tables may leave it out, and then it is the first."""
        if not (table := _TABLE.fullmatch(line)):
            raise KibitzError("The second line does not name the table.")
        self._hand = replace(self._hand, table=table["name"], line=self._passage.line)
        return int(table["button"] or 1)

    def _steps(self, lines: Iterator[str]) -> Iterator[_Step]:
        """All that happened, as far as the summary."""
        seating = True
        for line in lines:
            if seating and (seat := _SEAT.fullmatch(line)):
                self._seat(Player(seat["name"], int(seat["seat"]), self._amount(seat["stack"])))
            elif _SUMMARY.fullmatch(line):
                return
            elif step := self._step(line):
                seating = False
                yield step
        raise KibitzError("The hand is cut short: it has no summary.")

    def _seat(self, player: Player) -> None:
        if any(player.name == other.name or player.seat == other.seat for other in self._players.values()):
            raise KibitzError("Two players have the same name or the same seat.")
        self._players[player.name] = player

    def _step(self, line: str) -> _Step | None:
        dealt, garbled = _DEALT.fullmatch(line), False
        for name in self._players:
            if dealt and dealt[1].startswith(name) and (found := _DEALT_CARDS.fullmatch(dealt[1], len(name))):
                return _Step(self.line, name, "dealt", found.groupdict(""))
            if line.startswith(name) and (word := _VERB.match(line, len(name))):
                verb = word[1].lower()
                if verb in _VERBS and (found := _VERBS[verb].fullmatch(line, len(name))):
                    return _Step(self.line, name, verb, found.groupdict(""))
                garbled = garbled or word[0].startswith(":")
        if line.endswith('"'):  # chat
            return None
        if garbled:
            raise KibitzError(f"Cannot make sense of {quoted(line)}.")
        if any(pattern.fullmatch(line, max(0, line.rfind(": "))) for pattern in _VERBS.values()):
            raise KibitzError(f"{quoted(line.rpartition(': ')[0])} acts, but has no seat.")
        return None

    def _deal_in(self, steps: list[_Step], button: int) -> Ledger:
        """Whoever neither posts nor acts was not dealt in."""
        posts = [step for step in steps if step.verb == "posts"]
        self._settle_stakes(posts)
        for step in posts:
            self.line = step.line
            self._post(self._players[step.name], step.parts["what"].lower(), self._amount(step.parts["amount"]))
        for step in (step for step in steps if step.verb == "cashed"):
            self._players[step.name] = replace(self._players[step.name], cashed_out=self._amount(step.parts["amount"]))
        active, ante = {step.name for step in steps}, max((each.ante for each in self._players.values()), default=0)
        players = sorted(
            (player for player in self._players.values() if player.name in active),
            key=lambda player: (player.seat <= button, player.seat),
        )
        players = [replace(player, ante=ante) if player.ante == player.stack else player for player in players]
        hero = next((step.name for step in steps if step.verb == "dealt"), None)
        self._hand, self.line = replace(self._hand, players=tuple(players), hero=hero), self._passage.line
        return Ledger(self._hand)

    def _settle_stakes(self, posts: list[_Step]) -> None:
        """The first line gives a limit game's two bets, or else the blinds. The big blind posted tells which."""
        small, large = self._hand.bets
        posted = [self._amount(step.parts["amount"]) for step in posts if step.parts["what"].lower() == "big blind"]
        if self._hand.betting != "limit":
            self._hand = replace(self._hand, bets=(large, large))
        elif max(posted, default=0) > small:
            self._hand = replace(self._hand, bets=(large, 2 * large))

    def _post(self, player: Player, what: str, amount: int) -> None:
        """After the big blind come those who owe for missed ones: a small blind is then dead, and a big one live."""
        big = self._hand.bets[0]
        if what == "the ante" or (what == "small blind" and self._big_blind_is_in):
            player = replace(player, ante=player.ante + amount)
        elif what == "small blind":
            player = replace(player, blind=amount)
        elif what == "big blind" and not self._big_blind_is_in:
            short = player.ante + amount == player.stack
            player, self._big_blind_is_in = replace(player, blind=max(amount, big) if short else amount), True
        else:
            player = replace(player, ante=player.ante + max(0, amount - big), post=min(amount, big))
        self._players[player.name] = player

    def _play(self, steps: list[_Step], ledger: Ledger) -> list[int]:
        """Returns what each player collected."""
        places = {player.name: place for place, player in enumerate(self._hand.players)}
        winnings = [0] * len(places)
        for self.line, name, verb, parts in steps:
            place = places[name]
            amount = self._amount(parts["amount"]) if "amount" in parts else 0
            cards = read_cards(parts["cards"]) if parts.get("cards") else ()
            match verb:
                case "dealt":
                    if len(read_cards(parts["kept"])) + len(cards) != HAND_SIZE:
                        raise KibitzError(f"{quoted(name)} is not dealt five cards.")
                    ledger.reveal(place, read_cards(parts["kept"]))
                    ledger.deal(place, cards)
                case "folds":
                    ledger.reveal(place, cards)
                    ledger.fold(place)
                case "checks" | "calls":
                    ledger.stay(place, amount)
                case "bets" | "raises":
                    ledger.raise_to(place, amount)
                case "discards":
                    ledger.draw(place, int(parts["count"]), cards)
                case "stands":
                    ledger.draw(place, 0, ())
                case "shows":
                    ledger.show(place, cards)
                case "mucks":
                    ledger.muck(place)
                case "collected":
                    winnings[place] += amount
        return winnings

    def _read_summary(self, lines: Iterator[str], ledger: Ledger, winnings: list[int]) -> Hand:
        if not (total := _TOTAL.fullmatch(next(lines, ""))):
            raise KibitzError("The summary does not give the total pot and the rake.")
        total_line, places = self.line, {player.seat: place for place, player in enumerate(self._hand.players)}
        for line in lines:
            if (seen := _LAST_SEEN.fullmatch(line)) and int(seen[1]) in places:
                ledger.reveal(places[int(seen[1])], read_cards(seen[2]))
            if (kept := _UNAWARDED.fullmatch(line)) and int(kept[1]) in places:
                winnings[places[int(kept[1])]] = self._amount(kept[2])
        self.line = total_line
        hand, pot, rake = ledger.close(), self._amount(total["pot"]), self._amount(total["rake"])
        if hand.pot != pot:
            raise KibitzError(f"The bets come to {money(hand.pot, hand)}, but the summary says {money(pot, hand)}.")
        if (out := sum(winnings) + rake) != pot:
            raise KibitzError(f"The winnings and rake come to {money(out, hand)}, but the pot is {money(pot, hand)}.")
        return paid_out(hand, winnings)
