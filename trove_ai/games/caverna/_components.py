"""The options, and the component file: every cost, refill and point value."""

import functools
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from trove_ai._io.files import read_toml
from trove_ai._io.validation import fold_keys
from trove_ai.games.caverna import DEFAULT_COMPONENTS
from trove_ai.games.caverna import _names as names
from trove_ai.games.caverna._fields import CavernaModel, Good, LootItem, OneOf, SpaceName, TileName
from trove_core.games.caverna import vocabulary as core

# The core counts in bytes: twelve refills of nine still fit, and so does a price in four bits.
Digit = Annotated[int, Field(ge=0, le=9)]
Amount = Annotated[int, Field(ge=0, le=12)]
_Common = Annotated[str, OneOf("good", names.GOODS.without("gemfruit", "mushroom"))]
Goods = dict[_Common, Digit]
_Payable = Annotated[str, OneOf("good", names.GOODS.between("wood", "vegetable").without("ruby"))]
Cost = dict[_Payable, Amount]
_Edible = Annotated[str, OneOf("good", ("ruby", *names.CROPS, *names.FARM_ANIMALS))]
_EVERY_COUNT = list(range(1, core.MAX_PLAYERS + 1))


class Options(CavernaModel):
    """How one game is set up."""

    tiles: Literal["all", "introductory"] = Field(
        "all",
        title="Furnishings",
        json_schema_extra={"labels": {"all": "All of them", "introductory": "Introductory set"}},
    )
    """Which furnishing tiles are in play. The introductory set is smaller, for a first game."""
    start: Literal["random", "first-seat"] = Field(
        "random",
        title="Who starts",
        json_schema_extra={"labels": {"random": "Drawn by lot", "first-seat": "The first seat"}},
    )
    """Who is the starting player in round 1."""


class Settings(CavernaModel):
    """What our sources leave in doubt."""

    extension_good_needs_tile: bool
    """Whether the wood or stone of Extension comes only with its tile."""
    guest_room_extends_once: bool
    """Whether the Guest room works on Extension only once a game."""
    ruby_buys_gold: bool
    tied_players_win: bool
    """If false, nobody wins a game whose best score is tied."""
    solo_most_goods_kept: int = Field(ge=0, le=99)
    """In the solo game, a space with more goods than this is emptied."""
    goblin_food: Digit
    """What the Goblin eats at a full feeding."""
    goblin_points: Digit
    goblin_counts_for_tiles: bool
    """Whether furnishing tiles that speak of dwarfs count the Goblin."""
    ruby_hurries_goblin: bool
    """Whether a ruby sends the Goblin out before its turn."""
    goblin_loses_lone_good: bool
    """Whether the Goblin drops a good even if it is the only one on the space."""
    goblin_extra_ore: Digit
    """How much more the Goblin pays for a weapon."""
    mushrooms_per_sowing: Digit
    gemfruit_points: Digit
    mushroom_points: Digit


class Prices(CavernaModel):
    """Pastures cost wood, and a stable costs stone."""

    small_pasture: Amount
    large_pasture: Amount
    stable: Amount


class Points(CavernaModel):
    """Points for each. The last three are taken away."""

    small_pasture: Amount
    large_pasture: Amount
    ore_mine: Amount
    ruby_mine: Amount
    all_treasures: Amount
    missing_animal: Amount
    unused_cell: Amount
    begging: Amount


class Tile(CavernaModel):
    """A furnishing tile."""

    cost: Cost = {}
    points: Amount = 0
    introductory: bool = False
    """Whether it is in the introductory game."""


class Space(CavernaModel):
    """An action space, as it is for some numbers of players."""

    players: list[Annotated[int, Field(ge=1, le=core.MAX_PLAYERS)]] = _EVERY_COUNT
    refill: Goods = {}
    """What is added each round."""
    top_up: Goods | None = None
    """What is added instead if goods are lying there already."""
    bonus: Goods = {}
    """What the space gives from the general supply."""
    fee: Digit = 0
    """The food that an Imitation space costs."""

    @property
    def kinds(self) -> list[str]:
        """The goods that can lie on it."""
        return [good for good in names.GOODS if good in self.refill or good in (self.top_up or {})]

    @model_validator(mode="after")
    def _has_few_kinds(self) -> Self:
        if len(self.kinds) > core.PILES:
            raise ValueError(f"at most {core.PILES} kinds of goods can lie on one space")
        return self


class Components(CavernaModel):
    """Caverna's figures. An entry that is left out keeps its default."""

    format: Literal[1]
    starting_food: list[Amount] = Field(min_length=core.MAX_PLAYERS, max_length=core.MAX_PLAYERS)
    """By seat, from the starting player on."""
    solo_food: Amount
    settings: Settings
    food: dict[_Edible, Digit]
    """The food that one of each good converts to."""
    market: dict[Good, Digit]
    """The Weekly market's prices in gold, where 0 is not for sale."""
    prices: Prices
    loot_prices: Prices
    loot_dwelling: Cost
    points: Points
    loot: dict[LootItem, Annotated[int, Field(ge=1, le=core.MAX_EXPERIENCED)]]
    """The least strength for each item."""
    tiles: dict[TileName, Tile]
    spaces: dict[SpaceName, Annotated[list[Space], Field(max_length=core.MAX_PLAYERS)]]

    @model_validator(mode="before")
    @classmethod
    def _with_defaults(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        given = fold_keys(data)
        merged = {key: value for key, value in default_data().items() if key != "format"} | given
        for key, table in default_data().items():
            if isinstance(table, dict) and isinstance(given.get(key), dict):
                # A cost is one entry, so it is replaced whole.
                merged[key] = ({} if key == "loot_dwelling" else table) | fold_keys(given[key])
        return merged

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        if all(self.loot[item] > 1 for item in names.LOOT.between("weapons", "gold")):
            raise ValueError("loot: some good must have a minimum of 1, for the weakest weapon")
        if self.market.get("gemfruit") or self.market.get("mushroom"):
            raise ValueError("market: Gemfruits and Mushrooms cannot be for sale")
        for name, versions in self.spaces.items():
            counts = sorted(count for version in versions for count in version.players)
            if len(set(counts)) < len(counts):
                raise ValueError(f"spaces.{name}: a number of players is listed twice")
            if name in names.CARDS and counts != _EVERY_COUNT:
                raise ValueError(f"spaces.{name}: a round card needs figures for 1 to 7 players")
            for version in versions:
                _check_space(name, version)
        return self

    def spaces_for(self, players: int) -> dict[str, Space]:
        """The spaces and cards in a game of so many *players*."""
        return {
            name: version
            for name in names.SPACES
            for version in self.spaces[name]
            if players in version.players
        }


def _check_space(name: str, space: Space) -> None:
    if name.endswith("imitation"):
        if space.kinds or space.bonus:
            raise ValueError(f"spaces.{name}: an Imitation space has a fee, and gives no goods")
    elif space.fee:
        raise ValueError(f"spaces.{name}: only an Imitation space has a fee")
    if name == "wish-for-children" and space.kinds:
        raise ValueError(f"spaces.{name}: this card is turned over, so no goods can lie on it")
    if name == "extension" and space.bonus.keys() - {"wood", "stone"}:
        raise ValueError(f"spaces.{name}: the bonus is wood for one tile and stone for the other")


@functools.cache
def default_data() -> dict[str, Any]:
    return read_toml(DEFAULT_COMPONENTS)
