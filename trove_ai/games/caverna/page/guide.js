// The rules, in short.
import { h } from "../../dom.js";
import { icon } from "./art.js";
import { goal, TERRAIN_EFFECTS, titled } from "./words.js";

const TOPICS = {
  "A round": [
    "One more action space opens, and goods pile up on the spaces. With one or two seats, round 9 is skipped.",
    "In turn, each seat sends one person to a free space, takes its goods, and does any of what it offers.",
    "A child needs a free room in a dwelling, and gives you one more turn from the next round on.",
  ],
  Harvests: [
    "A full harvest reaps one crop from each field. Then each person eats 2 food, and each kind of animal with a pair breeds.",
    "The row of rounds shows what is coming: grain for a full harvest, a bowl for a short feeding, a dash for none, and ? for a marker still to be drawn.",
    "Trade turns crops, animals, gold and rubies into food, and rubies into goods or single tiles. It costs no turn.",
  ],
  Expeditions: [
    "Ore forges a weapon of strength 1 to 8. On an expedition, an armed person picks different items that its strength reaches, and then gains 1 strength.",
  ],
  Points: [
    "1 for each person, animal, vegetable, ruby and gold, and for every 2 grain. Pastures, mines and furnishings add their own.",
    "You lose 1 for each unused cell, 2 for each kind of farm animal that you lack, and 3 for each food that you could not pay.",
  ],
  "The Adventurers": [
    "They start with weapons of strength 4, and may go on an expedition where a rival already stands.",
    "Of the goods lying on a space they take only rubies. Instead they may loot wood, stone and ore again and again, and they furnish for one of those less.",
    "Two Treasures lie in the top corners of their board, and two are loot, at strength 10 and 16. All four earn 5 points. At 15, a Goblin joins the family.",
  ],
  Keyboard: [
    "Tab reaches the ringed spaces, the home board and the buttons. On the board the arrow keys move, Enter picks a cell, and Escape takes back half of a twin tile. H asks for a hint.",
  ],
};

export function guide({ seat, seats }) {
  const topic = ([title, paragraphs]) => [h("h3", title), paragraphs.map((each) => h("p", each))];
  const terrain = ([name, words]) =>
    h("p", icon(name), h("strong", ` ${titled(name)}. `), `${words}.`);
  return h(
    "div",
    h("p", goal(seat, seats)),
    Object.entries(TOPICS).map(topic),
    h("h3", "The home board"),
    h("p", "Animals are housed for you, wherever they fit."),
    Object.entries(TERRAIN_EFFECTS).map(terrain),
  );
}
