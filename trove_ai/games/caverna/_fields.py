"""What the models of positions, options and components share."""

from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import field_validator
from pydantic_core import CoreSchema, core_schema

from trove_ai._io.validation import Model, fold, fold_keys
from trove_ai._io.wording import unknown
from trove_ai.games.caverna import _names as names


class CavernaModel(Model):
    """All text in Caverna's data is a name, which people may type in any letter case."""

    @field_validator("*", mode="before")
    @classmethod
    def _fold_names(cls, value: Any) -> Any:
        return list(map(fold, value)) if isinstance(value, list) else fold_keys(fold(value))


class OneOf:
    """Annotates text that must be one of *choices*. A refusal offers the nearest."""

    def __init__(self, what: str, choices: Iterable[str]) -> None:
        self._what = what
        self._choices = list(choices)

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> CoreSchema:
        return core_schema.no_info_before_validator_function(
            self._check, core_schema.literal_schema(self._choices)
        )

    def _check(self, word: Any) -> Any:
        if word not in self._choices:
            raise ValueError(unknown(self._what, word, self._choices))
        return word


Good = Annotated[str, OneOf("good", names.GOODS)]
Crop = Annotated[str, OneOf("crop", names.CROPS)]
SpaceName = Annotated[str, OneOf("space", names.SPACES)]
TileName = Annotated[str, OneOf("furnishing", names.TILES)]
LootItem = Annotated[str, OneOf("loot item", names.LOOT)]
