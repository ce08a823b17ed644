"""A match at the terminal: people at one keyboard, and bots in the other seats."""

import secrets
import shlex
import sys
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from kibitz.api.bot_loader import is_command, make_bot, short_name
from kibitz.api.bots import advise
from kibitz.cli.output import complain, out
from kibitz.core.errors import KibitzError, describe, listed, quoted
from kibitz.core.storage import expanded, home
from kibitz.engine.game import Game, read_seed
from kibitz.engine.moves import Event
from kibitz.engine.records import owned_by, save_record
from kibitz.games import spec_of
from kibitz.reports.advice import advice_table
from kibitz.reports.match import who_won

HUMAN = "human"
_HELP = "Type a move, or: hint (ask the coach), moves (list them), undo, save [FILE], help, quit."
_MOST_MOVES_LISTED = 30


class Session:
    def __init__(self, game: Game, seating: list[str], file: Path | None, seed: int | None) -> None:
        self.game, self.seating, self.file, self.spec = game, seating, file, spec_of(game.name)
        self.people = [seat for seat, who in enumerate(seating) if who == HUMAN]
        self.bots = {
            seat: make_bot(who, game.name, read_seed(None if seed is None else seed + seat))
            for seat, who in enumerate(seating)
            if who != HUMAN
        }
        self.names = [self._name(seat) for seat in range(game.players)]
        self.told = 0  # how many of this deal's events have been told
        self.at_keyboard: int | None = None

    def _name(self, seat: int) -> str:
        who = self.seating[seat]
        if self.seating.count(who) == 1:
            return "You" if who == HUMAN else short_name(who)
        return f"{'Player' if who == HUMAN else short_name(who)} {seat}"

    def run(self) -> None:
        if sys.stdin.isatty():
            with suppress(ImportError):
                import readline  # noqa: F401 - gives `input` line editing and history
        if self.file:
            self._write(self.file)
        out.rule(self.spec.rules.title)
        out.print(_HELP, style="dim")
        try:
            self._tell(self.game.view(self.people[0]).history)
            while not self.game.over:
                self._take_turn()
        except EOFError:
            self._leave()
        except KeyboardInterrupt:
            self._leave()
            raise
        else:
            self._announce_result()
            if not self.file:
                with suppress(KibitzError):  # it is kept only for `kibitz insights`, so a full disk need not be told
                    self._write(self._new_file())

    def _take_turn(self) -> None:
        # People seal their moves first, so that an undo takes back the bots' replies too.
        seat = min(self.game.to_move, key=lambda seat: seat in self.bots)
        if seat in self.bots:
            self._play(seat, self._bots_move(seat))
            return
        self._hand_over(seat)
        out.print()
        out.print(self.spec.screen.table(self.game.view(seat), self.names))
        while True:
            try:
                if self._obey(seat, self._ask(seat)):
                    return
            except KibitzError as error:
                complain(str(error))

    def _bots_move(self, seat: int) -> str:
        name, move = self.names[seat], ""
        try:
            with out.status(f"{name} is thinking"):
                move = str(self.bots[seat].choose(self.game.view(seat)))
            self.game.copy().play(seat, move)
        except (Exception, SystemExit) as error:  # noqa: BLE001 - a user's bot can fail in any way
            self._leave()
            cause = str(error) if isinstance(error, KibitzError) else describe(error)
            raise KibitzError(f"{name} {f'cannot play {quoted(move)}' if move else 'failed'}: {cause}") from None
        return move

    def _hand_over(self, seat: int) -> None:
        if len(self.people) > 1 and seat != self.at_keyboard and _at_a_terminal():
            input(f"\nPass the keyboard to {self.names[seat]}, then press Enter. ")
        self.at_keyboard = seat

    def _ask(self, seat: int) -> str:
        prompt = f"{self.spec.screen.prompt(self.game.view(seat))}> "
        if len(self.people) == 1:
            return input(prompt)
        return input(f"{self.names[seat]}: {prompt}")

    def _obey(self, seat: int, line: str) -> bool:
        """Carry out one typed line. True if the position changed."""
        view = self.game.view(seat)
        word, _, rest = line.strip("\ufeff \t\r").partition(" ")
        match word.lower():
            case "" | "help" | "?":
                out.print(_HELP, style="dim")
            case "moves":
                more = len(view.moves) > _MOST_MOVES_LISTED
                out.print(listed([*view.moves[:_MOST_MOVES_LISTED], *(["the like"] if more else [])]))
            case "hint":
                with out.status("The coach is thinking"):
                    advice = advise(view)
                out.print(advice_table(advice, self.names))
            case "save":
                self._save(expanded(rest.strip(" \"'")) if rest.strip() else None)
            case "quit" | "exit":
                raise EOFError
            case "undo":
                self._undo()
                return True
            case _:
                self._play(seat, line)
                return True
        return False

    def _play(self, seat: int, move: str) -> None:
        deal = self.game.deal
        self.game.play(seat, move)
        if seat in self.people and len(self.people) > 1 and self.game.to_move != (seat,) and _at_a_terminal():
            self.at_keyboard = None
            out.file.write("\033[H\033[2J\033[3J")  # the scrollback too: it holds a hand, and maybe a sealed move
        view = self.game.view(self.people[0])
        if (view.over or self.game.deal > deal) and (result := view.standing.last_deal):
            self._tell(result.history)
            out.rule(f"Deal {deal + 1}")
            out.print(self.spec.screen.summary(result, self.names))
            out.rule()
            self.told = 0
        if not view.over:
            self._tell(view.history)
        self._keep()

    def _tell(self, history: tuple[Event, ...]) -> None:
        for event in history[self.told :]:
            if line := self.spec.screen.event(event, self.names):
                out.print(line)
        self.told = len(history)

    def _undo(self) -> None:
        made = [place for place, (seat, _) in enumerate(self.game.turns()) if seat in self.people]
        if not made:
            raise KibitzError("There is no move to take back yet.")
        self.game = self.game.rewound(made[-1])
        self.told = len(self.game.view(self.people[0]).history)
        out.print("Taken back.")
        self._keep()

    def _keep(self) -> None:
        """A disk that fills in mid-game costs the saving, not the game."""
        try:
            if self.file:
                self._write(self.file)
        except KibitzError as error:
            complain(f"{error} Type `save FILE` to try elsewhere.")

    def _save(self, file: Path | None) -> None:
        if file and file != self.file and file.exists():
            raise KibitzError(f"{file} exists already. Choose another name.")
        file = file or self.file or self._new_file()
        self._write(file)
        self.file = file
        seat = self.people[0]
        others = self.seating[:seat] + self.seating[seat + 1 :]
        against = others if any(map(is_command, others)) else [",".join(others)]
        words = ["kibitz", "play", self.game.name, *(word for bot in against for word in ("--against", bot))]
        words += ["--seat", str(seat)] if seat else []
        out.print(f"Saved. To resume: {shlex.join([*words, '--save', str(file)])}", soft_wrap=True)

    def _new_file(self) -> Path:
        return home() / "games" / f"{self.game.name}-{datetime.now():%Y%m%d-%H%M}-{secrets.token_hex(2)}.json"

    def _write(self, file: Path) -> None:
        save_record(owned_by(self.people[0], self.game.record()), file)

    def _leave(self) -> None:
        out.print()
        if self.file or any(seat in self.people for seat, _ in self.game.turns()):
            self._save(None)

    def _announce_result(self) -> None:
        scores = zip(self.names, self.game.scores, strict=True)
        out.print("Final score: " + ", ".join(f"{name} {round(score, 2):,}" for name, score in scores))
        out.print(who_won(self.game.winners, self.names))


def _at_a_terminal() -> bool:
    return out.is_terminal and sys.stdin.isatty()
