"""The flags that several commands share, and the form of ``--json``."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from trove_ai._io.validation import fold
from trove_ai._io.wording import quoted
from trove_ai.errors import UsageError

#: Where the browser game keeps its tables.
TABLES = Path(typer.get_app_dir("trove-ai")) / "tables.sqlite"

GameName = Annotated[str, typer.Option("--game", metavar="NAME", help="The game to play.")]
Seats = Annotated[
    str | None,
    typer.Option("--seats", metavar="A,B", help="The line-up, such as knight,goblins,dragon,cave."),
]
Seed = Annotated[int | None, typer.Option("--seed", help="Fixes every roll, draw and bot.")]
Components = Annotated[
    Path | None,
    typer.Option("--components", metavar="FILE", help="A component set in place of the default."),
]
Options = Annotated[
    list[str] | None,
    typer.Option(
        "--option",
        metavar="KEY=VALUE",
        help="A house rule or other option of the game. Repeatable.",
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]


def read_options(typed: list[str] | None) -> dict[str, Any] | None:
    """The options in ``--option`` flags. The game checks their names and values."""
    options: dict[str, Any] = {}
    for key, equals, value in (fold(each).partition("=") for each in typed or ()):
        key, value = key.strip().replace("-", "_"), value.strip()
        if not (equals and key and value):
            raise UsageError("write an option as --option KEY=VALUE, such as round_limit=40")
        if key in options:
            raise UsageError(f"the option {quoted(key)} is given twice")
        try:
            options[key] = None if value == "none" else json.loads(value)
        except (ValueError, RecursionError):
            options[key] = value
    return options or None


def print_json(data: Any) -> None:
    print(json.dumps(data, indent=2, allow_nan=False))
