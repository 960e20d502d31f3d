// The rounds, and the harvest that ends each.
import { h } from "../../dom.js";
import { icon } from "./art.js";
import { GLOSSARY } from "./words.js";

const MARKS = { none: "–", half: "½", hidden: "?", past: "✓" };
const ICONS = { short: "food", full: "grain" };

const calendarOf = ({ seats }) => GLOSSARY.calendars[seats.length];

function harvestText(harvest, { words }) {
  if (harvest === "past") return "played";
  const { title, effect } = words.harvests[harvest];
  return effect ? `${title} (${effect})` : title;
}

function harvestOf(round, view) {
  if (round < view.round) return "past";
  if (round === view.round) return view.harvest ?? "hidden";
  return calendarOf(view).harvests[round];
}

function markersLeft(view) {
  const { harvests, greens, reds } = calendarOf(view);
  const next = Object.keys(harvests).find((round) => round > view.round);
  if (harvests[next] !== "hidden") return "";
  const { green, red } = view.markers;
  const nextRed = reds[red] ? ` The next red: ${harvestText(reds[red], view)}.` : "";
  return ` Markers left: ${greens - green} green (full), ${reds.length - red} red.${nextRed}`;
}

export function calendar(view) {
  const rounds = Object.keys(calendarOf(view).harvests).map(Number);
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
    h("strong", `Round ${view.round} of ${rounds.at(-1)}`),
    `: ${harvestText(harvestOf(view.round, view), view)}.`,
    h("small", markersLeft(view)),
  ];
  return [
    h("ol", rounds.map(entry)),
    h("p", !view.decision ? "The game is over." : view.round ? summary() : "Setting up."),
  ];
}
