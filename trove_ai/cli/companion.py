from pathlib import Path
from typing import Annotated

import typer

from trove_ai.cli._options import TABLES
from trove_ai.frontends import web


def command(
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Where to listen. 0.0.0.0 lets a phone in.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(metavar="N", help="0 takes any free port.")] = 8000,
    db: Annotated[Path, typer.Option(metavar="FILE", help="Where the games are kept.")] = TABLES,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A name that the server is reached by. Repeatable."),
    ] = None,
) -> None:
    """Let bots fill the empty seats at a printed game, from a phone or a tablet."""
    web.serve(host=host, port=port, db=db, allow_hosts=allow_host or (), companion=True)
