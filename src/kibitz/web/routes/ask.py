"""The coach's advice on a position from a real table, described as `kibitz advise` takes it."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import BaseModel, StringConstraints

from kibitz.api.bots import advise
from kibitz.core.errors import KibitzError, unknown
from kibitz.engine.advice import Coach
from kibitz.games import GAMES, game_name, spec_of
from kibitz.web.limits import LONGEST_ANSWER
from kibitz.web.routes.dependencies import TheWorkers

router = APIRouter()

Answer = Annotated[str, StringConstraints(max_length=LONGEST_ANSWER)]


class Question(BaseModel):
    preset: str | None = None
    options: dict[str, Answer] = {}
    answers: dict[str, Answer] = {}


@router.get("")
def forms() -> dict[str, Any]:
    """For each game whose positions are made of cards. Goofspiel has the explorer."""
    coaches = {name: spec_of(name).coach for name in GAMES}
    return {
        name: [_field(coach, each) for each in coach.questions]
        for name, coach in coaches.items()
        if coach.card_questions
    }


@router.post("/{game}")
async def ask(game: str, question: Question, workers: TheWorkers) -> dict[str, Any]:
    coach = spec_of(game := game_name(game)).coach
    if not coach.card_questions:
        raise KibitzError("This game's positions cannot be asked about here. Use the explorer.")
    for name in question.answers.keys() - coach.questions.keys():
        raise unknown("question", name, coach.questions)
    return await workers.run("hints", _advice, game, question.preset, question.options, question.answers)


def _field(coach: Coach[Any], name: str) -> dict[str, Any]:
    meaning = _without_flags(coach.questions[name], coach)
    return {"name": name, "label": coach.labels[name], "meaning": meaning, "cards": name in coach.card_questions}


def _advice(game: str, preset: str | None, options: Mapping[str, str], answers: Mapping[str, str]) -> dict[str, Any]:
    coach = spec_of(game).coach
    try:
        view = coach.position(preset, options, {name: text for name, text in answers.items() if text.strip()})
    except KibitzError as error:
        raise KibitzError(_without_flags(str(error), coach)) from None
    return {"advice": advise(view).to_dict(), "view": view.to_dict()}


def _without_flags(text: str, coach: Coach[Any]) -> str:
    """The coach words its questions for the terminal."""
    return re.sub(r"--([a-z][a-z-]*)", lambda flag: f"“{coach.labels.get(flag[1].replace('-', '_'), flag[1])}”", text)
