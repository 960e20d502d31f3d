// The rules, in short.
import { h } from "../../dom.js";
import { icon } from "./art.js";
import { GLOSSARY, goal, terrainEffect, titled } from "./words.js";

const TOPICS = {
  ...GLOSSARY.lessons,
  "The row of rounds": [
    "It shows what is coming: grain for a full harvest, a bowl for a short feeding, a dash for none, and ? for a marker still to be drawn.",
  ],
  Keyboard: [
    "Tab reaches the ringed spaces, the home board and the buttons. On the board the arrow keys move, Enter picks a cell, and Escape takes back half of a twin tile. H asks for a hint.",
  ],
};

export function guide({ seat, seats }) {
  const topic = ([title, paragraphs]) => [h("h3", title), paragraphs.map((each) => h("p", each))];
  const terrain = (name) =>
    h("p", icon(name), h("strong", ` ${titled(name)}. `), `${terrainEffect(name)}.`);
  return h(
    "div",
    h("p", goal(seat, seats)),
    Object.entries(TOPICS).map(topic),
    h("h3", "The home board"),
    h("p", "Animals are housed for you, wherever they fit."),
    Object.keys(GLOSSARY.terrains).map(terrain),
  );
}
