from pathlib import Path
from typing import Annotated

import typer

from trove_ai.cli._options import TABLES
from trove_ai.frontends import web

_LIMITS = web.Limits()


def command(
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Where to listen. 0.0.0.0 lets others in.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(metavar="N", help="0 takes any free port.")] = 8000,
    db: Annotated[Path, typer.Option(metavar="FILE", help="Where the tables are kept.")] = TABLES,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A name that the server is reached by. Repeatable."),
    ] = None,
    allow_origin: Annotated[
        list[str] | None,
        typer.Option(metavar="URL", help="Another site whose pages may call it. Repeatable."),
    ] = None,
    max_time: Annotated[
        float, typer.Option(metavar="SECONDS", help="The longest search.")
    ] = _LIMITS.time,
    max_threads: Annotated[
        int, typer.Option(metavar="N", help="The most threads for one search.")
    ] = _LIMITS.threads,
    max_searches: Annotated[
        int, typer.Option(metavar="N", help="The most searches at once.")
    ] = _LIMITS.searches,
    max_tables: Annotated[
        int, typer.Option(metavar="N", help="The most tables in play.")
    ] = _LIMITS.tables,
) -> None:
    """Serve the browser game and the HTTP API."""
    web.serve(
        host=host,
        port=port,
        db=db,
        allow_hosts=allow_host or (),
        allow_origins=allow_origin or (),
        limits=web.Limits(
            time=max_time, threads=max_threads, searches=max_searches, tables=max_tables
        ),
    )
