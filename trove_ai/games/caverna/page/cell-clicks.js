// Turns the actions that name cells into one or two clicks on the home board.
import { capital } from "../../text.js";
import { placeKey, spaced } from "./words.js";

/** What goes on each of the action's cells. */
function piecesOf(action, view) {
  if (action.kind === "lay") return [action.terrain, action.other_terrain].filter(Boolean);
  if (action.kind === "fence")
    return action.other_cell ? ["large-pasture", "large-pasture"] : ["small-pasture"];
  if (action.kind === "at") return [view.decision.tile ?? "dwelling"];
  return [action.crop ?? action.kind];
}

function jobName(action, view) {
  const [first, second] = piecesOf(action, view).map(spaced);
  return capital(second && action.kind === "lay" ? `${first} + ${second}` : first);
}

/** The things that can be built now. Each has its `ways`: an action, and the cells to click. */
export function jobsAmong(actions, view) {
  const jobs = new Map();
  for (const action of actions.filter(({ cell }) => cell)) {
    const name = jobName(action, view);
    const pieces = piecesOf(action, view);
    if (!jobs.has(name)) jobs.set(name, { name, pieces, ways: [] });
    const { ways } = jobs.get(name);
    const clicks = [action.cell, action.other_cell].filter(Boolean).map(placeKey);
    ways.push({ action, clicks });
    if (pieces[0] === pieces[1]) ways.push({ action, clicks: clicks.toReversed() });
  }
  return [...jobs.values()];
}

/** The ways that remain once the cell `first` has been clicked, if it has, by their next click. */
export function nextClicks(job, first) {
  const left = (job?.ways ?? []).filter(({ clicks }) => !first || clicks[0] === first);
  return new Map(left.map((way) => [way.clicks[first ? 1 : 0], way]));
}

export function instruction({ pieces }, first) {
  const [one, other] = pieces.map(spaced);
  if (first)
    return `Now click a cell for the ${one === other ? "other half" : other}, or the first to cancel.`;
  return `Click a ringed cell for the ${one}${other ? " first" : ""}.`;
}
