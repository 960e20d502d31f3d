"""Serves the files of the browser game: the page's own, and those in each game's folder."""

import json
from pathlib import Path

from fastapi import APIRouter, Response

from trove_ai._model.catalog import GAMES
from trove_ai._model.registry import ruleset_class
from trove_ai.frontends.web._server.refusals import RefusedError

_PAGE = Path(__file__).parent.with_name("page")
# Named here because the system's own table of types is often wrong about .js on Windows.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_POLICY = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'"
    )
}


def page_routes() -> APIRouter:
    router = APIRouter(include_in_schema=False)
    drawn = {name: folder for name in GAMES if (folder := ruleset_class(name).page)}
    folders = {"": _PAGE} | {f"games/{name}/": folder for name, folder in drawn.items()}
    files = {
        prefix + path.relative_to(folder).as_posix(): path
        for prefix, folder in folders.items()
        for path in folder.rglob("*")
        if path.suffix in _TYPES
    }

    @router.get("/static/games/drawn.js")
    async def drawn_games() -> Response:
        return Response(f"export default {json.dumps(list(drawn))};", media_type=_TYPES[".js"])

    @router.get("/static/{name:path}")
    async def static_file(name: str) -> Response:
        if name not in files:
            raise RefusedError(404, "there is no such file")
        path = files[name]
        return Response(path.read_bytes(), headers=_POLICY, media_type=_TYPES[path.suffix])

    @router.get("/")
    async def index() -> Response:
        return await static_file("index.html")

    @router.get("/companion")
    async def companion() -> Response:
        return await static_file("companion/index.html")

    return router
