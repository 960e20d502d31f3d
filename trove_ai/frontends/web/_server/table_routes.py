"""The routes of the hosted tables."""

import asyncio
import contextlib
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from trove_ai import Bot, Game
from trove_ai._io.validation import fold, read_name
from trove_ai.frontends._steps import ALL, SPECTATOR, first_view, read_viewer
from trove_ai.frontends.web._server import responses
from trove_ai.frontends.web._server.budgets import Costs
from trove_ai.frontends.web._server.frames import open_frames, seen_frames, viewpoints
from trove_ai.frontends.web._server.hosted_table import HostedTable, why_no_undo
from trove_ai.frontends.web._server.lobby import Lobby
from trove_ai.frontends.web._server.refusals import RefusedError
from trove_ai.frontends.web._server.requests import (
    Exchange,
    Move,
    NewTable,
    Occupant,
    TableIds,
    Undo,
)
from trove_ai.frontends.web._server.seating import Seating, new_token

_bearer = HTTPBearer(auto_error=False, description="A seat's token, or the host's.")


async def _token(
    given: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)],
) -> str | None:
    return given.credentials if given else None


_Token = Annotated[str | None, Depends(_token)]
_Start = Annotated[int, Query(ge=0, le=10**9, description="How many of the first to leave out.")]


def table_routes(lobby: Lobby, costs: Costs) -> APIRouter:
    router = APIRouter(prefix="/tables", tags=["Tables"])

    @router.post("", status_code=201, response_model=responses.CreatedTable)
    async def create_table(wanted: NewTable, request: Request) -> Any:
        """Deal a game. Keep the answer: it is the only copy of the tokens."""
        table_id, host_token, tokens = await lobby.create(wanted)
        link = (
            f"{str(request.url.replace(query='')).removesuffix('api/v1/tables')}#table={table_id}"
        )
        seats = {
            seat: {"token": token, "link": f"{link}&token={token}"}
            for seat, token in tokens.items()
        }
        return {"id": table_id, "link": link, "host_token": host_token, "seats": seats}

    @router.post("/status", response_model=responses.TableStatuses)
    async def read_statuses(body: TableIds) -> Any:
        """Whose move it is at each table, or how it ended. This does not count as watching."""
        found = {}
        for table_id in body.ids:
            with contextlib.suppress(RefusedError):
                table = await lobby.peek(table_id)
                found[table_id] = _status(table.game, table.seating)
        return {"tables": found}

    @router.get("/{table_id}", response_model=responses.TableState)
    async def read_table(
        table_id: str,
        token: _Token,
        start: _Start = 0,
        revision: Annotated[int | None, Query(description="The one that you have.")] = None,
        wait: Annotated[float, Query(ge=0, le=60, description="In seconds.")] = 25,
    ) -> Any:
        """The table as the token's seat sees it, or without a token as a spectator does.

        For live updates, give `revision`: the answer waits until there is a newer one.
        """
        table = await lobby.find(table_id)
        seat = await table.admit(token)
        table.note_reading()
        if revision is not None:
            await table.wait(token, revision, wait)
        return await asyncio.to_thread(_state, table, table.game, table.seating, seat, start)

    @router.delete("/{table_id}", status_code=204)
    async def delete_table(table_id: str, token: _Token) -> None:
        """Delete the table for good. It takes the host's token."""
        if not (await lobby.find(table_id)).seating.is_host(token):
            raise RefusedError(403, "only the host's token can delete a table")
        await lobby.delete(table_id)

    @router.post("/{table_id}/token")
    async def exchange_token(
        table_id: str, token: _Token, body: Exchange | None = None
    ) -> responses.OwnToken:
        """Exchange a seat's token for one that nobody else has. The old one stops working."""
        table, new = await lobby.find(table_id), (body and body.token) or new_token()
        seat = await table.exchange(token, new)
        return responses.OwnToken(seat=seat, token=new, used_before=table.seating.used_before[seat])

    @router.post("/{table_id}/moves")
    async def play(table_id: str, move: Move, token: _Token) -> responses.Progress:
        """Move for the token's seat. The move is on the disk before the answer is sent."""
        table = await lobby.find(table_id)
        await table.play(token, move.action, move.at)
        return _progress(table)

    @router.post("/{table_id}/undo")
    async def undo(table_id: str, body: Undo, token: _Token) -> responses.Progress:
        """Take back the seat's last choice. Among people, only one that has shown nothing."""
        table = await lobby.find(table_id)
        await table.undo(token, body.at)
        return _progress(table)

    @router.put("/{table_id}/seats/{seat}")
    async def fill_seat(
        table_id: str, seat: str, occupant: Occupant, token: _Token
    ) -> responses.Progress:
        """Hand a person's seat to a bot, or back. It takes that seat's token or the host's."""
        table = await lobby.find(table_id)
        await table.admit(token)
        seat, seating = fold(seat), table.seating
        if not seating.is_host(token) and seating.player(token) != seat:
            raise RefusedError(403, "this token is for another seat")
        read_name("person's seat", seat, seating.seat_digests)
        if occupant.bot is not None:
            costs.budget(Bot(occupant.bot))
        await table.seat(seat, occupant.bot, by_host=seating.is_host(token))
        return _progress(table)

    @router.get("/{table_id}/frames", response_model=responses.Frames)
    async def read_frames(
        table_id: str,
        token: _Token,
        start: _Start = 0,
        count: Annotated[int, Query(ge=1, le=50)] = 20,
        seat: Annotated[str | None, Query(description="One of the table's `viewpoints`.")] = None,
    ) -> Any:
        """Steps, each with the view just after it, for an animation or a replay."""
        table = await lobby.find(table_id)
        viewer = await table.admit(token)
        side = read_viewer(table.game, seat or viewer or SPECTATOR)
        game = table.open_game(side, viewer)
        if side == ALL:
            return {"frames": await asyncio.to_thread(open_frames, game, start, count)}
        seat = None if side == SPECTATOR else side
        return {"frames": await asyncio.to_thread(seen_frames, game, seat, start, count)}

    @router.get("/{table_id}/record")
    async def read_record(table_id: str) -> dict[str, Any]:
        """Once the game is over: its record, with the seed and every secret."""
        return await asyncio.to_thread((await lobby.find(table_id)).open_game().to_json)

    @router.get("/{table_id}/review")
    async def read_review(table_id: str, start: _Start = 0) -> responses.Review:
        """Once the game is over: the win chances and the best move at each choice."""
        table = await lobby.find(table_id)
        game = table.open_game(table.review.seat or ALL)
        with costs.slot():
            return await costs.search(lambda: table.review.read(game, start, costs.limits))

    return router


