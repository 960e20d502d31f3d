// The pieces on the board. Each keeps its element, so that it glides from tile to tile.
import { fill, s } from "../../dom.js";
import { capital, counted } from "../../text.js";
import { use } from "./art.js";
import { centre, keyOf } from "./places.js";
import { gemName, MONSTERS, pieceName } from "./words.js";

/** Everything that stands on a tile: its id, picture, side, place, badge and words. */
export function piecesOf({ knight, goblins, dragon }) {
  const pieces = [{ id: "knight", side: "knight", at: knight.at, words: "The Knight" }];
  if (dragon) {
    const words = dragon.out ? "The Dragon" : "The Dragon, underground";
    pieces.push({
      id: "dragon",
      side: dragon.out ? "dragon" : "dragon.underground",
      at: dragon.at,
      words,
    });
  }
  for (const [id, { at, count }] of Object.entries(goblins.tribes)) {
    const words = `${capital(pieceName(id))}, with ${counted(count, "card")}`;
    pieces.push({ id, picture: "goblins", emblem: id, side: "goblins", at, badge: count, words });
  }
  for (const [id, { at, damage }] of Object.entries(goblins.monsters)) {
    const words = `${pieceName(id)}${damage ? `, with ${damage} damage` : ""}. ${MONSTERS[id].power}`;
    pieces.push({ id, side: "monster", at, words });
  }
  for (const [number, { at }] of goblins.eggs.entries()) {
    pieces.push({
      id: `egg-${number}`,
      picture: "egg",
      side: "thing",
      at,
      words: "A spider's egg",
    });
  }
  if (dragon?.gem) {
    const { at, value, claim } = dragon.gem;
    const words = `A gem, face down${value ? `: ${gemName(value)}` : ""}${claim ? `. The Dragon says it is ${gemName(claim)}` : ""}`;
    pieces.push({ id: "gem", side: "thing", at, words });
  }
  return pieces.filter((piece) => piece.at);
}

function token({ id, picture = id, emblem, side, badge }) {
  return s(
    `g.token.${side}`,
    side !== "thing" && s("circle.base", { r: 46 }),
    use(picture, side === "thing" ? 66 : 74),
    emblem && [s("circle.badge", { cx: -33, cy: -32, r: 22 }), use(emblem, 36, -33, -32)],
    badge && [s("circle.badge", { cx: 33, cy: 32, r: 22 }), s("text", { x: 33, y: 43 }, badge)],
  );
}

function spot(index, count) {
  if (count === 1) return { dx: 0, dy: 0, scale: 0.7 };
  if (count === 2) return { dx: index ? 20 : -20, dy: index ? 16 : -4, scale: 0.54 };
  const across = Math.ceil(Math.sqrt(count));
  const offset = (position) => ((position + 0.5) / across - 0.5) * 88;
  return {
    dx: offset(index % across),
    dy: offset(Math.floor(index / across)),
    scale: 0.95 / across,
  };
}

export function createPieces() {
  const element = s("g.pieces", { "aria-hidden": "true" });
  const drawn = new Map();

  function show(pieces) {
    for (const [id, group] of drawn) {
      if (pieces.some((piece) => piece.id === id)) continue;
      group.remove();
      drawn.delete(id);
    }
    for (const piece of pieces) {
      const group = drawn.get(piece.id) ?? s("g.piece", { "data-piece": piece.id });
      const together = pieces.filter((other) => keyOf(other.at) === keyOf(piece.at));
      const { dx, dy, scale } = spot(together.indexOf(piece), together.length);
      const [x, y] = centre(piece.at);
      group.style.transform = `translate(${x + dx}px, ${y + dy}px) scale(${scale})`;
      fill(group, token(piece));
      if (!drawn.has(piece.id)) drawn.set(piece.id, element.appendChild(group));
    }
  }

  return { element, show };
}
