// The tag on a ringed tile that says what going there costs, since a tap allows no hovering.
import { s } from "../../dom.js";
import { use } from "./art.js";
import { centre, keyOf } from "./places.js";

const PICTURES = { hearts: "heart", revive: "revive", goblins: "goblins", cards: "spikes" };
const PART = 46;

/** Goblins that are overpaid are as lost as those that are owed. */
function priceOf({ costs }) {
  const price = new Map();
  for (const { what, amount } of costs) {
    const picture = PICTURES[what === "change" ? "goblins" : what];
    if (picture) price.set(picture, (price.get(picture) ?? 0) + amount);
  }
  return [...price];
}

const total = (move) => priceOf(move).reduce((sum, [, amount]) => sum + amount, 0);

/** Of several `moves` to one place it shows the cheapest. A click then lists them all. */
export function priceTag(place, moves) {
  const [move] = moves.toSorted(
    (a, b) => a.warnings.length - b.warnings.length || total(a) - total(b),
  );
  const parts = priceOf(move).map(([picture, amount]) => [
    s("text", { x: -10, y: 10 }, amount),
    s("g", { transform: "translate(11 0)" }, use(picture, 26)),
  ]);
  if (move.warnings.length) parts.unshift(s("text", { y: 10 }, "⚠"));
  const width = PART * parts.length + 4;
  const [x, y] = centre(place);
  return (
    parts.length > 0 &&
    s(
      move.warnings.length ? "g.price.warned" : "g.price",
      { "data-at": keyOf(place), transform: `translate(${x} ${y - 30})` },
      s("rect", { x: -width / 2, y: -17, width, height: 34, rx: 9 }),
      parts.map((part, index) =>
        s("g", { transform: `translate(${PART * (index - (parts.length - 1) / 2)} 0)` }, part),
      ),
    )
  );
}
