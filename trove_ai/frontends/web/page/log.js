// The game so far, in words.
import { h } from "./dom.js";

export function createLog(game) {
  const list = h("ol");
  const scroller = h("div.log-lines", { role: "log", tabindex: 0, "aria-label": "Log" }, list);
  const shown = [];

  function line(step) {
    const chance = step.mover === "chance";
    return h(
      chance ? "li.chance" : "li",
      !chance && game.seatIcon(step.mover),
      h("span", step.text),
    );
  }

  return {
    element: h("section.log", h("h2", "What happened"), scroller),
    show(steps) {
      while (shown.length && shown.at(-1) !== steps[shown.length - 1]) {
        shown.pop();
        list.lastChild.remove();
      }
      const fresh = steps.slice(shown.length);
      shown.push(...fresh);
      list.append(...fresh.map(line));
    },
  };
}
