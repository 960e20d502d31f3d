"""Players: the built-in bots, Python classes, and programs in any language."""

from typing import Protocol, runtime_checkable

from trove_ai._io.seeds import read_seed
from trove_ai._model.action import Action
from trove_ai._model.game import View
from trove_ai._players.outside.calls import build_player
from trove_ai._players.outside.specs import ProgramSpec, PythonSpec, load_bot, parse_outside


@runtime_checkable
class Player(Protocol):
    """Anything with ``choose(view)``.

    `choose` is also given ``time`` and ``iterations``, and the constructor ``seed``, if they
    accept them. An optional ``observe(step)`` gets each `Step` as the player's seat saw it.
    """

    def choose(self, view: View, /) -> Action | str: ...


def load_player(spec: str, *, seed: int | None = None) -> Player:
    """The player for a `Bot` spec, ``py:module:Class`` or ``cmd:program arguments``.

    Here a spec may end in ``weights=FILE``, as in ``expert:weights=mine.weights``, and a class may
    be given parameters, as in ``py:my_bot:MyBot:depth=3``.
    The last two kinds run whatever they name, so never pass text that came from a stranger.
    A ``py:`` player lives in this process, with its own modules even if another player's have
    the same names. A ``cmd:`` player raises `PlayerError` if its program misbehaves; the program
    ends with ``close()``, or when the player is garbage collected.
    """
    outside = parse_outside(spec)
    if isinstance(outside, PythonSpec):
        player: Player = build_player(outside.load(), read_seed(seed))
        return player
    if isinstance(outside, ProgramSpec):
        from trove_ai._players.outside.program import Program
        from trove_ai._players.outside.program_player import ProgramPlayer

        return ProgramPlayer(lambda: Program(outside.command), read_seed(seed))
    return load_bot(spec, seed=seed)
