"""The stateless routes that describe the server and its games."""

from typing import Annotated, Any

from fastapi import APIRouter, Path, Query

from trove_ai import GAMES, LEVELS, Game, View, __version__
from trove_ai.frontends.web._server import responses
from trove_ai.frontends.web._server.limits import Limits
from trove_ai.frontends.web._server.requests import Viewed
from trove_ai.games.trove import beliefs, collapse

_GameName = Annotated[str, Path(examples=["trove"])]


def game_routes(limits: Limits) -> APIRouter:
    router = APIRouter(tags=["Games"])

    @router.get("/info")
    async def info() -> responses.Info:
        """The games, the levels and this server's limits."""
        return responses.Info(
            version=__version__, games=list(GAMES), levels=list(LEVELS), limits=limits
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

    @router.post("/games/trove/odds", response_model=responses.Odds)
    def tile_odds(body: Viewed) -> Any:
        """What each dark tile may be, by what the viewer knows."""
        odds = beliefs.tile_odds(View.from_json(body.view))
        return {"tiles": [{**_place(place), "odds": each} for place, each in odds.items()]}

    @router.post("/games/trove/collapse", response_model=responses.Collapse)
    def removals(body: Viewed) -> Any:
        """Which tiles the Collapse may remove next, and why the others must stay."""
        view = View.from_json(body.view)
        reasons = {place: collapse.why_not(view, place) for place in collapse.cave_graph(view)}
        return {
            "removable": [_place(place) for place, why in reasons.items() if not why],
            "kept": [{**_place(place), "reason": why} for place, why in reasons.items() if why],
            "paths": [
                {"ends": ends, "places": [_place(place) for place in path]}
                for ends, path in collapse.protected_paths(view).items()
            ],
        }

    return router


def _place(place: tuple[int, int]) -> dict[str, int]:
    return {"x": place[0], "y": place[1]}
