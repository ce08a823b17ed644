"""A tournament as pages to hand out. They need no server and no script, and every name in them is escaped."""

import json
from base64 import b64encode
from collections.abc import Iterator, Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined

from kibitz.core.errors import printable
from kibitz.games import spec_of
from kibitz.reports.tournament import summary
from kibitz.tournament.pairings import Conditions, Pairing
from kibitz.tournament.standings import Table


def pages(conditions: Conditions, table: Table, pairings: Sequence[Pairing]) -> Iterator[tuple[str, str]]:
    """Each one's path and text."""
    templates = Environment(
        loader=PackageLoader("kibitz.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {
        "base64": lambda record: b64encode(json.dumps(record).encode()).decode(),
        "plain": printable,
        "short": lambda number: f"{round(number, 2):g}",
    }
    shared = {"title": spec_of(conditions.game).rules.title, "games": conditions.games}
    links = {frozenset(pairing.names): f"replays/{number}.html" for number, pairing in enumerate(pairings, 1)}
    yield (
        "index.html",
        templates.get_template("standings.html").render(
            shared, summary=summary(conditions, table), table=table, link=lambda *names: links[frozenset(names)]
        ),
    )
    for names, bouts in pairings:
        yield links[frozenset(names)], templates.get_template("replays.html").render(shared, names=names, bouts=bouts)
