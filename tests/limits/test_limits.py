"""The limits of docs/limits.md. Those of the server are tried in web/."""

import cProfile
import pstats
import subprocess
import sys
from pathlib import Path

from limits.long_record import long_record
from limits.trials import TRIALS
from trove_ai import Game


def test_each_limit_holds_at_its_edge_and_refuses_far_beyond_within_caps_on_memory_and_time():
    command = [sys.executable, "-m", "limits.trials"]
    done = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, text=True)
    assert (done.returncode, done.stdout.splitlines()) == (0, list(TRIALS)), done.stderr


def test_each_step_of_a_record_costs_the_same_number_of_calls():
    def calls(steps):
        record = long_record(steps)
        with cProfile.Profile() as profile:
            assert Game.from_json(record).step_count == steps
        return pstats.Stats(profile).total_calls

    _, usual, ten_times, hundred_times = map(calls, [1, 100, 1000, 10_000])
    assert hundred_times - ten_times <= 11 * (ten_times - usual)
