// What each decision asks, and what a person should know to answer it.
import { counted, listed } from "../../text.js";
import { effectOf, goal, titled, titleOf } from "./words.js";

const ON_CELLS = /meadow|field|cavern|tunnel|pasture|stable|mine/;
const CLICK_CELLS = "To build, click the ringed cells of your home board.";

function placing(view) {
  const ready = view.players[view.turn].people.filter(({ at }) => at === "home").length;
  const notes = [
    `Click a ringed action space. You have ${ready} at home, and the weakest weapon goes first.`,
    view.round === 1 && goal(view.turn, view.seats),
    view.turn === "adventurers" && "Of the goods lying on a space, an Adventurer takes only rubies.",
  ];
  const { person } = view.decision;
  if (person) return [`Place person ${person}`, "Click a ringed action space."];
  return ["Place a person", notes.filter(Boolean).join(" ")];
}

function working(view) {
  const { space, parts = [] } = view.decision;
  const notes = [
    parts.length ? `${effectOf(space, view)}.` : "Nothing is left to do here.",
    parts.some((part) => ON_CELLS.test(part)) && CLICK_CELLS,
    parts.some((part) => /furnish|dwelling/.test(part)) && "Any tile that you can build is ringed.",
    parts.includes("expedition") && "An armed person sets out by picking its first loot.",
  ];
  return [titleOf(space, view), notes.filter(Boolean).join(" ")];
}

const QUESTIONS = {
  place: placing,
  work: working,
  imitate: () => ["Choose a space to copy", "Click a ringed action space."],
  keep: (view) => [
    `Keep the goods on ${titleOf(view.decision.space, view)}?`,
    "So many have piled up that they are cleared away, unless you pay a ruby.",
  ],
  choose: () => ["Reap or breed?", "This harvest allows only one. You feed your people either way."],
  feed: ({ components }) => [
    "Feed your people",
    `Trade first if you are short: each missing food costs ${components.points.begging} points.`,
  ],
  breed: () => ["Breed your animals", "Each kind with two or more gains one, if there is room."],
  "breed-two": () => ["Breed up to two kinds", "Each needs a pair, and room for the young one."],
  finish: () => ["Last trades", "The game is scored next. Rubies can still fill gaps on your farm."],
  loot: ({ decision }) => [
    `Pick loot: ${counted(decision.picks, "pick")} left`,
    "A stronger weapon reaches better loot, and each expedition strengthens it by 1.",
  ],
  "make-room": () => [
    "Your animals do not all fit",
    "Turn some into food, or trade, until the rest have room.",
  ],
  trade: () => ["Choose a trade", "Trades cost no turn."],
  "spend-gold": () => ["Buy food with gold", "You get one food fewer than the gold you spend."],
  discard: () => ["The Goblin drops something", "Choose which of the goods is lost."],
  build: ({ decision: { parts } }) => [
    `Build: ${listed(parts.map(titled))}`,
    ON_CELLS.test(parts[0]) ? CLICK_CELLS : "Click a ringed furnishing.",
  ],
  sow: () => ["Sow", "One grain grows into 3, and any other seed into 2. Each harvest reaps one."],
  site: (view) => [
    `Place the ${titleOf(view.decision.tile, view)}`,
    `${effectOf(view.decision.tile, view)}. Click a ringed cell of your home board.`,
  ],
  pay: (view) => [`Pay for the ${titleOf(view.decision.tile, view)}`, "Choose one of these prices."],
  fetch: ({ decision }) => [
    `Where does the ${decision.good} come from?`,
    "An Adventurer's loot is taken off the action spaces while they have any.",
  ],
  "house-goblin": () => [
    "House the Goblin",
    "It brings a free Dwelling. Click a ringed cell of your home board.",
  ],
  strengthen: () => ["Strengthen a weapon", "The Treasure adds up to 4 to one weapon."],
};

export function prompt(view) {
  const [title, help] = QUESTIONS[view.decision.kind](view);
  return { title, help };
}
