"""Checks a caller's number against its range, with the package's own error."""

from typing import Any

from trove_ai.errors import UsageError
from trove_bots.spec import Setting


def checked(setting: Setting, value: Any) -> Any:
    try:
        return setting.check(value)
    except ValueError as error:
        raise UsageError(str(error)) from None
