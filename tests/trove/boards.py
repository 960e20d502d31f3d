"""Drawn boards for the rule tests.

A drawing has north at the top and one word for each place. The letters of a word add up:

    no tile   -
    lit       .  empty    E  Entrance   P  Pit      O  Pool     I  Pillar
              W  wild     !  event      T  Trapdoor X  Spikes   F  Fire
    dark      (  moon     *  sun        @  eye      #  any back
    walls     ^  north    _  south      |  west if it comes first, east if it comes last
    pieces    K  Knight   D  Dragon     $  gem      0  egg
    tribes    m  moon     s  sun        e  eye
    monsters  b  Bat      h  Hobgoblin  f  Frog     n  Snake    t  Troll
              q  Spider   l  Salamancer o  Ogre     u  Hungry

So `|Km_` is an empty tile with walls to the west and south, and `#W` is a dark tile that will turn
out to be a wild goblin. The Knight is on the Entrance unless she is drawn. Before the Collapse,
arms of the starting cross that are left out are added as dark tiles.
"""

import copy
import itertools
import tomllib
from collections import Counter
from pathlib import Path

from trove_ai import Action, Game, IllegalActionError

COMPONENTS = tomllib.loads(Path(__file__).with_name("components.toml").read_text())
SIDES = {"north": (0, 1), "east": (1, 0), "south": (0, -1), "west": (-1, 0)}
TRIBES = {"m": "moon", "s": "sun", "e": "eye"}
MONSTERS = {
    **{"b": "bat", "h": "hobgoblin", "f": "frog", "n": "snake", "t": "troll"},
    **{"q": "spider", "l": "salamancer", "o": "ogre", "u": "hungry"},
}
_BACKS = {"(": "moon", "*": "sun", "@": "eye"}
_CONTENTS = {
    **{"P": "pit", "O": "pool", "I": "pillar", "W": "wild"},
    **{"!": "event", "T": "trapdoor", "X": "spikes", "F": "fire"},
}
_LETTERS = {*TRIBES, *MONSTERS, *_BACKS, *_CONTENTS, *".E#^_|KD$0"}
_HAND = ("moon open empty", "sun corner wild", "eye corridor event")
#: The kinds of chance step that a test need not spell out.
_ROUTINE = ("back", "reveal", "draw-tile", "draw-cave", "show", "gold")
#: What a seat does when it has nothing to add to a test, by preference.
_IDLE = ("end", "pass", "roll 1", "draw goblin 1", "assign eye", "draw dragon claw")


def loot(*golds):
    """Goblin cards that carry these amounts."""
    return [{"size": max(gold - 2, 1), "gold": gold} for gold in golds]


def cards(*names):
    """Level cards or cave cards, from words such as ``"bonus 2"``."""
    return [
        {"effect": effect} | ({"amount": int(amount)} if amount else {})
        for effect, _, amount in (name.partition(" ") for name in names)
    ]


def tiles(*names):
    """Tiles off the board, from words such as ``"moon corner wild"``."""
    return [dict(zip(("back", "shape", "content"), name.split(), strict=True)) for name in names]


def place_of(thing):
    return thing and (thing["x"], thing["y"])


