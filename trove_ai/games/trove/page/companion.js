// What the companion's page asks of Trove, besides its board.
import { s } from "../../dom.js";
import { framed, icon } from "./art.js";
import { die, goblinCard } from "./cards.js";
import { actionIcon } from "./icons.js";
import { tileIcon } from "./tiles.js";

/** A face of the impact die, with north up. */
function impactFace({ face }, view) {
  const marks = [...view.components.dragon.impact[face - 1].replaceAll(" ", "")];
  const cell = (mark, index) =>
    s("rect", {
      x: (index % 3) * 33 - 48,
      y: Math.floor(index / 3) * 33 - 48,
      width: 30,
      height: 30,
      fill: mark === "x" ? "#f4c05a" : "#473d5a",
    });
  return framed(marks.map(cell));
}

const PICTURES = {
  roll: ({ dice }) => dice.map(die),
  show: ({ sizes }) => sizes.map(goblinCard),
  impact: impactFace,
  reveal: tileIcon,
  back: ({ back }) => icon(back),
  lay: ({ back }) => icon(back),
};
const WORDLESS = ["roll", "show", "walls"];

export default {
  /** The picture on an action's button, and whether it says all. */
  look: (action, view) => ({
    picture: (PICTURES[action.kind] ?? actionIcon)(action, view),
    wordless: WORDLESS.includes(action.kind),
  }),
  /** The words on the button that leaves these options to the app. */
  drawLabel: ([{ action }]) =>
    ["roll", "impact"].includes(action.kind) ? "Roll for us" : "Draw for us",
  /** Whether it does not matter in which order a run of such steps is carried out. */
  inAnyOrder: (action) => action?.kind === "assign",
};
