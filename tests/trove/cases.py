"""The arguments of `Game` that the game-independent property tests run on."""

LINE_UPS = [
    ["knight", "goblins"],
    ["knight", "goblins", "dragon"],
    ["knight", "goblins", "cave"],
    ["knight", "goblins", "dragon", "cave"],
]
CASES = [{"name": "trove", "seats": seats} for seats in LINE_UPS]
