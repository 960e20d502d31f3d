"""Registers each game with OpenSpiel on import, as ``python_NAME``."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from trove_ai._io.extras import needs_extra
from trove_ai._io.seeds import read_seed
from trove_ai._io.validation import fold
from trove_ai._io.wording import quoted, unknown
from trove_ai._model.action import Action
from trove_ai._model.catalog import GAMES
from trove_ai._model.game import Game, View
from trove_ai._model.registry import ruleset_class
from trove_ai._players.bot import Bot
from trove_ai._players.player import Player
from trove_ai.adapters._features import features
from trove_ai.adapters._numbering import numbering
from trove_ai.errors import IllegalActionError, UsageError
from trove_core.position import SPECTATOR

with needs_extra("openspiel"):
    import pyspiel

__all__ = ["SpielBot", "SpielState", "load_game"]

_SAMPLER_BITS = 53


def load_game(game: str = "trove", *, seats: Sequence[str] | None = None, **options: Any) -> Any:
    """As ``pyspiel.load_game``, with the seats as `Game` takes them."""
    checked = Game(game, seats=seats, options=options)
    return pyspiel.load_game(
        f"python_{checked.name}",
        {"seats": "+".join(checked.seats), **_as_parameters(checked.options, options)},
    )


def _as_parameters(options: dict[str, Any], given: Iterable[str] | None = None) -> dict[str, Any]:
    # OpenSpiel's parameters cannot be None, so 0 stands for no limit.
    names = options if given is None else map(fold, given)
    return {name: 0 if options[name] is None else options[name] for name in names}


class SpielState(pyspiel.State):  # type: ignore[misc]
    """A position. Player *n* is the *n*-th seat in turn order."""

    def __init__(self, spiel_game: Any, game: Game, memories: Sequence[str]) -> None:
        super().__init__(spiel_game)
        self._game = game
        # The steps as each seat saw them, and then as a spectator did. Text is free to clone.
        self._memories = list(memories)

    def view(self, player: int | None) -> View:
        """What *player* knows, as a `Bot` takes it. None is a spectator."""
        return self._game.view(None if player is None else self._seat(player))

    def actions(self) -> dict[int, Action]:
        """The legal actions or chance outcomes, by their numbers."""
        legal = self._game.legal_actions()
        if self._game.to_move == "chance":
            return dict(enumerate(legal))
        return numbering(self._game.name).of(legal)

    def current_player(self) -> int:
        mover = self._game.to_move
        if mover is None:
            return int(pyspiel.PlayerId.TERMINAL)
        return int(pyspiel.PlayerId.CHANCE) if mover == "chance" else self._game.seats.index(mover)

    def is_terminal(self) -> bool:
        return self._game.over

    def returns(self) -> list[float]:
        return [float(score) for score in self._game.scores.values()]

    def chance_outcomes(self) -> list[tuple[int, float]]:
        odds = self._game.outcomes()
        return [(number, odds[action]) for number, action in self.actions().items() if odds]

    def resample_from_infostate(
        self, player: int, sampler: Callable[[], float] | None = None
    ) -> "SpielState":
        """A state that *player* cannot tell from this one. Its ``history()`` starts afresh.

        In a game without secrets, it is a clone, history included.
        """
        if not self._game._ruleset.encoding.has_secrets:
            self._seat(player)
            clone: SpielState = self.clone()
            return clone
        seed = read_seed(None) if sampler is None else int(sampler() * 2**_SAMPLER_BITS)
        position = self.view(player).sample(seed)._position()
        # The others' past is made up too, so all that they remember is what is public.
        memories = [
            memory
            if viewer in (player, SPECTATOR)
            else f"{self._memories[-1]}sampled: {position.redact(viewer).digest:x}\n"
            for viewer, memory in zip(self._viewers(), self._memories, strict=True)
        ]
        game = Game._at(self._game._ruleset, position, 0, manual=True)
        return SpielState(self.get_game(), game, memories)

    def __str__(self) -> str:
        return str(self._game)

    def _legal_actions(self, player: int) -> list[int]:
        return list(self.actions())

    def _apply_action(self, number: int) -> None:
        game, action = self._game, self._action(number)
        position, spell = game._position(), game._ruleset.notation.action
        for slot, viewer in enumerate(self._viewers()):
            seen = spell(position.seen(action._code, viewer))
            self._memories[slot] += f"{game.to_move}: {seen}\n"
        game.play(action)

    def _action_to_string(self, player: int, number: int) -> str:
        if player == self.current_player() and number in (legal := self.actions()):
            return str(legal[number])
        if player == pyspiel.PlayerId.CHANCE:
            return f"outcome {number}"
        return numbering(self._game.name).name(number)

    def _action(self, number: int) -> Action:
        legal = self.actions()
        if number not in legal:
            raise IllegalActionError(f"action {number} is not one of {quoted(list(legal))}")
        return legal[number]

    def _viewers(self) -> list[int]:
        return [*range(len(self._game.seats)), SPECTATOR]

    def _seat(self, player: int) -> str:
        seats = self._game.seats
        if not 0 <= player < len(seats):
            raise UsageError(unknown("player", player, map(str, range(len(seats)))))
        return seats[player]


class SpielBot(pyspiel.Bot):  # type: ignore[misc]
    """One of our players, or a `Bot` spec, as an OpenSpiel bot. It is given only its own view.

    A player with ``observe`` or ``end_game`` is told the steps and the end, as its seat saw them.
    """

    def __init__(self, player: Player | str = "expert") -> None:
        super().__init__()
        self._player = Bot(player) if isinstance(player, str) else player
        self._listens = hasattr(self._player, "observe") or hasattr(self._player, "end_game")
        self._sitting: _Sitting | None = None

    def step(self, state: SpielState) -> int:
        view = state.view(state.current_player())
        if self._listens:
            self._catch_up(state._game, str(view.seat))
        chosen = Action.parse(str(self._player.choose(view)), view.game)
        for number, action in state.actions().items():
            if action == chosen:
                self.inform_action(state, state.current_player(), number)
                return number
        raise IllegalActionError(f"the player of {view.seat} chose '{chosen}', which is not legal")

    def inform_action(self, state: SpielState, player_id: int, action: int) -> None:
        """Note the *action* that is about to be taken. OpenSpiel has no other word of the end."""
        sitting = self._sitting
        if sitting is None or not sitting.leads_to(state._game):
            return
        sitting.host_game, sitting.game = state._game, state._game.copy()
        sitting.game.play(state._action(action))
        if sitting.game.over:
            self.restart()

    def provides_force_action(self) -> bool:
        return True

    def force_action(self, state: SpielState, action: int) -> None:
        if self._listens:
            self._catch_up(state._game, state._seat(state.current_player()))
        self.inform_action(state, state.current_player(), action)

    def restart_at(self, state: SpielState) -> None:
        """As `restart`. At its next move the player is told the steps that led to *state*."""
        self.restart()

    def restart(self) -> None:
        """End the player's game, which is abandoned unless it is over."""
        sitting, self._sitting = self._sitting, None
        if sitting is None:
            return
        if sitting.leads_to(sitting.host_game):  # the host may have played on and said nothing
            sitting.game = sitting.host_game
        self._tell(sitting)
        if end_game := getattr(self._player, "end_game", None):
            result = sitting.game.result
            end_game(sitting.game.view(sitting.seat), result and result.to_json())

    def _catch_up(self, game: Game, seat: str) -> None:
        sitting = self._sitting
        if sitting is None or sitting.seat != seat or not sitting.leads_to(game):
            self.restart()
            sitting = self._sitting = _Sitting(seat, game, game)
        sitting.host_game, sitting.game = game, game.copy()
        self._tell(sitting)

    def _tell(self, sitting: "_Sitting") -> None:
        if observe := getattr(self._player, "observe", None):
            for step in sitting.game.history(sitting.seat, sitting.told):
                sitting.told = step.index + 1
                observe(step)


