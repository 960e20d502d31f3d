"""A quick, seeded share of the fuzzing. `make fuzz` does the rest."""

import itertools

import pytest

from fuzzing.readers import READERS
from fuzzing.run import inputs, is_accepted

COUNT = 60


@pytest.mark.parametrize("name", READERS)
def test_damaged_input_is_refused_or_else_plays_to_the_end(name, tmp_path):
    stream = inputs(name, 1, tmp_path, per_round=COUNT // 4)
    accepted = sum(itertools.starmap(is_accepted, itertools.islice(stream, COUNT)))
    # A fuzzer that gets nothing past the reader tests nothing behind it.
    assert COUNT // 6 < accepted < COUNT
