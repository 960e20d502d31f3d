"""Why an action is not legal, for the mistakes that people make most."""

from trove_ai._model.action import Action
from trove_ai.games.caverna._components import Components, Options
from trove_ai.games.caverna._labels import Json, workers
from trove_ai.games.caverna._phrases import goods_text, question, titled

_FREE_ACTIONS = ("convert", "spend-ruby", "use", "disarm")


def explain_refusal(
    position: Json, action: Action, components: Components, options: Options
) -> str:
    decision = position["decision"]
    if action.kind in _FREE_ACTIONS:
        if decision["kind"] == "trade":
            return "you lack what it takes"
        return "a free action comes after 'trade'"
    if decision.get("owed") and action.kind in ("end", "trade"):
        return "a person must first carry out some part of its space"
    if action.kind == "place" and decision["kind"] == "place":
        return _why_not_there(position, action.space)
    if action.kind == "furnish" and {"furnish", "dwelling"} & {*decision.get("parts", ())}:
        return _why_not_furnish(position, action.tile, components, options)
    if action.kind == "loot" and (decision["kind"] == "loot" or "parts" in decision):
        return (
            f"it needs an expedition with a strength of {components.loot[action.item]} or more, "
            "and must be new to that expedition and possible now"
        )
    return f"the decision now is to {question(decision)}"


def _why_not_there(position: Json, space: str) -> str:
    if space not in position["spaces"]:
        return f"{titled(space)} is not in play"
    if seats := workers(position, space):
        return f"{titled(space)} is taken by {seats[0]}"
    return f"this person could do and gain nothing at {titled(space)}"


def _why_not_furnish(position: Json, name: str, components: Components, options: Options) -> str:
    tile = components.tiles[name]
    if options.tiles == "introductory" and not tile.introductory:
        return f"the {titled(name)} is not in the introductory game"
    for seat, player in position["players"].items():
        if name != "dwelling" and any(cell.get("furnishing") == name for cell in player["cells"]):
            return f"the {titled(name)} belongs to {seat}"
    if "dwelling" in position["decision"]["parts"] and "dwelling" not in name:
        return "only a dwelling can be furnished here"
    return f"the {titled(name)} needs an empty cavern, and costs {goods_text(tile.cost)}"