@dataclass(slots=True)
class _Sitting:
    """The game in which a `SpielBot` has moved."""

    seat: str
    #: As far as the bot has heard of it.
    game: Game
    #: The one inside the host's state, which the host goes on changing.
    host_game: Game
    told: int = 0

    def leads_to(self, later: Game) -> bool:
        """Whether *later* is this game, at the same step or further on."""
        ours = self.game
        return (
            ours._ruleset.key == later._ruleset.key
            and ours._start == later._start
            and ours._steps() == later._steps()[: ours.step_count]
        )


class _Observer:
    """With perfect recall, the steps that a player saw. Without, its view, and that as a tensor."""

    def __init__(self, game: Game, kind: Any) -> None:
        private = pyspiel.PrivateInfoType
        if not kind.public_info or kind.private_info == private.ALL_PLAYERS:
            raise UsageError("an observation is one player's or a spectator's, with what is public")
        self._private = kind.private_info == private.SINGLE_PLAYER
        self._recalls = kind.perfect_recall
        self._features = features(game.name, game.seats)
        self.tensor = None if self._recalls else np.zeros(len(self._features.names), np.float32)
        self.dict = {} if self._recalls else {"observation": self.tensor}

    def set_from(self, state: SpielState, player: int) -> None:
        if self.tensor is not None:
            self.tensor[:] = self._features.of(state.view(player if self._private else None))

    def string_from(self, state: SpielState, player: int) -> str:
        if self._recalls:
            viewer = state._seat(player) if self._private else "spectator"
            return f"{viewer}\n{state._memories[player if self._private else -1]}"
        facts = state.view(player if self._private else None).to_json()
        del facts["components"]
        facts.pop("words", None)
        return json.dumps(facts, separators=(",", ":"))


