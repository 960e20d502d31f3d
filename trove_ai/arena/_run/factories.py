"""A digest of a class or function with all that is bound to it, the same in every process.

Its pickle will not do: that holds file names, line numbers, and sets in the order of the day.
"""

import copyreg
import dis
import functools
import inspect
import os
import random
import sys
from collections.abc import Iterator
from types import CodeType, FunctionType, MappingProxyType, ModuleType
from typing import Any

from trove_ai._players.outside.sources import digest_of, is_users

# Python fills these in, some of them only when they are first wanted.
_BOOKKEEPING = frozenset(
    {"__dict__", "__weakref__", "__module__", "__doc__", "__slotnames__", "__firstlineno__"}
    | {"__annotations__", "__annotate_func__", "__annotations_cache__"}
    | {"__dataclass_fields__", "_abc_impl"}
)
_GENERATORS = ("numpy.random", random.__name__)


class Fingerprint:
    """`digest` covers what is in memory. `modules` and `texts` may name files that count too."""

    def __init__(self, factory: Any) -> None:
        self.modules: set[str] = set()
        self.texts: set[str] = set()
        # Each object is held, so that no other takes its id.
        self._known: dict[int, tuple[Any, str]] = {}
        self.digest = self._digest(factory)

    def _digest(self, thing: Any) -> str:
        if type(thing) is str:
            self.texts.add(thing)
        if thing is None or type(thing) in (bool, float, complex, str):
            return ascii(thing)
        if type(thing) is int:
            return hex(thing)
        if type(thing) in (bytes, bytearray):
            return digest_of(thing)
        if id(thing) not in self._known:
            self._known[id(thing)] = (thing, "itself")
            parts = [type(thing).__name__, *map(self._digest, self._parts(thing))]
            if isinstance(thing, set | frozenset):
                parts.sort()
            self._known[id(thing)] = (thing, digest_of(" ".join(parts).encode()))
        return self._known[id(thing)][1]

    def _parts(self, thing: Any) -> list[Any]:
        if type(thing) in (list, tuple) or isinstance(thing, set | frozenset):
            return list(thing)
        if type(thing) in (dict, MappingProxyType):
            # By their keys, since a dict that was built from a set has no order of its own.
            return sorted(thing.items(), key=lambda item: self._digest(item[0]))
        if isinstance(thing, ModuleType):
            # Its submodules are reached as attributes, and so leave no other trace.
            self.modules |= {
                name
                for name in list(sys.modules)
                if f"{name}.".startswith(f"{thing.__name__}.") and _is_users(name)
            }
            return [thing.__name__]
        if isinstance(thing, CodeType):
            return self._code_parts(thing)
        if isinstance(thing, type | FunctionType):
            return self._definition_parts(thing)
        if isinstance(thing, staticmethod | classmethod):
            return [thing.__func__]
        if isinstance(thing, property):
            return [thing.fget, thing.fset]
        if isinstance(thing, functools.cached_property):
            return [thing.func]
        if isinstance(thing, os.PathLike):
            return [os.fspath(thing)]
        return self._state(thing)

    def _code_parts(self, code: CodeType) -> list[Any]:
        module = ""
        for step in dis.get_instructions(code):
            if step.opname == "IMPORT_NAME":
                self.modules.add(module := step.argval)
            elif step.opname == "IMPORT_FROM":
                self.modules.add(f"{module}.{step.argval}")
        return [code.co_code, code.co_consts, code.co_names, code.co_varnames, code.co_argcount]

    def _definition_parts(self, thing: Any) -> list[Any]:
        if _is_importable(thing):
            if not _is_users(thing.__module__):
                return [thing.__module__, thing.__qualname__]
            # Its file counts, but it may have been imported before the file's last edit.
            self.modules.add(thing.__module__)
            members = vars(thing).values() if isinstance(thing, type) else [thing]
            codes = [each.__code__ for each in members if inspect.isfunction(each)]
            return [thing.__qualname__, *codes]
        if isinstance(thing, type):
            attributes = {key: each for key, each in vars(thing).items() if key not in _BOOKKEEPING}
            return [thing.__name__, thing.__bases__, attributes]
        scope = thing.__globals__
        used = {key: scope[key] for key in _globals(thing.__code__) if key in scope}
        cells = [_contents(cell) for cell in thing.__closure__ or ()]
        return [thing.__code__, thing.__defaults__, thing.__kwdefaults__, vars(thing), used, cells]

    def _state(self, thing: Any) -> list[Any]:
        kind = type(thing)
        if str(kind.__module__).startswith(_GENERATORS):
            return []  # one without a seed would differ in every process
        try:
            if (torch := sys.modules.get("torch")) and isinstance(thing, torch.Tensor):
                return [thing.tolist()]  # its pickle holds an address
            reduce: Any = copyreg.dispatch_table.get(kind)
            reduced = reduce(thing) if reduce else thing.__reduce_ex__(4)
        except Exception:
            return [kind]  # such as a lock or an open file, which only workers=0 allows
        if isinstance(reduced, str):
            return [reduced, getattr(thing, "__wrapped__", None)]
        return [list(each) if isinstance(each, Iterator) else each for each in reduced]


def _is_importable(thing: Any) -> bool:
    if thing.__module__ == "builtins":
        return True
    found: Any = None if thing.__module__ == "__main__" else sys.modules.get(thing.__module__)
    for name in thing.__qualname__.split("."):
        found = getattr(found, name, None)
    return found is thing


def _is_users(module: str) -> bool:
    file = getattr(sys.modules.get(module), "__file__", None)
    return isinstance(file, str) and is_users(module, file)


def _globals(code: CodeType) -> Iterator[str]:
    for step in dis.get_instructions(code):
        if step.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            yield step.argval
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _globals(constant)


def _contents(cell: Any) -> Any:
    try:
        return cell.cell_contents
    except ValueError:  # it is not assigned yet
        return None
