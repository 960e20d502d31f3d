"""The arguments of `Game` that the game-independent property tests run on."""

LINE_UPS = [
    ["knight", "goblins"],
    ["knight", "goblins", "dragon"],
    ["knight", "goblins", "cave"],
    ["knight", "goblins", "dragon", "cave"],
]
CASES = [{"name": "trove", "seats": seats} for seats in LINE_UPS]


def shows_a_secret(view):
    """The two public results of a secret: a set of three (V6), and the price of a tribe's route."""
    tasks = [*view.get("pending", []), view.get("decision")]
    return any(task and task["kind"] in ("place-set", "pay") for task in tasks)
