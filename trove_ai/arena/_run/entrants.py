"""A bot as it enters a run: its name, how to make it, and its budget."""

import functools
import inspect
import itertools
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from trove_ai._io.settings import checked
from trove_ai._io.wording import describe_error, quoted
from trove_ai._players.bot import Bot
from trove_ai._players.outside.calls import budget_of
from trove_ai._players.outside.configured import configured
from trove_ai._players.outside.parameters import write_parameters
from trove_ai._players.outside.sources import digest_of, mentioned_file
from trove_ai._players.outside.specs import PythonSpec, load_bot, parse_outside
from trove_ai._players.player import Player
from trove_ai._players.weights import read_weights
from trove_ai._workers.batch import pickle_code
from trove_ai.arena._run.bot_table import BotTable
from trove_ai.arena._run.factories import Fingerprint
from trove_ai.arena._run.identity import Identity, Makeup
from trove_ai.arena._run.sweeps import is_sweep
from trove_ai.errors import FormatError, TroveError, UsageError
from trove_bots.spec import ITERATIONS, THREADS, TIME, parse_spec

#: A spec, a `Bot`, a factory of players, or a table of one of those and its parameters.
#: Of a `Bot`, only the spec and the threads are used, since the arena gives the seeds.
Entry = str | Bot | Callable[..., Player] | Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Entrant:
    name: str
    #: For a factory, its name and parameters.
    spec: str
    factory: bytes | Callable[..., Player] | None = None
    time: float | None = None
    iterations: int | None = None
    threads: int = 1
    #: Its files, so that an edited bot is not taken for the old one.
    identity: Identity = field(default_factory=Identity)
    #: For a factory, digests of what is in memory.
    code: tuple[tuple[str, str], ...] = ()

    @property
    def weights(self) -> Path | None:
        """The file of a built-in bot's own network."""
        return self.identity.makeup.weights

    @property
    def built_in(self) -> bool:
        return self.factory is None and parse_outside(self.spec) is None

    @property
    def budget(self) -> dict[str, Any]:
        return budget_of(self.time, self.iterations)

    @property
    def timed(self) -> bool:
        if self.built_in and not self.budget:
            strategy = parse_spec(self.spec)
            return (strategy.time, strategy.turn_time) != (None, None)
        return self.time is not None

    def definition(self) -> dict[str, Any]:
        """All that must stay the same for its games to be counted together."""
        code = dict(self.identity.digests + self.code)
        return {
            "spec": self.spec,
            **self.budget,
            "threads": self.threads,
            "code": code,
            "traced": True,
        }


def name_of(entry: Entry) -> str:
    """What to call a bot that was given no name."""
    if isinstance(entry, Mapping):
        # A sweep adds its own values to the name.
        fixed = {key: value for key, value in entry.items() if not is_sweep(key, value)}
        settings = [f"{key}={fixed[key]}" for key in fixed if key not in ("spec", "files")]
        return " ".join([name_of(fixed.get("spec", "bot")), *settings])
    if isinstance(entry, str | Bot):
        return " ".join((entry if isinstance(entry, str) else _spec_of(entry)).split())
    while isinstance(entry, functools.partial):
        entry = entry.func
    return str(getattr(entry, "__name__", type(entry).__name__))


def _spec_of(bot: Bot) -> str:
    if bot.weights is None:
        return bot.spec
    return f"{bot.spec}{',' if ':' in bot.spec else ':'}weights={bot.weights}"


def by_name(
    things: Mapping[str, Any] | Sequence[Any], name: Callable[[Any], str]
) -> dict[str, Any]:
    """*things* by their own names, or else by *name*, with a number after any repeat."""
    if isinstance(things, Mapping):
        return dict(things)
    named: dict[str, Any] = {}
    for thing in things:
        numbered = (f"{name(thing)} #{number}" for number in itertools.count(2))
        names = itertools.chain([name(thing)], numbered)
        named[next(each for each in names if each not in named)] = thing
    return named


