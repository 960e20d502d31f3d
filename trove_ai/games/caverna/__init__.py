"""Caverna: The Cave Farmers, with the Adventurers. Play it as ``Game("caverna")``."""

from pathlib import Path

__all__ = ["DEFAULT_COMPONENTS"]

#: The default component file, to copy and change.
DEFAULT_COMPONENTS = Path(__file__).with_name("components.toml")
