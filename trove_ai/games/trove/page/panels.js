// What each seat holds, as far as the viewer knows.
import { botName } from "../../bot-picker.js";
import { h } from "../../dom.js";
import { capital, counted } from "../../text.js";
import { icon } from "./art.js";
import { faceDown, goblinCard, hearts, pictured, tribeCards } from "./cards.js";
import { keyOf } from "./places.js";
import { tileIcon } from "./tiles.js";
import {
  ability,
  caveCard,
  CONTENTS,
  gemName,
  goal,
  MONSTERS,
  seatName,
  shapeName,
} from "./words.js";

const stat = (picture, words) => h("span.stat", icon(picture), words);
const row = (...children) => h("div.row", children);
const tag = (words, title) => h("span.tag", { title }, words);
const gems = (held) => held.map((gem) => stat("gem", `worth ${gem}`));

export function playerPanels({ view, bots }) {
  return view.seats.map((seat) => {
    const who = bots[seat]
      ? `bot: ${botName(bots[seat])}`
      : seat in bots && (seat === view.seat ? "you" : "person");
    const active = view.turn === seat && !view.cause;
    return h(
      `article.player.${seat}.${active ? "active" : ""}.${seat === view.seat ? "own" : ""}`,
      h(
        "header",
        icon(seat),
        h("h3", seatName(seat)),
        h("small", who),
        active && h("span.turn", "◀ turn"),
      ),
      h("p.goal", goal(seat, view.seats)),
      PANELS[seat](view),
    );
  });
}

/** What every decision needs, for screens on which the panels are out of sight. */
export function vitals(view) {
  const { knight, goblins, dragon, cave, seat } = view;
  const total = ({ cards }) => cards.reduce((sum, size) => sum + size, 0);
  const tribe = ([name, each]) =>
    each.count > 0 && stat(name, seat === "goblins" ? total(each) : counted(each.count, "card"));
  return [
    h(
      "span.stat",
      icon("knight"),
      stat("heart", `${knight.hearts}/${knight.max_hearts}`),
      knight.revive && pictured("span.stat", "Revive", icon("revive")),
      stat("coin", `${knight.gold} gold`),
      pictured("span.stat", `dice: ${knight.dice}`, icon("die"), knight.dice),
      pictured("span.stat", counted(knight.bombs, "bomb"), icon("bomb"), knight.bombs),
    ),
    Object.entries(goblins.tribes).map(tribe),
    dragon && h("span.stat", icon("dragon"), hand(dragon, seat === "dragon")),
    seat === "cave" && h("span.stat", icon("cave"), cave.tiles.map(heldTile)),
  ];
}

const heldTile = (tile) =>
  pictured(
    "span.held-tile",
    `${CONTENTS[tile.content][0]}, ${shapeName(tile.shape)}, ${tile.back} back`,
    tileIcon(tile),
    icon(tile.back),
  );

function hand({ cards, card_count: count }, own) {
  if (!own) return counted(count, "card");
  const held = (card) => cards.filter((each) => each === card).length;
  return [...new Set(cards)].map((card) => stat(card, counted(held(card), card)));
}

function abilities(view) {
  return view.knight.level_cards.map((card, index) => {
    const needs = view.knight.hearts_needed[index];
    return view.knight.hearts >= needs
      ? tag(ability(card, view), `Works while she has at least ${needs} hearts`)
      : h("span.tag", h("s", ability(card, view)), ` needs ${needs} hearts`);
  });
}

const PANELS = {
  knight(view) {
    const { knight, turn, components } = view;
    const next = components.knight.levels[knight.level_cards.length];
    return [
      row(hearts(knight)),
      row(
        stat("die", knight.dice === 1 ? "1 die" : `${knight.dice} dice`),
        stat("coin", `${knight.gold} gold`),
        stat("bomb", counted(knight.bombs, "bomb")),
        turn === "knight" && stat("boot", counted(knight.halted ? 0 : knight.steps, "step")),
        stat(
          "level",
          `Level ${knight.level_cards.length + 1}${next ? ` (next: ${next.cost} gold)` : ""}`,
        ),
        knight.revive && stat("revive", "Revive"),
        gems(knight.gems),
      ),
      row(
        abilities(view),
        !knight.revive && tag("Last life"),
        knight.poisoned && tag("Poisoned", "Loses a heart each turn, but never the last"),
        knight.wounded && tag("Wounded", "One heart fewer"),
        knight.slew_dragon && tag("Dragon slain: run for the Entrance!"),
      ),
    ];
  },

  goblins({ goblins }) {
    const tribe = ([name, each]) => {
      const total =
        each.cards.length === each.count && each.cards.reduce((sum, size) => sum + size, 0);
      const where = each.at ? `at ${keyOf(each.at)}` : "off the board";
      const notes = [total && counted(total, "goblin"), each.count ? where : "no cards"].filter(
        Boolean,
      );
      return row(
        stat(name, capital(name)),
        tribeCards(each),
        gems(each.gems),
        h("small", notes.join(", ")),
      );
    };
    const monster = ([name, { at, damage }]) =>
      h(
        "span.stat",
        { title: MONSTERS[name].power },
        icon(name),
        MONSTERS[name].name,
        h("small", `at ${keyOf(at)}`, damage > 0 && `, ${damage} damage`),
      );
    return [
      Object.entries(goblins.tribes).map(tribe),
      row(Object.entries(goblins.monsters).map(monster)),
      goblins.drawn && row("Just drawn:", goblinCard(goblins.drawn)),
    ];
  },

  dragon({ dragon, turn }) {
    const gold = dragon.eaten.reduce((sum, card) => sum + card.gold, dragon.credit);
    const { gem } = dragon;
    return [
      row(
        dragon.cards.map((card) => pictured("span.playing-card.dragon-card", card, icon(card))),
        faceDown(dragon.card_count - dragon.cards.length),
      ),
      row(
        tag(dragon.out ? "Out of the Pit" : "Underground"),
        stat("coin", `${gold} gold eaten`),
        turn === "dragon" && stat("wing", counted(dragon.moves, "move")),
        gem?.at &&
          stat(
            "gem",
            `${gem.value ? gemName(gem.value) : "A gem"} at ${keyOf(gem.at)}${gem.claim ? `, said to be ${gemName(gem.claim)}` : ""}`,
          ),
      ),
    ];
  },

  cave(view) {
    const { cave } = view;
    const hidden = cave.tile_count > cave.tiles.length || cave.card_count > cave.cards.length;
    return [
      row(
        cave.tiles.map(heldTile),
        hidden &&
          `Holds ${counted(cave.tile_count, "tile")} and ${counted(cave.card_count, "card")}`,
      ),
      row(cave.cards.map((card) => stat("event", caveCard(card, view)))),
      row(
        stat("goblins", `${counted(cave.goblins.length, "goblin card")} to spend`),
        cave.goblins.map(({ size }) => goblinCard(size)),
      ),
      cave.credit > 0 && row(`${counted(cave.credit, "goblin")} left this turn`),
    ];
  },
};