def check_name(name: Any) -> str:
    if not (isinstance(name, str) and name.strip() and name.isprintable()):
        raise UsageError(f"a name is one line of printable text, not {quoted(name)}")
    return name


def read_entrant(
    name: str, entry: Entry, directory: Path, game: str, *, in_process: bool
) -> Entrant:
    try:
        entrant = _read(name, BotTable.read(entry), directory, game, in_process)
    except TroveError as error:
        raise type(error)(f"bot {quoted(name)}: {error}") from None
    check_name(name)
    return entrant


def _read(name: str, given: BotTable, directory: Path, game: str, in_process: bool) -> Entrant:
    player, threads = given.player, 1
    if isinstance(player, Bot):
        if player.weights and player._weights != read_weights(player.weights):
            raise UsageError(
                f"{player.weights} has changed since this Bot read it; "
                "keep each version of the weights in a file of its own"
            )
        threads, player = player.threads, _spec_of(player)
    makeup = Makeup(listed=_listed(given.files), shipped=game)
    if outside := parse_outside(player):
        spec = given.outside_spec(outside)
        outside = parse_outside(spec)
        parameters = outside.parameters if isinstance(outside, PythonSpec) else ()
        identity = Identity.of(replace(makeup, outside=outside), directory)
        settings = _settings(dict(parameters) | given.settings)
        return Entrant(name, spec, identity=identity, **settings)
    settings = _settings({"threads": threads} | given.settings)
    if isinstance(player, str):
        bot = load_bot(given.built_in_spec(player), directory=directory)
        spec, makeup = "".join(bot.spec.lower().split()), replace(makeup, weights=bot.weights)
        if bot.weights or not parse_spec(spec).uses_network:
            makeup = replace(makeup, shipped=None)
        return Entrant(name, spec, identity=Identity.of(makeup, directory), **settings)
    if not callable(player):
        raise FormatError(
            "must be a spec such as 'expert', or a class or function that makes a player for "
            f"each game, not {quoted(player)}"
        )
    parameters = given.python_parameters()
    found = Fingerprint(player)
    texts = found.texts | {value for _, value in parameters if isinstance(value, str)}
    mentioned = [text for text in sorted(texts) if mentioned_file(text, directory)]
    makeup = replace(makeup, modules=tuple(sorted(found.modules)), mentioned=tuple(mentioned))
    code = (("source", digest_of(_source(player).encode())), ("definition", found.digest))
    spec = ":".join(filter(None, [name_of(player), write_parameters(parameters)]))
    player = configured(player, parameters)
    factory = player if in_process else _pickled(player)
    identity = Identity.of(makeup, directory)
    return Entrant(name, spec, factory, identity=identity, code=code, **settings)


def _settings(given: Mapping[str, Any]) -> dict[str, Any]:
    known = (TIME, ITERATIONS, THREADS)
    return {each.name: checked(each, given[each.name]) for each in known if each.name in given}


def _listed(files: Any) -> tuple[str, ...]:
    paths = files if isinstance(files, list | tuple) else [files]
    if not all(isinstance(each, str | os.PathLike) and "\0" not in str(each) for each in paths):
        raise FormatError(f"files must be a list of paths, not {quoted(files)}")
    return tuple(map(os.fspath, paths))


def _pickled(factory: Callable[..., Player]) -> bytes:
    try:
        return pickle_code(factory)
    except Exception as error:
        raise UsageError(
            f"cannot be sent to another process ({describe_error(error)}); "
            "workers=0 plays in this one"
        ) from error


def _source(thing: Any) -> str:
    """A factory's code and the plain values bound to it, as far as they can be read."""
    if isinstance(thing, functools.partial):
        bound = [*thing.args, *(part for item in thing.keywords.items() for part in item)]
        return repr([_source(each) for each in (thing.func, *bound)])
    if isinstance(thing, str | int | float):
        return repr(thing)
    try:
        return inspect.getsource(thing)
    except (OSError, TypeError):
        return type(thing).__name__
