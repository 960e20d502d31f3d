"""Finds the files that a player is made of, without running any of them."""

import ast
import functools
import hashlib
import os
import re
import shutil
import sys
import sysconfig
import warnings
from collections.abc import Iterable, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path

_LIBRARY = ("trove_ai", "trove_bots", "trove_core")
_INSTALLED = frozenset({"site-packages", "dist-packages", "lib-dynload", "DLLs"})
_CODE = (
    ".py .pyz .js .mjs .cjs .ts .mts .jar .java .class .dll .so .dylib .exe .wasm .rb .lua .sh "
    ".bash .zsh .ps1 .pl .pm .php .r .jl .tcl .awk .go .dart .kts .scala .groovy .clj .exs .hs "
    ".ml .rkt .scm .lisp .swift .fsx .csx"
)
_MODELS = ".weights .onnx .pt .pth .safetensors .gguf .nnue .keras .tflite"
#: A file of another kind may be one that the player writes, such as a log.
_SUFFIXES = frozenset(f"{_CODE} {_MODELS}".split())
_INTERPRETER = re.compile(
    r"(python|pypy|node|nodejs|deno|bun|perl|ruby|lua|luajit|php|java|dotnet|mono|julia|Rscript"
    r"|tclsh|g?awk|(ba|da|z)?sh|env|uv|go)[\d.]*"
)
_FILE_NAME = re.compile(r"[\w./-]+")
_REQUIRED = re.compile(r"\b(?:require|require_relative|use|import|from)[ ('\"]+([\w./:-]+)")
_MAX_SCRIPT_BYTES = 2**20
_MAX_NAME = 1024
# Unlike Path's, this says no to a text that is too long to be a file's name.
_is_file = os.path.isfile


def is_users(module: str, file: str) -> bool:
    """Whether a module is in the user's own folders, and no part of Python or an installation."""
    return module.partition(".")[0] not in _LIBRARY and not _is_installed(file)


def place_of(spec: ModuleSpec | None) -> str | None:
    """A module's file, or the folder of a package that has no file."""
    if spec is None:
        return None
    folders = spec.submodule_search_locations or ()
    return spec.origin if spec.has_location else next(iter(folders), None)


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def digest_of_file(file: Path) -> str:
    with file.open("rb") as opened:
        return hashlib.file_digest(opened, "sha256").hexdigest()[:16]


def mentioned_file(text: str, *folders: Path) -> Path | None:
    """The script or model that *text* names, if it names one."""
    if len(text) >= _MAX_NAME or Path(text).suffix.lower() not in _SUFFIXES:
        return None
    # The text may be the tail of a path, as in "$HERE/bot.pl".
    files = (
        folder / each for each in (text, text.lstrip("/"), Path(text).name) for folder in folders
    )
    return next(filter(_is_file, files), None)


