"""The routes of the companion."""

import asyncio
import base64
import binascii
from collections.abc import Callable
from typing import Annotated, Any

from fastapi import APIRouter, Query

from trove_ai import Bot, Tracker, UsageError
from trove_ai._io.files import decode
from trove_ai._io.parsing import parse_toml
from trove_ai._io.seeds import read_seed
from trove_ai._io.validation import read_name
from trove_ai.frontends.web._server.budgets import Costs
from trove_ai.frontends.web._server.companion import bodies, showing
from trove_ai.frontends.web._server.companion.session import Session
from trove_ai.frontends.web._server.companion.shelf import Shelf

_FILE = "the component file"


def companion_routes(shelf: Shelf, costs: Costs) -> APIRouter:
    router = APIRouter(prefix="/companions", tags=["Companion"])
    answer: dict[str, Any] = {"response_model": bodies.CompanionState}

    async def change(game_id: str, body: bodies.Change, make: Callable[[Session], None]) -> Any:
        session = await shelf.change(game_id, body.revision, make)
        return await asyncio.to_thread(showing.state, game_id, session)

    @router.post("", status_code=201, **answer)
    async def create_companion(wanted: bodies.NewCompanion) -> Any:
        """Begin a game that people play with the printed pieces. Keep its `id`."""
        game_id, session = await shelf.add(await asyncio.to_thread(_new_session, wanted, costs))
        return await asyncio.to_thread(showing.state, game_id, session)

    @router.get("/{game_id}", **answer)
    async def read_companion(game_id: str) -> Any:
        """The game as the whole table sees it, and what people are asked."""
        return await asyncio.to_thread(showing.state, game_id, await shelf.find(game_id))

    @router.delete("/{game_id}", status_code=204)
    async def delete_companion(game_id: str) -> None:
        """Delete the game for good."""
        await shelf.delete(game_id)

    @router.post("/{game_id}/steps", **answer)
    async def enter_step(game_id: str, body: bodies.TableStep) -> Any:
        """Say what happened on the table. A piece that the components lack gets 428."""

        def enter(session: Session) -> None:
            if body.instead_of is not None:
                session.undo(body.instead_of)
            if body.step is None:
                session.draw()
            else:
                session.tell(body.step, force=body.force)

        return await change(game_id, body, enter)

    @router.post("/{game_id}/advance", **answer)
    async def advance_bots(game_id: str, body: bodies.Change) -> Any:
        """Let the bots go on, while the game is `thinking`."""
        return await change(game_id, body, lambda _: None)

    @router.post("/{game_id}/undo", **answer)
    async def go_back(game_id: str, body: bodies.GoBack) -> Any:
        """Take back any number of steps."""
        return await change(game_id, body, lambda session: session.undo(body.to))

    @router.get("/{game_id}/log", response_model=bodies.Log)
    async def read_log(game_id: str, start: Annotated[int, Query(ge=0, le=10**9)] = 0) -> Any:
        """Every step and correction from index `start` on."""
        return {"lines": await asyncio.to_thread(showing.lines, await shelf.find(game_id), start)}

    @router.get("/{game_id}/facts", response_model=bodies.Facts)
    async def read_facts(game_id: str) -> Any:
        """The public facts that can be corrected now."""
        facts = await asyncio.to_thread((await shelf.find(game_id)).facts)
        return {"facts": [fact._asdict() | {"values": list(fact.values)} for fact in facts]}

    @router.post("/{game_id}/facts", **answer)
    async def correct_fact(game_id: str, body: bodies.Correction) -> Any:
        """Give a fact one of its `values`. A piece that the components lack gets 428."""

        def correct(session: Session) -> None:
            session.correct(body.group, body.label, body.value, force=body.force)

        return await change(game_id, body, correct)

    return router


def _new_session(wanted: bodies.NewCompanion, costs: Costs) -> Session:
    components = None if wanted.component_file is None else _components(wanted.component_file)
    public = Tracker(
        wanted.game, seat=None, seats=wanted.seats, options=wanted.options, components=components
    )
    costs.check_options(dict(public.view._ruleset.options))
    seats = public.view.seats
    bots = {read_name("seat", seat, seats): spec for seat, spec in wanted.bots.items()}
    if len(bots) < len(wanted.bots):
        raise UsageError("a seat is filled twice")
    if len(bots) == len(seats):
        raise UsageError("leave at least one seat to a person")
    for spec in bots.values():
        costs.budget(Bot(spec))
    return Session.start(public, bots, read_seed(wanted.seed), seeded=wanted.seed is not None)


def _components(encoded: str) -> dict[str, Any]:
    try:
        data = base64.b64decode(encoded, validate=True)
    except (binascii.Error, ValueError):
        raise UsageError("component_file must be the file's bytes in Base64") from None
    return parse_toml(decode(data, _FILE), _FILE)
