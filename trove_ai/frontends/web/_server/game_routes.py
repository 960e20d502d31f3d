"""The stateless routes that describe the server and its games."""

from collections.abc import Callable
from typing import Annotated, Any, get_type_hints

from fastapi import APIRouter, Path, Query

from trove_ai import GAMES, LEVELS, Game, View, __version__
from trove_ai._model.catalog import DEFAULT_GAME
from trove_ai._model.registry import ruleset_class
from trove_ai.frontends.web._server import responses
from trove_ai.frontends.web._server.limits import Limits
from trove_ai.frontends.web._server.requests import Viewed
from trove_bots.strategies import SKILLS, at_skill

_GameName = Annotated[str, Path(examples=[DEFAULT_GAME])]
_DIAL_STEPS = 20


def game_routes(limits: Limits, why_no_tables: str | None) -> APIRouter:
    router = APIRouter(tags=["Games"])

    @router.get("/info")
    async def info() -> responses.Info:
        """The games, the levels and this server's limits."""
        return responses.Info(
            version=__version__,
            games=list(GAMES),
            levels=list(LEVELS),
            dial=_dial(),
            limits=limits,
            why_no_tables=why_no_tables,
        )

    @router.get("/games/{game}")
    def line_up(
        game: _GameName,
        seats: Annotated[str | None, Query(max_length=400, description="With commas.")] = None,
    ) -> responses.LineUp:
        """The names of the seats in a line-up, which by default is the game's usual one."""
        dealt = Game(game, seats=seats)
        return responses.LineUp(seats=list(dealt.seats), options=dealt.options)

    @router.get("/games/{game}/view-schema")
    def view_schema(game: _GameName) -> dict[str, Any]:
        """The JSON Schema of the game's views."""
        return View.json_schema(game)

    @router.get("/games/{game}/options-schema")
    def options_schema(game: _GameName) -> dict[str, Any]:
        """The JSON Schema of the game's options, house rules included."""
        return ruleset_class(game).options_model.model_json_schema()

    @router.get("/games/{game}/glossary")
    def glossary(game: _GameName) -> dict[str, Any]:
        """The game's rules in short, as its page quotes them. Each game has keys of its own."""
        return ruleset_class(game).guide.glossary()

    @router.post("/describe", response_model=responses.Words)
    def describe(body: Viewed) -> Any:
        """What a view's seat is being asked, and what each of its legal moves does and costs."""
        view = View.from_json(body.view)
        descriptions = [view.describe(action).to_json() for action in view.legal_actions()]
        return {"prompt": view.prompt, "descriptions": descriptions}

    for game in GAMES:
        for name, answer in ruleset_class(game).questions().items():
            router.post(
                f"/games/{game}/{name}",
                name=answer.__name__,
                description=answer.__doc__,
                response_model=get_type_hints(answer)["return"],
            )(_asking(answer))
    return router


def _dial() -> list[responses.DialStop]:
    levels = {skill: level for level, skill in SKILLS.items()}
    return [
        responses.DialStop(
            skill=skill, level=levels.get(skill), searches=at_skill(skill).style == "search"
        )
        for skill in (step / _DIAL_STEPS for step in range(_DIAL_STEPS + 1))
    ]


def _asking(answer: Callable[[View], Any]) -> Callable[[Viewed], Any]:
    def route(body: Viewed) -> Any:
        return answer(View.from_json(body.view))

    return route
