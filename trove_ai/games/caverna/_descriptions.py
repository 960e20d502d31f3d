"""The words on each move's button, what the move does, and what it costs."""

from collections import Counter
from collections.abc import Iterator

from trove_ai._io.wording import capitalised, counted, listed
from trove_ai._model.action import Action
from trove_ai._model.description import Cost, Description
from trove_ai.games.caverna import _names as names
from trove_ai.games.caverna import _phrases as phrases
from trove_ai.games.caverna._effects import FURNISHINGS, space_work
from trove_ai.games.caverna._phrases import goods_text, some, titled
from trove_ai.games.caverna._trials import Trials
from trove_core.games.caverna.engine import crops_from

#: The decisions that a move opens only to offer a list, from which there is no way back.
MENUS = ("trade", "spend-gold")

_LABELS = {
    "place": "{space}",
    "imitate": "Copy {space}",
    "call": "Send person {person} next",
    "stay": "Stay at home",
    "take": "Take the animals",
    "discard": "Drop 1 {good}",
    "stable": "Stable at {cell}",
    "furnish": "{tile}",
    "at": "Put it at {cell}",
    "grow": "Have a child",
    "forge": "Forge strength {strength}",
    "fetch": "From {space}",
    "strengthen": "Person {person}: +{amount}",
    "sell-ore": "Sell ore",
    "buy": "Buy 1 {good}",
    "keep": "Keep them",
    "spend-gold": "Spend {amount} gold",
    "spend-ruby": "Buy 1 {ware}",
    "disarm": "Disarm person {person}",
    "trade": "Trade…",
}
_CLOSINGS = {
    "work": "End the turn",
    "finish": "Score my farm",
    "loot": "Stop looting",
    "sow": "Stop sowing",
    "breed": "Go on, with no young",
    "keep": "Let them go",
    "house-goblin": "Do without the Dwelling",
    "strengthen": "Strengthen no weapon",
}
_DETAILS = {
    "stay": "No space is of any use.",
    "grow": "From the next round it works, and eats like the others. Until then it eats 1 food.",
    "trade": "Make food or spend rubies. It costs no turn.",
}


def describe(trials: Trials, action: Action) -> Description:
    after = trials.after(action)
    opens_menu = action.kind in ("trade", "convert") and after.decision["kind"] in MENUS
    return Description(
        action,
        _label(trials, action),
        " ".join(filter(None, [_DETAILS.get(action.kind), *_details(trials, action, after)])),
        tuple(_costs(trials, after)),
        tuple(_warnings(trials, action, after)),
        tuple(describe(after, each) for each in after.legal) if opens_menu else (),
        action.kind in ("end", "done") and is_only_to_end(trials),
    )


def is_only_to_end(trials: Trials) -> bool:
    """Whether nothing is left but trades, each of which will be as good at the next decision."""
    legal = {action.kind: action for action in trials.legal}
    kind, player = trials.decision["kind"], trials.player
    if legal.keys() != {"trade", {"work": "end", "breed": "done"}.get(kind)}:
        return False
    trades = trials.after(legal["trade"]).legal
    only_food = all(each.kind == "convert" and "into" not in each.args for each in trades)
    if kind == "breed":
        return only_food and all(player["goods"].get(each, 0) < 2 for each in names.FARM_ANIMALS)
    # No trade brings a room, or arms a person.
    parts = set(trials.decision.get("parts", ())) - {"grow", "expedition"}
    # A donkey that is bought now may work for the Miner before the player decides again.
    has_miner = any(cell.get("furnishing") == "miner" for cell in player["cells"])
    return not (parts or has_miner) or (only_food and not parts & {"furnish", "dwelling"})


def _label(trials: Trials, action: Action) -> str:
    args = action.args
    words = phrases.action_words(action)
    match action.kind:
        case "lay" | "fence":
            return capitalised(phrases.built(action))
        case "sow":
            return f"Sow {args['crop']}" + (f" at {words['cell']}" if "cell" in words else "")
        case "collect":
            return f"Take the {args.get('good', 'goods')}"
        case "pay":
            paid = {good: amount for good, amount in args.items() if amount}
            return f"Pay {goods_text(paid)}" if paid else "Pay no wood, stone or ore"
        case "loot":
            return capitalised(phrases.loot_words(action.item))
        case "choose":
            return "Reap the fields" if action.phase == "fields" else "Breed the animals"
        case "feed":
            return f"Feed, one with {action.good}" if args else "Feed"
        case "breed":
            return f"Breed {listed(action.kinds)}"
        case "convert" if action.good == "gold":
            return "Gold to food…"
        case "convert":
            return f"{some(action.good, 1 + ('pair' in args))} to {args.get('into', 'food')}"
        case "use":
            return f"Use the {words['tile']}" + " for food" * ("for_food" in args)
        case "done" | "end":
            return _CLOSINGS[trials.decision["kind"]]
        case _:
            return _LABELS[action.kind].format_map(words)


def _paid(trials: Trials, after: Trials) -> dict[str, int]:
    # A supplier's delivery in the same step must not hide a payment of that good.
    was, now = (Counter[str](each.player.get("deliveries")) for each in (trials, after))
    held = Counter(trials.player["goods"]) + (was - now)
    return phrases.goods_gained(after.player, {"goods": held})


