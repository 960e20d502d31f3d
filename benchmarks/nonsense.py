"""Counts the moves that no person would make, in games that a bot plays against itself.

python benchmarks/nonsense.py beginner easy medium hard expert:iterations=100 --seed 1
python benchmarks/nonsense.py random --game caverna --games 24 --seed 1

It judges by what the steps did, and shares no code with the bots' own check.
"""

import argparse
import functools
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from trove_ai import Action, Bot, Game, View
from trove_ai._workers import run_jobs
from trove_ai.arena._schedule import Luck

LINE_UPS = {
    "trove": [f"knight,goblins{more}" for more in ("", ",dragon", ",cave", ",dragon,cave")],
    "caverna": ["dwarves", "adventurers,dwarves", "dwarves,dwarves,dwarves"],
}
KINDS = {
    "trove": [
        *("certain death", "step unused", "burns at nothing", "win missed", "paces"),
        *("second sprint", "wing unused", "bites at nothing", "spares a foe", "overpays"),
    ],
    "caverna": ["begs with goods", "needless food", "loot left"],
}
#: What the plays of the default set are aimed at.
PREY = {
    "play flame flame": "monsters",
    "play claw claw claw": "monsters",
    "play claw": "tribes",
    "play claw claw": "tribes",
}
EDIBLE = ("grain", "vegetable", "gemfruit", "mushroom", "ruby")


@dataclass(frozen=True)
class Move:
    seat: str
    action: Action
    #: The mover's view before it, and its JSON.
    view: View
    seen: dict[str, Any]
    legal: list[str]


def turns_of(game_name: str, spec: str, luck: Luck, deal: int) -> list[list[Move]]:
    """One game's decisions, turn by turn."""
    seats = LINE_UPS[game_name][deal % len(LINE_UPS[game_name])]
    game = Game(game_name, seats=seats, seed=luck.of_deal(deal))
    bot = Bot(spec, seed=luck.of_player(deal, 0))
    turns: dict[int, list[Move]] = {}
    while seat := game.to_move:
        view = game.view(seat)
        action, legal = bot.choose(view), list(map(str, view.legal_actions()))
        seen = view._ruleset.dump(view._position)
        turns.setdefault(view._position.turn, []).append(Move(seat, action, view, seen, legal))
        game.play(action)
    return list(turns.values())


def ending(view: View, action: Action | str) -> bool | None:
    """Whether the mover has won, if that action ends the game with no die or draw."""
    world = view.sample(0)
    steps = world.step_count
    world.play(action)
    return view.seat in world.winners if world.over and world.step_count == steps + 1 else None


def trove_waste(turn: list[Move]) -> Iterator[tuple[str, Move]]:
    for index, move in enumerate(turn):
        words, decision = str(move.action), move.seen["decision"]
        later = {each.action.kind for each in turn[index + 1 :]}
        # In a fight, the order of her blows does not decide whether she lives.
        if not later and decision["kind"] != "defeat" and move.seen["round"] < 60:
            ends = {each: ending(move.view, each) for each in move.legal}
            if ends[words] is False and None in ends.values():
                yield "certain death", move
            if not ends[words] and True in ends.values():
                yield "win missed", move
        if words.startswith("buy step") and not {"step", "trapdoor"} & later:
            yield "step unused", move
        if words == "play wing" and "fly" not in later:
            yield "wing unused", move
        if words == "done" and len(move.legal) > 1:
            yield "spares a foe", move
        if move.action.kind == "pay":
            sizes = [int(each.split()[1]) for each in move.legal]
            if any(decision["goblins"] <= size < int(words.split()[1]) for size in sizes):
                yield "overpays", move
        if prey := PREY.get(words):
            pieces = move.seen["goblins"][prey].values()
            if not any(near(each["at"], move.seen["dragon"]["at"]) for each in pieces):
                yield (
                    "burns at nothing" if words == "play flame flame" else "bites at nothing",
                    move,
                )
    yield from pacing(turn)


def near(one: dict[str, int] | None, other: dict[str, int]) -> bool:
    return one is not None and all(abs(one[axis] - other[axis]) <= 1 for axis in "xy")


def pacing(turn: list[Move]) -> Iterator[tuple[str, Move]]:
    """A way back, or a second sprint, with nothing but walking and paying for it between."""
    path: list[Any] = []
    news, sprints = None, 0
    for move in turn:
        seen, words = move.seen, str(move.action)
        if seen["decision"]["kind"] not in ("knight-turn", "dragon-turn", "sprint"):
            news = None
            continue
        knight, dragon = seen["knight"], seen["dragon"] or {}
        now = [seen["goblins"], sum(tile["lit"] for tile in seen["tiles"])]
        now += [knight[key] for key in ("bombs", "used_pool", "slew_dragon", "revive")]
        now += [dragon.get("out"), dragon.get("gem")]
        if now != news:
            news, path, sprints = now, [], 0
        place = seen[move.seat]["at"]
        if place in path and place != path[-1]:
            yield "paces", move
        path.append(place)
        sprints += words == "sprint"
        if words == "sprint" and sprints > 1:
            yield "second sprint", move
        if words == "attack" or (move.action.kind == "play" and words != "play wing"):
            news = None


def caverna_waste(turn: list[Move]) -> Iterator[tuple[str, Move]]:
    kinds = {move.action.kind for move in turn}
    for move in turn:
        words, seat = str(move.action), move.view._viewer
        goods = move.seen["players"][move.seat]["goods"]
        due = move.view._ruleset.engine.food_due(move.view._position)[seat]  # type: ignore[attr-defined]
        is_short = goods.get("food", 0) < due
        if words == "feed" and is_short and any(goods.get(good) for good in EDIBLE):
            yield "begs with goods", move
        # One food may buy cattle with a ruby, and more may pay for an imitation.
        has_use = is_short or not goods.get("food") or "imitate" in kinds
        if words.removeprefix("convert ") in EDIBLE and not has_use:
            yield "needless food", move
        if words == "done" and any(each == "loot dog" for each in move.legal):
            yield "loot left", move


def count(game_name: str, spec: str, luck: Luck, deal: int) -> list[tuple[str, str]]:
    """Each waste in one game: its kind, and the moves of its turn."""
    judge = trove_waste if game_name == "trove" else caverna_waste
    return [
        (kind, ", ".join(f"[{each.action}]" if each is move else str(each.action) for each in turn))
        for turn in turns_of(game_name, spec, luck, deal)
        for kind, move in judge(turn)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("specs", nargs="+")
    parser.add_argument("--game", choices=KINDS, default="trove")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--show", action="store_true", help="print each turn that has waste")
    parser.add_argument("--workers", type=int)
    args = parser.parse_args()
    kinds = KINDS[args.game]
    print(f"| in {args.games} games | {' | '.join(kinds)} |\n{'|---' * (1 + len(kinds))}|")
    for spec in args.specs:
        job = functools.partial(count, args.game, spec, Luck(args.seed))
        batches = run_jobs(job, range(args.games), workers=args.workers)
        found = [waste for batch in batches for _, wastes in batch for waste in wastes]
        counts = Counter(kind for kind, _ in found)
        print(f"| `{spec}` | {' | '.join(str(counts[kind]) for kind in kinds)} |", flush=True)
        for kind, turn in found if args.show else ():
            print(f"  {kind}: {turn}")


if __name__ == "__main__":
    main()
