"""For each fault that the checks can find in a position, the keys that it may lie in."""

_WORK = "turn pending decision round collapse"
_TRIBES = "goblins.tribes.*"

#: The first pattern that a fault matches counts. Keys are tried in order.
SUSPECTS = {
    r"`laid`|`order`|ha(s|ve) order": "tiles.*.order tiles.*.laid removed.*.order",
    "none at 0,0|in one piece|starting cross \\(S3|with those removed": "tiles",
    "cross of five|placed or lit out of turn|lit before the cross": (
        "tiles.*.lit round tiles tiles.*.kindled"
    ),
    "Collapse needs|removed before the Collapse": "collapse removed tiles",
    "in the starting cross|on a Pillar": "tiles.*.content cave.tiles",
    "Pit has been removed": "removed.*.content",
    "face of a dark tile": "tiles.*.lit tiles.*.content tiles",
    "each needs its face": "cave.tiles tiles.*.content",
    "more tiles of some back,": "tiles removed cave.tiles tiles.*.back removed.*.back",
    "more tiles of some back": "tiles.*.back removed.*.back",
    "more hearts|no hearts": "knight.hearts",
    "Knight is on a dark|must be on the Entrance": "knight.at round",
    "sprints are": "knight.sprints",
    "recent bombs": "knight.recent_bombs",
    "slays": "knight.slew_dragon",
    "with enemies": f"{_TRIBES}.at goblins.monsters.*.at goblins.eggs knight.at",
    "shown a card": f"{_TRIBES}.shown {_TRIBES}.cards",
    "without a card \\(G8|more goblin cards|in their tribes|more cards are listed": (
        f"{_TRIBES}.count {_TRIBES}.cards {_TRIBES}.at {_TRIBES}.shown fight"
    ),
    "gem off the board": f"{_TRIBES}.gems",
    "is losing": f"{_TRIBES}.losing",
    "drawn card": "goblins.drawn",
    "off the board may move": f"{_TRIBES}.may_move {_TRIBES}.at",
    "damage": "goblins.monsters.*.damage",
    "an egg has": "goblins.eggs.*.size",
    "wild or defeated": "fight.wild fight.defeated",
    "more loot": "knight.loot dragon.eaten cave.goblins",
    "no such seat": "turn dragon cave",
    "no Dragon seat|gem is in two": f"knight.gems {_TRIBES}.gems dragon.gem",
    "[Aa] gem |the gem ": "dragon.gem",
    "Dragon is out": "dragon.out dragon.at",
    "the Dragon (is alive|has more|knows)|^dragon.cards": "dragon.card_count dragon.cards",
    "no Cave seat": "cave",
    "three tiles|set of three|^cave.tiles": "cave.tile_count cave.tiles cave.unchecked round",
    "extra removals": "cave.extra_removals",
    "goblins left": "cave.credit",
    "three cards|Cave's cards|^cave.cards": "cave.card_count cave.cards",
    "the result": "cause round decision",
    "owes more": f"decision.goblins decision.spikes {_TRIBES}.cards",
    "being lit": f"tiles.*.kindled {_WORK}",
    "nobody is asked": f"cave.unchecked tiles.*.kindled {_WORK} knight.at dragon.at",
    "cannot arise|no legal action": f"{_WORK} knight.at dragon.at {_TRIBES}.at {_TRIBES}.count",
    "pending work|or a result": f"{_WORK} cause",
    "no arrangement": f"cave.unchecked {_TRIBES}.count tiles.*.back decision",
}
