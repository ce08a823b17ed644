"""`kibitz advise`: a command for each game, whose flags are the questions that its coach can take."""

from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperGroup

from kibitz.cli.flags import Changes, Effort, Json, Preset, chosen_options
from kibitz.cli.output import out, print_json
from kibitz.core.errors import KibitzError, listed
from kibitz.games import GAMES, game_name, spec_of

if TYPE_CHECKING:
    from kibitz.engine.view import View

Record = Annotated[Path | None, typer.Option(metavar="FILE", help="Advise on the position that a saved game is in.")]
Seat = Annotated[int | None, typer.Option(metavar="S", help="With --record: the seat, if not the first to move.")]


class _EachGame(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(GAMES)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        return _command_for(game_name(cmd_name))


app = typer.Typer(cls=_EachGame, subcommand_metavar="GAME [FLAGS]")


@app.callback(invoke_without_command=True)
def advise(
    context: typer.Context, record: Record = None, seat: Seat = None, effort: Effort = 1.0, as_json: Json = False
) -> None:
    """Ask the coach about a hand typed in, or a saved game. `kibitz advise GAME --help` lists what can be typed.

    Example: `kibitz advise goofspiel --mine 7,8 --theirs 4,7 --upcard 5 --prizes 9`
    """
    if context.invoked_subcommand:
        if record or as_json or seat is not None or effort != 1:
            raise KibitzError("Put the flags after the game's name.")
    elif record:
        _show(_recorded_view(record, seat, None), effort, as_json)
    else:
        raise KibitzError(f"Name a game ({listed(GAMES)}), or give --record FILE.")


def _command_for(game: str) -> Any:
    coach = spec_of(game).coach

    def command(
        *,
        preset: Preset = None,
        changes: Changes = None,
        record: Record = None,
        seat: Seat = None,
        effort: Effort = 1.0,
        as_json: Json = False,
        export: Annotated[
            Path | None, typer.Option(metavar="FILE", help=f"Write {coach.exports}.", hidden=not coach.exports)
        ] = None,
        **typed: str | None,
    ) -> None:
        answers = {
            name: text for place, name in enumerate(coach.questions) if (text := typed[f"answer_{place}"]) is not None
        }
        if record and (answers or preset or changes):
            raise KibitzError("A record holds its own rules and cards. Give --record, or type a position, not both.")
        if not record and seat is not None:
            raise KibitzError("--seat goes with --record. Leave it out for a position that you type.")
        view = (
            _recorded_view(record, seat, game) if record else coach.position(preset, chosen_options(changes), answers)
        )
        if export:
            coach.export(view, export)
        _show(view, effort, as_json)

    questions = [
        Parameter(
            f"answer_{number}",
            Parameter.KEYWORD_ONLY,
            default=None,
            annotation=Annotated[str | None, typer.Option(f"--{name.replace('_', '-')}", metavar="TEXT", help=meaning)],
        )
        for number, (name, meaning) in enumerate(coach.questions.items())
    ]
    *shared, _ = signature(command).parameters.values()
    command.__signature__ = Signature([*questions, *shared])  # type: ignore[attr-defined]
    command.__annotations__ = {each.name: each.annotation for each in [*questions, *shared]}
    single = typer.Typer(add_completion=False, rich_markup_mode="markdown")
    about = f"Advice on {spec_of(game).rules.title}.\n\nExample: `kibitz advise {game} {coach.example}`"
    single.command(game, help=about)(command)
    return typer.main.get_command(single)


def _recorded_view(record: Path, seat: int | None, game: str | None) -> "View[Any]":
    from kibitz.api.matches import load

    match = load(record)
    if game not in (None, match.name):
        raise KibitzError(f"{record} holds a game of {match.name}. Use `kibitz advise {match.name}`.")
    if match.over:
        raise KibitzError(f"The match in {record} is over. Use `kibitz review` to see what each move cost.")
    return match.view(match.to_move[0] if seat is None else seat)


def _show(view: "View[Any]", effort: float, as_json: bool) -> None:
    from kibitz.api import bots
    from kibitz.reports.advice import advice_table

    advice = bots.advise(view, effort=effort)
    if as_json:
        in_order = sorted(advice.choices, key=lambda choice: choice.move.amount or 0)
        strategy = {choice.move: choice.probability for choice in in_order}
        values = {choice.move: choice.value for choice in in_order}
        print_json({**advice.to_dict(), "strategy": strategy, spec_of(view.game).coach.moves_called: values})
    else:
        out.print(advice_table(advice))
