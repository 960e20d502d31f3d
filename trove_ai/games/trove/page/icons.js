// The picture on each action's button.
import { icon } from "./art.js";
import { goblinCard } from "./cards.js";
import { contentOf, tileAt } from "./places.js";
import { tileIcon } from "./tiles.js";

const BY_KIND = {
  step: "boot",
  trapdoor: "trapdoor",
  sprint: "boot",
  bomb: "bomb",
  attack: "sword",
  take: "level",
  "defeat-all": "sword",
  fly: "wing",
  break: "claw",
  "place-gem": "gem",
  gem: "gem",
  "pick-up-gem": "gem",
  event: "event",
};
const WARES = { heart: "heart", step: "boot", level: "level", card: "claw" };

export function actionIcon(action, view) {
  const { kind, item, walls = [] } = action;
  if (["pay", "discard", "spend"].includes(kind)) return goblinCard(action.size);
  if (kind === "lay") return tileIcon(action);
  if (kind === "walls")
    return tileIcon({ content: contentOf(tileAt(view, view.decision.tile)), walls });
  if (kind === "buy") return icon(WARES[item] ?? "cave");
  const named = action.foe ?? action.monster ?? action.tribe ?? action.piece ?? action.card;
  const name = BY_KIND[kind] ?? named ?? action.cards?.at(-1);
  return name ? icon(name) : null;
}
