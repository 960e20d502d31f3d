"""Builds the Cython extensions. Everything else about the package is in pyproject.toml."""

import multiprocessing
import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup

CORE = Path("core_ext")
SHARED = CORE / "trove_core"
GENERATED = Path("build", "cython")
PACKAGE_ROOTS = {"core_ext": "trove_core", "bots": "trove_bots", ".": "trove_ai"}
DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "initializedcheck": False,
    "cdivision": True,
    "auto_pickle": False,
    "autotestdict": False,
}
# These flags come after CFLAGS, so they would overrule a level that is asked for there.
OPTIMIZE = [] if any(flag.startswith("-O") for flag in os.getenv("CFLAGS", "").split()) else ["-O3"]
# For `make sanitize`, with gcc. A state is one struct, so ASan cannot see an index that strays
# within it: the check of bounds does. Python's own -fwrapv would hide signed overflow.
SANITIZE = [
    "-fsanitize=address,undefined,bounds-strict,float-cast-overflow",
    *("-fno-sanitize-recover=all", "-fno-wrapv", "-g1", "-O1", f"-include{CORE / 'sanitized.h'}"),
]


def extension(source: Path) -> Extension:
    name = ".".join(source.relative_to(CORE).with_suffix("").parts)
    flags = SANITIZE if os.environ.get("TROVE_SANITIZE") else [*OPTIMIZE, "-g0"]
    # Each game casts the core's untyped state to a struct of its own, and a fused multiply-add
    # would make the network's two paths round differently.
    flags = [] if sys.platform == "win32" else [*flags, "-fno-strict-aliasing", "-ffp-contract=off"]
    return Extension(name, [source.as_posix()], extra_compile_args=flags, extra_link_args=flags)


def headers_near(source: Path) -> list[Path]:
    """The headers that all modules share, and those of the source's own package."""
    own = [] if source.parent == SHARED else source.parent.rglob("*.pxd")
    return [*SHARED.glob("*.pxd"), *own]


def translated(sources: list[Path]) -> list[Extension]:
    # Cython's own check for changes follows `from module cimport name`, but it misses
    # `from package cimport module`. So use that form only for a header that is near.
    for source in sources:
        generated = GENERATED / source.with_suffix(".c")
        newest = max(header.stat().st_mtime for header in headers_near(source))
        if generated.exists() and generated.stat().st_mtime < newest:
            generated.unlink()
    return cythonize(
        [extension(source) for source in sources],
        # A worker that is not forked would start by running this file again.
        nthreads=os.cpu_count() if multiprocessing.get_start_method() == "fork" else 0,
        include_path=[str(CORE)],
        build_dir=str(GENERATED),
        compiler_directives=DIRECTIVES,
    )


# Largest first, so that a parallel build does not end by waiting for one compiler.
sources = sorted(CORE.rglob("*.pyx"), key=lambda source: -len(headers_near(source)))

setup(
    packages=[
        package
        for folder, root in PACKAGE_ROOTS.items()
        for package in find_packages(folder, include=[root, f"{root}.*"])
    ],
    ext_modules=translated(sources),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
