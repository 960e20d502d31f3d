// A bar of each seat's chance of winning, judged from the viewer's own view.
import { call, sleep } from "./api.js";
import { fill, h } from "./dom.js";
import { recall, remember } from "./memory.js";
import { percent } from "./text.js";

const COLOURS = 7;
const RETRY_MS = 1500;

/** The `button` that turns it on, and its `element`. A lone seat has nobody to beat, and gets neither. */
export function createChances(game, seats) {
  const contested = seats.length > 1;
  const element = h("div.chances", { role: "group", "aria-label": "Chances of winning" });
  const button = h("button", { onclick: toggle }, "Chances");
  let wanted = contested && recall("chances", false);
  let [view, judged] = [null, null];
  let asking = Promise.resolve();

  function toggle() {
    remember("chances", (wanted = !wanted));
    show(view);
  }

  function draw(chances) {
    const coloured = (tag, index) => h(`${tag}.series-${index % COLOURS}`);
    const share = (seat, index) => {
      const part = coloured("span", index);
      part.style.width = `${100 * chances[seat]}%`;
      return part;
    };
    const figure = (seat, index) =>
      h("li", coloured("i", index), `${game.seatName(seat)} `, h("b", percent(chances[seat])));
    fill(element, h("div.shares", seats.map(share)), h("ul", seats.map(figure)));
  }

  async function judge() {
    const asked = view;
    if (element.hidden || asked === judged) return;
    try {
      draw((await call("chances", { body: { view: asked } })).chances);
      judged = asked;
    } catch (error) {
      fill(element, h("small", "The chances cannot be judged just now."));
      if (error.passing) sleep(RETRY_MS).then(() => show(view));
    }
  }

  /** With null, as when the game is over, there is nothing to judge. */
  function show(next) {
    view = next;
    button.setAttribute("aria-pressed", wanted);
    button.hidden = !contested || !view;
    element.hidden = !wanted || !view;
    asking = asking.then(judge);
  }

  show(null);
  // The server runs only a few searches at once, so a hint waits until this one is `settled`.
  return { button, element, show, settled: () => asking };
}
