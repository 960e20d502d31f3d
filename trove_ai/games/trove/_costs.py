"""What a move costs, and what its mover should be warned of, read off a trial of it."""

from collections import Counter
from collections.abc import Iterator

from trove_ai._io.wording import counted, listed
from trove_ai._model.action import Action
from trove_ai._model.description import Cost
from trove_ai.games.trove import _vocabulary as v
from trove_ai.games.trove import _words as words
from trove_ai.games.trove._glossary import MONSTERS, PRICES
from trove_ai.games.trove._layout import Layout, place_of
from trove_ai.games.trove._trials import Json, Trials

WINNERS = {
    "knight-returned": "knight",
    "dragon-died": "knight",
    "knight-died": "goblins",
    "dragon-escaped": "dragon",
    "pillars-removed": "cave",
}
_LOSSES = {
    "knight-returned": "This leaves the Knight safe at the Entrance, and she wins.",
    "knight-died": "This kills the Knight, and the Goblins win.",
    "cave-in": "This removes the third Pillar: the cave falls in, and nobody wins.",
    "round-limit": "This ends the last round, and nobody wins.",
}
_DEATH = "This kills you, and the Goblins win."
_REVIVAL = "This takes your last heart and uses up your Revive."


def costs(trials: Trials, action: Action) -> tuple[Cost, ...]:
    by_seat = {"knight": _knight, "goblins": _goblins, "dragon": _dragon, "cave": _cave}
    return tuple(cost for cost in by_seat[trials.seat](trials, action) if cost.amount > 0)


def _plain(noun: str, amount: int, note: str = "") -> Cost:
    return Cost(f"{noun}s", amount, counted(amount, noun) + note)


def _gems(before: Json, after: Json) -> Iterator[Cost]:
    for gem in before["gems"]:
        if gem not in after["gems"]:
            yield Cost("gem", gem, f"{words.gem_words(gem)}, which gives no change")


def _knight(trials: Trials, action: Action) -> Iterator[Cost]:
    was, now = trials.before["knight"], trials.after(action)["knight"]
    if was["revive"] and not now["revive"]:
        yield Cost("revive", 1, "your Revive")
    else:
        yield _plain("heart", was["hearts"] - now["hearts"])
    if action.kind in ("step", "trapdoor"):
        yield _plain("step", was["steps"] - now["steps"])
    yield _plain("bomb", was["bombs"] - now["bombs"])
    yield from _gems(was, now)
    yield from _gold(action, was, now, "loot")


def _dragon(trials: Trials, action: Action) -> Iterator[Cost]:
    was, now = trials.before["dragon"], trials.after(action)["dragon"]
    if cards := list((Counter(was["cards"]) - Counter(now["cards"])).elements()):
        yield _plain("card", len(cards), f" of your {was['card_count']}")
    if action.kind == "fly":
        yield _plain("move", was["moves"] - now["moves"])
    yield from _gold(action, was, now, "eaten")


def _gold(action: Action, was: Json, now: Json, purse: str) -> Iterator[Cost]:
    """Gold is on whole cards, and what they overpay is credit until the turn ends."""
    if action.kind != "buy":
        lost = was["credit"] - now["credit"]
        yield Cost("change", lost, f"your {lost} gold of change")
        return
    held, left = (Counter(card["gold"] for card in each[purse]) for each in (was, now))
    cards = sorted((held - left).elements())
    coins = was.get("coins", 0) - now.get("coins", 0)
    price = sum(cards) + coins + was["credit"] - now["credit"]
    sources = [
        was["credit"] and "your change",
        coins and counted(coins, "coin"),
        cards and f"{'cards' if cards[1:] else 'a card'} worth {listed(cards)}",
    ]
    yield Cost("gold", price, f"{price} gold, paid with {listed(filter(None, sources))}")
    if cards:
        fate = "lost" if action.item == "level" else "lost unless you spend it this turn"
        yield Cost("change", now["credit"], f"{now['credit']} gold of change, {fate}")


def _goblins(trials: Trials, action: Action) -> Iterator[Cost]:
    after = trials.after(action)
    if action.kind in ("pay", "discard"):
        name = trials.decision["tribe"]
        was, now = (each["goblins"]["tribes"][name] for each in (trials.before, after))
        paid = sum(was["cards"]) - sum(now["cards"])
        excess = max(paid - trials.decision["goblins"], 0) if action.kind == "pay" else 0
        yield _plain("goblin", paid - excess)
        yield _overpaid(excess)
    elif action.kind in ("to", "summon"):
        for name, tribe in trials.before["goblins"]["tribes"].items():
            now = after["goblins"]["tribes"][name]
            yield from _gems(tribe, now)
            yield _plain("free step", tribe["free_steps"] - now["free_steps"])
        if (debt := after["decision"])["kind"] == "pay":
            reason = f" of {words.name_of(debt['tribe'])}" if debt["summons"] else " for lit tiles"
            yield _plain("goblin", debt["goblins"], reason)
            yield _overpaid(trials.least_payment(action).goblins - debt["goblins"])
            yield _plain("card", debt["spikes"], " to the Spikes")


