"""A component set as users write it, checked against what the core has room for."""

import re
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from trove_ai._io.validation import Model
from trove_ai._io.wording import quoted
from trove_ai._model.notation import one_of
from trove_ai.games.trove import _vocabulary as v
from trove_ai.games.trove._cards import (
    FIXED_PLAYS,
    Card,
    CaveCard,
    Counted,
    DragonPlay,
    GoblinEvent,
    LevelCard,
    with_codes,
)
from trove_core.games.trove import vocabulary as core

FORMAT = 2


def _require_total(what: str, entries: Iterable[Counted], total: int) -> None:
    found = sum(entry.count for entry in entries)
    if found != total:
        raise ValueError(f"there must be {total} {what}, but the counts add up to {found}")


def _require_numbers(entry: str, cards: Sequence[Card]) -> None:
    if any(card.is_numbered() for card in cards[core.MAX_DECK :]):
        raise ValueError(f"{entry} has over {core.MAX_DECK} entries; drop those with a count of 0")


class TileKind(Counted):
    content: Annotated[str, one_of(v.CONTENTS.without("pool", "pit"))]
    shape: v.Shape


class Tiles(Model):
    """The ordinary tiles, by back, and the walls of the Pit and the Pool."""

    pit_shape: v.Shape = "open"
    pool_shape: v.Shape = "open"
    moon: list[TileKind]
    sun: list[TileKind]
    eye: list[TileKind]

    @model_validator(mode="after")
    def _totals(self) -> Self:
        kinds = self.moon + self.sun + self.eye
        _require_total("ordinary tiles", kinds, core.ORDINARY_TILES)
        _require_total("Pillars", [kind for kind in kinds if kind.content == "pillar"], 3)
        spikes = sum(kind.count for kind in kinds if kind.content == "spikes")
        if spikes > core.MAX_SPIKES:
            raise ValueError(f"there may be at most {core.MAX_SPIKES} Spikes, not {spikes}")
        return self


class GoblinCard(Counted):
    size: int = Field(ge=1, le=core.SIZES)
    gold: int = Field(ge=0, lt=core.GOLDS)


class GoblinDeck(Model):
    cards: list[GoblinCard]
    events: list[GoblinEvent] = []

    @model_validator(mode="after")
    def _totals(self) -> Self:
        _require_total("goblin cards, events included", [*self.cards, *self.events], core.MAX_DECK)
        _require_numbers("events", self.events)
        return self


class Level(Model):
    cost: int = Field(ge=1, le=50)
    cards: list[LevelCard] = Field(min_length=1)

    @model_validator(mode="after")
    def _one_card_for_each_name(self) -> Self:
        # An action names such a card by its ability alone.
        hearts: dict[int, int] = {}
        for code, card in with_codes(self.cards):
            if hearts.setdefault(code, card.hearts) != card.hearts:
                raise ValueError(
                    f"two {card.does()[0][0]!r} cards of one level must have equal hearts, or names"
                )
        return self


class KnightCards(Model):
    hearts: int = Field(ge=1, le=20)
    """On the Level 1 card."""
    levels: list[Level]
    """Levels 2 to 5."""

    @model_validator(mode="after")
    def _totals(self) -> Self:
        if len(self.levels) != core.LEVELS - 1:
            raise ValueError(f"there must be 4 levels, 2 to 5, not {len(self.levels)}")
        cards = sum(len(level.cards) for level in self.levels)
        if cards != 14:
            raise ValueError(f"levels 2 to 5 must have 14 cards between them, not {cards}")
        return self

    def offers(self) -> list[dict[int, LevelCard]]:
        """Each level's distinct cards, by code. The core numbers her choice in this order."""
        offers, first = [], 1
        for level in self.levels:
            offers.append(dict(with_codes(level.cards, first)))
            first += len(level.cards)
        return offers


class CaveDeck(Model):
    cards: list[CaveCard]

    @model_validator(mode="after")
    def _totals(self) -> Self:
        _require_total("cave cards", self.cards, core.MAX_DECK)
        _require_numbers("cards", self.cards)
        return self


class DragonDeck(Model):
    claws: int = Field(ge=0)
    flames: int = Field(ge=0)
    wings: int = Field(ge=0)
    plays: list[DragonPlay]
    impact: list[str] = Field(min_length=6, max_length=6)
    """Each face as three rows from north to south, with an x for a tile that is hit."""

    @field_validator("impact")
    @classmethod
    def _patterns(cls, faces: list[str]) -> list[str]:
        tidy = [" ".join(face.lower().split()) for face in faces]
        for face in tidy:
            if not re.fullmatch(r"[.x]{3} [.x]x[.x] [.x]{3}", face):
                raise ValueError(
                    f"{quoted(face)} must be three rows of three x or dots, "
                    "with an x in the middle, such as '.x. xxx .x.'"
                )
        return tidy

    @model_validator(mode="after")
    def _totals_and_plays(self) -> Self:
        total = self.claws + self.flames + self.wings
        if total != 38:
            raise ValueError(f"there must be 38 claws, flames and wings, not {total}")
        times = ("underground", "out")
        taken = {(" ".join(cards), when) for cards in FIXED_PLAYS.values() for when in times}
        for index, play in enumerate(self.plays):
            cards = " ".join(sorted(play.cards))
            uses = {(cards, when) for when in times if play.when in (when, "always")}
            if uses & taken:
                raise ValueError(f"plays[{index}]: {cards!r} already has an effect at that time")
            taken |= uses
        return self

    def all_plays(self) -> list[DragonPlay]:
        """Those that the rules fix, and then this set's own."""
        fixed = (
            DragonPlay.model_construct(effect=effect, cards=cards)
            for effect, cards in FIXED_PLAYS.items()
        )
        return [*fixed, *self.plays]


class Components(Model):
    """What is printed on the tiles, cards and impact die."""

    format: Literal[1, 2]
    name: str = Field("", max_length=100)
    tiles: Tiles
    goblins: GoblinDeck
    knight: KnightCards
    cave: CaveDeck
    dragon: DragonDeck

    @field_validator("format")
    @classmethod
    def _upgraded(cls, _: int) -> int:
        # Format 2 only added keys.
        return FORMAT

    def without_names(self) -> dict[str, Any]:
        """All that bears on play. Weights keep a digest of this, so its spelling cannot change."""
        names = {"__all__": {"name"}}
        exclude: dict[str, Any] = {
            "name": True,
            "goblins": {"events": names},
            "knight": {"levels": {"__all__": {"cards": names}}},
            "cave": {"cards": names},
            "dragon": {"plays": names},
        }
        return self.model_dump(mode="json", exclude=exclude, exclude_defaults=True) | {"format": 1}
