"""A bot as it enters a run: its name, how to make it, and its budget."""

import functools
import hashlib
import inspect
import itertools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from trove_ai._models import Model
from trove_ai._outside.calls import budget_of
from trove_ai._outside.specs import load_bot, parse_outside
from trove_ai._settings import checked
from trove_ai._wording import describe_error, quoted
from trove_ai.arena._jobs.batch import pickle_code
from trove_ai.bot import Bot
from trove_ai.errors import FormatError, TroveError, UsageError
from trove_ai.player import Player
from trove_bots.spec import ITERATIONS, THREADS, TIME, parse_spec

#: A spec, a `Bot`, a factory of players, or a table of one of those and its settings.
#: Of a `Bot`, only the spec and the threads are used, since the arena gives the seeds.
Entry = str | Bot | Callable[..., Player] | Mapping[str, Any]


class _Settings(Model):
    spec: Any
    time: Any = None
    iterations: Any = None
    threads: Any = None


@dataclass(frozen=True, slots=True)
class Entrant:
    name: str
    #: For a factory, its qualified name.
    spec: str
    factory: bytes | Callable[..., Player] | None = None
    time: float | None = None
    iterations: int | None = None
    threads: int = 1
    #: A digest of each piece of outside code, so that an edited bot is not taken for the old one.
    code: tuple[tuple[str, str], ...] = ()
    #: The file of a built-in bot's own network. Its digest is in `code`.
    weights: Path | None = None

    @property
    def built_in(self) -> bool:
        return self.factory is None and parse_outside(self.spec) is None

    @property
    def budget(self) -> dict[str, Any]:
        return budget_of(self.time, self.iterations)

    @property
    def timed(self) -> bool:
        if self.built_in and not self.budget:
            return parse_spec(self.spec).time is not None
        return self.time is not None

    def definition(self) -> dict[str, Any]:
        """All that must stay the same for its games to be counted together."""
        return {"spec": self.spec, **self.budget, "threads": self.threads, "code": dict(self.code)}


def name_of(entry: Entry) -> str:
    """What to call a bot that was given no name."""
    if isinstance(entry, Mapping):
        settings = [f"{key}={value}" for key, value in entry.items() if key != "spec"]
        return " ".join([name_of(entry.get("spec", "bot")), *settings])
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


def read_entrant(name: str, entry: Entry, directory: Path, *, in_process: bool) -> Entrant:
    try:
        table = dict(entry) if isinstance(entry, Mapping) else {"spec": entry}
        entrant = _read(name, _Settings.read(table, "settings"), directory, in_process)
    except TroveError as error:
        raise type(error)(f"bot {quoted(name)}: {error}") from None
    check_name(name)
    return entrant


def _read(name: str, given: _Settings, directory: Path, in_process: bool) -> Entrant:
    player, threads = given.spec, 1
    if isinstance(player, Bot):
        threads, player = player.threads, _spec_of(player)
    settings: dict[str, Any] = {"threads": threads} | {
        setting.name: checked(setting, value)
        for setting in (TIME, ITERATIONS, THREADS)
        if (value := getattr(given, setting.name)) is not None
    }
    if isinstance(player, str):
        outside = parse_outside(player)
        if outside is None:
            bot = load_bot(player, directory=directory)
            if weights := bot.weights:
                settings |= {
                    "weights": weights,
                    "code": (("weights", _digest(weights.read_bytes())),),
                }
            return Entrant(name, "".join(bot.spec.lower().split()), None, **settings)
        code = tuple((file.name, _digest(file.read_bytes())) for file in outside.files(directory))
        return Entrant(name, player.strip(), None, code=code, **settings)
    if not callable(player):
        raise FormatError(
            "must be a spec such as 'expert', or a class or function that makes a player for "
            f"each game, not {quoted(player)}"
        )
    factory = player if in_process else _pickled(player)
    code = (("source", _digest(_source(player).encode())),)
    return Entrant(name, name_of(player), factory, code=code, **settings)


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


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
