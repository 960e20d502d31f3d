"""The stateless routes that ask a bot."""

import asyncio
import contextlib
from collections.abc import Callable, Iterator
from typing import Any

from fastapi import APIRouter, Request

from trove_ai import Bot, View
from trove_ai._players.bot import _Question
from trove_ai.frontends.web._server import responses
from trove_ai.frontends.web._server.budgets import Costs
from trove_ai.frontends.web._server.requests import Question


def bot_routes(costs: Costs) -> APIRouter:
    router = APIRouter(tags=["Bots"])

    async def read(question: Question) -> tuple[Bot, View, dict[str, Any]]:
        bot = Bot(question.bot, seed=question.seed, threads=question.threads)
        budget = costs.budget(bot, question.time, question.iterations)
        view = await asyncio.to_thread(View.from_json, question.view)
        costs.check_options(dict(view._ruleset.options))
        return bot, view, {**budget, "among": question.among}

    @router.post("/choose", response_model=responses.Choice)
    async def choose(question: Question, request: Request) -> Any:
        """A move for the seat whose view this is. Hanging up stops the search."""
        with costs.slot():
            bot, view, keywords = await read(question)
            search = bot.start(view, **keywords)
            with _on_hanging_up(request, lambda: search.done or search.stop()):
                return {"action": (await search).to_json()}

    @router.post("/analyse", response_model=responses.Analysis)
    async def analyse(question: Question, request: Request) -> Any:
        """As `choose`, with the figures behind the choice."""
        with costs.slot():
            bot, view, keywords = await read(question)
            # This is `Bot.analyse`, taken apart so that it can be stopped.
            time, iterations = keywords.get("time"), keywords.get("iterations")
            asked = _Question(bot, view, time, iterations, question.among, explain=True)
            with _on_hanging_up(request, asked._parallel_search.stop):
                return (await costs.search(asked.analysis)).to_json()

    return router


@contextlib.contextmanager
def _on_hanging_up(request: Request, stop: Callable[[], object]) -> Iterator[None]:
    """Call *stop* if the caller hangs up during the block, or else just after it."""
    # The body has been read, so the only message left to come is the disconnection.
    hung_up = asyncio.ensure_future(request.receive())
    hung_up.add_done_callback(lambda _: stop())
    try:
        yield
    finally:
        hung_up.cancel()
