// Goods and people, as small pictures with numbers.
import { h } from "../../dom.js";
import { icon } from "./art.js";
import { some, titled } from "./words.js";

const token = (label, ...content) =>
  h("span.token", { role: "img", "aria-label": label, title: label }, content);

export const goodTokens = (goods) =>
  Object.entries(goods).map(([good, amount]) => token(some(good, amount), icon(good), amount));

export function personToken(seat, { kind, strength }) {
  const weapon = strength ? `, weapon ${strength}` : "";
  return token(
    `${titled(seat)}: ${kind}${weapon}`,
    kind === "goblin" && icon("goblin"),
    icon(seat),
    strength > 0 && h("b.strength", icon("weapon"), strength),
  );
}
