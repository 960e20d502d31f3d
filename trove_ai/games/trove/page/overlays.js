// What the server works out about a view: the odds on dark tiles, and the Collapse's rules.
import { call } from "../../api.js";
import { h, s, select } from "../../dom.js";
import { listed, percent } from "../../text.js";
import { centre, keyOf } from "./places.js";
import { square } from "./tiles.js";
import { CONTENTS } from "./words.js";

export function createOverlays(redraw) {
  const kinds = Object.keys(CONTENTS)
    .filter((name) => name !== "entrance")
    .reverse();
  const options = [["", "Odds: off"], ...kinds.map((name) => [name, `Odds: ${CONTENTS[name][0]}`])];
  const picker = select(
    { "aria-label": "Odds on dark tiles", onchange: () => load() },
    options,
    "",
  );
  const key = h(
    "p.collapse-key",
    { hidden: true },
    h("span.doomed-key", "✕ may go next"),
    h("span.path-key", "┅ path that must remain"),
  );
  let scene = null;
  let found = {};

  async function load() {
    const [asked, into] = [scene, found];
    redraw();
    const wanted = [picker.value && "odds", asked.view.collapse === "running" && "collapse"];
    for (const route of wanted) {
      if (!route || !asked.fairView || route in into) continue;
      into[route] = null;
      const view = await asked.fairView;
      if (into !== found) return;
      into[route] = await call(`games/trove/${route}`, { body: { view } });
      if (into === found) redraw();
    }
  }

  const entry = (list, place) => list?.find((each) => keyOf(each) === keyOf(place));

  function oddsMarks() {
    return found.odds.tiles.map(({ odds, ...place }) => {
      const chance = odds[picker.value] ?? 0;
      return s(
        chance ? "g.odds" : "g.odds.none",
        { transform: `translate(${centre(place)})` },
        s("rect", { x: -38, y: 8, width: 76, height: 34, rx: 9 }),
        s("text", { y: 34 }, percent(chance)),
      );
    });
  }

  function collapseMarks() {
    const { paths, removable } = found.collapse;
    const legs = new Map();
    for (const { places } of paths) {
      for (const [index, to] of places.slice(1).entries()) {
        const ends = [places[index], to].map((place) => String(centre(place))).sort();
        legs.set(ends.join(), s("polyline.protected", { points: ends.join(" ") }));
      }
    }
    const doomed = (place) =>
      s(
        "g.doomed",
        { transform: `translate(${centre(place)})` },
        square("shade"),
        s("path", { d: "M22 22l18 18m0-18L22 40" }),
      );
    return [...legs.values(), removable.map(doomed)];
  }

  return {
    picker,
    key,

    show(next) {
      if (next.view !== scene?.view) found = {};
      scene = next;
      key.hidden = scene.view.collapse !== "running";
      load();
    },

    under: () => found.collapse && collapseMarks(),
    over: () => found.odds && picker.value !== "" && oddsMarks(),

    /** Sentences about one tile. */
    about(place) {
      const odds = picker.value && entry(found.odds?.tiles, place)?.odds;
      const chances = Object.entries(odds || {}).map(
        ([name, chance]) => `${CONTENTS[name][0]} ${percent(chance)}`,
      );
      // A reason ends with its rule and a list of places, which the board shows better.
      const reason = entry(found.collapse?.kept, place)?.reason.replace(
        /( \(X\d\)|, cutting off).*/,
        "",
      );
      return [
        odds && `${listed(chances)}.`,
        reason && `It must stay: ${reason}.`,
        entry(found.collapse?.removable, place) && "The Collapse may take it next.",
      ];
    },
  };
}
