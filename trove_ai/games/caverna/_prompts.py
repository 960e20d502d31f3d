"""What is being asked: of the mover in full, and in one line for everyone else."""

import itertools
from collections.abc import Callable, Iterator

from trove_ai._io.wording import capitalised, counted, listed
from trove_ai.games.caverna import _names as names
from trove_ai.games.caverna import _phrases as phrases
from trove_ai.games.caverna._effects import FURNISHINGS, STABLES, TERRAINS, space_work
from trove_ai.games.caverna._phrases import goods_text, some, spaced, titled
from trove_ai.games.caverna._trials import Json, Trials
from trove_core.games.caverna.vocabulary import MAX_STRENGTH

# By kind of decision: the question, and then its notes.
_WORDS = {
    "place": ("Place person {person}",),
    "work": ("{space}",),
    "imitate": ("Choose a space to copy",),
    "keep": ("Keep the goods on {space}?",),
    "choose": ("Reap or breed?", "This harvest allows only one. You feed your people either way."),
    "feed": ("Feed your people",),
    "breed": ("Breed your animals", "Each kind with two or more gains one, if there is room."),
    "breed-two": ("Breed one or two kinds", "Each needs a pair, and room for the young one."),
    "finish": ("Last trades", "The game is scored next. Rubies can still fill gaps on your farm."),
    "loot": ("Pick loot: {picks} left",),
    "make-room": ("Your animals do not all fit",),
    "trade": ("Choose a trade",),
    "spend-gold": ("How much gold for food?",),
    "discard": ("The Goblin drops something", "Choose which of the goods is lost."),
    "build": ("{part}",),
    "sow": ("Sow another seed?", "Each harvest reaps one crop from each sown cell."),
    "site": ("Where does the {tile} go?", "{effect}."),
    "pay": ("Pay for the {tile}", "Choose one of these prices."),
    "fetch": (
        "Where does the {good} come from?",
        "An Adventurer's loot is taken off the action spaces while they have any.",
    ),
    "house-goblin": ("House the Goblin", "It brings a free Dwelling."),
    "strengthen": ("Strengthen a weapon", "The Treasure adds to one of your weapons."),
}
_BUILDINGS = {"furnish": "Choose a furnishing", "sow": "Choose a seed to sow"}
_ONLY_RUBIES = "Of the goods that lie on a space, an Adventurer takes only rubies."
_SHELTERS = ("entry-dwelling", "mixed-dwelling", "cuddle-room", "breakfast-room", "stubble-room")


def news(position: Json, mover: str | None) -> str:
    """For a viewer who is not to move."""
    if mover is None:
        return "The last round is over, and the farms are scored."
    asked = phrases.question(position["decision"])
    return (
        f"{capitalised(asked)}." if mover == "chance" else f"{phrases.who(mover)} are to {asked}."
    )


def question(trials: Trials) -> str:
    decision = trials.decision
    part = "".join(decision.get("parts", []))
    slots = {
        "person": trials.person_due if decision["kind"] == "place" else None,
        "space": titled(decision.get("space", "")),
        "tile": titled(decision.get("tile", "")),
        "effect": capitalised(FURNISHINGS.get(decision.get("tile", ""), "")),
        "picks": counted(decision.get("picks", 0), "pick"),
        "part": _BUILDINGS.get(part, f"Where does the {spaced(part)} go?"),
        "good": decision.get("good"),
    }
    lines = [line.format_map(slots) for line in _WORDS[decision["kind"]]]
    if notes := _NOTES.get(decision["kind"]):
        lines += notes(trials)
    return "\n".join(lines)


def _place(trials: Trials) -> Iterator[str]:
    people = trials.player["people"]
    person = trials.worker
    weapon = f"has strength {person['strength']}" if person["strength"] else "is unarmed"
    at_home = sum(each["at"] == "home" for each in people)
    yield f"This person {weapon}, and you have {at_home} to place."
    if person["kind"] == "adventurer":
        yield _ONLY_RUBIES
    if person["kind"] == "goblin":
        yield f"It is the Goblin, who {phrases.clumsiness(trials.components)}."
    due, food = trials.tally["food_due"], trials.player["goods"].get("food", 0)
    if due > food:
        yield f"This round's feeding takes {due} food, and you have {food}."


def _work(trials: Trials) -> Iterator[str]:
    name, kinds = trials.decision["space"], {action.kind for action in trials.legal}
    parts = trials.decision.get("parts", ())
    if parts:
        space = trials.components.spaces_for(len(trials.now["players"]))[name]
        yield f"This space offers: {space_work(name, space, trials.at_work)}."
    if kinds <= {"end", "trade"}:
        yield "You can do no more of it as things stand." if parts else "Your work here is done."
    if "grow" in parts and "grow" not in kinds:
        yield "You have no room for a child."
    if "take" in kinds and kinds & {"fence", "stable"}:
        yield "Build before you take the animals."
    if kinds & {"loot", "forge"}:
        yield from _loot(trials)


