"""A component set as users write it, checked against what the core has room for."""

import re
from collections.abc import Iterable
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, field_validator, model_validator

from trove_ai._io.validation import Model
from trove_ai._io.wording import quoted
from trove_ai._model.notation import one_of
from trove_ai.games.trove import _effects as effects
from trove_ai.games.trove import _vocabulary as v
from trove_core.games.trove import vocabulary as core

# The two plays that the rules give every set of dragon cards.
_FIXED_PLAYS = {"move": ["wing"], "eat-monster": ["claw"] * 3}


class _Counted(Model):
    count: int = Field(1, ge=0, le=core.MAX_DECK)


class _Effect(Model):
    """Something with an effect, of which only some take an amount."""

    _deck: ClassVar[effects.Effects]
    effect: str
    amount: int | None = Field(None, ge=1, le=8)

    @model_validator(mode="after")
    def _amount_fits_effect(self) -> Self:
        takes_amount = self._deck.takes_amount(self.effect)
        if takes_amount and self.amount is None:
            raise ValueError(f"the effect {self.effect!r} needs an amount, from 1 to 8")
        if not takes_amount and self.amount is not None:
            raise ValueError(f"the effect {self.effect!r} takes no amount; leave it out")
        return self

    def code(self) -> int:
        """The effect and its amount, as the core has them."""
        return self._deck.pack(self.effect, self.amount)


def _require_total(what: str, entries: Iterable[_Counted], total: int) -> None:
    found = sum(entry.count for entry in entries)
    if found != total:
        raise ValueError(f"there must be {total} {what}, but the counts add up to {found}")


class TileKind(_Counted):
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


class GoblinCard(_Counted):
    size: int = Field(ge=1, le=core.SIZES)
    gold: int = Field(ge=0, lt=core.GOLDS)


class GoblinEvent(_Effect, _Counted):
    _deck = effects.GOBLIN_EFFECTS
    effect: Annotated[str, one_of(_deck.names)]


class GoblinDeck(Model):
    cards: list[GoblinCard]
    events: list[GoblinEvent] = []

    @model_validator(mode="after")
    def _totals(self) -> Self:
        _require_total("goblin cards, events included", [*self.cards, *self.events], core.MAX_DECK)
        return self


class LevelCardName(_Effect):
    """A level card, known by its ability."""

    _deck = effects.ABILITIES
    effect: Annotated[str, one_of(_deck.names)]


class LevelCard(LevelCardName):
    hearts: int = Field(ge=1, le=20)


class Level(Model):
    cost: int = Field(ge=1, le=50)
    cards: list[LevelCard] = Field(min_length=1)

    @model_validator(mode="after")
    def _one_card_for_each_name(self) -> Self:
        # An action names a card by its ability alone.
        hearts: dict[tuple[str, int | None], int] = {}
        for card in self.cards:
            if hearts.setdefault((card.effect, card.amount), card.hearts) != card.hearts:
                raise ValueError(f"two {card.effect!r} cards of one level must have equal hearts")
        return self

    def hearts_by_code(self) -> dict[int, int]:
        """For each distinct card. The core numbers her choice in this order."""
        return {card.code(): card.hearts for card in self.cards}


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


class CaveCardName(_Effect):
    """A cave card, known by its effect."""

    _deck = effects.CAVE_EFFECTS
    effect: Annotated[str, one_of(_deck.names)]


class CaveCard(CaveCardName, _Counted):
    """Cave cards of one kind."""


class CaveDeck(Model):
    cards: list[CaveCard]

    @model_validator(mode="after")
    def _totals(self) -> Self:
        _require_total("cave cards", self.cards, core.MAX_DECK)
        return self


class DragonPlay(_Effect):
    _deck = effects.DRAGON_EFFECTS
    effect: Annotated[str, one_of(_deck.names.without(*_FIXED_PLAYS))]
    cards: list[v.DragonCard] = Field(min_length=1, max_length=3)
    when: Annotated[str, one_of(v.PLAY_TIMES)] = "always"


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
        taken = {(" ".join(cards), when) for cards in _FIXED_PLAYS.values() for when in times}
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
            for effect, cards in _FIXED_PLAYS.items()
        )
        return [*fixed, *self.plays]


class Components(Model):
    """What is printed on the tiles, cards and impact die."""

    format: Literal[1]
    name: str = Field("", max_length=100)
    tiles: Tiles
    goblins: GoblinDeck
    knight: KnightCards
    cave: CaveDeck
    dragon: DragonDeck
