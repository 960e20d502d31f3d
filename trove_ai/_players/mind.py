"""All of a bot that has a say in its answers."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass

from trove_ai._io.seeds import derive_seed, read_seed
from trove_ai._model.game import NO_SAMPLE, View
from trove_ai._players.weights import fitted
from trove_ai.errors import FormatError
from trove_bots.choosing import shortlist
from trove_bots.strategies import Strategy
from trove_bots.weights import Weights, shipped_weights
from trove_core.nn.network import Network
from trove_core.search.foresight import Foresight
from trove_core.search.searcher import NoSampleError

#: The samples of the secrets that chances are the mean of.
_WORLDS = 200


@dataclass(frozen=True, slots=True)
class Mind:
    strategy: Strategy
    own_weights: Weights | None
    seed: int | None
    threads: int

    def network_for(self, view: View) -> Network | None:
        if not self.strategy.uses_network:
            return None
        weights = self.own_weights or shipped_weights(view._ruleset.name)
        return fitted(weights, view._ruleset).network if weights else None

    def seed_for(self, view: View) -> int:
        # The view is part of it, or a seeded bot would make the same dice serve every move.
        if self.seed is None:
            return read_seed(None)
        return derive_seed(self.seed, view._position.digest)

    def is_timid(self, view: View) -> bool:
        """Or else greedy. It stays so for the whole game."""
        return derive_seed("temper", self.seed or 0, view._viewer) % 2 == 0

    def foresight(self, view: View, seed: int) -> Foresight:
        return Foresight(view._position, view._viewer, self.strategy, self.network_for(view), seed)

    def chances(self, view: View) -> dict[str, float]:
        with explaining_no_sample():
            chances = self.foresight(view, self.seed_for(view)).chances(_WORLDS)
        return dict(zip(view.seats, chances, strict=True))

    def has_no_choice(self, view: View) -> bool:
        """Whether only one move is worth a thought, so that the answer comes at once."""
        foresight = self.foresight(view, self.seed_for(view))
        with explaining_no_sample():
            return len(shortlist(self.strategy, foresight, view._legal_codes())) == 1


@contextlib.contextmanager
def explaining_no_sample() -> Iterator[None]:
    try:
        yield
    except NoSampleError:
        raise FormatError(NO_SAMPLE) from None