class Scene:
    """A game with manual chance, and short ways to play it and to look at it."""

    def __init__(self, game, faces=None):
        self.game = game
        self._faces = faces or {}
        self._read_at = self._position = None

    def play(self, *actions):
        """Play *actions*, and the routine chance steps that they leave out, before and after."""
        for action in actions:
            self._play_routine(unless=Action.parse(action).kind)
            self.game.play(action)
        self._play_routine()
        return self

    def only(self, *actions):
        """Play *actions* and nothing else."""
        for action in actions:
            self.game.play(action)
        return self

    def skip_to(self, seat):
        """Idle until the next turn of *seat* starts. The Goblins draw a 1 for the eye tribe."""
        left = False
        while not (left and self.position["turn"] == seat and not self.allows("pass")):
            self.play(next(filter(self.allows, _IDLE), None) or min(self.legal()))
            left = left or self.position["turn"] != seat
        return self

    def draw_one(self):
        """The shortest start to the Goblins' turn."""
        return self.play("roll 1", "draw goblin 1", "assign eye")

    def copy(self):
        return Scene(self.game.copy(), self._faces)

    def allows(self, action):
        try:
            self.game.copy().play(action)
        except IllegalActionError:
            return False
        return True

    def legal(self, kind=None):
        return {str(each) for each in self.game.legal_actions() if kind in (None, each.kind)}

    def places(self, kind):
        """The places that the legal actions of this kind name."""
        return {each.place for each in self.game.legal_actions() if each.kind == kind}

    def odds(self):
        return {str(action): odds for action, odds in self.game.outcomes().items()}

    def seen_by(self, seat):
        return self.game.view(seat).to_json()

    @property
    def position(self):
        """The position with its secrets."""
        if self._read_at != self.game.step_count:
            self._read_at, self._position = self.game.step_count, self.game.to_json()["position"]
        return self._position

    @property
    def asked(self):
        """Who is to move, and the kind of decision, as in ``"knight: defeat"``."""
        return f"{self.game.to_move}: {self.position['decision']['kind']}"

    @property
    def result(self):
        result = self.game.result
        return result and (*result.winners, result.cause)

    @property
    def knight(self):
        return self.position["knight"]

    @property
    def hearts(self):
        return self.knight["hearts"]

    @property
    def dragon(self):
        return self.position["dragon"]

    @property
    def cave(self):
        return self.position["cave"]

    @property
    def monsters(self):
        return self.position["goblins"]["monsters"]

    @property
    def eggs(self):
        return [place_of(egg["at"]) for egg in self.position["goblins"]["eggs"]]

    @property
    def tiles(self):
        return {place_of(tile): tile for tile in self.position["tiles"]}

    @property
    def lit(self):
        return {place for place, tile in self.tiles.items() if tile["lit"]}

    def tribe(self, name):
        return self.position["goblins"]["tribes"][name]

    def at(self, name):
        """Where a piece is, or None if it is off the board."""
        position = self.position
        pieces = position | position["goblins"]["tribes"] | position["goblins"]["monsters"]
        if name in MONSTERS.values() and name not in pieces:
            return None
        return place_of(pieces[name]["at"])

    def _play_routine(self, unless=None):
        while self.game.to_move == "chance":
            outcomes = list(self.game.outcomes())
            kind = outcomes[0].kind
            if kind == unless or kind not in _ROUTINE:
                return
            if kind == "reveal" and len(outcomes) > 1:
                drawn = self._faces.get(place_of(self.position["decision"]["tile"]))
                outcomes = [drawn] if drawn else [o for o in outcomes if o.content == "empty"]
            elif kind == "draw-tile":
                outcomes.sort(key=self._troubles_the_cave)
            self.game.play(outcomes[0])

    def _troubles_the_cave(self, draw):
        held = self.cave["tiles"][:1]
        return draw.content in ("pit", "pool", "fire") or any(
            draw.content == tile["content"] or draw.shape == tile["shape"] for tile in held
        )


def new_game(*others, **keywords):
    """A game from its very start, for the Knight, the Goblins and the *others*."""
    seats = ["knight", "goblins", *others]
    return Scene(Game(seats=seats, components=COMPONENTS, chance="manual", seed=0, **keywords))


def board(drawing, *, turn="knight", options=None, components=None, **overrides):
    """The drawn position, with the seat whose *turn* it is free to act.

    The Dragon plays if it is drawn or `dragon` is given, and the Cave if `cave` is given. Keywords
    are keys of the position, of which `knight`, `goblins`, `dragon` and `cave` are merged with what
    is drawn; or the names of tribes, for their cards or keys; or of monsters, for their keys.
    *components* replaces keys of the tables that it names.
    """
    words = _read(drawing, cross="collapse" not in overrides)

    def drawn(letter):
        return [
            {"x": x, "y": y} for (x, y), word in words.items() for _ in range(word.count(letter))
        ]

    def where(letter):
        return {"at": drawn(letter)[0]} if drawn(letter) else {}

    tribes = {}
    for letter, name in TRIBES.items():
        given = overrides.pop(name, {})
        given = {"cards": given} if isinstance(given, list) else given
        tribes[name] = {"cards": [1] if drawn(letter) else []} | where(letter) | given
    monsters = {
        name: where(letter) | overrides.pop(name, {})
        for letter, name in MONSTERS.items()
        if drawn(letter)
    }
    eggs = [{"at": place} for place in drawn("0")]
    position = {
        "round": 2,
        "turn": turn,
        "decision": {"kind": f"{turn}-turn"},
        "knight": {"steps": int(turn == "knight")} | where("K") | overrides.pop("knight", {}),
        "goblins": {"tribes": tribes, "monsters": monsters, "eggs": eggs}
        | overrides.pop("goblins", {}),
    }
    if drawn("D") or "dragon" in overrides:
        dragon = {"cards": ["claw", "claw"], "moves": int(turn == "dragon")} | where("D")
        position["dragon"] = dragon | overrides.pop("dragon", {})
        if drawn("$"):
            position["dragon"]["gem"] = where("$") | {"value": overrides.pop("gem")}
    if "cave" in overrides:
        position["cave"] = {
            "tiles": [] if "collapse" in overrides else tiles(*_HAND),
            "cards": cards("heal 2", "damage 1", "poison"),
            "must_place": turn == "cave" and "collapse" not in overrides,
        } | overrides.pop("cave")
    position |= overrides
    return _open(position, words, options, components or {})


