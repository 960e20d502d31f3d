import dataclasses
from pathlib import Path
from typing import Annotated

import typer

from trove_ai.cli import _arena, _options


def command(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="Where to write the weights.")
    ] = Path("expert.weights"),
    game: _options.GameName = "trove",
    components: _options.Components = None,
    option: _options.Options = None,
    start: Annotated[
        str | None,
        typer.Option(
            metavar="FROM",
            help="'nothing', 'shipped' or a file. Shipped with --components or --option.",
        ),
    ] = None,
    generations: Annotated[
        int | None, typer.Option(metavar="N", help="Rounds of self-play and learning.")
    ] = None,
    games: Annotated[
        int | None, typer.Option(metavar="N", help="In each generation, over all line-ups.")
    ] = None,
    seed: Annotated[int, typer.Option(help="Fixes the games and the learning.")] = 0,
    workers: _arena.Workers = None,
    scheduler: _arena.Scheduler = None,
    json: _options.Json = False,
    force: _arena.Force = False,
) -> None:
    """Train the network of expert by self-play. The same command resumes."""
    from trove_ai.training import train

    with _arena.brief_warnings():
        run = train(
            file,
            game=game,
            components=components,
            options=_options.read_options(option),
            start=start,
            generations=generations,
            games=games,
            seed=seed,
            workers=workers,
            scheduler=scheduler,
            progress=True,
            force=force,
        )
    if run:
        file = Path(run[-1].file)
    if json:
        generations_run = [dataclasses.asdict(each) for each in run]
        _options.print_json({"file": str(file), "generations": generations_run})
    else:
        print(f"The weights are in {file}. Try them: trove-ai match expert:weights={file} expert")
