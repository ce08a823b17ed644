"""Learn's routes: rule books, flashcards and practice questions.

The games are imported on first use, to keep the server's start quick. Questions may compile, so workers deal them.
"""

from typing import Annotated, Any

from fastapi import APIRouter, Body, Path, Request
from markdown_it import MarkdownIt

from kibitz.engine.rulebook import rulebook
from kibitz.engine.view import plain
from kibitz.games import GAMES, spec_of
from kibitz.web.routes.dependencies import TheProfile, TheWorkers

router = APIRouter()

Seed = Annotated[int, Path(ge=0, lt=2**53)]


@router.get("")
def contents() -> dict[str, Any]:
    from kibitz.analysis.practice import DRILLS
    from kibitz.analysis.practice.flashcards import flashcards

    games = [spec_of(name).rules for name in GAMES]
    return {
        "games": {rules.name: {"title": rules.title, "presets": list(rules.presets)} for rules in games},
        "drills": {name: {"title": drill.title, "game": drill.game} for name, drill in DRILLS.items()},
        "flashcards": flashcards(),
    }


@router.get("/rules/{game}")
def rules(game: str, request: Request) -> dict[str, str | None]:
    """The query holds any options, and the preset as `rules`."""
    spec, given = spec_of(game), dict(request.query_params)
    options = spec.rules.options(given.pop("rules", None), given)
    preset = next((name for name in spec.rules.presets if spec.rules.options(name) == options), None)
    text = rulebook(spec, options, for_a_page=True)
    return {"html": MarkdownIt("commonmark", {"html": False}).enable("table").render(text), "preset": preset}


@router.get("/practice/{drill}/{seed}")
async def ask(drill: str, seed: Seed, workers: TheWorkers) -> dict[str, Any]:
    return await workers.run("study", _puzzle, drill, seed)


@router.post("/practice/{drill}/{seed}")
async def mark(
    drill: str, seed: Seed, answer: Annotated[list[str], Body(embed=True)], workers: TheWorkers, profile: TheProfile
) -> dict[str, Any]:
    verdict = await workers.run("study", _verdict, drill, seed, answer)
    await profile.answer_drill(drill, verdict["right"])
    return verdict


def _puzzle(drill: str, seed: int) -> dict[str, Any]:
    from kibitz.analysis.practice import question

    return dict(plain(question(drill, seed).puzzle))


def _verdict(drill: str, seed: int, answer: list[str]) -> dict[str, Any]:
    from kibitz.analysis.practice import question

    asked = question(drill, seed)
    return {"right": asked.is_right(answer), **plain(asked), "reason": asked.reason_for(answer)}
