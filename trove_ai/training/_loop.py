"""The training loop: play, learn, save, and again."""

import hashlib
import importlib.util
import math
import os
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tqdm import tqdm

from trove_ai._io.files import StrPath
from trove_ai._io.seeds import derive_seed, read_seed
from trove_ai._io.settings import checked
from trove_ai._model.registry import find_ruleset, ruleset_class
from trove_ai._model.ruleset import Ruleset
from trove_ai._players.weights import fitted, read_weights
from trove_ai.errors import UsageError
from trove_ai.training._beliefs import belief_games, learn_beliefs
from trove_ai.training._checkpoint import Checkpoint
from trove_ai.training._examples import recipe_for
from trove_ai.training._run_files import RunFiles
from trove_ai.training._selfplay import self_play
from trove_bots.spec import Setting
from trove_bots.weights import Weights, shipped_weights
from trove_core.nn.layout import Layout

_GENERATIONS = Setting("generations", True, 1, 100_000)
_GAMES = Setting("games", True, 1, 1_000_000)
_FROM_NOTHING = 100
_TO_ADAPT = 30


@dataclass(frozen=True, slots=True)
class Generation:
    """One round of self-play and learning. `scores` are each seat's mean, by line-up."""

    number: int
    value_loss: float
    policy_loss: float
    scores: dict[str, dict[str, float]]
    #: Where its weights were written: beside the file asked for, if something else changed that.
    file: str

    def __str__(self) -> str:
        scores = "  ".join(
            "/".join(f"{score:.{2 if score <= 1 else 0}f}" for score in seats.values())
            for seats in self.scores.values()
        )
        losses = f"value loss {self.value_loss:.3f}, policy loss {self.policy_loss:.3f}"
        return f"generation {self.number}: {losses}; scores {scores}"


def train(
    path: StrPath,
    *,
    game: str = "trove",
    components: StrPath | Mapping[str, Any] | None = None,
    options: Mapping[str, Any] | None = None,
    start: StrPath | None = None,
    generations: int | None = None,
    games: int | None = None,
    seed: int = 0,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: bool = False,
    force: bool = False,
) -> list[Generation]:
    """Train a network, write it to *path*, and return the generations that this call ran.

    The file is written after each generation, with a checkpoint beside it. The same call goes on
    from there, and ends with the same weights as if it had never stopped.

    Args:
        start: ``"nothing"``, ``"shipped"``, or a file of weights. The default is to adapt the
            shipped network if *components* or *options* are given, and else to start from nothing.
        games: In each generation, shared among the game's line-ups.
        force: Replace weights or a checkpoint that are not of this run.
    """
    if importlib.util.find_spec("torch") is None:
        raise UsageError('training needs PyTorch, from the train extra: pip install ".[train]"')
    line_ups = ruleset_class(game).training_games
    if not line_ups:
        raise UsageError(f"{game} has no features for a network to learn from")
    rulesets = [find_ruleset(game, seats, options, components) for seats in line_ups]
    first = _first_weights(
        start or ("shipped" if components or options else "nothing"), rulesets[0]
    )
    if generations is None:
        generations = _TO_ADAPT if first else _FROM_NOTHING
    plan = {
        "game": rulesets[0].name,
        "components": rulesets[0].components_digest,
        "start": hashlib.sha256(first.floats).hexdigest()[:16] if first else "nothing",
        "generations": checked(_GENERATIONS, generations),
        "games": sum(line_ups.values()) if games is None else checked(_GAMES, games),
        "seed": read_seed(seed),
    }
    if house_rules := rulesets[0].options.model_dump_json(exclude_defaults=True).strip("{}"):
        plan["options"] = house_rules
    if components is None and not options and rulesets[0].random_rules(0):
        plan["any_rules"] = True
    where = {"workers": workers, "scheduler": scheduler}
    inputs = [
        Path(each)
        for each in (components, None if start in ("nothing", "shipped") else start)
        if isinstance(each, str | os.PathLike)
    ]
    files = RunFiles(Path(path), plan, inputs, force=force)
    return list(_run(files, rulesets, first, plan, where, progress))


def _first_weights(start: StrPath, ruleset: Ruleset) -> Weights | None:
    if start == "nothing":
        return None
    weights = shipped_weights(ruleset.name) if start == "shipped" else read_weights(start)
    if weights is None:
        raise UsageError(f"no weights ship for {ruleset.name}; start from nothing")
    return fitted(weights, ruleset)


def _run(
    files: RunFiles,
    rulesets: list[Ruleset],
    first: Weights | None,
    plan: dict[str, Any],
    where: dict[str, Any],
    progress: bool,
) -> Iterator[Generation]:
    from trove_ai.training._learner import Learner

    checkpoint = files.checkpoint
    ruleset, total = rulesets[0], plan["generations"]
    usual = ruleset.training_games.values()
    games = [math.ceil(plan["games"] * share / sum(usual)) for share in usual]
    shape = ruleset.engine.network_shape
    assert shape is not None
    latest = checkpoint.weights if checkpoint else first
    layout = latest.layout if latest else Layout(*shape, *ruleset.network_widths)
    learner = Learner(ruleset.engine, layout, latest.floats if latest else None, plan["seed"])
    done = checkpoint.generations_done if checkpoint else 0
    if checkpoint:
        learner.restore(checkpoint.moments)
        files.restore_weights()

    def weights_after(generations: int) -> Weights:
        name = getattr(ruleset.components, "name", "")
        notes = plan | {"generations_done": generations}
        return Weights(
            ruleset.name, layout, plan["components"], name, notes, learner.model.floats()
        )

    each, how = sum(games), where | {"any_rules": "any_rules" in plan}
    with tqdm(
        total=total * each, initial=done * each, unit="game", disable=None if progress else True
    ) as bar:
        for number in range(done + 1, total + 1):
            seed = derive_seed(plan["seed"], number)
            recipe = recipe_for(ruleset.engine, number, total, from_nothing=first is None)
            examples, scores = self_play(
                rulesets,
                weights_after(number - 1),
                recipe,
                games,
                seed,
                bar.update,
                **how,
            )
            share_done = (number - 1) / max(total - 1, 1)
            losses = learner.fit(examples, share_done, seed, recipe.value_passes)
            weights = weights_after(number)
            if number == total:
                more = belief_games(total * each)
                weights = learn_beliefs(weights, rulesets, more, seed, progress=progress, **how)
            path = files.save(Checkpoint(plan, number, weights, learner.moments()))
            generation = Generation(number, *losses, scores, str(path))
            if progress:
                tqdm.write(str(generation), file=sys.stderr)
            yield generation
