import importlib.util
import os
import re
import shutil
from pathlib import Path

import pytest

#: An import of a package that only the test-all extra installs.
HEAVY_IMPORT = re.compile(
    r"^(?:import|from) (?:distributed|gymnasium|open_spiel|pettingzoo|playwright|pyspiel|torch"
    r"|schemathesis|trove_ai\.adapters\.\w+|trove_ai\.training\._(?:learner|model))\b",
    re.MULTILINE,
)


def pytest_addoption(parser):
    parser.addoption("--light", action="store_true", help="leave out the tests marked heavy")


def imports_a_heavy_extra(path):
    return path.suffix == ".py" and bool(HEAVY_IMPORT.search(path.read_text("utf-8")))


def pytest_ignore_collect(collection_path, config):
    """Without its extra, a heavy module could not even be imported for its marks to be read."""
    return (config.getoption("light") and imports_a_heavy_extra(collection_path)) or None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    heavy_modules = set(filter(imports_a_heavy_extra, {item.path for item in items}))
    for item in items:
        if item.path in heavy_modules or {"browser", "node"} & set(item.fixturenames):
            item.add_marker("heavy")
    if config.getoption("light"):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("heavy")])
        items[:] = [item for item in items if not item.get_closest_marker("heavy")]


@pytest.fixture(scope="session", autouse=True)
def private_cache_folder(tmp_path_factory):
    """Commands keep unfinished runs there, and tests must leave the real one alone."""
    with pytest.MonkeyPatch.context() as patch:
        folder = str(tmp_path_factory.mktemp("cache"))
        patch.setenv("XDG_CACHE_HOME", folder)
        patch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", folder)
        yield


@pytest.fixture
def node(monkeypatch):
    """Puts Node on PATH. Playwright brings one, so that no test has to be skipped without it."""
    if not shutil.which("node"):
        driver = Path(importlib.util.find_spec("playwright").origin).with_name("driver")
        monkeypatch.setenv("PATH", str(driver), prepend=os.pathsep)
