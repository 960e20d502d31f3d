"""Lets players whose modules have the same names share a process.

Each player's modules keep their true names, so that pickles and tracebacks work as ever. They are
put into ``sys.modules`` whenever that player's code imports something.
"""

import builtins
import contextlib
import importlib
import importlib.util
import sys
import threading
import weakref
from collections.abc import Collection, Iterator, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, ClassVar

from trove_ai._players.outside.sources import is_users, place_of


class Namespace:
    """The modules that one player imports from the user's own folders.

    Args:
        folder: Where it looks first.
        afresh: Modules to read again even if the program has imported the very same file, which
            may have changed since.
    """

    _lock = threading.RLock()
    _entered: ClassVar["Namespace | None"] = None
    _all_modules: ClassVar[weakref.WeakSet[ModuleType]] = weakref.WeakSet()

    def __init__(self, folder: Path | None, afresh: Collection[str] = ()) -> None:
        self._path = [] if folder is None else [str(folder)]
        self._afresh = {name.partition(".")[0] for name in afresh}
        self._modules: dict[str, ModuleType] = {}
        self._found: set[str] = set()
        self._imported: dict[Any, ModuleType] = {}
        self._builtins = vars(builtins) | {"__import__": self._import}
        self._importlib = ModuleType("importlib")
        vars(self._importlib).update(
            import_module=self.import_module,
            __getattr__=lambda name: getattr(importlib, name),
        )

    def import_module(self, name: str, package: str | None = None) -> ModuleType:
        if name in self._modules and sys.modules.get(name) is self._modules[name]:
            return self._modules[name]
        with self.entered():
            return importlib.import_module(name, package)

    def import_file(self, file: Path) -> ModuleType:
        """The module in *file*, even if a library has its name, as with ``random.py``."""
        name = file.stem
        if not file.is_file():
            raise FileNotFoundError(f"there is no file {file}")
        place = place_of(getattr(sys.modules.get(name), "__spec__", None))
        taken = name in sys.modules and not (place and is_users(name, place))
        if taken or name in sys.stdlib_module_names or "." in name or file.with_suffix("").is_dir():
            name = f"{name.replace('.', '_')}_player"
            if name not in self._modules:
                spec = importlib.util.spec_from_file_location(name, file)
                assert spec is not None
                with self.entered():
                    self._found.add(name)
                    spec.loader = _Loader(name, str(file), self._builtins)
                    sys.modules[name] = module = importlib.util.module_from_spec(spec)
                    try:
                        spec.loader.exec_module(module)
                    except BaseException:
                        del sys.modules[name]
                        raise
        return self.import_module(name)

    @contextlib.contextmanager
    def entered(self) -> Iterator[None]:
        """Within this, an import finds this player's modules and no other's."""
        if Namespace._entered is self:
            yield
            return
        with self._lock:
            outer, Namespace._entered = Namespace._entered, self
            hidden = {name: sys.modules.pop(name) for name in self._in_the_way()}
            sys.modules.update(self._modules)
            path = list(sys.path)
            sys.path[:0] = self._path
            sys.meta_path.insert(sys.meta_path.index(PathFinder), self)
            try:
                yield
            finally:
                sys.meta_path.remove(self)
                own = (each for each in sys.path if each in self._path or each not in path)
                self._path = list(dict.fromkeys(own))
                # At the end of the path they shadow nothing, and other importers still find them.
                sys.path[:] = path + [each for each in self._path if each not in path]
                self._modules |= {key: sys.modules[key] for key in self._found & sys.modules.keys()}
                self._found.clear()
                self._all_modules.update(filter(_is_module, self._modules.values()))
                for name, module in hidden.items():
                    if outer or name not in sys.modules or not self._is_a_players(module):
                        sys.modules[name] = module
                Namespace._entered = outer

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        """As a finder on ``sys.meta_path``."""
        if Namespace._entered is not self:
            return None
        spec = PathFinder.find_spec(name, path, target)
        if spec is None or not (place := place_of(spec)) or not is_users(name, place):
            return None
        self._found.add(name)
        if isinstance(spec.loader, SourceFileLoader):
            spec.loader = _Loader(name, place, self._builtins)
        return spec

    def _in_the_way(self) -> list[str]:
        modules = dict(sys.modules)
        tops = {name for name in modules if "." not in name and self._hides(name, modules[name])}
        return [
            name
            for name, module in modules.items()
            if name.partition(".")[0] in tops or self._is_a_players(module)
        ]

    def _hides(self, name: str, module: Any) -> bool:
        """Whether a module that the program imported has a name that this player needs."""
        # Not getattr, which would wake a module that loads lazily.
        members = object.__getattribute__(module, "__dict__") if _is_module(module) else {}
        place = place_of(spec := members.get("__spec__"))
        if name == "__main__" or place is None or not is_users(name, place):
            return False
        if name in self._afresh or name in self._modules:
            return True
        own = PathFinder.find_spec(name, self._path)
        if own is None or (spec is not None and spec.has_location and not own.has_location):
            return False
        return Path(place_of(own) or place).resolve() != Path(place).resolve()

    def _is_a_players(self, module: Any) -> bool:
        return _is_module(module) and module in self._all_modules

    def _import(
        self,
        name: str,
        globals: Any = None,
        locals: Any = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        key = (name, tuple(fromlist or ()), level, level and globals.get("__package__"))
        module = self._imported.get(key)
        if module is None or (
            name in self._modules and sys.modules.get(name) is not self._modules[name]
        ):
            with self.entered():
                module = builtins.__import__(name, globals, locals, fromlist or (), level)
            self._imported[key] = module
        return self._importlib if module is importlib else module


class _Loader(SourceFileLoader):
    def __init__(self, name: str, path: str, own_builtins: dict[str, Any]) -> None:
        super().__init__(name, path)
        self._builtins = own_builtins

    def get_code(self, fullname: str) -> CodeType:
        # Cached bytecode is taken for current after an edit of the same size in the same second.
        return self.source_to_code(self.get_data(self.path), self.path)

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = self._builtins
        super().exec_module(module)


def _is_module(thing: Any) -> bool:
    return issubclass(type(thing), ModuleType)