class _SpielGame(pyspiel.Game):  # type: ignore[misc]
    name: str

    def __init__(self, parameters: dict[str, Any] | None = None) -> None:
        options = dict(parameters or {})
        seats = options.pop("seats", "").replace("+", ",") or None
        usual = ruleset_class(self.name).options_model()
        unset = {name: None for name, value in usual if value is None and not options.get(name)}
        start = Game(self.name, seats=seats, options=options | unset, seed=0, chance="manual")
        bounds = start._ruleset.encoding
        info = pyspiel.GameInfo(
            num_distinct_actions=numbering(self.name).size,
            max_chance_outcomes=bounds.most_outcomes,
            num_players=len(start.seats),
            min_utility=bounds.scores[0],
            max_utility=bounds.scores[1],
            utility_sum=0.0 if bounds.zero_sum else None,
            max_game_length=bounds.most_steps,
        )
        # A comma would end the parameter in the game's own string.
        super().__init__(_game_type(self.name), info, options | {"seats": "+".join(start.seats)})
        self._start = start

    def new_initial_state(self) -> SpielState:
        return SpielState(self, self._start.copy(), [""] * (len(self._start.seats) + 1))

    def make_py_observer(self, kind: Any = None, parameters: Any = None) -> _Observer:
        if not isinstance(kind, pyspiel.IIGObservationType):
            kind, parameters = pyspiel.IIGObservationType(perfect_recall=False), parameters or kind
        if parameters:
            raise UsageError(f"observations take no parameters, but got {quoted(parameters)}")
        return _Observer(self._start, kind)

    def __reduce__(self) -> tuple[Any, ...]:
        return _reload, (str(self),)


def _reload(description: str) -> Any:
    # Unpickling this function imports the module, which registers the games in a new process.
    return pyspiel.load_game(description)


def _game_type(name: str) -> Any:
    kinds, usual = pyspiel.GameType, Game(name, seed=0)
    bounds = usual._ruleset.encoding
    return kinds(
        short_name=f"python_{name}",
        long_name=f"{name.capitalize()} (trove-ai)",
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kinds.Information.IMPERFECT_INFORMATION,
        utility=kinds.Utility.ZERO_SUM if bounds.zero_sum else kinds.Utility.GENERAL_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        min_num_players=bounds.seats[0],
        max_num_players=bounds.seats[1],
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={"seats": "+".join(usual.seats), **_as_parameters(usual.options)},
    )


_GAMES = {name: type(name.capitalize(), (_SpielGame,), {"name": name}) for name in GAMES}
for _name, _factory in _GAMES.items():
    pyspiel.register_game(_game_type(_name), _factory)
