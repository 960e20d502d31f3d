"""Seeds: checked where they come in, and derived so that one never reveals another."""

import hashlib
import operator
import os
from typing import Any

from trove_ai._io.wording import quoted
from trove_ai.errors import UsageError

MAX_SEED = 2**64 - 1
# The seeds that we make stay exact in JavaScript, whose numbers have 53 bits.
_SAFE_BITS = 53


def read_seed(seed: Any) -> int:
    """*seed* as a plain int, or a fresh one for None."""
    if seed is None:
        return int.from_bytes(os.urandom(8)) >> (64 - _SAFE_BITS)
    if hasattr(seed, "__index__") and not isinstance(seed, bool) and 0 <= seed <= MAX_SEED:
        return operator.index(seed)
    raise UsageError(f"a seed is a whole number from 0 to 2**64 - 1, not {quoted(seed)}")


def derive_seed(*parts: int | str) -> int:
    """A seed that depends on all of *parts*, the same in every process."""
    digest = hashlib.blake2b(repr(parts).encode(), digest_size=8).digest()
    return int.from_bytes(digest) >> (64 - _SAFE_BITS)
