// The picture on each action's button.
import { icon, tileFamily } from "./art.js";

const BY_KIND = {
  call: "ruby",
  keep: "ruby",
  forge: "weapon",
  strengthen: "weapon",
  disarm: "weapon",
  "sell-ore": "ore",
  "spend-gold": "gold",
  trade: "gold",
  feed: "food",
};

function pictureOf(action, { turn, decision }) {
  const { kind } = action;
  if (kind === "grow") return turn;
  if (kind === "fetch") return decision.good;
  if (kind === "choose") return action.phase === "fields" ? "grain" : "sheep";
  if (kind === "pay") return ["wood", "stone", "ore"].find((good) => action[good]);
  if (action.tile) return tileFamily(action.tile);
  const named = action.good ?? action.crop ?? action.item ?? action.ware ?? action.kinds?.[0];
  return named ?? BY_KIND[kind];
}

export function actionIcon(action, view) {
  const picture = pictureOf(action, view);
  return picture ? icon(picture) : null;
}
