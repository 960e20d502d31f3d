// What things are called, and what they do. The words of cards come with the view.
import { capital } from "../../text.js";

export const TRIBES = ["moon", "sun", "eye"];
export const ARROWS = { north: "↑", east: "→", south: "↓", west: "←" };

export const CONTENTS = {
  entrance: [
    "Entrance",
    "Where the Knight starts, and the way out. Stepping here is free once a turn.",
  ],
  empty: ["Empty", "The Knight gets her step back, once a turn for each such tile."],
  wild: [
    "Wild goblin",
    "If the Knight lights it by walking in, she fights one goblin card. Harmless after that.",
  ],
  event: [
    "Event",
    "If the Knight lights it by walking in, a cave card is played and she stops. Harmless after that.",
  ],
  trapdoor: ["Trapdoor", "The Knight can step from here to any other lit Trapdoor."],
  spikes: ["Spikes", "Entering costs the Knight a heart, and a tribe a card."],
  fire: ["Fire", "When lit, it lights the dark tiles beyond its open sides."],
  pillar: ["Pillar", "The game ends when the Collapse has taken all three."],
  pool: [
    "Pool",
    "Heals the Knight by 3 once a turn. Here she can buy as many hearts as she likes.",
  ],
  pit: ["Pit", "The dragon's lair, and its way to the surface."],
};

export const MONSTERS = {
  bat: ["Giant Bat", "moon", 5, "Flies any distance in a line, carrying tribes."],
  hobgoblin: ["Hobgoblin", "sun", 5, "Takes 10 points to kill, over any number of rolls."],
  frog: ["Pet Frog", "eye", 5, "One more goblin card each turn."],
  snake: ["Giant Snake", "moon", 10, "Moves 6. Tribes and monsters can appear on its tile."],
  troll: ["Troll", "sun", 10, "Moves 2. Dies only when a die shows 1 or 6."],
  spider: ["Queen Spider", "eye", 10, "Lays an egg each turn, which hatches under the Knight."],
  salamancer: ["Salamancer", "moon", 20, "Jumps to any tile, with everyone on its own."],
  ogre: [
    "Ogre",
    "sun",
    20,
    "Takes 30 points to kill. Alone, it keeps to the dark unless it attacks.",
  ],
  hungry: ["Hungry", "eye", 20, "Eats one of the Knight's dice in each turn that it attacks."],
};

export const ENDINGS = {
  "knight-returned": "The Knight slew the dragon and made it back to the Entrance.",
  "dragon-died": "The Dragon lost its last card.",
  "knight-died": "The Knight fell, with no Revive left.",
  "dragon-escaped": "The Dragon reached the Entrance and flew free.",
  "pillars-removed": "The third Pillar is gone, and the Cave has buried everyone.",
  "cave-in": "The third Pillar is gone, and the cave has fallen on everyone.",
  "round-limit": "The last round is over.",
};

export function goal(seat, seats) {
  const quest = seats.includes("dragon")
    ? "Kill the Dragon once it has climbed out of the Pit."
    : "Find the Pit, roll a 6 there to slay the dragon, and get back to the Entrance.";
  return {
    knight: quest,
    goblins: "Gather your tribes in the dark, and kill the Knight.",
    dragon: "Light the Pit, climb out of it, and reach the Entrance.",
    cave: "Lay all 41 tiles, then collapse until the three Pillars are gone.",
  }[seat];
}

export const pieceName = (piece) =>
  TRIBES.includes(piece) ? `${piece} tribe` : MONSTERS[piece]?.[0];

export const gemName = (gem) => (gem === "trap" ? "the Trap" : `the gem worth ${gem}`);

export const shapeName = (shape) => shape.replace("-", " ");

const cardName = ({ effect, amount, number }) =>
  number ? `card ${number}` : amount ? `${effect} ${amount}` : effect;

export const ability = (card, view) => capital(view.words.level_cards[cardName(card)]);

export const caveCard = (card, view) => capital(view.words.cave_cards[cardName(card)]);

/** What the Dragon's cards do when played together now. */
export const dragonPlay = (cards, view) =>
  capital(view.words.dragon_plays[[...cards].sort().join(" ")]);

export const seatName = (seat) => capital(seat);