def _loot(trials: Trials) -> Iterator[str]:
    person = trials.at_work
    strength, components = person["strength"], trials.components
    if 0 < strength < trials.strength_limit:
        yield f"Your weapon has strength {strength}, and each expedition strengthens it."
    elif strength:
        only_one = person["kind"] == "adventurer" and strength == MAX_STRENGTH
        why = f": only one Adventurer may pass {strength}" * only_one
        yield f"Your weapon has strength {strength}, and can grow no stronger{why}."
        return
    items = sorted(
        (need, names.LOOT[item], item)
        for item, need in components.loot.items()
        if need > strength and (person["kind"] == "adventurer" or item not in names.RARE_LOOT)
    )
    if items:
        yield "Loot for a stronger weapon:" if strength else "The loot that each strength adds:"
    for need, group in itertools.groupby(items, lambda entry: entry[0]):
        yield f"- Strength {need}: {', '.join(phrases.loot_words(entry[2]) for entry in group)}"


def _keep(trials: Trials) -> Iterator[str]:
    goods = trials.now["spaces"][trials.decision["space"]]
    yield f"It holds {goods_text(goods)}. So many are cleared away, unless you pay a ruby."
    if "ruby" not in goods and all(
        each["kind"] == "adventurer" for each in trials.player["people"]
    ):
        yield _ONLY_RUBIES


def _choose(trials: Trials) -> Iterator[str]:
    player = trials.player
    if not any("crop" in cell for cell in player["cells"]):
        yield "You have nothing to reap."
    pairs = [kind for kind in names.FARM_ANIMALS if player["goods"].get(kind, 0) >= 2]
    if pairs:
        yield f"Breeding adds {goods_text(dict.fromkeys(pairs, 1))}, if there is room."
    else:
        yield "You have no pair of any kind."


def _feed(trials: Trials) -> Iterator[str]:
    due, food = trials.tally["food_due"], trials.player["goods"].get("food", 0)
    yield f"They eat {due} food, and you have {food}."
    if due > food:
        points = counted(trials.components.points.begging, "point")
        can_trade = any(action.kind == "trade" for action in trials.legal)
        advice = " Trade first to make more." if can_trade else ""
        yield f"You are {due - food} short, and each food that you beg for costs {points}.{advice}"


def _breed(trials: Trials) -> Iterator[str]:
    goods = trials.player["goods"]
    pairs = [kind for kind in names.FARM_ANIMALS if goods.get(kind, 0) >= 2]
    litters = [action.kinds for action in trials.legal if action.kind == "breed"]
    crowded = [kind for kind in pairs if not any(kind in litter for litter in litters)]
    if not pairs:
        yield "You have no pair of any kind."
    if crowded:
        herds = listed(some(kind, goods[kind]) for kind in crowded)
        yield f"Your {herds} cannot breed: no place is free for one more."
    if trials.decision["kind"] == "breed" and litters[1:]:
        yield "There is not room for all of the young, so choose."
    if crowded or litters[1:]:
        yield from _shelters(trials)


def _make_room(trials: Trials) -> Iterator[str]:
    goods = trials.player["goods"]
    herd = goods_text({kind: goods[kind] for kind in names.FARM_ANIMALS if kind in goods})
    yield f"You have {herd}. Turn some into food, or trade, until the rest have room."
    yield from _shelters(trials)


def _shelters(trials: Trials) -> Iterator[str]:
    yield "Each place holds one kind. Yours are:"
    for cell in trials.player["cells"]:
        terrain, tile, place = cell["terrain"], cell.get("furnishing"), "{x},{y}".format_map(cell)
        if tile in _SHELTERS:
            yield f"- {titled(tile)}: {FURNISHINGS[tile]}"
        elif terrain in ("small-pasture", "ore-mine", "ruby-mine") or "joins" in cell:
            yield f"- {titled(terrain)} at {place}: {TERRAINS[terrain]}"
        if cell.get("stable"):
            yield f"- Stable at {place}: {STABLES.get(terrain, 'doubles its pasture')}"
    if dogs := trials.player["goods"].get("dog"):
        yield f"- {some('dog', dogs)}: on a meadow or pasture, one more sheep than there are dogs"


_NOTES: dict[str, Callable[[Trials], Iterator[str]]] = {
    "place": _place,
    "work": _work,
    "loot": _loot,
    "keep": _keep,
    "choose": _choose,
    "feed": _feed,
    "breed": _breed,
    "breed-two": _breed,
    "make-room": _make_room,
}
