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

export function titled(name) {
  if (name.startsWith("simple-dwelling")) return `Simple dwelling (${name.at(-1)})`;
  return capital(name === "slash-and-burn" ? name : spaced(name));
}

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
