// Names, and the pieces of sentences that several parts of the page share.
import { call } from "../../api.js";
import { capital, listed } from "../../text.js";

const PLURALS = {
  ruby: "rubies",
  vegetable: "vegetables",
  gemfruit: "gemfruits",
  mushroom: "mushrooms",
  dog: "dogs",
  donkey: "donkeys",
  boar: "boars",
};

export const spaced = (name) => name.replaceAll("-", " ");

export const titled = (name) => capital(spaced(name));

/** The title of a space or furnishing. The view words these, and what they do. */
export const titleOf = (name, { words }) =>
  (words.spaces[name] ?? words.furnishings[name])?.title ?? titled(name);

export const effectOf = (name, { words }) =>
  capital((words.spaces[name] ?? words.furnishings[name]).effect);

export const some = (good, amount) => `${amount} ${amount === 1 ? good : (PLURALS[good] ?? good)}`;

export const goodsText = (goods) =>
  listed(Object.entries(goods).map(([good, amount]) => some(good, amount)));

export const placeKey = ({ x, y }) => `${x},${y}`;

export const GLOSSARY = await call("games/caverna/glossary");

export function goal(seat, seats) {
  const { aims, ways } = GLOSSARY;
  return `${seats.length > 1 ? aims.rivals : aims.solo} ${ways[seat] ?? ways.dwarves}`;
}

export const terrainEffect = (name) => capital(GLOSSARY.terrains[name]);
