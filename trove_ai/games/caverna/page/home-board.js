// A home board: forest on the left, mountain on the right.
import { h } from "../../dom.js";
import { icon, tileFamily } from "./art.js";
import { goodTokens } from "./tokens.js";
import {
  effectOf,
  GLOSSARY,
  goodsText,
  placeKey,
  some,
  terrainEffect,
  titled,
  titleOf,
} from "./words.js";

const TREASURES = { "0,0": "forest", "5,0": "mountain" };
const STRIDES = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] };

const span = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);
const onRim = ({ x, y }) => x < 0 || x > 5 || y < 0 || y > 3;

function lookOf(place, cell, hasTreasure, view) {
  const bare = !cell || cell.terrain === "bare";
  if (bare && onRim(place)) return { classes: "rim", words: "Beyond the edge", content: [] };
  const ground = bare ? (place.x < 3 ? "forest" : "mountain") : cell.terrain;
  const tile = cell?.furnishing;
  const picture = tile ? tileFamily(tile) : ground;
  const name = titleOf(tile ?? ground, view);
  const find = bare && GLOSSARY.finds[placeKey(place)];
  const treasure = bare && hasTreasure;
  const facts = [
    name,
    cell?.stable && "With a stable",
    cell?.crop && `Growing ${some(cell.crop, cell.amount)}`,
    find && `The first tile here brings ${goodsText(find)}`,
    treasure && "A tile here claims a Treasure",
    tile ? effectOf(tile, view) : terrainEffect(ground),
  ];
  return {
    classes: `${picture}.${bare ? "bare" : ""}`,
    words: facts.filter(Boolean).join(". "),
    content: [
      h(
        "span.pictures",
        cell?.crop
          ? goodTokens({ [cell.crop]: cell.amount })
          : icon(treasure ? "treasure" : picture),
        cell?.stable && icon("stable"),
      ),
      bare ? find && goodTokens(find) : h("span.name", name),
    ],
  };
}

function moveFocus(event) {
  const stride = STRIDES[event.key];
  if (!stride) return;
  event.preventDefault();
  // In a replay the arrows would also step through the game.
  event.stopPropagation();
  const [x, y] = event.target.dataset.key.split(",").map(Number);
  const key = placeKey({ x: x + stride[0], y: y + stride[1] });
  event.currentTarget.querySelector(`[data-key="${key}"]`)?.focus();
}

/** `targets` and `hinted` hold keys of cells. `pending` is a twin's first half: its key and piece. */
export function homeBoard(view, seat, { targets, hinted, plan, pending, activate, inspect }) {
  const cells = new Map(view.players[seat].cells.map((cell) => [placeKey(cell), cell]));
  const rim = [...cells.values()].some((cell) => cell.furnishing === "office-room") ? 1 : 0;
  const tabStop = pending?.key ?? [...targets.keys()][0] ?? "3,3";

  function plot(place) {
    const key = placeKey(place);
    const chosen = key === pending?.key;
    const cell = chosen ? { ...cells.get(key), terrain: pending.piece } : cells.get(key);
    const treasure =
      seat === "adventurers" &&
      key in TREASURES &&
      !view.treasures.claimed.includes(TREASURES[key]);
    const { classes, words, content } = lookOf(place, cell, treasure, view);
    const marks = [
      targets.has(key) && "open",
      chosen && "pending",
      hinted.includes(key) && "suggested",
      cell?.joins && `joins-${cell.joins}`,
      cells.get(`${place.x - 1},${place.y}`)?.joins === "east" && "joins-west",
      cells.get(`${place.x},${place.y - 1}`)?.joins === "south" && "joins-north",
    ];
    const label = `${key}: ${words}.`;
    return h(
      ["button.plot", classes, ...marks.filter(Boolean)].join("."),
      {
        "data-key": key,
        "data-plan": plan[key]?.join(),
        "aria-label": targets.has(key) ? `Build on ${label}` : label,
        "data-about": label,
        tabindex: key === tabStop ? 0 : -1,
        onclick: () => {
          inspect(key);
          activate(key);
        },
        onpointerenter: () => inspect(key),
        onfocus: () => inspect(key),
      },
      content,
    );
  }

  const xs = span(-rim, 5 + rim);
  return h(
    rim ? "div.home.rimmed" : "div.home",
    { role: "group", "aria-label": `Home board: ${titled(seat)}`, onkeydown: moveFocus },
    span(-rim, 3 + rim).map((y) => xs.map((x) => plot({ x, y }))),
  );
}
