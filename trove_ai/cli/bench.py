from typing import Annotated

import typer

from trove_ai.cli import _options


def command(
    game: _options.GameName = "trove",
    seats: _options.Seats = None,
    components: _options.Components = None,
    option: _options.Options = None,
    seconds: Annotated[
        float, typer.Option(min=0.001, max=600, help="How long to measure each figure.")
    ] = 1.0,
    json: _options.Json = False,
) -> None:
    """Measure the speed of the search and of the game on this machine."""
    from trove_ai.cli._speed import measure

    case = {"name": game, "seats": seats, "components": components}
    figures = measure(case | {"options": _options.read_options(option)}, seconds)
    if json:
        _options.print_json({"per_second": figures})
    else:
        for name, figure in figures.items():
            print(f"{name.replace('_', ' '):<30}{figure:>14,.0f} a second")