def _overpaid(goblins: int) -> Cost:
    return Cost("change", goblins, f"{counted(goblins, 'more goblin')}, since cards go whole")


def _cave(trials: Trials, action: Action) -> Iterator[Cost]:
    after = trials.after(action)
    was, now = trials.before["cave"], after["cave"]
    if action.kind == "spend":
        yield _plain("card", len(was["goblins"]) - len(now["goblins"]))
        change = f"{counted(now['credit'], 'goblin')} of change"
        yield Cost("change", now["credit"], f"{change}, lost unless you spend it this turn")
    elif action.kind == "buy" and after["decision"]["kind"] == "spend":
        whole = trials.options.cave_pays == "card"
        sizes = {card["size"] for card in was["goblins"]}
        source = "that you pick" if len(sizes) > 1 else f"of {min(sizes)}"
        yield _plain("card", 1) if whole else _plain("goblin", 1, f", from a card {source}")
    elif action.kind == "buy":
        yield _plain("goblin", was["credit"] - now["credit"], ", from your change")
    else:
        lost = was["credit"] - now["credit"]
        yield Cost("change", lost, f"your {counted(lost, 'goblin')} of change")


def warnings(trials: Trials, action: Action) -> tuple[str, ...]:
    return (*_deaths(trials, action), *_waste(trials, action))


def certain_end(trials: Trials, action: Action) -> str | None:
    """The cause by which the game is bound to end, if it is."""
    causes: list[str | None] = []

    def ends(position: Json) -> bool:
        causes.append(position["cause"])
        return position["cause"] is not None

    return causes[-1] if trials.is_certain(action, ends) else None


def _deaths(trials: Trials, action: Action) -> Iterator[str]:
    before, seat = trials.before, trials.seat
    cause = certain_end(trials, action)
    if cause and WINNERS.get(cause) != seat:
        yield _DEATH if (cause, seat) == ("knight-died", "knight") else _LOSSES[cause]
    elif seat == "knight":
        revive = before["knight"]["revive"]
        if revive and trials.is_certain(action, lambda now: not now["knight"]["revive"]):
            yield _REVIVAL
        elif _ends_on_dark_spikes(trials, action):
            yield _REVIVAL if trials.after(action)["knight"]["revive"] else _DEATH
    elif seat == "goblins" and action.kind == "remove":
        for name in Layout(before).things[action.place]:
            if name in v.MONSTERS:
                yield f"This kills {words.name_of(name)}."
    if action.kind == "pick-up-gem" and before["dragon"]["gem"]["could_be"] == ["trap"]:
        victim = "leaves you one heart" if seat == "knight" else "kills the tribe"
        yield f"It can only be the Trap, which {victim}."


def _ends_on_dark_spikes(trials: Trials, action: Action) -> bool:
    # A trial stops before a tile is turned, but the count of tiles may have given it away.
    after = trials.after(action)
    return (
        action.kind in ("step", "to")
        and after["knight"]["hearts"] == 1
        and after["decision"]["kind"] == "reveal"
        and trials.could_be(place_of(after["knight"]["at"])) == {"spikes"}
    )


def _change(trials: Trials, action: Action) -> int:
    return sum(cost.amount for cost in costs(trials, action) if cost.what == "change")


def _waste(trials: Trials, action: Action) -> Iterator[str]:
    if action.kind in ("pay", "summon"):
        after = trials.after(action)
        debt = trials.decision if action.kind == "pay" else after["decision"]
        if debt["kind"] == "pay" and debt["summons"] and trials.least_payment(action).empties_tribe:
            yield f"This spends all of {words.name_of(debt['tribe'])}, which leaves the board."
    if action.kind == "pay":
        least = min(each.size + trials.least_payment(each).goblins for each in trials.legal)
        if waste := action.size + trials.least_payment(action).goblins - least:
            yield f"This throws away {counted(waste, 'goblin')} that another card would save."
    if trials.hits_nothing(action):
        yield f"Nothing is in its reach, so this throws away {counted(len(action.cards), 'card')}."
    # Change that nothing can be bought with is lost whatever the mover does.
    ending = action.kind == "end" and trials.allows("buy")
    if (ending or action.args.get("item") == "level") and (change := _change(trials, action)):
        amount = counted(change, "goblin") if trials.seat == "cave" else f"{change} gold"
        yield f"This throws away {amount} of change."
    if (gems := action.args.get("gems")) and (excess := sum(gems) - _price(trials, action)) > 0:
        yield f"This throws away {excess} of the gem's worth, since a gem gives no change."


def _price(trials: Trials, action: Action) -> int:
    # A gem leaves no credit, so a trial does not show by how much it overpaid.
    if action.kind == "summon":
        return MONSTERS[action.monster].price
    if action.item == "level":
        level = trials.components.knight.levels[len(trials.before["knight"]["level_cards"])]
        return int(level.cost)
    return PRICES[action.item]
