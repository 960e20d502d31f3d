"""The stateless routes that ask a bot."""

import asyncio
import contextlib
import functools
from collections.abc import Callable, Iterator
from time import monotonic
from typing import Any

from fastapi import APIRouter, Request

from trove_ai import Analysis, Bot, View
from trove_ai._players.bot import Search
from trove_ai._players.question import Question as Asked
from trove_ai._players.steps import next_decision
from trove_ai.frontends._advice import line_labels
from trove_ai.frontends.web._server import responses
from trove_ai.frontends.web._server.budgets import Costs
from trove_ai.frontends.web._server.requests import Onlooker, Question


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
            with _on_hanging_up(request, functools.partial(_stop, search)):
                return {"action": (await search).to_json()}

    @router.post("/steps", response_model=responses.Steps)
    async def choose_steps(question: Question, request: Request) -> Any:
        """As `choose`, and then that seat's further moves, until chance or another seat is next."""
        with costs.slot():
            bot, view, keywords = await read(question)
            deadline = monotonic() + costs.limits.time
            actions: list[dict[str, Any]] = []
            asked: View | None = view
            while asked is not None and not await request.is_disconnected():
                if "time" in keywords:
                    # The server's limit is for the whole request.
                    keywords["time"] = min(keywords["time"], max(deadline - monotonic(), 0) / 2)
                search = bot.start(asked, **keywords)
                with _on_hanging_up(request, functools.partial(_stop, search)):
                    action = await search
                actions.append(action.to_json())
                asked = await asyncio.to_thread(next_decision, asked, action)
                keywords["among"] = None
            return {"actions": actions}

    @router.post("/analyse", response_model=responses.Analysis)
    async def analyse(question: Question, request: Request) -> Any:
        """As `choose`, with the figures behind the choice."""
        with costs.slot():
            bot, view, keywords = await read(question)
            # This is `Bot.analyse`, taken apart so that it can be stopped.
            time, iterations = keywords.get("time"), keywords.get("iterations")
            asked = Asked(bot._mind, view, time, iterations, question.among, explain=True)
            with _on_hanging_up(request, asked.stop):
                return await costs.search(lambda: _worded(view, asked.analysis()))

    @router.post("/chances", response_model=responses.Chances)
    async def chances(question: Onlooker) -> Any:
        """Each seat's probability of winning, from any seat's view or a spectator's."""
        with costs.slot():
            bot = Bot(question.bot, seed=question.seed)
            costs.budget(bot)
            view = await asyncio.to_thread(View.from_json, question.view)
            costs.check_options(dict(view._ruleset.options))
            return {"chances": await costs.search(lambda: bot.chances(view))}

    return router


def _worded(view: View, analysis: Analysis) -> dict[str, Any]:
    return analysis.to_json() | {"line_labels": line_labels(view, analysis.line)}


def _stop(search: Search) -> None:
    if not search.done:
        search.stop()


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
