"""The arguments of `Game` that the game-independent property tests run on."""

LINE_UPS = [
    ["knight", "goblins"],
    ["knight", "goblins", "dragon"],
    ["knight", "goblins", "cave"],
    ["knight", "goblins", "dragon", "cave"],
]
CASES = [{"name": "trove", "seats": seats} for seats in LINE_UPS]
#: Every house rule, away from its default.
HOUSE_RULES = {
    "sprints_per_turn": 1,
    "bombs_per_step": 2,
    "pillars_per_turn": 1,
    "cave_pays": "card",
    "summons_pass": True,
}
