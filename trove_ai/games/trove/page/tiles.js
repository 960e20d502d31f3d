// Draws one tile, around (0, 0).
import { s } from "../../dom.js";
import { framed, use } from "./art.js";
import { contentOf } from "./places.js";

const TURNS = { north: 0, east: 90, south: 180, west: 270 };
const SHAPE_WALLS = {
  open: [],
  "one-wall": ["north"],
  corner: ["north", "west"],
  corridor: ["east", "west"],
  "dead-end": ["north", "east", "west"],
};
const CRACKS = [
  "M-34 22l12-5 7 6M20-30l6 9 10 1",
  "M-30-24l9 7-2 9M14 32l11-6 8 3",
  "M24 14l8 7-1 10M-18-34l-7 8-10-1",
];

export const square = (selector, half = 48) =>
  s(`rect.${selector}`, { x: -half, y: -half, width: 2 * half, height: 2 * half, rx: 7 });

const onSide = (side, ...shapes) => s("g", { transform: `rotate(${TURNS[side]})` }, shapes);

const wall = (side) =>
  onSide(
    side,
    s("path.wall", { d: "M-49-49h98v13l-11 3-13-3-14 4-15-4-13 3-17-3-15 2z" }),
    s("path.mortar", { d: "M-29-47l-2 10M-8-47l2 10M12-47l-1 11M32-47l2 11" }),
  );

const rubble = (side) =>
  onSide(
    side,
    s("path.wall", {
      d: "M-49-49h17l4 8-8 7-13-1zM49-49H32l-4 7 7 8 14-1zM-18-42l6-2 2 5-6 2zM10-40l5-4 4 5-5 3z",
    }),
  );

function sides(walls, gaps = []) {
  return walls.map((side) => (gaps.includes(side) ? rubble(side) : wall(side)));
}

function face(content, variety) {
  const size = { empty: 34, entrance: 62, pit: 76, pool: 72 }[content] ?? 54;
  return [
    square("floor"),
    s("path.crack", { d: CRACKS[variety % CRACKS.length] }),
    content && s(`g.content.${content}`, use(content, size)),
  ];
}

export function drawTile(tile) {
  if (tile.lit) {
    return [
      face(contentOf(tile), Math.abs(tile.x * 2 + tile.y)),
      sides(tile.walls ?? [], tile.gaps),
    ];
  }
  return [
    square(`back.${tile.back}`),
    square("inlay", 40),
    s("g.content.symbol", use(tile.back, 42)),
    // The Cave remembers what it laid.
    tile.content &&
      s("g.remembered", s("circle", { cx: -27, cy: 27, r: 18 }), use(tile.content, 27, -27, 27)),
  ];
}

/** A face-up tile beside text. Without `walls`, its shape is drawn in any rotation. */
export function tileIcon({ content, shape, walls = SHAPE_WALLS[shape] ?? [] }) {
  const picture = framed(face(content, 0), sides(walls));
  picture.classList.add("tile-icon");
  return picture;
}
