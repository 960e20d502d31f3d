// The rules, in short.
import { h } from "../../dom.js";
import { capital } from "../../text.js";
import { icon } from "./art.js";
import { tileIcon } from "./tiles.js";
import { CONTENTS, GLOSSARY, goal, MONSTERS, seatName } from "./words.js";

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
        GLOSSARY.lessons[each].map((line) => h("li", line)),
      ),
    );
  const tile = ([content, [name, words]]) => entry(tileIcon({ content }), `${name}.`, words);
  const monster = ([id, { name, tribe, price, power }]) =>
    entry(icon(id), `${name} (${capital(tribe)}, ${price}).`, power);
  return h(
    "div.guide",
    h("p", "Each seat plays by its own rules, toward its own goal. The first to reach it wins."),
    seats.map(role),
    h("h3", "Tiles"),
    h("ul.glossary", Object.entries(CONTENTS).map(tile)),
    h("h3", "Monsters, with their tribe and price"),
    h("ul.glossary", Object.entries(MONSTERS).map(monster)),
    h("h3", "The Collapse"),
    h("p", GLOSSARY.collapse),
    h("h3", "Keyboard"),
    h("p", KEYS),
  );
}