def _progress(table: HostedTable) -> responses.Progress:
    return responses.Progress(step_count=table.game.step_count, revision=table.seating.revision)


def _status(game: Game, seating: Seating) -> dict[str, Any]:
    return {
        **seating.model_dump(include={"bots", "revision"}),
        "game": game.name,
        "step_count": game.step_count,
        "to_move": game.to_move,
        "result": game.result and game.result.to_json(),
    }


def _state(table: HostedTable, game: Game, seating: Seating, seat: str | None, start: int) -> Any:
    view = game.view(seat)
    actions = view.legal_actions() if seat and seating.bots[seat] is None else []
    return {
        **_status(game, seating),
        **seating.model_dump(include={"seeded", "undos"}),
        "id": table.id,
        "seat": seat,
        "people": list(seating.seat_digests),
        "viewpoints": viewpoints(game, table.shown, seat),
        "first_view": first_view(game),
        "view": view.to_json(),
        "drawing": str(view),
        "actions": [action.to_json() for action in actions],
        # While a bot plays the seat, its person is told what anyone else is.
        "prompt": (view if actions else game.view(None)).prompt,
        "descriptions": [view.describe(action).to_json() for action in actions],
        "why_no_undo": why_no_undo(game, seating, seat) if seat and actions else None,
        "steps": [step.to_json() for step in game.history(seat, start)],
    }
