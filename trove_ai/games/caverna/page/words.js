// Names, and the pieces of sentences that several parts of the page share.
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

export function goal(seat, seats) {
  const aim =
    seats.length > 1 ? "End with the most points" : "Score as much as you can (100 is good)";
  return seat === "adventurers"
    ? `${aim}. You start armed, and live on loot and Treasures.`
    : `${aim}: farm the forest, furnish the mountain, and keep everyone fed.`;
}

export const TERRAIN_EFFECTS = {
  forest: "Clear it with meadows and fields, starting beside the entry dwelling",
  mountain: "Dig caverns and tunnels into it, next to those that you have",
  meadow: "Fence it to keep animals, or let dogs watch sheep on it",
  field: "Sow it, and reap one crop at each harvest",
  "small-pasture": "Holds 2 animals of a kind, doubled by a stable",
  "large-pasture": "Its two cells hold 4 animals of a kind, doubled by each stable",
  cavern: "Ready for a furnishing",
  tunnel: "Two that touch can become an ore mine, and one a ruby mine",
  "deep-tunnel": "A ruby mine built here brings a ruby",
  "ore-mine": "Brings more ore at the ore spaces, and holds a donkey",
  "ruby-mine": "Brings more rubies at the ruby spaces, and holds a donkey",
};
