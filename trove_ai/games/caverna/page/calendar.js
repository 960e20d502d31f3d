// The rounds, and the harvest that ends each.
import { h } from "../../dom.js";
import { icon } from "./art.js";

const FIXED = { 1: "none", 2: "none", 3: "full", 4: "short", 5: "full" };
const REDS = ["none", "short", "half"];
const MARKS = { none: "–", half: "½", hidden: "?", past: "✓" };
const ICONS = { short: "food", full: "grain" };

function harvestText(harvest, { words }) {
  if (harvest === "past") return "played";
  const { title, effect } = words.harvests[harvest];
  return effect ? `${title} (${effect})` : title;
}

function harvestOf(round, view) {
  if (round < view.round) return "past";
  if (round === view.round) return view.harvest ?? "hidden";
  return FIXED[round] ?? (view.seats.length === 1 ? "full" : "hidden");
}

function markersLeft(view) {
  const { seats, markers, round } = view;
  if (seats.length === 1 || round < 5 || round === 12) return "";
  const green = (seats.length === 2 ? 3 : 4) - markers.green;
  const nextRed = markers.red < 3 ? ` The next red: ${harvestText(REDS[markers.red], view)}.` : "";
  return ` Markers left: ${green} green (full), ${3 - markers.red} red.${nextRed}`;
}

export function calendar(view) {
  const rounds = Array.from({ length: 12 }, (_, index) => index + 1).filter(
    (round) => round !== 9 || view.seats.length > 2,
  );
  const entry = (round) => {
    const harvest = harvestOf(round, view);
    const label = `Round ${round}: ${harvestText(harvest, view)}`;
    return h(
      round < view.round ? "li.past" : "li",
      { title: label, "aria-label": label, "aria-current": round === view.round && "step" },
      h("small", round),
      MARKS[harvest] ?? icon(ICONS[harvest]),
    );
  };
  const summary = () => [
    h("strong", `Round ${view.round} of 12`),
    `: ${harvestText(harvestOf(view.round, view), view)}.`,
    h("small", markersLeft(view)),
  ];
  return [
    h("ol", rounds.map(entry)),
    h("p", !view.decision ? "The game is over." : view.round ? summary() : "Setting up."),
  ];
}
