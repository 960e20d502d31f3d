// The game so far, in words. Routine steps are left out, and a repeated one is counted.
import { h } from "./dom.js";

/** Each has a step, and how many times in a row its words were told. */
function runsOf(steps) {
  const runs = [];
  for (const step of steps.filter(({ routine }) => !routine)) {
    if (runs.at(-1)?.step.text === step.text) runs.at(-1).count += 1;
    else runs.push({ step, count: 1 });
  }
  return runs;
}

export function createLog(game) {
  const list = h("ol");
  const scroller = h("div.log-lines", { role: "log", tabindex: 0, "aria-label": "Log" }, list);
  let shown = [];

  function line({ step, count }) {
    const chance = step.mover === "chance";
    return h(
      chance ? "li.chance" : "li",
      !chance && game.seatIcon(step.mover),
      h("span", count > 1 ? `${step.text.replace(/\.$/, "")} (${count} times).` : step.text),
    );
  }

  return {
    element: h("section.log", h("h2", "What happened"), scroller),
    show(steps) {
      const runs = runsOf(steps);
      const same = (run, index) =>
        run.step === runs[index]?.step && run.count === runs[index].count;
      const kept = shown.findLastIndex(same) + 1;
      while (list.children.length > kept) list.lastChild.remove();
      list.append(...runs.slice(kept).map(line));
      shown = runs;
    },
  };
}
