"""`kibitz engine`."""

from typing import Annotated

import typer

BotName = Annotated[
    str, typer.Argument(metavar="BOT", help="A name such as `expert`, or your own `file.py:Name`.", show_default=False)
]


def engine(bot: BotName) -> None:
    """Serve a bot to another program, in JSON lines on standard input and output. docs/protocol.md has the messages.

    Example: `kibitz match hearts "cmd:kibitz engine textbook" random`
    """
    from kibitz.api.bot_loader import check_name
    from kibitz.api.engine_server import serve_engine

    check_name(bot)
    serve_engine(bot)
