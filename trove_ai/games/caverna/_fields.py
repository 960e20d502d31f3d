"""Pydantic types for the game's names, which people may type in any letter case."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic_core import CoreSchema, core_schema

from trove_ai._io.validation import fold
from trove_ai._io.wording import unknown
from trove_ai.games.caverna import _names as names


class OneOf:
    """Annotates text that must be one of *choices*. A refusal offers the nearest."""

    def __init__(self, what: str, choices: Sequence[str]) -> None:
        self._what = what
        self._choices = [choice for choice in choices if choice]

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> CoreSchema:
        return core_schema.no_info_before_validator_function(
            self._check, core_schema.literal_schema(self._choices)
        )

    def _check(self, word: Any) -> Any:
        if fold(word) not in self._choices:
            raise ValueError(unknown(self._what, word, self._choices))
        return fold(word)


Good = Annotated[str, OneOf("good", names.GOODS)]
Crop = Annotated[str, OneOf("crop", names.CROPS)]
SpaceName = Annotated[str, OneOf("space", names.SPACES)]
TileName = Annotated[str, OneOf("furnishing", names.TILES)]
LootItem = Annotated[str, OneOf("loot item", names.LOOT)]
