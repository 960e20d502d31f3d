// The score pad.
import { h } from "../../dom.js";
import { capital } from "../../text.js";
import { icon } from "./art.js";
import { titled } from "./words.js";

export function scorePad({ seats, decision, tallies }) {
  const bySeat = (figure) => seats.map((seat) => figure(tallies[seat]));
  const rows = Object.keys(tallies[seats[0]].breakdown)
    .map((category) => [category, bySeat(({ breakdown }) => breakdown[category])])
    .filter(([, points]) => points.some(Boolean));
  rows.push(["total", bySeat(({ score }) => score)]);
  const heading = (seat) =>
    h("th", { scope: "col", "aria-label": titled(seat), title: titled(seat) }, icon(seat));
  const row = ([category, points]) =>
    h(
      "tr",
      h("th", { scope: "row" }, capital(category.replaceAll("-", " "))),
      points.map((each) => h("td", each)),
    );
  return h(
    "table.score-pad",
    h("caption", decision ? "Score pad, if the game ended now" : "Final scores"),
    h("thead", h("tr", h("td"), seats.map(heading))),
    h("tbody", rows.map(row)),
  );
}
