"""A bot that reads the board. Try it with: trove-ai match py:careful_knight:CarefulKnight greedy"""

from trove_ai import Action, Bot, View
from trove_ai.games.trove.state import TroveState

STRIDES = {"north": (0, 1), "east": (1, 0), "south": (0, -1), "west": (-1, 0)}


class CarefulKnight:
    """Plays as `greedy` does, but never steps onto Spikes or a tribe with few hearts left."""

    def __init__(self, seed: int, few: int = 2) -> None:
        self.bot = Bot("greedy", seed=seed)
        self.few = few

    def choose(self, view: View) -> Action:
        state = TroveState.of(view)
        safe = [action for action in view.legal_actions() if not self.is_risky(state, action)]
        return self.bot.choose(view, among=safe)

    def is_risky(self, state: TroveState, action: Action) -> bool:
        knight = state.knight
        if action.kind != "step" or knight.hearts > self.few:
            return False
        east, north = STRIDES[action.direction]
        tile = state.tiles[knight.at.x + east, knight.at.y + north]
        held = any(tribe.at == tile.at for tribe in state.goblins.tribes.values())
        return held or tile.content == "spikes"