class Sources:
    """Collects `files`, each under a name that is the same on any machine."""

    def __init__(self, directory: Path) -> None:
        self.files: dict[str, Path] = {}
        #: The Python modules among them.
        self.modules: set[str] = set()
        self._directory = directory
        self._path = [os.fspath(entry) or str(Path.cwd()) for entry in sys.path]
        self._seen: set[Path] = set()
        self._main_package = ""

    def add_main_module(self, folder: Path, name: str) -> None:
        """A player's module, which counts with the rest of its package even if it is installed."""
        self._path.insert(0, str(folder))
        top = name.partition(".")[0]
        if top not in _LIBRARY and top not in sys.stdlib_module_names:
            self._main_package = top
        *_, spec = self._find(name)
        if spec is not None and spec.origin and spec.has_location:
            self.files[Path(spec.origin).name] = Path(spec.origin)
        self.add_module(name)

    def add_module(self, name: str) -> None:
        for spec in self._find(name):
            if spec is None or not spec.has_location or spec.origin is None:
                continue
            in_main_package = spec.name.partition(".")[0] == self._main_package
            if not (in_main_package or is_users(spec.name, spec.origin)):
                return
            self.modules.add(spec.name)
            file = Path(spec.origin)
            folders = spec.parent.split(".") if spec.parent else []
            self._add("/".join([*folders, file.name]), file, spec.parent or "")

    def add_command(self, command: Sequence[str]) -> None:
        program, *arguments = command
        interpreted = _INTERPRETER.fullmatch(Path(program).name) is not None
        named = [word for word in arguments if self._is_script(word)]
        if interpreted and not named and "-m" not in arguments:
            named = [word for word in arguments[:1] if _is_file(self._directory / word)]
        files = [self._directory / word for word in (program, *named)]
        files = [file for file in files if _is_file(file)]
        # An interpreter on PATH is to a script what Python is to a py: player.
        if not interpreted and "/" not in program and (found := shutil.which(program)):
            files.insert(0, Path(found))
        # Of two files with one name, the last has the bare name.
        for file in reversed(files):
            self.add_file(file)
        if interpreted and "-m" in arguments[:-1]:
            module = arguments[arguments.index("-m") + 1]
            self.add_main_module(self._directory, module)
            self.add_module(f"{module}.__main__")
        for word in arguments:
            if served := re.search(r"\bpy:([\w.]+):", word):  # as for trove-ai engine
                self.add_main_module(self._directory, served[1])
        self.add_mentioned(_FILE_NAME.findall(" ".join(arguments)), self._directory)

    def add_file(self, file: Path) -> None:
        if _is_python(file):
            self._path.insert(0, str(file.resolve().parent))
        self._add(file.name, file)

    def add_mentioned(self, texts: Iterable[str], folder: Path) -> None:
        """The scripts and models among *texts*, which may be anything."""
        for text in texts:
            if file := mentioned_file(text, folder, self._directory):
                self.add_file(file)

    def _is_script(self, word: str) -> bool:
        file = self._directory / word
        return _is_file(file) and (file.suffix.lower() in _SUFFIXES or _start(file)[:2] == b"#!")

    def _add(self, name: str, file: Path, package: str = "") -> None:
        if file in self._seen or not _is_file(file):
            return
        self._seen.add(file)
        if file not in self.files.values():
            while name in self.files:
                name = f"another {name}"
            self.files[name] = file
        if _is_python(file):
            self._follow_python(file, package)
        elif len(script := _start(file, _MAX_SCRIPT_BYTES)) < _MAX_SCRIPT_BYTES:
            self._follow_script(file, script)

    def _follow_python(self, file: Path, package: str) -> None:
        source = _start(file, -1)
        modules, texts = _read_python(source, package)
        if b"sys.path" in source:
            bases = (self._directory, *file.parents[:3])
            folders = (base / text for base in bases for text in ("", *texts))
            self._path += [str(each) for each in folders if os.path.isdir(each)]  # noqa: PTH112
        for module in modules:
            self.add_module(module)
        self.add_mentioned([text for text in texts if not text.endswith(".py")], file.parent)

    def _follow_script(self, file: Path, script: bytes) -> None:
        if b"\0" in script:
            return
        text = script.decode(errors="replace")
        stems = [name.replace("::", "/") for name in _REQUIRED.findall(text)]
        required = [
            f"{folder}{stem}{ending}"
            for stem in stems
            for folder in ("", "lib/")
            for ending in (file.suffix, f"/index{file.suffix}", ".pm")
        ]
        self.add_mentioned([*_FILE_NAME.findall(text), *required], file.parent)

    def _find(self, name: str) -> list[ModuleSpec | None]:
        """The packages above a module, and then the module."""
        specs: list[ModuleSpec | None] = []
        path, parts = self._path, name.split(".")
        for depth, part in enumerate(parts, 1):
            spec = _find_in(part, path) or (_find_editable(part) if depth == 1 else None)
            specs.append(spec)
            if spec is None:
                break
            path = spec.submodule_search_locations or []
            spec.name = ".".join(parts[:depth])
        return specs


def _find_in(name: str, path: list[str]) -> ModuleSpec | None:
    spec = PathFinder.find_spec(name, path) if name else None
    if spec is not None and spec.submodule_search_locations is not None:
        # Left as it is, the list of a package without a file follows sys.path.
        folders = [Path(spec.origin).parent] if spec.origin else [Path(each, name) for each in path]
        spec.submodule_search_locations = list(map(str, folders))
    return spec


def _find_editable(name: str) -> ModuleSpec | None:
    """``pip install -e`` may put a finder after Python's own, in place of a folder on the path."""
    later = sys.meta_path[sys.meta_path.index(PathFinder) + 1 :]
    return next(filter(None, (finder.find_spec(name, None) for finder in later)), None)


@functools.lru_cache(maxsize=256)
def _read_python(source: bytes, package: str) -> tuple[list[str], list[str]]:
    """What a module may import, wherever it does so, and the short texts in it."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
    except (SyntaxError, ValueError):
        return [], []  # importing it will say what is wrong
    modules: list[str] = []
    texts: list[str] = []
    for node in ast.walk(tree):
        match node:
            case ast.Import(names=names):
                modules += [each.name for each in names]
            case ast.ImportFrom(module=module, names=names, level=level):
                parts = package.split(".")
                above = parts[: len(parts) - level + 1] if level else []
                base = ".".join(filter(None, [*above, module]))
                modules += [base, *(f"{base}.{each.name}" for each in names)]
            case ast.Call(
                func=ast.Attribute(attr="import_module")
                | ast.Name(id="import_module" | "__import__"),
                args=[ast.Constant(value=str(name)), *_],
            ):
                modules.append(package + name if name.startswith(".") else name)
            case ast.Constant(value=str(text)) if len(text) < _MAX_NAME and text.isprintable():
                texts.append(text)
    return modules, texts


@functools.cache
def _is_installed(file: str) -> bool:
    path, stdlib = Path(file), sysconfig.get_path("stdlib")
    return path.is_relative_to(stdlib) or not _INSTALLED.isdisjoint(path.parts)


def _is_python(file: Path) -> bool:
    return file.suffix == ".py" or re.match(rb"#!.*python", _start(file)) is not None


def _start(file: Path, size: int = 256) -> bytes:
    try:
        with file.open("rb") as opened:
            return opened.read(size)
    except OSError:
        return b""
