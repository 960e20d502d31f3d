// Trove's module. ../plain.js says what each part is for.
import { loadStyles, s } from "../../dom.js";
import { icon, installArt, use } from "./art.js";
import { createBoard } from "./board.js";
import { guide } from "./guide.js";
import { actionIcon } from "./icons.js";
import { targetOf } from "./places.js";
import { drawTile } from "./tiles.js";
import { goal } from "./words.js";

installArt();
await Promise.all(
  ["board.css", "panels.css"].map((name) => loadStyles(new URL(name, import.meta.url))),
);

const PAUSES = {
  roll: 1.5,
  event: 2.5,
  "goblin-event": 2.5,
  impact: 1.8,
  reveal: 1.4,
  "find-gem": 2.5,
  claim: 2,
  show: 1.5,
  back: 0.3,
  lay: 0.5,
  gold: 0.5,
  end: 0.5,
  pass: 0.3,
  assign: 0.4,
};

function banner() {
  const lit = (content, walls) => ({ x: 1, y: 0, lit: true, content, walls });
  const scenery = [
    [{ back: "moon" }, "goblins"],
    [lit("fire", ["north"])],
    [lit(null, ["north", "south"]), "knight"],
    [lit("pit", [])],
    [{ back: "sun" }, "dragon"],
  ];
  const tile = ([each, figure], index) =>
    s(
      figure ? "g.occupied" : "g",
      { transform: `translate(${50 + 100 * index} 52)` },
      drawTile(each),
      figure && use(figure, 64),
    );
  return s("svg", { viewBox: "0 0 500 104", "aria-hidden": "true" }, scenery.map(tile));
}

export default {
  title: "Trove",
  blurb:
    "A knight, a horde of goblins, a dragon and the cave itself, each with its own rules and its own way to win. The page teaches you as you play.",
  credit:
    "Trove was designed by David Somerville. This is an unofficial version, with its own art and its own reconstruction of the cards and tiles.",
  banner,
  lineUps: [
    ["knight", "goblins"],
    ["knight", "goblins", "dragon"],
    ["knight", "goblins", "cave"],
    ["knight", "goblins", "dragon", "cave"],
  ],
  seatIcon: (seat) => icon(seat),
  goal,
  guide,
  actionIcon,
  isOnBoard: (action, view) => targetOf(action, view) !== null,
  boardHelp: ([{ kind }]) =>
    kind === "remove"
      ? "Pick a ringed tile, or any other to see why it must stay."
      : `Pick a ringed ${kind === "place" ? "space" : "tile"}.`,
  isLast: ({ kind }) => ["end", "stay", "pass"].includes(kind),
  optionsArePublic: ({ seat, decision }) =>
    seat === "knight" || ["rotate", "collapse"].includes(decision.kind),
  pause: ({ action }) => PAUSES[action.kind] ?? (action.kind.startsWith("draw") ? 0.3 : 1),
  createBoard,
};
