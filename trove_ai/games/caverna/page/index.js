// Caverna's module. ../plain.js says what each part is for.
import { loadStyles, s } from "../../dom.js";
import { icon, installArt, use } from "./art.js";
import { createBoard } from "./board.js";
import { picksSpace, picksTile } from "./cards.js";
import { guide } from "./guide.js";
import { actionIcon } from "./icons.js";
import { goal, titled } from "./words.js";

installArt();
await Promise.all(
  ["layout.css", "pieces.css"].map((name) => loadStyles(new URL(name, import.meta.url))),
);

const PAUSES = { place: 1.4, reveal: 1.5, marker: 1.5, treasure: 2, trade: 0.2, end: 0.3 };
const BANNER = ["forest", "sheep", "adventurers", "dwarves", "ruby", "cavern"];

const dwarves = (count) =>
  Array.from({ length: count }, (_, index) => (count > 1 ? `dwarves-${index + 1}` : "dwarves"));

export default {
  title: "Caverna",
  blurb:
    "Clear a forest, dig out a mountain, and raise a family that you can feed. For one to seven, with or without the Adventurers.",
  credit:
    "Caverna is by Uwe Rosenberg, The Forgotten Folk by Alex Wilber and Uwe Rosenberg, and its Adventurers by Grzegorz Kobiela and Klemens Franz. This is an unofficial version, with its own words and art.",
  banner: () =>
    s(
      "svg",
      { viewBox: "0 0 650 104", "aria-hidden": "true" },
      BANNER.map((name, index) => use(name, 110 * index)),
    ),
  lineUps: [2, 1, 3, 4, 5, 6, 7].flatMap((count) => [
    ["adventurers", ...dwarves(count - 1)],
    dwarves(count),
  ]),
  lineUpName: (seats) =>
    seats.length === 1
      ? `Solo, as the ${titled(seats[0])}`
      : `${seats.length} seats, ${seats.includes("adventurers") ? "with Adventurers" : "all Dwarves"}`,
  seatName: titled,
  seatIcon: (seat) => icon(seat),
  goal,
  guide,
  actionIcon,
  isOnBoard: (action) => Boolean(action.cell) || picksSpace(action) || picksTile(action),
  boardHelp(actions) {
    const places = [
      actions.some(picksSpace) && "action space",
      actions.some(picksTile) && "furnishing",
      actions.some(({ cell }) => cell) && "cell of your home board",
    ];
    return `Pick a ringed ${places.filter(Boolean).join(" or ")}.`;
  },
  isLast: ({ kind }) => ["done", "end"].includes(kind),
  optionsArePublic: () => true,
  pause: ({ action }) => PAUSES[action.kind] ?? 0.7,
  createBoard,
};
