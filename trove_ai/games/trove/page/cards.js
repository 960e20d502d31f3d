// Cards, dice and hearts, beside text.
import { h, s } from "../../dom.js";
import { counted } from "../../text.js";
import { framed, icon } from "./art.js";

const PIPS = {
  1: [4],
  2: [2, 6],
  3: [2, 4, 6],
  4: [0, 2, 6, 8],
  5: [0, 2, 4, 6, 8],
  6: [0, 2, 3, 5, 6, 8],
};
const MOST_SHOWN = 12;

export const pictured = (selector, label, ...children) =>
  h(selector, { role: "img", "aria-label": label }, children);

export function die(value) {
  const pip = (cell) =>
    s("circle", { cx: (cell % 3) * 25 - 25, cy: Math.floor(cell / 3) * 25 - 25, r: 9 });
  const body = s("rect", { x: -48, y: -48, width: 96, height: 96, rx: 18 });
  return pictured("span.die", `a die showing ${value}`, framed(body, PIPS[value].map(pip)));
}

export const goblinCard = (size) =>
  pictured("span.playing-card", `a card of ${counted(size, "goblin")}`, size);

export function faceDown(count) {
  const backs = Array.from({ length: Math.min(count, MOST_SHOWN) }, () =>
    h("span.playing-card.face-down", "?"),
  );
  return (
    count > 0 &&
    pictured(
      "span.fan",
      counted(count, "hidden card"),
      backs,
      count > MOST_SHOWN && `+${count - MOST_SHOWN}`,
    )
  );
}

export const tribeCards = ({ cards, count }) => [
  cards.map(goblinCard),
  faceDown(count - cards.length),
];

export function hearts({ hearts: left, max_hearts: most }) {
  const icons = Array.from({ length: most }, (_, index) =>
    icon(index < left ? "heart" : "lost-heart"),
  );
  return pictured("span.hearts", `${left} of ${most} hearts`, icons);
}
