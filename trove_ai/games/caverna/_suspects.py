"""For each fault that the checks can find in a position, the keys that it may lie in."""

_CELLS, _PEOPLE = "players.*.cells", "players.*.people"

#: The first pattern that a fault matches counts. Keys are tried in order.
SUSPECTS = {
    "stable": f"{_CELLS}.*.stable",
    "crop": f"{_CELLS}.*.amount {_CELLS}.*.crop {_CELLS}",
    "large pasture": f"{_CELLS}.*.joins {_CELLS}.*.terrain",
    "Trader": f"{_CELLS}.*.stacked {_CELLS}.*.furnishing",
    "Treasure": f"treasures {_CELLS}",
    "Gemfruits": "players.*.goods.gemfruit players.*.goods.mushroom",
    "deliveries": "players.*.deliveries",
    "Guest room": "players.*.extended",
    "card of a round": "round spaces",
    "goods lie|space is open": "spaces round",
    "goods|more animals": "players.*.goods",
    "weapon": f"{_PEOPLE}.*.strength",
    "wrong folk": f"{_PEOPLE}.*.kind",
    "newborn": f"{_PEOPLE}.*.newborn {_PEOPLE}.*.at",
    "stands? on|away from home": f"{_PEOPLE}.*.at",
    "person at work": "decision.person within.*.person turn",
    "people|sixth person": _PEOPLE,
    "furnishing|cavern": f"{_CELLS}.*.furnishing {_CELLS}",
    "tile|a cell": f"{_CELLS}.*.terrain {_CELLS}",
    "harvest": "harvest markers round",
    "such round|last round": "round decision",
    "the turn is": "turn",
    "decision|expedition|room is being made": f"turn within decision {_PEOPLE}.*.at",
}
