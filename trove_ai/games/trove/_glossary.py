"""The rules in short: what the prompts, the terminal's help and the page's guide all quote."""

from typing import NamedTuple

from trove_core.games.trove.vocabulary import TILES as TILE_COUNT

PILLAR_COUNT = 3


class Monster(NamedTuple):
    name: str
    tribe: str
    price: int
    power: str
    #: The points that kill it, if they add up over several rolls.
    toughness: int | None = None


MONSTERS = {
    "bat": Monster("Giant Bat", "moon", 5, "Flies any distance in a line, carrying tribes."),
    "hobgoblin": Monster("Hobgoblin", "sun", 5, "Takes 10 points to kill, over many rolls.", 10),
    "frog": Monster("Pet Frog", "eye", 5, "One more goblin card each turn."),
    "snake": Monster(
        "Giant Snake", "moon", 10, "Moves 6. Tribes and monsters can appear on its tile."
    ),
    "troll": Monster("Troll", "sun", 10, "Moves 2. In a fight it dies only to a 1 or a 6."),
    "spider": Monster(
        "Queen Spider", "eye", 10, "Lays an egg each turn, which hatches under the Knight."
    ),
    "salamancer": Monster("Salamancer", "moon", 20, "Jumps to any tile, with everyone on its own."),
    "ogre": Monster(
        "Ogre",
        "sun",
        20,
        "Takes 30 points to kill. Alone, it keeps to the dark unless it attacks.",
        30,
    ),
    "hungry": Monster(
        "Hungry", "eye", 20, "Eats one of the Knight's dice in each turn that it attacks."
    ),
}
#: In gold.
PRICES = {"heart": 3, "step": 1}
#: How many tiles the Collapse takes in a turn, before bombs.
REMOVALS = 3

_FIRST_VISIT = "If the Knight lights it by walking in, {}. It is harmless after that."
#: The name and the meaning of what a tile can show.
TILES = {
    "entrance": (
        "Entrance",
        "Where the Knight starts, and the way out. Stepping here is free once a turn.",
    ),
    "empty": ("Empty", "The Knight gets her step back, once a turn for each such tile."),
    "wild": ("Wild goblin", _FIRST_VISIT.format("she fights one goblin card")),
    "event": ("Event", _FIRST_VISIT.format("a cave card is played and she stops")),
    "trapdoor": ("Trapdoor", "The Knight can step from here to any other lit Trapdoor."),
    "spikes": ("Spikes", "Entering costs the Knight a heart, and a tribe a card."),
    "fire": ("Fire", "When lit, it lights the dark tiles beyond its open sides."),
    "pillar": ("Pillar", "The game ends when the Collapse has taken all three."),
    "pool": (
        "Pool",
        "Heals the Knight by 3 once a turn. Here she can buy as many hearts as she likes.",
    ),
    "pit": (
        "Pit",
        "Where the Dragon climbs out. With no Dragon seat, it holds the Knight until she rolls "
        "a 6, which slays the dragon.",
    ),
}

GOALS = {
    "knight": "Find the Pit, roll a 6 there to slay the dragon, and get back to the Entrance.",
    "goblins": "Gather your tribes in the dark, and kill the Knight.",
    "dragon": "Light the Pit, climb out of it, and reach the Entrance.",
    "cave": f"Lay all {TILE_COUNT} tiles, then collapse until the three Pillars are gone.",
}
#: Those that differ when the Dragon is a seat.
GOALS_WITH_DRAGON = {"knight": "Kill the Dragon once it has climbed out of the Pit."}

LESSONS = {
    "knight": [
        "You get one step a turn, through any side without a wall. A dark tile lights up when you "
        "enter it. An empty tile gives the step back.",
        "Out of steps? A sprint costs a heart and crosses any number of lit tiles. A bomb opens a "
        "wall. Gold buys steps and hearts.",
        "In a fight you roll your dice and spend the total on enemy cards. While any enemy stands, "
        "you lose a heart and roll again.",
        "Beaten cards become gold. Save it for levels, which bring more hearts and abilities.",
        "The first time your hearts run out you revive where you stand, and any fight goes on. The "
        "second time, the Goblins win.",
    ],
    "goblins": [
        "Each turn a die gives you cards of 1 to 3 goblins, which you share among three tribes. "
        "Only you see their sizes.",
        "A tribe spawns on a dark tile with its symbol. From the next turn it runs any distance in "
        "the dark, and pays a goblin for each lit tile.",
        "Enter the Knight's tile to attack. Each of her rolls that leaves anyone standing costs "
        "her a heart, and then you may retreat.",
        "Cards that she beats make her richer, so strike in force. Goblins can also be spent on "
        "monsters.",
    ],
    "dragon": [
        "You start underground, where walls mean nothing. Each turn you draw a card, and may move "
        "once in a straight line.",
        "You play cards alone or in sets, and your turn lists what each set does. For most, the "
        "impact die decides which tiles around you are hit. The gold of eaten goblins buys cards.",
        "As soon as the Pit is lit you must go there and climb out. Walls then stop you, and the "
        "Knight can attack.",
        "Your cards are your life: you lose one whenever her best die beats yours.",
        "While underground you can lay a gem as bait, and say what you like about it. One of the "
        "three is a trap.",
    ],
    "cave": [
        "You supply every tile, remember what you laid, and turn each tile as it is lit. You also "
        "pick the card at each event.",
        "In your turn you lay one more tile. Goblin cards that the Knight spends come to you, and "
        "buy extra tiles, rotations and removals.",
        "Keep everyone else from winning, and lay the Pillars at the edge, where the Collapse "
        "reaches them first.",
    ],
}

COLLAPSE = (
    f"Once all {TILE_COUNT} tiles are down, three are removed at the end of each turn "
    "(only the Cave's, if it plays), and one more for each bomb that the Knight has used. "
    "Tiles without goblins go before "
    "those with, and then the most exposed. No removal may split the cave or cut a path between "
    "the Knight, the Dragon, the Pit and the Entrance. When the third Pillar goes, the Cave wins; "
    "without a Cave, everyone loses."
)
TRAP = (
    "The Trap kills the tribes and monsters on and beside its tile, and leaves a Knight there with "
    "one heart."
)
