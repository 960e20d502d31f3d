// The engine's descriptions of moves: finding one, showing it, and whether it needs asking about.
import { h } from "./dom.js";

/** The description of one of the legal actions of a state or a scene. */
export const describe = ({ descriptions }, { text }) =>
  descriptions.find(({ action }) => action.text === text);

export const costText = ({ costs }) =>
  costs.length ? `Costs ${costs.map(({ text }) => text).join("; ")}.` : "";

/** All that a description says, as plain text. */
export const spoken = (move) =>
  [`${move.label}.`, move.detail, costText(move), ...move.warnings].filter(Boolean).join(" ");

/** What goes under a move's label. */
export const smallPrint = (move) => [
  move.detail && h("small", move.detail),
  move.costs.length > 0 && h("small.cost", costText(move)),
  move.warnings.map((words) => h("small.danger", `⚠ ${words}`)),
];

/** Remembers the warnings of the move last chosen, so that its sequel does not repeat them. */
export function createConsent() {
  let accepted = [];
  const fresh = ({ warnings }) => warnings.filter((words) => !accepted.includes(words));
  return {
    give: (move) => (accepted = move?.warnings ?? []),

    /** Whether to ask before `move`. There is no point if all of `others` are as bad. */
    isNeeded: (move, others) =>
      fresh(move).some((words) => others.some(({ warnings }) => !warnings.includes(words))),

    /** The action to play unasked, if any. `mayHurry` says that haste can tell nobody a secret. */
    unasked({ descriptions }, mayHurry) {
      const only = descriptions.length === 1 && descriptions[0];
      const move = mayHurry && (only || descriptions.find(({ formality }) => formality));
      return move && !fresh(move).length ? move.action : null;
    },
  };
}
