// The words and picture on each action's button.
import { capital, counted, listed } from "../../text.js";
import { icon } from "./art.js";
import { goblinCard } from "./cards.js";
import { contentOf, keyOf, targetOf, tileAt } from "./places.js";
import { tileIcon } from "./tiles.js";
import * as words from "./words.js";

const { ARROWS, CONTENTS, MONSTERS, TRIBES, gemName, pieceName } = words;
const LAST = ["end", "stay", "pass"];

const withGems = ({ gems }) => (gems ? `, with the ${listed(gems)} gem` : "");

function route({ entry, via_pool: pool, spikes }) {
  const parts = [
    entry && `in from the ${entry}`,
    pool && "through the Pool",
    spikes && `over ${spikes} Spikes`,
  ];
  return capital(parts.filter(Boolean).join(", "));
}

function tribeSize({ count, cards, at }) {
  const total = cards.reduce((sum, size) => sum + size, 0);
  return count
    ? `${counted(total, "goblin")}, ${at ? `at ${keyOf(at)}` : "off the board"}`
    : "No cards yet";
}

function purchase({ item }, { knight, cave, components, options }) {
  const whole = options.cave_pays === "card";
  const goblin = whole ? "1 goblin card" : `1 goblin${cave?.credit ? ", already paid" : ""}`;
  const cost = components.knight.levels[knight.level_cards.length]?.cost;
  return {
    heart: ["Buy a heart", "3 gold", "heart"],
    step: ["Buy a step", "1 gold", "boot"],
    level: ["Level up", `${cost} gold. Heals you, and ends your turn`, "level"],
    card: ["Buy a card", "5 eaten gold", "claw"],
    tile: ["Lay an extra tile", goblin, "cave"],
    rotation: ["Rotate a lit tile", goblin, "cave"],
    removal: ["Remove an extra tile", goblin, "cave"],
  }[item];
}

function levelCard({ number, effect, amount }, { knight, components }) {
  const { levels } = components.knight;
  if (number) return levels.flatMap(({ cards }) => cards)[number - 1];
  return levels[knight.level_cards.length].cards.find((card) => {
    const [only, ...more] = card.effects ?? [card];
    return !card.name && !more.length && only?.effect === effect && only.amount === amount;
  });
}

function foeName({ foe, size }) {
  if (foe === "egg") return `an egg of ${size}`;
  return size ? `a ${foe} card of ${size}` : pieceName(foe);
}

// Each gives [label, help, picture], where a picture is a name or an element.
const BUTTONS = {
  step: (a) => [`Step ${a.direction} ${ARROWS[a.direction]}`, "", "boot"],
  trapdoor: (a) => [`Trapdoor to ${keyOf(a.place)}`, "", "trapdoor"],
  sprint: () => ["Sprint", "1 heart: run far over lit tiles", "boot"],
  bomb: (a) => [`Bomb ${a.direction}`, `${ARROWS[a.direction]} Opens that wall`, "bomb"],
  attack: () => ["Attack the Dragon", "Your best die against its one", "sword"],
  take: (a, view) => {
    const card = levelCard(a, view);
    return [words.ability(a, view), `and ${counted(card.hearts, "more heart")}`, "level"];
  },
  "defeat-all": () => ["Defeat all you can", "", "sword"],
  defeat: (a) => [`Defeat ${foeName(a)}`, "", a.foe],
  strike: (a) => [`Strike the ${pieceName(a.monster)}`, "Your points wound it for good", a.monster],
  assign: (a, view) => [
    `To the ${pieceName(a.tribe)}`,
    tribeSize(view.goblins.tribes[a.tribe]),
    a.tribe,
  ],
  move: (a, { goblins }) => [
    `Move the ${pieceName(a.piece)}`,
    TRIBES.includes(a.piece) ? tribeSize(goblins.tribes[a.piece]) : MONSTERS[a.piece][3],
    a.piece,
  ],
  spawn: (a) => [`Spawn the ${pieceName(a.tribe)}`, "No tribe moves after this", a.tribe],
  summon: (a) => {
    const [name, tribe, cost, power] = MONSTERS[a.monster];
    return [
      `Summon ${name}${a.at_snake ? " at the Snake" : ""}${withGems(a)}`,
      `${cost} ${tribe} goblins. ${power}`,
      a.monster,
    ];
  },
  to: (a) => [`Go to ${keyOf(a.place)}`, route(a)],
  pay: (a) => [`Pay a card of ${a.size}`, "", goblinCard(a.size)],
  discard: (a) => [`Lose a card of ${a.size}`, "to the Spikes", goblinCard(a.size)],
  bring: (a) => [`Bring the ${pieceName(a.piece)}`, "", a.piece],
  drop: (a) => [`Carry the ${pieceName(a.tribe)} to ${keyOf(a.place)}`, "", a.tribe],
  leave: (a) => [`Leave the ${pieceName(a.piece)} behind`],
  fly: (a) => [`Move to ${keyOf(a.place)}`, "", "wing"],
  play: (a, view) => [
    `Play ${a.cards.join(" + ")}`,
    words.dragonPlay(a.cards, view),
    a.cards.at(-1),
  ],
  lose: (a) => [`Give up a ${a.card}`, "", a.card],
  eat: (a) => [`Eat ${pieceName(a.monster)}`, "", a.monster],
  break: (a) => [`Break the ${a.direction} wall ${ARROWS[a.direction]}`, "", "claw"],
  "place-gem": () => ["Place a gem", "Bait: real treasure, or the Trap", "gem"],
  gem: (a) => [
    capital(gemName(a.gem)),
    a.gem === "trap" ? "Hurts whoever takes it" : "Gold for whoever takes it",
    "gem",
  ],
  claim: (a) => [a.gem === "nothing" ? "Say nothing" : `Say it is ${gemName(a.gem)}`],
  "pick-up-gem": (a) => [
    `Pick up the gem${a.tribe ? ` with the ${pieceName(a.tribe)}` : ""}`,
    "Worth 3 or 20, or the Trap",
    "gem",
  ],
  place: (a) => [`Lay a tile at ${keyOf(a.place)}`],
  lay: (a) => [
    CONTENTS[a.content][0],
    `${capital(words.shapeName(a.shape))}, ${a.back} back`,
    tileIcon(a),
  ],
  event: (a, view) => [words.caveCard(a, view), "", "event"],
  buy: (a, view) => {
    const [label, ...rest] = purchase(a, view);
    return [label + withGems(a), ...rest];
  },
  spend: (a) => [`A card of ${a.size}`, `with ${a.gold} gold`, goblinCard(a.size)],
  at: (a) => [`The tile at ${keyOf(a.place)}`],
  walls: ({ walls = [] }, view) => {
    const content = contentOf(tileAt(view, view.decision.tile));
    return [walls.length ? `Walls ${listed(walls)}` : "No walls", "", tileIcon({ content, walls })];
  },
  remove: (a) => [`Remove ${keyOf(a.place)}`],
  done: () => ["Spend no more", "Whoever is left hits you"],
  stay: () => ["Stay here"],
  pass: () => ["No gem this time"],
  end: () => ["End turn"],
};

export function describe(action, view) {
  const [label, help, picture] = BUTTONS[action.kind]?.(action, view) ?? [capital(action.text)];
  return {
    label,
    help,
    icon: typeof picture === "string" ? icon(picture) : picture,
    onBoard: targetOf(action, view) !== null,
    last: LAST.includes(action.kind),
  };
}
