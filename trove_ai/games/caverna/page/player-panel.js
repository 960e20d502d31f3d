// A seat's people, goods and animals.
import { h } from "../../dom.js";
import { counted, listed } from "../../text.js";
import { icon } from "./art.js";
import { personToken } from "./tokens.js";
import { GLOSSARY, goodsText, titleOf } from "./words.js";

const GOODS = ["food", "wood", "stone", "ore", "ruby", "gold", "grain", "vegetable"];
const RARE_CROPS = ["gemfruit", "mushroom"];
const ANIMALS = ["dog", "sheep", "donkey", "boar", "cattle"];
const POSTS = { home: "At home", idle: "Resting" };

export function playerPanel(view, seat, foodDue) {
  const { goods, people, begging, deliveries } = view.players[seat];
  const { found } = view.treasures;
  const stock = (good) =>
    h(goods[good] ? "li" : "li.lacking", h("b", icon(good), goods[good] ?? 0), h("small", good));
  const person = (each, index) =>
    h(
      "li",
      `${index + 1}.`,
      personToken(seat, each),
      h("small", each.newborn ? "Newborn" : (POSTS[each.at] ?? titleOf(each.at, view))),
    );
  const short = foodDue - (goods.food ?? 0);
  const notes = [
    foodDue > 0 && `Eats ${foodDue} food this round${short > 0 ? `: ${short} short` : ""}.`,
    view.seats.length > 1 && view.starting_player === seat && "Starting player.",
    begging && `${counted(begging, "begging marker")}.`,
    deliveries && `Still to be delivered: ${goodsText(deliveries)}.`,
    seat === "adventurers" && `Treasures: ${found.length} of ${GLOSSARY.treasures}${found.length ? ` (${listed(found)})` : ""}.`,
  ];
  return [
    h(
      "ul.stock",
      { "aria-label": "Goods and animals" },
      [...GOODS, ...RARE_CROPS.filter((crop) => goods[crop]), ...ANIMALS].map(stock),
    ),
    h("ul.people", { "aria-label": "People" }, people.map(person)),
    h("p.notes", notes.filter(Boolean).join(" ")),
  ];
}
