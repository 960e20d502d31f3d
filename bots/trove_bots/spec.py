"""Reads a spec such as ``ismcts:iterations=200``. It is data, and never names code or a file."""

import difflib
import re
from dataclasses import dataclass, replace
from typing import Any

from trove_bots.strategies import SKILLS, STRATEGIES, Strategy, at_skill
from trove_core.search import searcher


@dataclass(frozen=True, slots=True)
class Setting:
    """A number that a spec or a caller may give, and its range."""

    name: str
    whole: bool
    least: float
    most: float

    def check(self, value: Any) -> Any:
        """Return *value*, or raise a ValueError that says what is allowed."""
        typed = isinstance(value, int if self.whole else int | float) and type(value) is not bool
        if typed and self.least <= value <= self.most:
            return value
        kind = "a whole number" if self.whole else "a number"
        # Python refuses to print a number of thousands of digits.
        shown = "so large" if isinstance(value, int) and abs(value) > 10**40 else repr(value)[:60]
        raise ValueError(
            f"{self.name} must be {kind} from {self.least:,} to {self.most:,}, not {shown}"
        )

    def read(self, text: str) -> Any:
        try:
            number = float(text)
        except ValueError:
            return self.check(text[:40])
        if self.whole and re.fullmatch(r"\d{1,3}(\.\d{3})+", text):
            raise ValueError(f"{self.name}={text} is ambiguous; write it without a separator")
        return self.check(int(number) if self.whole and number.is_integer() else number)


#: From the weakest up. The other names are strategies.
LEVELS = tuple(SKILLS)

ITERATIONS = Setting("iterations", True, 1, searcher.MAX_ITERATIONS)
TIME = Setting("time", False, 0, 86_400)
TURN_TIME = Setting("turn_time", False, 0, 86_400)
SKILL = Setting("skill", False, 0, 1)
THREADS = Setting("threads", True, 1, 256)
_SETTINGS = {
    setting.name: setting
    for setting in (
        ITERATIONS,
        TIME,
        TURN_TIME,
        SKILL,
        Setting("exploration", False, 0, 100),
        Setting("nodes", True, 1, 100_000_000),
        Setting("horizon", True, 0, 10_000),
        Setting("beliefs", False, 0, 1),
        Setting("samples", True, 1, 1000),
    )
}


def parse_spec(spec: str) -> Strategy:
    """The strategy that *spec* names. Raises a ValueError that says what would have worked."""
    name, _, settings = (part.strip() for part in spec.lower().partition(":"))
    if name not in STRATEGIES:
        raise ValueError(_unknown("bot", name, list(STRATEGIES)))
    strategy = STRATEGIES[name]
    keys = _keys(strategy)
    values: dict[str, Any] = {}
    for setting in filter(str.strip, settings.split(",")):
        key, equals, text = (part.strip() for part in setting.partition("="))
        if not equals and values and key.isdigit():
            raise ValueError("a comma starts the next setting; write numbers as 1000 and 0.5")
        if not equals:
            example = f"{name}:iterations=500"
            raise ValueError(f"{key[:40]!r} is not of the form key=value, as in {example}")
        if key not in keys:
            raise ValueError(_unknown(f"setting of {name}", key, keys))
        if key in values:
            raise ValueError(f"{key} is given twice")
        values[key] = _SETTINGS[key].read(text)
    if "skill" in values:
        strategy = at_skill(values.pop("skill"))
    return replace(strategy, **values)


def _keys(strategy: Strategy) -> list[str]:
    # Every bot takes a budget, so that a front end can pass one without knowing the bot.
    keys = ["iterations", "time", "turn_time"]
    if strategy.style == "search":
        keys += ["exploration", "nodes"]
        if strategy.method == searcher.DETERMINIZED_UCT:
            keys.append("samples")
        if strategy.uses_network:
            keys += ["skill", "horizon", "beliefs"]
    return keys


def _unknown(what: str, word: str, known: list[str]) -> str:
    near = difflib.get_close_matches(word[:40], known, n=1)
    hint = f" (did you mean {near[0]!r}?)" if near else ""
    return f"unknown {what}: {word[:40]!r}{hint}; choose from {', '.join(known)}"
