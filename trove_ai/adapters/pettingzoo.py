"""The games as PettingZoo environments, in which any seats can be given to bots."""

import copy
import operator
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from trove_ai._io.extras import needs_extra
from trove_ai._io.files import StrPath
from trove_ai._io.seeds import derive_seed, read_seed
from trove_ai._io.validation import fold
from trove_ai._io.wording import quoted, unknown
from trove_ai._model.action import Action
from trove_ai._model.game import Game, View
from trove_ai._players.bot import Bot
from trove_ai._players.player import Player
from trove_ai._players.table import Table
from trove_ai.adapters._features import features
from trove_ai.adapters._numbering import numbering
from trove_ai.adapters._ranges import ranges
from trove_ai.errors import IllegalActionError, UsageError

with needs_extra("pettingzoo"):
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

__all__ = ["env", "raw_env"]

_RENDER_MODES = ["ansi", "human"]


def env(game: str = "trove", **settings: Any) -> Any:
    """A `raw_env` that also refuses calls made before ``reset``."""
    return OrderEnforcingWrapper(raw_env(game, **settings))


class raw_env(AECEnv):  # type: ignore[misc]
    """An AEC environment whose agents are the seats that no bot plays.

    The one reward is the seat's score, at the end.

    Args:
        game, seats, components, options: As for `Game`.
        bots: A spec or a player for each seat that is not an agent's.
        render_mode: ``"ansi"`` returns a spectator's board, and ``"human"`` prints it.
    """

    def __init__(
        self,
        game: str = "trove",
        *,
        seats: Sequence[str] | None = None,
        bots: Mapping[str, Player | str] | None = None,
        components: StrPath | Mapping[str, Any] | None = None,
        options: Mapping[str, Any] | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, *_RENDER_MODES):
            raise UsageError(unknown("render_mode", render_mode, _RENDER_MODES))
        if not isinstance(bots, Mapping | None):
            raise UsageError(f"bots maps seats to bots, as in {{'goblins': 'easy'}}, not {bots!r}")
        first = Game(game, seats=seats, components=components, options=options, seed=0)
        record = first.to_json()
        self._name = first.name
        self._settings = {key: record[key] for key in ("seats", "components", "options")}
        self._bots = {fold(seat): player for seat, player in (bots or {}).items()}
        self._table = self._seat(first, self._bots)
        self._playing = False
        # None until a seed is given, so that copies of an unseeded environment deal differently.
        self._next_seed: int | None = None
        self.possible_agents = list(self._table.humans)
        if not self.possible_agents:
            raise UsageError("bots has every seat; leave at least one for an agent")
        self.render_mode = render_mode
        self.metadata = {
            "name": f"{self._name}_v{first._ruleset.encoding.version}",
            "render_modes": _RENDER_MODES,
            "is_parallelizable": False,
        }
        self._range = ranges(features(self._name, first.seats), first._ruleset)
        count = numbering(self._name).size
        self.action_spaces = {agent: spaces.Discrete(count) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(*self._range, dtype=np.float32),
                action_mask=spaces.Box(0, 1, (count,), np.int8),
            )
            for agent in self.possible_agents
        }

    @property
    def game(self) -> Game:
        """The episode's game, secrets included: for saving a record, not for an agent."""
        return self._table.game

    @property
    def observation_names(self) -> tuple[str, ...]:
        """What each entry of an observation is: the path to it in a view's JSON."""
        return features(self._name, self.game.seats).names

    @property
    def action_names(self) -> tuple[str, ...]:
        """The words of each action, by its number."""
        numbers = numbering(self._name)
        return tuple(map(numbers.name, range(numbers.size)))

    def view(self, agent: str) -> View:
        """What *agent* knows, as a `Bot` takes it."""
        return self.game.view(agent)

    def legal_actions(self, agent: str) -> dict[int, Action]:
        """What *agent* may do, by number. It is empty unless the agent is to move."""
        return numbering(self._name).of(self.view(agent).legal_actions())

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def observe(self, agent: str) -> dict[str, Any]:
        mask = np.zeros(numbering(self._name).size, np.int8)
        mask[list(self.legal_actions(agent))] = 1
        observation = features(self._name, self.game.seats).of(self.view(agent))
        return {"observation": observation.clip(*self._range), "action_mask": mask}

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal ``Game(seed=seed)`` and seed the bots. Later calls without a seed follow from it.

        *options* are the game's, and replace the environment's own for this episode.
        """
        given = self._next_seed if seed is None else seed
        seed = read_seed(given)
        settings: dict[str, Any] = self._settings | {"options": self._options(options)}
        game = Game(self._name, seed=seed, **settings)
        self._abandon()
        self._next_seed = None if given is None else derive_seed("episode", seed)
        players = {
            seat: _seeded(player, derive_seed("table", seed, seat))
            for seat, player in self._bots.items()
        }
        self._table, self._playing = self._seat(game, players), True
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._advance()

    def step(self, action: int | Action | str | None) -> None:
        """Take an action by its number, or an `Action` or its words. A refusal changes nothing."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self._table.play(agent, action if isinstance(action, Action | str) else self._read(action))
        self._advance()

    def render(self) -> str | None:
        if self.render_mode is None:
            warnings.warn("there is nothing to render without a render_mode", stacklevel=2)
            return None
        board = str(self.game.view(None))
        if self.render_mode == "ansi":
            return board
        print(board)
        return None

    def close(self) -> None:
        """Abandon the episode. The players stay open, since they belong to whoever made them."""
        self._abandon()

    @staticmethod
    def _seat(game: Game, players: Mapping[str, Player | str]) -> Table:
        table = Table(game, humans=game.seats)
        for seat, player in players.items():
            table.seat(seat, player)
        return table

    def _options(self, given: Any) -> dict[str, Any]:
        if not isinstance(given, Mapping | None):
            raise UsageError(f"options maps names to values, and cannot be {quoted(given)}")
        options = dict(self._settings["options"])
        for name, value in (given or {}).items():
            if fold(name) in options:
                options[fold(name)] = value
            else:  # PettingZoo's own test requires that reset takes any key
                warnings.warn(f"reset ignores an {unknown('option', name, options)}", stacklevel=3)
        return options

    def _abandon(self) -> None:
        playing, self._playing = self._playing, False
        if playing and not self.game.over:
            for seat, player in self._table.players.items():
                if end_game := getattr(player, "end_game", None):
                    end_game(self.game.view(seat), None)

    def _read(self, number: Any) -> Action:
        legal = self.legal_actions(self.agent_selection)
        try:
            return legal[operator.index(number)]
        except (TypeError, KeyError):
            raise IllegalActionError(
                f"{self.agent_selection} cannot take action {quoted(number)}; "
                f"the action_mask allows {quoted(list(legal))}"
            ) from None

    def _advance(self) -> None:
        self.agent_selection: str = self._table.advance() or self.agents[0]
        if result := self.game.result:
            self.rewards = {agent: float(result.scores[agent]) for agent in self.agents}
            self.terminations = dict.fromkeys(self.agents, True)
            self.infos = {agent: {"result": result.to_json()} for agent in self.agents}
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()


def _seeded(player: Player | str, seed: int) -> Player | str:
    """*player* for one episode. A `Bot` with a seed of its own is repeatable as it is."""
    if type(player) is Bot and player._seed is None:
        player = copy.copy(player)  # the caller may use the original elsewhere
        player._seed = seed
    elif reseed := getattr(player, "reseed", None):
        reseed(seed)
    return player
