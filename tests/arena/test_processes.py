"""No process meets a deal twice, and few are started or kept."""

import json
from collections import defaultdict

import psutil
import pytest

from arena.helpers import PATIENT, kuhn_tournament, program, without_timings
from trove_ai import Bot, arena
from trove_ai.arena._schedule import Luck


def seeds_by_process(notes):
    """A seed stands for one seat of one deal."""
    seeds = defaultdict(list)
    for message in map(json.loads, notes.read_text().splitlines()):
        if message["type"] == "start":
            seeds[message["pid"]].append(message["seed"])
    return list(seeds.values())


def deals_by_process(notes, deals, seats):
    luck = Luck(1)
    deal_of = {luck.of_player(deal, seat): deal for deal in range(deals) for seat in range(seats)}
    return [[deal_of[seed] for seed in seeds] for seeds in seeds_by_process(notes)]


@pytest.mark.parametrize(("rivals", "workers"), [(2, 0), (2, 1), (9, 0)])
def test_no_process_meets_a_deal_twice_in_any_seat_or_pairing(rivals, workers, tmp_path):
    notes = tmp_path / "notes"
    bots = {"spy": program("spy", notes)} | {f"rival {each}": "random" for each in range(rivals)}
    kuhn_tournament(bots, gauntlet="spy", deals=20, workers=workers)
    met = deals_by_process(notes, 20, 2)
    assert sum(map(len, met)) == 20 * 2 * rivals
    assert all(len(set(deals)) == len(deals) for deals in met)
    # That many are needed. A block ends by the clock, so a slow machine may need a second.
    assert len(met) <= 2 * (2 * rivals)


def test_no_process_meets_a_deal_in_two_component_sets(tmp_path):
    notes = tmp_path / "notes"
    sets, spy = {"one": None, "two": None}, program("spy", notes)
    arena.balance(sets, bot=spy, game="kuhn", games=5, seed=1, workers=0, **PATIENT)
    assert deals_by_process(notes, 5, 2) == [[0, 1, 2, 3, 4]] * 4


def test_the_size_of_the_blocks_changes_no_result(monkeypatch):
    bots = {"mine": program("good"), "dice": "random"}
    whole = kuhn_tournament(bots)
    monkeypatch.setattr("trove_ai.arena._run.loop.MAX_IDLE", 0)
    monkeypatch.setattr("trove_ai.arena._run.loop._MAX_BLOCK_GAMES", 2)
    assert without_timings(kuhn_tournament(bots)) == without_timings(whole)


def test_idle_programs_are_bounded_and_none_outlives_the_run():
    def programs():
        return sum("program.py" in str(each.cmdline()) for each in psutil.Process().children())

    def counter():
        counts.append(programs())
        return Bot("random")

    counts = []
    bots = {"counter": counter} | {f"bot {each}": program("good") for each in range(20)}
    kuhn_tournament(bots, gauntlet="counter", deals=1)
    assert 1 < max(counts) <= 17
    assert programs() == 0
