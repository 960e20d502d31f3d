// The strip over the board that shows a fight, a roll of the dice, or a card just played.
import { h } from "../../dom.js";
import { capital, counted } from "../../text.js";
import { icon } from "./art.js";
import { die, goblinCard, hearts, tribeCards } from "./cards.js";
import { samePlace, tileAt } from "./places.js";
import { caveCard, MONSTERS, pieceName } from "./words.js";

const ROLL_IN_USE = ["defeat", "strike", "done", "defeat-all", "gold"];

export function actionStrip({ view, steps }) {
  const tasks = [...view.pending, view.decision].filter(Boolean);
  const foes = tasks.some((task) => task.kind === "fight" && task.begun) && enemies(view);
  const action = steps.at(-1)?.action;
  if (foes?.length) return fight(view, foes, steps);
  if (tasks.some((task) => task.kind.startsWith("duel"))) return duel(view, steps);
  if (action?.kind === "roll") return h("div.strip", action.dice.map(die));
  if (action?.kind === "event")
    return h("div.strip", icon("event"), h("strong", caveCard(action, view)));
  if (action?.kind === "play")
    return h(
      "div.strip",
      icon("dragon"),
      action.cards.map((card) => h("span.playing-card.dragon-card", icon(card))),
    );
  return null;
}

function enemies({ knight, goblins, fight }) {
  const here = (piece) => samePlace(piece.at, knight.at);
  const standing = (pieces) => Object.entries(pieces).filter(([, piece]) => here(piece));
  const foe = (picture, name, ...rest) =>
    h("span.foe", { title: capital(name) }, icon(picture), rest);
  return [
    ...standing(goblins.tribes).map(([name, tribe]) =>
      foe(name, pieceName(name), tribeCards(tribe)),
    ),
    ...standing(goblins.monsters).map(([name, { damage }]) =>
      foe(
        name,
        pieceName(name),
        pieceName(name),
        MONSTERS[name].toughness && ` ${MONSTERS[name].toughness - damage} left`,
      ),
    ),
    ...goblins.eggs.filter(here).map(({ size }) => foe("egg", "egg", size && goblinCard(size))),
    ...(fight.wild.length ? [foe("wild", "wild goblins", fight.wild.map(goblinCard))] : []),
  ];
}

function fight({ knight, decision }, foes, steps) {
  const roll = steps.findLast(({ action }) => !ROLL_IN_USE.includes(action.kind))?.action;
  const dice =
    roll?.kind === "roll" && decision.kind !== "hatch" ? roll.dice.map(die) : icon("sword");
  const points = decision.kind === "defeat" && h("strong", `${decision.points} to spend`);
  return h(
    "div.strip.fight",
    { role: "group", "aria-label": "Fight" },
    h("span.foe", icon("knight"), hearts(knight)),
    h("span.foe", dice, points),
    foes,
  );
}

function duel({ dragon, decision }, steps) {
  // She rolls first, so while the Dragon has yet to answer, the last roll is hers.
  const rolls = steps
    .slice(decision.kind === "duel-defence" ? -1 : -2)
    .map(({ action }) => action.dice);
  const [hers, its] = rolls.every(Boolean) ? rolls : [];
  return h(
    "div.strip.fight",
    { role: "group", "aria-label": "Fight with the Dragon" },
    h("span.foe", icon("knight"), hers?.map(die)),
    h("span.foe", icon("sword")),
    h("span.foe", its?.map(die), icon("dragon"), counted(dragon.card_count, "card")),
  );
}

/** The tiles that the impact die has just hit. */
export function struckPlaces({ view, steps }) {
  const action = steps.at(-1)?.action;
  if (action?.kind !== "impact") return [];
  const { x, y } = view.dragon.at;
  return [...view.components.dragon.impact[action.face - 1].replaceAll(" ", "")]
    .map((mark, cell) => mark === "x" && { x: x + (cell % 3) - 1, y: y + 1 - Math.floor(cell / 3) })
    .filter((place) => place && tileAt(view, place));
}
