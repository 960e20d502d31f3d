// Each kind of decision as a question, with the rule that a newcomer needs to answer it.
import { capital, counted } from "../../text.js";
import { keyOf } from "./places.js";
import { MONSTERS, pieceName, TRIBES } from "./words.js";

const TRIBE_MOVE =
  "Dark tiles are free, and each lit one costs a goblin. Go onto the Knight to attack her.";

function knightTurn({ knight }) {
  if (knight.halted) return "The event has stopped you for this turn.";
  if (!knight.steps) return "You have no steps left, but you can still pay to go on.";
  return `You have ${counted(knight.steps, "step")}. Pick a ringed tile to walk there: a dark one lights up as you enter.`;
}

function dragonTurn({ dragon, tiles }) {
  const pitLit = tiles.some((tile) => tile.lit && tile.content === "pit");
  const aim = dragon.out
    ? "Make for the Entrance."
    : pitLit
      ? "The Pit is lit, so you must head for it."
      : "Flames light tiles, which is how you find the Pit.";
  return `${aim} ${dragon.moves ? "Pick a ringed tile to move in a straight line. " : ""}Your cards are also your life.`;
}

// Each gives [title, help].
const QUESTIONS = {
  "knight-turn": (_, view) => ["Your turn, Knight", knightTurn(view)],
  "level-card": () => [
    "Choose your new ability",
    "It works for as long as its card has a heart left.",
  ],
  sprint: () => ["Sprint to where?", "Pick a ringed tile. Spikes and the Pool act on the way."],
  defeat: (d) => [
    `Fight! Spend ${counted(d.points, "point")}`,
    "A card falls to as many points as its size. If any enemy is left standing, you lose a heart and roll again.",
  ],
  rotate: (d) => [
    `Turn the tile at ${keyOf(d.tile)}`,
    "Choose where its walls go. New dark tiles appear beyond its open sides.",
  ],
  collapse: (d) => [
    `Remove ${counted(d.removals, "tile")}`,
    "Pick a ringed tile. Point at any other to see why it must stay. The third Pillar to go ends the game.",
  ],
  "goblins-turn": () => [
    "Your turn, Goblins",
    "Move your tribes first, then spawn and summon. A tribe hurts the Knight only if her roll cannot clear all of its cards.",
  ],
  assign: (_, { goblins }) => [
    `Who gets this card of ${goblins.drawn}?`,
    "It stays with that tribe. The others see how many cards a tribe has, but not their sizes.",
  ],
  "assign-event": () => [
    "Who gets this event?",
    "It is read only after you choose, and may help or harm.",
  ],
  move: (d) => [
    `Move the ${pieceName(d.piece)}`,
    `Pick a ringed tile. ${TRIBES.includes(d.piece) ? TRIBE_MOVE : MONSTERS[d.piece][3]}`,
  ],
  travel: (d) => [
    `Does the ${pieceName(d.passenger)} come along?`,
    `The ${pieceName(d.piece)} is going to ${keyOf(d.to)}. Passengers travel free.`,
  ],
  retreat: (d) => [
    `Retreat with the ${pieceName(d.piece)}?`,
    "Pick a ringed tile to get away, or stay for her next roll.",
  ],
  spawn: (d) => [
    `Where does the ${pieceName(d.tribe)} appear?`,
    "Pick a ringed tile. The tribe can move from your next turn.",
  ],
  pay: (d) => [
    d.goblins ? `Pay ${counted(d.goblins, "goblin")}` : "The Spikes take a card",
    `${capital(pieceName(d.tribe))} cards go whole, with no change.${d.summons || !d.goblins ? "" : " The Knight gets them as loot."}`,
  ],
  "dragon-turn": (_, view) => ["Your turn, Dragon", dragonTurn(view)],
  "dragon-loses": (d) => [
    `Give up ${counted(d.cards, "card")}`,
    "The Knight's blow has landed. With no cards left, you die.",
  ],
  "eat-monster": () => [
    "Eat which monster?",
    "A die then says how many cards you draw, and your turn ends.",
  ],
  "light-choice": () => [
    "Light which tile?",
    "Pick a ringed tile. The odds over the board show where the Pit may be.",
  ],
  "break-wall": () => ["Break which wall?", "It stays open for good."],
  "free-move": () => ["You have shaken her off", "Pick a ringed tile for a free move, or stay."],
  "gem-offer": () => [
    "Place a gem before this turn?",
    "A gem lures the Knight or a tribe toward it. Only you know if it is the Trap.",
  ],
  "gem-choice": () => [
    "Which gem?",
    "The Trap kills the tribes and monsters on and beside its tile, and leaves a Knight there one hit from death.",
  ],
  "gem-tile": () => ["Where does the gem go?", "Pick a ringed tile."],
  "gem-claim": () => ["What do you tell the others?", "You may lie."],
  "rotate-choice": () => ["Rotate which tile?", "Pick a ringed tile."],
  "cave-turn": (_, { cave }) => [
    "Your turn, Cave",
    cave.must_place
      ? "Pick a ringed space to lay a tile there. The Collapse starts once all 41 are down."
      : "Spend goblin cards on extra actions, or end your turn.",
  ],
  "call-tile": (d) => [
    `Which tile goes at ${keyOf(d.at)}?`,
    "It lies face down, and only you will know it. A Pit, Pool or Fire in your hand must go first.",
  ],
  "place-set": () => [
    "Three of a kind",
    "Your tiles match, so all three go down. Pick a ringed space for the next one.",
  ],
  event: () => ["Play a card on the Knight", "She has walked into an event."],
  spend: (_, { options }) => [
    "Pay with which card?",
    `${options.cave_pays === "card" ? "Any one will do." : "Each goblin on it buys an action this turn."} If the Dragon is playing, it gets the card's gold.`,
  ],
};

export function prompt(view) {
  const [title, help] = QUESTIONS[view.decision.kind]?.(view.decision, view) ?? ["Your move", ""];
  return { title, help };
}
