"""The Goofspiel explorer's routes. Each query holds any options, and the preset as `rules`.

The solver is imported only in the workers, to keep the server's start quick.
"""

from typing import Any

from fastapi import APIRouter, Request

from kibitz.engine.options import option_text
from kibitz.games import spec_of
from kibitz.web.routes.dependencies import TheWorkers

router = APIRouter()

_RULES_SHOWN = ("cards", "ties", "order", "values", "goal", "bid_cards")


@router.get("/presets")
def presets() -> dict[str, dict[str, str]]:
    rules = spec_of("goofspiel").rules
    return {
        preset: {name: option_text(getattr(rules.options(preset), name)) for name in _RULES_SHOWN}
        for preset in rules.presets
    }


@router.get("/openings")
async def openings(request: Request, workers: TheWorkers) -> dict[str, Any]:
    return await workers.run("study", _openings, dict(request.query_params))


@router.get("/position")
async def position(request: Request, workers: TheWorkers) -> dict[str, Any]:
    """The query also holds `mine`, `theirs`, `upcard` and `prizes`, and may hold `pot` and `lead`."""
    return await workers.run("study", _position, dict(request.query_params))


def _openings(query: dict[str, str]) -> dict[str, Any]:
    from kibitz.web.routes.explorer_data import describe_openings

    return describe_openings(query.pop("rules", None), query)


def _position(query: dict[str, str]) -> dict[str, Any]:
    from kibitz.web.routes.explorer_data import describe_position

    return describe_position(query.pop("rules", None), query)
