"""Tunes the script's parameters by play, and writes them back to script.toml.

    python benchmarks/caverna_tune.py dwarves-alone --seconds 300

This is an evolution strategy with mirrored samples and ranks (Salimans and others, 2017). It
maximises the points of the script as it plays in rollouts, and in company its lead as well.
"""

import argparse
import re
import time

import numpy as np
from tqdm import tqdm

from trove_ai.games.caverna._components import Options
from trove_ai.games.caverna._config import config
from trove_ai.games.caverna._ruleset import Caverna
from trove_ai.games.caverna._script import (
    PARAMS,
    SCRIPT,
    Params,
    by_round,
    params_of,
    script_for,
    style_of,
)
from trove_core.games.caverna.engine import CavernaEngine

# The tables that each style plays at. It takes the first seat.
TABLES = {
    "dwarves-alone": [["dwarves"]],
    "adventurers-alone": [["adventurers"]],
    "dwarves-in-company": [["dwarves", "adventurers"], ["dwarves"] * 2] * 2
    + [["dwarves"] * count for count in (3, 4, 5)],
    "adventurers-in-company": [["adventurers", *["dwarves"] * count] for count in (1, 1, 1, 2, 3)],
}
PAIRS = 48
GAMES = 4
# Tuning uses only seeds from here up, and strength is measured on small ones.
FIRST_SEED = 2**40


class Table:
    def __init__(self, folk: list[str]) -> None:
        seats = Caverna.name_seats(folk)
        self.config = config(seats, Options(), Caverna.default_components())
        self.rivals = [script_for(style_of(seat, seats)) for seat in seats[1:]]

    def merit(self, params: Params, seed: int, games: int) -> float:
        engine = CavernaEngine(self.config, [by_round(params), *self.rivals])
        own, *others = engine.mean_script_points(seed, games)
        return own - (sum(others) / len(others) / 2 if others else 0)


def natural_scales() -> Params:
    """How far each may stray: a price is paid many times over, and a tile is built once."""
    prices = ("spare", "wanted", "urgent", "hunger", "hoard", "end_bonus", "strength", "practice")
    scales = [
        0.12 if param.startswith(prices) else 1.2 if param.startswith(("tile", "space")) else 0.5
        for param in PARAMS
    ]
    return np.array(scales)[:, np.newaxis]


def tune(style: str, params: Params, seconds: float, daring: float, seed: int) -> Params:
    tables = [Table(folk) for folk in TABLES[style]]
    scales = natural_scales()
    rng = np.random.default_rng(seed)
    settled = params
    started = time.process_time()
    with tqdm(total=round(seconds), unit="s", disable=None) as bar:
        while (spent := (time.process_time() - started) / seconds) < 1:
            reach = daring * (1 - 0.6 * spent) * scales
            # Half of each change is shared by all rounds, since little matters in just one.
            changes = rng.normal(size=(PAIRS, *params.shape))
            changes = (changes + rng.normal(size=(PAIRS, len(params), 1))) / np.sqrt(2)
            merits = []
            for index, change in enumerate(changes):
                table, deal = tables[index % len(tables)], int(rng.integers(FIRST_SEED, 2**62))
                merits.append(
                    [table.merit(params + sign * reach * change, deal, GAMES) for sign in (1, -1)]
                )
            gains = np.subtract(*np.transpose(merits))
            ranks = np.sign(gains) * (1 + np.abs(gains).argsort().argsort()) / PAIRS
            params = params + (1.6 - 1.2 * spent) * reach * np.tensordot(ranks, changes, 1) / PAIRS
            settled = 0.99 * settled + 0.01 * params  # the steps are noisy, and their mean is not
            bar.set_postfix(merit=f"{np.mean(merits):.1f}")
            bar.update(round(spent * seconds) - bar.n)
    return settled


def is_read(param: str, style: str) -> bool:
    """A parameter that no game of this style reads only drifts, so it is not kept."""
    table, _, name = param.rpartition(".")
    if table == "space":
        components = Caverna.default_components()
        return any(name in components.spaces_for(len(folk)) for folk in TABLES[style])
    if name in ("treasure", "goblin", "gemfruit", "mushroom"):
        return "adventurers" in style
    if name == "starting":
        return "company" in style
    return name not in ("bare", "deep-tunnel", "furnished")


def save(style: str, params: Params) -> None:
    rows = "".join(
        f"{param} = {[round(float(value), 2) for value in row]}\n"
        for param, row in zip(PARAMS, params, strict=True)
        if is_read(param, style)
    )
    text = re.sub(rf"(?m)^\[{style}\]\n(.+\n)*", f"[{style}]\n{rows}", SCRIPT.read_text())
    SCRIPT.write_text(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("style", choices=TABLES)
    parser.add_argument("--like", choices=TABLES, help="start from this other style")
    parser.add_argument("--seconds", type=float, default=60, help="of processor time")
    parser.add_argument("--daring", type=float, default=1, help="how far the trials stray")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    params = tune(
        args.style, params_of(args.like or args.style), args.seconds, args.daring, args.seed
    )
    table = Table(TABLES[args.style][0])
    before, after = (table.merit(each, FIRST_SEED, 500) for each in (params_of(args.style), params))
    print(f"{args.style}: merit {before:.1f} before, {after:.1f} after")
    if after > before:
        save(args.style, params)


if __name__ == "__main__":
    main()