def _costs(trials: Trials, after: Trials) -> Iterator[Cost]:
    for good, amount in _paid(trials, after).items():
        yield Cost(good, amount, some(good, amount))
    if begged := trials.begged_by(after):
        yield Cost("begging", begged, counted(begged, "begging marker"))
    for was, now in zip(trials.player["people"], after.player["people"], strict=False):
        if lost := max(was["strength"] - now["strength"], 0):
            yield Cost("strength", lost, f"a weapon of strength {lost}")


def _details(trials: Trials, action: Action, after: Trials) -> Iterator[str]:
    match action.kind:
        case "place" | "imitate":
            space = trials.components.spaces_for(len(trials.now["players"]))[action.space]
            effect = space_work(action.space, space, trials.worker)
            yield effect and f"{capitalised(effect)}."
            if "expedition" in effect and "forge" not in effect and not trials.worker["strength"]:
                yield "This person has no weapon, so gets no expedition."
            if after.decision["kind"] == "discard":
                yield "You choose which of its goods the Goblin drops, and get the rest."
        case "furnish":
            yield f"{capitalised(FURNISHINGS[action.tile])}."
            if points := trials.components.tiles[action.tile].points:
                yield f"It is worth {counted(points, 'point')}."
            if after.decision["kind"] != "pay" and not _paid(trials, after):
                yield "You pay nothing."
        case "loot" if after.decision["kind"] == "fetch":
            goods = some(action.item, after.decision["amount"])
            yield f"You take {goods} off a space of your choice."
        case "loot":
            yield from _loot_details(trials, action.item)
        case "sow":
            crops = some(action.crop, crops_from(names.GOODS[action.crop]))
            yield f"It grows into {crops}, and each harvest reaps one."
        case "call":
            strength = trials.player["people"][action.person - 1]["strength"]
            yield f"Its weapon has strength {strength}." if strength else "It is unarmed."
        case "fetch" if action.space != "supply":
            good = trials.decision["good"]
            yield f"It has {some(good, trials.now['spaces'][action.space][good])}."
        case "end" if trials.decision["kind"] == "work":
            if any(each.kind not in ("end", "trade") for each in trials.legal):
                yield "You skip the rest of what this space offers."
    # What a closing move gains is the next phase's: a harvest, or a round's income.
    gained = phrases.goods_gained(trials.player, after.player)
    if gained and action.kind not in ("end", "done", "keep", "stay"):
        yield f"You get {goods_text(gained)}."
    if prices := _prices_to_come(after):
        yield f"You then pay {', or '.join(prices)}."


def _loot_details(trials: Trials, item: str) -> Iterator[str]:
    match item:
        case "weapons" if gainers := trials.gainers:
            people = f"{'people' if gainers[1:] else 'person'} {listed(map(str, gainers))}"
            yield f"For {people}, afterwards."
        case "treasure" | "last-treasure":
            found = trials.now["treasures"]["found"]
            left = [words for name, words in phrases.TREASURES.items() if name not in found]
            yield f"You find {listed(left, 'or')}{', by chance' * (len(left) > 1)}."
        case "goblin":
            yield (
                "It joins your family, with a free Dwelling for an empty cavern. It eats "
                f"{trials.components.settings.goblin_food} food at a full harvest, works from the "
                f"next round, and {phrases.clumsiness(trials.components)}."
            )


def _prices_to_come(trials: Trials) -> list[str]:
    """Those of a furnishing or a building that has been chosen, but not yet paid for."""
    decision, ways = trials.decision, []
    if decision["kind"] == "pay":
        ways = trials.legal
    elif decision["kind"] == "build" and trials.legal[0].kind in ("fence", "stable"):
        ways = trials.legal[:1]
    return [goods_text(_paid(trials, trials.after(way))) for way in ways]


def _warnings(trials: Trials, action: Action, after: Trials) -> Iterator[str]:
    end = after.forced_end()
    if begged := trials.begged_by(end):
        points = trials.tally["breakdown"]["begging"] - end.tally["breakdown"]["begging"]
        yield f"You will beg for {begged} food, and lose {counted(points, 'point')}."
    if after.decision["kind"] == "make-room" and not _is_making_room(trials):
        yield "Your animals will not all fit, so you will have to give some up or make room."
    if action.kind == "done" and any(each.kind == "loot" for each in trials.legal):
        yield f"This throws away {counted(trials.decision['picks'], 'pick')} of loot."
    if action.kind == "loot" and action.item == "weapons" and not trials.gainers:
        yield "This adds nothing: each of your weapons ends this expedition at its limit anyway."
    if action.kind == "furnish" and action.tile in names.STACKABLE:
        (under,) = set(names.STACKABLE) - {action.tile}
        if any(cell.get("furnishing") == under for cell in trials.player["cells"]):
            yield f"This covers your {titled(under)}, which is lost."


def _is_making_room(trials: Trials) -> bool:
    return any(task["kind"] == "make-room" for task in (trials.decision, *trials.now["within"]))
