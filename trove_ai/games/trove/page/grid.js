// The cells of the board that can be clicked or reached with the arrow keys.
import { fill, s } from "../../dom.js";
import { centre, keyOf, STRIDES } from "./places.js";

const KEYS = { ArrowUp: "north", ArrowRight: "east", ArrowDown: "south", ArrowLeft: "west" };

export function createGrid({ activate, inspect }) {
  const element = s("g.cells");
  const cells = new Map();
  let current = "0,0";

  function makeCurrent(key) {
    current = key;
    for (const [each, { group }] of cells) group.setAttribute("tabindex", each === key ? 0 : -1);
  }

  function nearestToward(from, side) {
    const [dx, dy] = STRIDES[side];
    const ahead = ({ place }) => (place.x - from.x) * dx + (place.y - from.y) * dy;
    const aside = ({ place }) => Math.abs((place.x - from.x) * dy + (place.y - from.y) * dx);
    const distance = (cell) => ahead(cell) + 3 * aside(cell);
    return [...cells.values()]
      .filter((cell) => ahead(cell) > 0)
      .sort((a, b) => distance(a) - distance(b))[0];
  }

  function create(place) {
    const key = keyOf(place);
    const group = s("g.cell", {
      role: "button",
      "data-place": key,
      transform: `translate(${centre(place)})`,
      onclick: () => activate(place),
      onpointerenter: () => inspect(place),
      onfocus() {
        makeCurrent(key);
        inspect(place);
      },
      onkeydown(event) {
        if (event.key in KEYS) nearestToward(place, KEYS[event.key])?.group.focus();
        else if (event.key !== "Enter" && event.key !== " ") return;
        else if (!event.repeat) activate(place);
        event.preventDefault();
      },
    });
    cells.set(key, { place, group: element.appendChild(group) });
    return cells.get(key);
  }

  /** Each of `wanted` has a place, classes, a label, and `draw`, called only if its `look` is new. */
  function show(wanted, home) {
    const hadFocus = element.contains(document.activeElement);
    const keys = new Set(wanted.map(({ place }) => keyOf(place)));
    for (const [key, { group }] of cells) {
      if (keys.has(key)) continue;
      cells.delete(key);
      group.remove();
    }
    for (const { place, classes, label, look, draw } of wanted) {
      const cell = cells.get(keyOf(place)) ?? create(place);
      cell.group.setAttribute("class", ["cell", ...classes].filter(Boolean).join(" "));
      cell.group.setAttribute("aria-label", label);
      if (cell.look !== look) fill(cell.group, draw());
      cell.look = look;
    }
    makeCurrent(hadFocus && keys.has(current) ? current : keyOf(home));
    if (hadFocus) cells.get(current).group.focus({ preventScroll: true });
  }

  return { element, show };
}
