"""What each card does, in the words that the log, the terminal and the page all show."""

from collections.abc import Mapping, Sequence
from typing import Any

from trove_ai._model.notation import Names
from trove_core.games.trove import vocabulary as core


class Effects:
    """The effects of one deck, with *words* for each of the core's *names*.

    An effect takes an amount if its words have ``{n}``. ``{s}`` is then the ending of a plural.
    *nothing* is the words for a card with no effect, and *joint* stands between two effects.
    """

    def __init__(
        self, names: Names, words: Mapping[str, str], nothing: str, joint: str = ", then "
    ) -> None:
        if unmatched := names.keys() ^ words.keys():
            raise ValueError(f"the core's effects and their words differ in {sorted(unmatched)}")
        if max(names.values()) >> core.AMOUNT_SHIFT:
            raise ValueError("a deck has more effects than the bits below AMOUNT_SHIFT can number")
        self.names = names
        self._words = words
        self._nothing = nothing
        self._joint = joint

    def takes_amount(self, effect: str) -> bool:
        return "{n}" in self._words[effect]

    def describe(self, effects: Sequence[tuple[str, int | None]]) -> str:
        """Those of one card, with their amounts, as they stand in the middle of a sentence."""
        parts = [self._words[name].format(n=n, s="" if n == 1 else "s") for name, n in effects]
        return self._joint.join(parts) or self._nothing

    def pack(self, effect: str, amount: int | None) -> int:
        return self.names[effect] | (amount or 0) << core.AMOUNT_SHIFT

    def unpack(self, code: int) -> dict[str, Any]:
        """A card as views and actions give it."""
        if number := code >> core.NUMBER_SHIFT:
            return {"number": number}
        amount, effect = divmod(code, 1 << core.AMOUNT_SHIFT)
        return {"effect": self.names.name(effect)} | ({"amount": amount} if amount else {})


ABILITIES = Effects(
    Names.of(core.Ability, "ABILITY_"),
    {
        "die": "one more die",
        "step": "one more step a turn",
        "bonus": "+{n} to her fight rolls",
        "shield": "a shield against each fight's first hit",
        "spike-proof": "safety from Spikes",
        "gold": "{n} gold a fight",
        "heal": "{n} heart{s} a turn",
    },
    "no ability",
    " and ",
)
CAVE_EFFECTS = Effects(
    Names.of(core.CaveEffect, "CAVE_"),
    {
        "loot": "she finds {n} card{s} of loot",
        "heal": "she is healed by {n}",
        "light": "the tiles around her are lit",
        "ambush": "she is ambushed by {n} card{s}",
        "damage": "she takes {n} damage",
        "poison": "she is poisoned, and loses a heart a turn",
        "wounded": "she is wounded, and has one heart fewer",
        "lose-gold": "she loses {n} gold",
        "entrance": "she is sent back to the Entrance",
    },
    "nothing happens",
)
GOBLIN_EFFECTS = Effects(
    Names.of(core.GoblinEffect, "GOBLIN_"),
    {
        "lose-half": "loses half its cards",
        "lose": "loses {n} card{s}",
        "withdraw": "must leave the board",
        "draw": "draws {n} more card{s}",
        "free-steps": "may cross {n} lit tile{s} free this turn",
    },
    "is left as it was",
)
DRAGON_EFFECTS = Effects(
    Names.of(core.DragonEffect, "PLAY_"),
    {
        "eat": "eat up to {n} card{s} of each tribe hit",
        "light": "light the tiles hit",
        "burn": "kill the weak monsters hit",
        "rotate": "rotate a lit tile that is hit",
        "eat-monster": "eat a monster that is hit, for new cards",
        "light-any": "light any dark tile",
        "break": "break a wall of your tile",
        "move": "one more move",
    },
    "nothing happens",
)
