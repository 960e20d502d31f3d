// Tells a person who else may know their secrets, until they say that they have read it.
import { h } from "./dom.js";
import { keepSeat } from "./memory.js";

const USED =
  "This seat was opened before you came, in another browser or by a program. If that was not " +
  "you, someone has been able to see its secrets so far. From here on, only this browser can.";
const PERHAPS_USED =
  "This table is too old to tell whether anyone else has opened your link. " +
  "From here on, only this browser can see your seat.";
const SEEDED = "Whoever made this table chose its seed, and so could know the dice and the cards.";

export function warnings(state, held) {
  const used = held?.usedBefore;
  return [used && USED, used === null && PERHAPS_USED, state.seeded && SEEDED].filter(Boolean);
}

export function warningBanner(state, held) {
  if (!held || held.warned) return null;
  // A seed matters little to someone who plays only bots. The Seats menu still mentions it.
  const lines = warnings({ seeded: state.seeded && state.people.length > 1 }, held);
  function dismiss() {
    keepSeat({ ...held, warned: true });
    banner.remove();
  }
  const banner = h(
    "aside.warning",
    { role: "alert" },
    h(
      "div",
      lines.map((line) => h("p", line)),
    ),
    h("button", { onclick: dismiss }, "Got it"),
  );
  return lines.length ? banner : null;
}
