// Places on the board: x runs east and y north from the Entrance.
export const TILE = 100;
export const STRIDES = { north: [0, 1], east: [1, 0], south: [0, -1], west: [-1, 0] };

export const keyOf = (place) => `${place.x},${place.y}`;

export const samePlace = (one, other) => !!one && !!other && keyOf(one) === keyOf(other);

export const beside = ({ x, y }, side) => ({ x: x + STRIDES[side][0], y: y + STRIDES[side][1] });

/** The middle of the tile in the drawing, whose y runs south. */
export const centre = ({ x, y }) => [x * TILE, -y * TILE];

export const tileAt = (view, place) => view.tiles.find((tile) => samePlace(tile, place));

export const contentOf = (tile) => (tile.x === 0 && tile.y === 0 ? "entrance" : tile.content);

/** The place to click for an action, if it has one. */
export function targetOf(action, view) {
  if (action.kind === "step") return beside(view.knight.at, action.direction);
  return action.place ?? null;
}

/** The place that the pending decision is about. */
export function subjectOf({ decision, goblins }) {
  const piece = decision?.piece ?? decision?.tribe;
  const mover = goblins.tribes[piece] ?? goblins.monsters[piece];
  return decision?.tile ?? decision?.at ?? decision?.to ?? mover?.at ?? null;
}
