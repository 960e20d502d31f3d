// The words and picture on each action's button.
import { capital, listed } from "../../text.js";
import { icon, tileFamily } from "./art.js";
import { picksSpace, picksTile } from "./cards.js";
import { jobName } from "./cell-clicks.js";
import { effectOf, goodsText, placeKey, some, spaced, titled, titleOf } from "./words.js";

const LOOT = {
  weapons: "+1 to all weapons",
  ore: "2 ore",
  gold: "2 gold",
  furnish: "Furnish a cavern",
  sow: "Sow",
  breed: "Breed two kinds",
  treasure: "A Treasure",
  "last-treasure": "The last Treasure",
  goblin: "The Goblin",
};
const DONE = { loot: "Stop looting", sow: "Stop sowing", keep: "Let them go" };

function lootPrice(item, { loot_prices: prices, loot_dwelling: dwelling }) {
  if (item === "dwelling") return `, for ${goodsText(dwelling)}`;
  const price = prices[item.replace("-", "_")];
  return price ? `, for ${price} ${item === "stable" ? "stone" : "wood"}` : "";
}

function conversion({ good, pair, into }, { components, players, turn }) {
  if (into) return [`${capital(good)} → ${into}`, "", good];
  if (good === "gold") return ["Gold → food", "You choose how much", good];
  const count = pair ? 2 : 1;
  const slaughters =
    ["sheep", "donkey", "boar", "cattle"].includes(good) &&
    players[turn].cells.some(({ furnishing }) => furnishing === "slaughtering-cave");
  const food = count * (components.food[good] + Number(slaughters)) + (pair ? 1 : 0);
  return [`${some(good, count)} → ${food} food`, "", good];
}

function payment(action) {
  const goods = ["wood", "stone", "ore"].filter((good) => action[good]);
  const price = goodsText(Object.fromEntries(goods.map((good) => [good, action[good]])));
  return [price ? `Pay ${price}` : "Pay no wood, stone or ore", "", goods[0]];
}

/** By kind of action: its label, then any help and picture. */
const BUTTONS = {
  place: ({ space }, view) => [titleOf(space, view)],
  imitate: ({ space }, view) => [`Copy ${titleOf(space, view)}`],
  call: ({ person }, { players, turn }) => [
    `Send person ${person} next`,
    `Strength ${players[turn].people[person - 1].strength}; costs a ruby`,
    "ruby",
  ],
  stay: () => ["Stay at home", "No space is of any use"],
  take: () => ["Take the animals", "Build for them first"],
  discard: ({ good }) => [`Drop ${some(good, 1)}`, "", good],
  collect: ({ good }) => [`Take the ${good ?? "goods"}`, "", good],
  sow: ({ crop }) => [`Sow ${crop}`, "", crop],
  furnish: ({ tile }, view) => [titleOf(tile, view), effectOf(tile, view), tileFamily(tile)],
  pay: payment,
  grow: (_, { turn }) => ["Have a child", "It works from the next round", turn],
  forge: ({ strength }) => [`Forge strength ${strength}`, "Paid in ore", "weapon"],
  loot: ({ item }, { components }) => [
    LOOT[item] ?? titled(item),
    `Needs strength ${components.loot[item]}${lootPrice(item, components)}`,
    item,
  ],
  fetch: ({ space }, { spaces, words, decision: { good } }) => [
    titleOf(space, { words }),
    spaces[space] && `Has ${some(good, spaces[space][good])}`,
    good,
  ],
  strengthen: ({ person, amount }) => [`Person ${person}: +${amount}`, "", "weapon"],
  "sell-ore": () => ["Sell 2 ore", "", "ore"],
  buy: ({ good }, { components }) => [
    `Buy ${some(good, 1)}`,
    `For ${components.market[good]} gold`,
    good,
  ],
  keep: () => ["Keep them", "Costs a ruby", "ruby"],
  choose: ({ phase }) =>
    phase === "fields" ? ["Reap the fields", "", "grain"] : ["Breed the animals", "", "sheep"],
  feed: ({ good }) =>
    good ? [`Feed, one with ${good}`, "Uses the Working cave", good] : ["Feed", "", "food"],
  breed: ({ kinds = [] }) => [`Breed ${listed(kinds) || "nothing"}`, "", kinds[0]],
  convert: conversion,
  "spend-gold": ({ amount }) => [`${amount} gold → ${amount - 1} food`, "", "gold"],
  "spend-ruby": ({ ware }) => [
    `${{ cavern: "2 rubies", cattle: "Ruby and food" }[ware] ?? "Ruby"} → ${spaced(ware)}`,
    "",
    ware,
  ],
  use: ({ tile, for_food: forFood }, view) => [
    `Use the ${titleOf(tile, view)}${forFood ? " for food" : ""}`,
    effectOf(tile, view),
    tileFamily(tile),
  ],
  disarm: ({ person }) => [`Disarm person ${person}`, "Its strength becomes food", "weapon"],
  trade: () => ["Trade…", "Make food or spend rubies; costs no turn", "gold"],
  done: (_, { decision }) => [DONE[decision.kind] ?? "No, thanks"],
  end: (_, { decision }) => [decision.kind === "finish" ? "Score the game" : "End the turn"],
};

function building(action, view) {
  const cells = [action.cell, action.other_cell].filter(Boolean).map(placeKey);
  return [`${jobName(action, view)} at ${listed(cells)}`];
}

export function describe(action, view) {
  const [label, help, picture] = (action.cell ? building : BUTTONS[action.kind])(action, view);
  return {
    label,
    help,
    icon: picture && icon(picture),
    onBoard: Boolean(action.cell) || picksSpace(action) || picksTile(action),
    last: ["done", "end"].includes(action.kind),
  };
}
