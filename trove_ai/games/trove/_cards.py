"""The cards that have effects, as a component file describes them and as a view points to them.

A card with one effect and no name is known by that effect. Any other is known by its *number*:
its place in its deck's list, counted from 1.
"""

import re
from collections.abc import Iterable, Sequence
from typing import Annotated, ClassVar, Self, TypeVar

from pydantic import Field, field_validator, model_validator

from trove_ai._io.validation import Model
from trove_ai._io.wording import quoted
from trove_ai._model.notation import one_of
from trove_ai.games.trove import _vocabulary as v
from trove_ai.games.trove._effects import (
    ABILITIES,
    CAVE_EFFECTS,
    DRAGON_EFFECTS,
    GOBLIN_EFFECTS,
    Effects,
)
from trove_core.games.trove import vocabulary as core

#: The two plays that the rules give every set of dragon cards.
FIXED_PLAYS = {"move": ["wing"], "eat-monster": ["claw"] * 3}

_GoblinEffectName = Annotated[str, one_of(GOBLIN_EFFECTS.names)]
_AbilityName = Annotated[str, one_of(ABILITIES.names)]
_CaveEffectName = Annotated[str, one_of(CAVE_EFFECTS.names)]
_DragonEffectName = Annotated[str, one_of(DRAGON_EFFECTS.names.without(*FIXED_PLAYS))]
_FEW = Field(max_length=core.MAX_EFFECTS)


class Counted(Model):
    count: int = Field(1, ge=0, le=core.MAX_DECK)


class _Effect(Model):
    """Something with an effect, of which only some take an amount."""

    _deck: ClassVar[Effects]
    effect: str | None
    amount: int | None = Field(None, ge=1, le=8)

    @model_validator(mode="after")
    def _amount_fits_effect(self) -> Self:
        if self.effect is None:
            if self.amount is not None:
                raise ValueError("an amount goes beside the effect that it belongs to")
        elif not self._deck.takes_amount(self.effect):
            if self.amount is not None:
                raise ValueError(f"the effect {self.effect!r} takes no amount; leave it out")
        elif self.amount is None:
            raise ValueError(f"the effect {self.effect!r} needs an amount, from 1 to 8")
        return self


class GoblinEffect(_Effect):
    _deck = GOBLIN_EFFECTS
    effect: _GoblinEffectName


class Ability(_Effect):
    _deck = ABILITIES
    effect: _AbilityName


class CaveEffect(_Effect):
    _deck = CAVE_EFFECTS
    effect: _CaveEffectName


class DragonEffect(_Effect):
    _deck = DRAGON_EFFECTS
    effect: _DragonEffectName


class Card(_Effect):
    """It has one `effect`, or else a list of `effects`, which may be empty."""

    effect: str | None = None
    effects: Sequence[_Effect] | None = None
    name: str | None = Field(None, max_length=60)

    @field_validator("name")
    @classmethod
    def _one_line(cls, name: str | None) -> str | None:
        tidy = " ".join((name or "").split())
        # Persian spelling and some emoji need the two joiners.
        if not re.sub("[\u200c\u200d]", "", tidy).isprintable():
            raise ValueError(f"{quoted(name)} has a character that cannot be printed")
        return tidy or None

    @model_validator(mode="after")
    def _one_or_a_list(self) -> Self:
        if self.effect is None and self.effects is None:
            raise ValueError("give an effect, or effects = [] for a card that does nothing")
        if self.effect is not None and self.effects is not None:
            raise ValueError("give effect or effects, not both")
        return self

    def does(self) -> list[tuple[str, int | None]]:
        """Each effect with its amount, in order."""
        return [(each.effect, each.amount) for each in self.effects or [self] if each.effect]

    def effect_codes(self) -> list[int]:
        return [self._deck.pack(*each) for each in self.does()]

    def is_numbered(self) -> bool:
        return self.name is not None or len(self.does()) != 1

    def describe(self) -> str:
        """What it does, as it stands in the middle of a sentence."""
        return self._deck.describe(self.does())


class GoblinEvent(Card, Counted):
    _deck = GOBLIN_EFFECTS
    effect: _GoblinEffectName | None = None
    effects: Annotated[list[GoblinEffect], _FEW] | None = None


class LevelCard(Card):
    _deck = ABILITIES
    effect: _AbilityName | None = None
    effects: Annotated[list[Ability], _FEW] | None = None
    hearts: int = Field(ge=1, le=20)


class CaveCard(Card, Counted):
    """Cave cards of one kind."""

    _deck = CAVE_EFFECTS
    effect: _CaveEffectName | None = None
    effects: Annotated[list[CaveEffect], _FEW] | None = None


class DragonPlay(Card):
    _deck = DRAGON_EFFECTS
    effect: _DragonEffectName | None = None
    effects: Annotated[list[DragonEffect], _FEW] | None = None
    cards: list[v.DragonCard] = Field(min_length=1, max_length=3)
    when: Annotated[str, one_of(v.PLAY_TIMES)] = "always"


_SomeCard = TypeVar("_SomeCard", bound=Card)


def with_codes(cards: Iterable[_SomeCard], first: int = 1) -> list[tuple[int, _SomeCard]]:
    """Each of *cards*, which are numbered from *first*, after the core's code for it."""
    return [
        (number << core.NUMBER_SHIFT if card.is_numbered() else card.effect_codes()[0], card)
        for number, card in enumerate(cards, first)
    ]


class _Known(_Effect):
    effect: str | None = None
    number: int | None = Field(None, ge=1, le=core.MAX_DECK)
    """In place of the effect, for a card that has a name, or no effect, or several."""

    @model_validator(mode="after")
    def _effect_or_number(self) -> Self:
        if (self.effect is None) == (self.number is None):
            raise ValueError("give either the card's effect or its number")
        return self

    def code(self) -> int:
        if self.effect is None:
            return (self.number or 0) << core.NUMBER_SHIFT
        return self._deck.pack(self.effect, self.amount)


class LevelCardName(_Known):
    """A level card, known by its ability or by its place among all 14, counted from 1."""

    _deck = ABILITIES
    effect: _AbilityName | None = None


class CaveCardName(_Known):
    """A cave card, known by its effect or by its place in the set's list, counted from 1."""

    _deck = CAVE_EFFECTS
    effect: _CaveEffectName | None = None
