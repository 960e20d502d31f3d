"""The ``trove-ai`` command. Each module here without an underscore is one ``command``."""

import importlib
import io
import os
import pkgutil
import re
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

import trove_ai
from trove_ai.errors import TroveError

__all__ = ["main"]

_BAD_INPUT = 2
_INTERRUPTED = 130
# Word processors and chat programs turn two hyphens into a dash.
_DASH = re.compile("^-?[\u2013\u2014]-?(?=[A-Za-z])")
# The shell splits ``--seats knight, goblins``, whose last seat could pass for a file.
_OPEN_LIST = re.compile(r"--(seats?|human)[ =]\S*,$", re.IGNORECASE)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status. Bad input gets one line and status 2."""
    arguments = _tidied(sys.argv[1:] if arguments is None else arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # What a locale or a Windows pipe cannot spell is printed as escapes, and loses no result.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status = _app()(arguments or ["--help"], prog_name="trove-ai", standalone_mode=False)
        sys.stdout.flush()
    except (KeyboardInterrupt, typer.Abort):
        return _INTERRUPTED
    except BrokenPipeError:
        # Whoever reads our output has had enough. Python would complain as it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (TroveError, OSError) as error:
        return _refuse(str(error))
    except Exception as error:
        # Typer's usage errors are click's or its own copy of them, depending on its version.
        if not hasattr(error, "format_message"):
            raise
        return _refuse(error.format_message())
    return status if isinstance(status, int) else 0


def _tidied(arguments: Sequence[str]) -> list[str]:
    words: list[str] = []
    for word in (_DASH.sub("--", each) for each in arguments):
        goes_on = _OPEN_LIST.search(" ".join(words[-2:])) and not word.startswith("-")
        words.append(words.pop() + word if goes_on else word)
    return words


def _refuse(message: str) -> int:
    print(f"trove-ai: {' '.join(message.split())}", file=sys.stderr)
    return _BAD_INPUT


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"trove-ai {trove_ai.__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Computer opponents for the board game Trove."""


def _app() -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "token_normalize_func": str.lower},
    )
    app.callback()(_root)
    for module in pkgutil.iter_modules(__path__):
        if not module.name.startswith("_"):
            app.command(module.name)(importlib.import_module(f"{__name__}.{module.name}").command)
    return app
