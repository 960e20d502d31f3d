// The rounds, and the harvest that ends each.
import { h } from "../../dom.js";
import { icon } from "./art.js";

const FIXED = { 1: "none", 2: "none", 3: "full", 4: "short", 5: "full" };
const REDS = ["none", "short", "half"];
const HARVESTS = {
  none: { words: "no harvest", mark: () => "–" },
  short: { words: "a short feeding, of 1 food each", mark: () => icon("food") },
  full: { words: "a full harvest: reap, feed 2 food each, breed", mark: () => icon("grain") },
  half: { words: "feeding, with either reaping or breeding", mark: () => "½" },
  hidden: { words: "a harvest marker still to be drawn", mark: () => "?" },
  past: { words: "played", mark: () => "✓" },
};

function harvestOf(round, view) {
  if (round < view.round) return "past";
  if (round === view.round) return view.harvest ?? "hidden";
  return FIXED[round] ?? (view.seats.length === 1 ? "full" : "hidden");
}

function markersLeft({ seats, markers, round }) {
  if (seats.length === 1 || round < 5 || round === 12) return "";
  const green = (seats.length === 2 ? 3 : 4) - markers.green;
  const nextRed = markers.red < 3 ? ` The next red is ${HARVESTS[REDS[markers.red]].words}.` : "";
  return ` Markers left: ${green} green (full), ${3 - markers.red} red.${nextRed}`;
}

export function calendar(view) {
  const rounds = Array.from({ length: 12 }, (_, index) => index + 1).filter(
    (round) => round !== 9 || view.seats.length > 2,
  );
  const entry = (round) => {
    const { words, mark } = HARVESTS[harvestOf(round, view)];
    const label = `Round ${round}: ${words}`;
    return h(
      round < view.round ? "li.past" : "li",
      { title: label, "aria-label": label, "aria-current": round === view.round && "step" },
      h("small", round),
      mark(),
    );
  };
  const summary = () => [
    h("strong", `Round ${view.round} of 12`),
    ` ends with ${HARVESTS[harvestOf(view.round, view)].words}.`,
    h("small", markersLeft(view)),
  ];
  return [
    h("ol", rounds.map(entry)),
    h("p", !view.decision ? "The game is over." : view.round ? summary() : "Setting up."),
  ];
}