def collapsing(drawing, *, removals=3, **overrides):
    """The drawn position with a removal to choose. Every tile that is not drawn has been removed.

    The Pit must be drawn. If no Pillar is, the last one is under the Knight, where it stays.
    """
    turn = "cave" if "cave" in overrides else "knight"
    usual = {"turn": turn, "decision": {"kind": "collapse", "removals": removals}}
    if "I" not in drawing:
        drawing = drawing.replace("K", "KI")
    return board(drawing, **{"collapse": "running"} | usual | overrides)


def _read(drawing, *, cross):
    rows = [line.split() for line in drawing.strip().splitlines()]
    grid = {
        (x, -y): word for y, row in enumerate(rows) for x, word in enumerate(row) if word != "-"
    }
    if unknown := set("".join(grid.values())) - _LETTERS:
        raise ValueError(f"the drawing has unknown letters: {sorted(unknown)}")
    ((east, north),) = (place for place, word in grid.items() if "E" in word)
    words = {(x - east, y - north): word for (x, y), word in grid.items()}
    for arm in SIDES.values() if cross else ():
        words.setdefault(arm, "#")
    return words


def _walls(word):
    has = ("^" in word, word.endswith("|"), "_" in word, word.startswith("|"))
    return list(itertools.compress(SIDES, has))


def _face(word, spare_back):
    walls = _walls(word)
    shape = ("open", "one-wall", "corner", "dead-end")[len(walls)]
    return {
        "back": next((_BACKS[letter] for letter in word if letter in _BACKS), spare_back),
        "shape": "corridor" if walls in (["north", "south"], ["east", "west"]) else shape,
        "content": next((_CONTENTS[letter] for letter in word if letter in _CONTENTS), "empty"),
    }


def _open(position, words, options, changes):
    backs = itertools.cycle(TRIBES.values())
    faces = {place: _face(word, next(backs)) for place, word in words.items()}
    position["tiles"] = []
    for (x, y), word in words.items():
        if not set(word) & {"#", *_BACKS}:
            known = faces[x, y] | {"lit": True, "walls": _walls(word)}
        else:
            known = faces[x, y] if "cave" in position else {"back": faces[x, y]["back"]}
        position["tiles"].append({"x": x, "y": y} | known)

    used = [*faces.values(), *position.get("cave", {}).get("tiles", [])]
    special = {tile["content"]: tile for tile in used if tile["content"] in ("pit", "pool")}
    ordinary = [tile for tile in used if tile["content"] not in special]
    rest = _rest_of_the_set(ordinary)
    components = copy.deepcopy(COMPONENTS)
    for table, keys in changes.items():
        components[table] |= keys
    for back in TRIBES.values():
        components["tiles"][back] = [
            {"content": tile["content"], "shape": tile["shape"]}
            for tile in ordinary + rest
            if tile["back"] == back
        ]
    components["tiles"] |= {f"{name}_shape": tile["shape"] for name, tile in special.items()}
    if "collapse" in position:
        position["removed"] = rest + ([] if "pool" in special else tiles("moon open pool"))

    seats = ["knight", "goblins", *(seat for seat in ("dragon", "cave") if seat in position)]
    record = {"format": 2, "rules": 2, "game": "trove", "seats": seats, "seed": 0}
    record |= {"options": options, "components": components, "chance": "manual"}
    game = Game.from_json(record | {"start": position, "steps": []})
    reveals = {place: f"reveal {face['shape']} {face['content']}" for place, face in faces.items()}
    return Scene(game, reveals)


def _rest_of_the_set(used):
    """Tiles of the frozen set that bring *used* up to 39, with 3 Pillars and even backs."""
    spare = [
        {"back": back, "shape": kind["shape"], "content": kind["content"]}
        for back in TRIBES.values()
        for kind in COMPONENTS["tiles"][back]
        for _ in range(kind.get("count", 1))
    ]
    contents = Counter(tile["content"] for tile in used)
    rest = [tile for tile in spare if tile["content"] == "pillar"][contents["pillar"] :]
    barred = ("pillar", "spikes") if contents["spikes"] else ("pillar",)
    spare = [tile for tile in spare if tile["content"] not in barred]
    while len(used + rest) < 39:
        backs = Counter(tile["back"] for tile in used + rest)
        rest.append(min(spare, key=lambda tile: backs[tile["back"]]))
        spare.remove(rest[-1])
    return rest
