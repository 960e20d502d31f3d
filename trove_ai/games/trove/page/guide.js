// The rules, in short.
import { h } from "../../dom.js";
import { capital } from "../../text.js";
import { icon } from "./art.js";
import { tileIcon } from "./tiles.js";
import { CONTENTS, goal, MONSTERS, seatName } from "./words.js";

const ROLES = {
  knight: [
    "You get one step a turn, through any side without a wall. A dark tile lights up when you enter it. An empty tile gives the step back.",
    "Out of steps? A sprint costs a heart and crosses any number of lit tiles. A bomb opens a wall. Gold buys steps and hearts.",
    "In a fight you roll your dice and spend the total on enemy cards. While any enemy stands, you lose a heart and roll again.",
    "Beaten cards become gold. Save it for levels, which bring more hearts, dice and abilities.",
    "The first time your hearts run out you revive where you stand, and any fight goes on. The second time, the Goblins win.",
  ],
  goblins: [
    "Each turn a die gives you cards of 1 to 3 goblins, which you share among three tribes. Only you see their sizes.",
    "A tribe spawns on a dark tile with its symbol. From the next turn it runs any distance in the dark, and pays a goblin for each lit tile.",
    "Enter the Knight's tile to attack. Each of her rolls that leaves anyone standing costs her a heart, and then you may retreat.",
    "Cards that she beats make her richer, so strike in force. Goblins can also be spent on monsters.",
  ],
  dragon: [
    "You start underground, where walls mean nothing. Each turn you draw a card, and may move once in a straight line.",
    "Claws eat goblins, whose gold buys cards. Flames light tiles. Wings give another move. A die decides which tiles around you are hit, and some cards combine.",
    "As soon as the Pit is lit you must go there and climb out. Walls then stop you, and the Knight can attack.",
    "Your cards are your life: you lose one whenever her best die beats yours.",
    "While underground you can lay a gem as bait, and say what you like about it. One of the three is a trap.",
  ],
  cave: [
    "You supply every tile, remember what you laid, and turn each tile as it is lit. You also pick the card at each event.",
    "In your turn you lay one more tile. Goblin cards that the Knight spends come to you. Each goblin on them buys an extra tile, a rotation or a removal.",
    "Keep everyone else from winning, and lay the Pillars at the edge, where the Collapse reaches them first.",
  ],
};

const COLLAPSE =
  "Once all 41 tiles are down, three are removed at the end of each turn (only the Cave's, if it plays). " +
  "The most exposed go first, and those without goblins before those with. No removal may split the cave or cut " +
  "a path between the Knight, the Dragon, the Pit and the Entrance. When the third Pillar goes, the Cave wins; " +
  "without a Cave, everyone loses.";

const KEYS =
  "Tab reaches every button and the board. On the board, the arrow keys move between tiles and Enter picks one. H asks for a hint.";

const entry = (picture, name, words) => h("li", picture, h("span", h("strong", name), " ", words));

export function guide({ seat, seats }) {
  const role = (each) =>
    h(
      "details",
      { open: !seat || each === seat },
      h("summary", icon(each), h("strong", ` ${seatName(each)}: `), goal(each, seats)),
      h(
        "ul",
        ROLES[each].map((line) => h("li", line)),
      ),
    );
  const tile = ([content, [name, words]]) => entry(tileIcon({ content }), `${name}.`, words);
  const monster = ([id, [name, tribe, cost, words]]) =>
    entry(icon(id), `${name} (${capital(tribe)}, ${cost}).`, words);
  return h(
    "div.guide",
    h("p", "Each seat plays by its own rules, toward its own goal. The first to reach it wins."),
    seats.map(role),
    h("h3", "Tiles"),
    h("ul.glossary", Object.entries(CONTENTS).map(tile)),
    h("h3", "Monsters, with their tribe and price"),
    h("ul.glossary", Object.entries(MONSTERS).map(monster)),
    h("h3", "The Collapse"),
    h("p", COLLAPSE),
    h("h3", "Keyboard"),
    h("p", KEYS),
  );
}
