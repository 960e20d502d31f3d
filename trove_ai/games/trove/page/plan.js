// A hint's line on the board: a number on each place that it names, and the Knight's way.
import { s } from "../../dom.js";
import { beside, centre, keyOf } from "./places.js";

const LETTER = 14;

export function planMarks({ view, line = [] }) {
  const way = [view.knight.at];
  const marks = new Map();
  for (const [index, action] of line.entries()) {
    const place = action.kind === "step" ? beside(way.at(-1), action.direction) : action.place;
    if (!place) continue;
    if (view.seat === "knight" && ["step", "to", "trapdoor"].includes(action.kind)) way.push(place);
    if (!marks.has(keyOf(place))) marks.set(keyOf(place), { place, numbers: [] });
    marks.get(keyOf(place)).numbers.push(index + 1);
  }
  function mark({ place, numbers }) {
    const words = line.length > 1 ? numbers.join() : "★";
    const width = (words.length + 1.4) * LETTER;
    return s(
      "g.plan-mark",
      { "data-at": keyOf(place), transform: `translate(${centre(place)})` },
      s("rect", { x: 46 - width, y: 12, width, height: 34, rx: 17 }),
      s("text", { x: 46 - width / 2, y: 38 }, words),
    );
  }
  return [
    way.length > 2 && s("polyline.plan-path", { points: way.map(centre).join(" ") }),
    [...marks.values()].map(mark),
  ];
}
