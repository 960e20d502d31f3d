"""Every refusal is a status and ``{"detail": "one sentence"}``."""

import json
from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel

from trove_ai import TroveError
from trove_ai._io.validation import _describe
from trove_ai._players.table import OutOfTurnError, UndoNeedsAgreementError


class Refusal(BaseModel):
    detail: str
    """What was wrong, and what would have worked."""


#: For the OpenAPI document.
REFUSALS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Refusal, "description": "Refused. Nothing has changed."}
}


class RefusedError(Exception):
    """Ends a request with a status of its own. A `TroveError` ends it with 409 or 422."""

    def __init__(self, status: int, detail: str, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(detail)
        self.status = status
        self.headers = headers

    def response(self) -> Response:
        # Escaped to ASCII, because the detail may quote text that is not valid Unicode.
        body = json.dumps({"detail": str(self)})
        return Response(body, self.status, self.headers, "application/json")


def explain_refusals(app: FastAPI) -> None:
    for kind in (RefusedError, TroveError, RequestValidationError):
        app.add_exception_handler(kind, _respond)


async def _respond(request: Request, error: Exception) -> Response:
    if isinstance(error, RefusedError):
        return error.response()
    if isinstance(error, RequestValidationError):
        return RefusedError(422, _first_problem(error)).response()
    conflict = isinstance(error, OutOfTurnError | UndoNeedsAgreementError)
    return RefusedError(409 if conflict else 422, str(error)).response()


def _first_problem(error: RequestValidationError) -> str:
    problem = error.errors()[0]
    if problem["type"] == "json_invalid":
        return f"the body is not valid JSON: {problem['ctx']['error']}"
    if isinstance(error.body, bytes):
        return "send the body as JSON, with the header Content-Type: application/json"
    return _describe({**problem, "loc": problem["loc"][1:] or problem["loc"]})
