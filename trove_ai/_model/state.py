"""The base of each game's typed, read-only form of a view."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Annotated, Any, ClassVar, Self, TypeVar

from pydantic import AfterValidator, TypeAdapter

from trove_ai._io.wording import quoted
from trove_ai._model.view import BaseView
from trove_ai.errors import UsageError

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")

#: A mapping that cannot be changed.
Frozen = Annotated[Mapping[_Key, _Value], AfterValidator(MappingProxyType)]


@dataclass(frozen=True, slots=True, kw_only=True)
class ViewState:
    """Its attributes are the keys of the view's JSON, with what that leaves out filled in."""

    _game: ClassVar[str]

    @classmethod
    def of(cls, view: BaseView) -> Self:
        """The same as ``view.state``, but with a type that a checker knows."""
        if not isinstance(view, BaseView) or view.game != cls._game:
            raise UsageError(f"expected a View of {cls._game}, not {quoted(view)}")
        state: Self = _read(view)
        return state

    @classmethod
    def _json(cls, view: BaseView) -> dict[str, Any]:
        return view._ruleset.dump(view._position)


# A bot asks for the state of one view many times.
@functools.lru_cache(maxsize=16)
def _read(view: BaseView) -> Any:
    kind = view._ruleset.state_class
    return _adapter(kind).validate_python(kind._json(view))


_adapter = functools.cache(TypeAdapter)
