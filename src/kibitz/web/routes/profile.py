"""The routes about the player: name and settings, the tables that wait for them, and moving to another device."""

from typing import Annotated, Any

import segno
from fastapi import APIRouter, Body, Request, Response
from pydantic import BaseModel, StringConstraints

from kibitz.engine.option_types import plain_name
from kibitz.engine.options import option_text
from kibitz.games import game_name, spec_of
from kibitz.web.limits import LONGEST_LINK, Refusal
from kibitz.web.routes.dependencies import COOKIE, Holder, TheProfile, TheRoom, Token, give_token, holder_of
from kibitz.web.store.profiles import Profile
from kibitz.web.store.seats import tidy_name

router = APIRouter()

Word = Annotated[str, StringConstraints(pattern=r"^[\w-]{1,24}$")]


class Settings(BaseModel):
    name: str | None = None
    deck: Word | None = None
    pace: Word | None = None


class HouseRules(BaseModel):
    preset: str | None = None
    options: dict[str, str | int | bool | None] = {}


@router.get("/profile")
async def profile(profile: TheProfile, request: Request) -> dict[str, Any]:
    return {
        "settings": await profile.settings(),
        "drills": await profile.drills(),
        "sharedUrl": request.state.shared_url,
    }


@router.post("/profile")
async def change(settings: Settings, profile: TheProfile) -> None:
    settings.name = settings.name and tidy_name(settings.name)
    await profile.change(settings.model_dump(exclude_none=True))


@router.post("/profile/rules/{game}")
async def keep_rules(game: str, rules: HouseRules, profile: TheProfile) -> None:
    """They are kept among the settings, as `our GAME`: every option that differs from the preset's."""
    spec = spec_of(game_name(game))
    preset = next(iter(spec.rules.presets)) if rules.preset is None else plain_name(rules.preset)
    usual, ours = (vars(spec.rules.options(preset, given)) for given in (None, rules.options))
    changes = {name: option_text(value) for name, value in ours.items() if value != usual[name]}
    await profile.change({f"our {spec.rules.name}": {"preset": preset, "options": changes}})


@router.get("/profile/turns")
async def turns(room: TheRoom, request: Request) -> list[dict[str, str]]:
    """The tables at which friends are waiting for this player's move.

    It is asked every few seconds and sets no cookie, or a late answer could undo the adopting of another profile.
    """
    holder = holder_of(request.cookies.get(COOKIE, ""))
    return [{"id": table.name, "game": table.game.name} for table in room.waiting_for(holder)]


@router.post("/profile/link")
async def link(token: Token, room: TheRoom) -> dict[str, str]:
    return {"code": room.links.issue(token)}


@router.post("/profile/adopt")
async def adopt(code: Annotated[str, Body(embed=True)], room: TheRoom, holder: Holder, response: Response) -> None:
    """This browser becomes the profile that made the link, and brings its own games and progress along."""
    if not (token := room.links.redeem(code)):
        raise Refusal(404, "This link has been used, or is too old. Make a new one on your other device.")
    if (heir := holder_of(token)) != holder:
        await room.pass_seats(holder, heir)
        await Profile(room.store, heir).take_over(holder)
    give_token(response, token)


@router.post("/qr")
def qr_code(text: Annotated[str, Body(embed=True, max_length=LONGEST_LINK)]) -> dict[str, str]:
    """It is posted, since a link may be a secret and addresses are logged."""
    return {"picture": segno.make_qr(text.encode(errors="replace")).svg_data_uri(light="white", omitsize=True)}
