// The cave: its tiles, the pieces, what may be clicked, and words for the tile under the pointer.
import { fill, h, s } from "../../dom.js";
import { describe, spoken } from "../../moves.js";
import { listed } from "../../text.js";
import { actionStrip, struckPlaces } from "./action-strip.js";
import { createCamera } from "./camera.js";
import { createGrid } from "./grid.js";
import { createOverlays } from "./overlays.js";
import { planMarks } from "./plan.js";
import { playerPanels, vitals } from "./panels.js";
import { createPieces, piecesOf } from "./pieces.js";
import { centre, contentOf, keyOf, samePlace, subjectOf, targetOf, tileAt } from "./places.js";
import { priceTag } from "./price-tags.js";
import { drawTile, square } from "./tiles.js";
import { CONTENTS, GLOSSARY, shapeName } from "./words.js";

export function createBoard({ offer }) {
  let scene = null;
  let inspected = null;
  const actionsAt = (place) =>
    scene.actions.filter((action) => samePlace(targetOf(action, scene.view), place));
  const movesAt = (place) => actionsAt(place).map((action) => describe(scene, action));

  function inspect(place) {
    inspected = place;
    drawOverlays();
  }

  function activate(place) {
    inspect(place);
    if (actionsAt(place).length) offer(actionsAt(place));
  }

  function drawOverlays() {
    fill(under, overlays.under());
    const tags = targetsOf(scene).map((place) => priceTag(place, movesAt(place)));
    fill(over, overlays.over(), tags, planMarks(scene));
    const tile = inspected && tileAt(scene.view, inspected);
    const notes =
      tile && [...movesAt(tile).map(spoken), ...overlays.about(tile)].filter(Boolean).join(" ");
    fill(
      inspector,
      tile
        ? [notes && h("strong", notes, " "), tileWords(tile, scene.view)]
        : "Point at a tile, or tap it, to learn about it.",
    );
  }

  const grid = createGrid({ activate, inspect });
  const pieces = createPieces();
  const overlays = createOverlays(drawOverlays);
  const [under, marks, over] = [0, 1, 2].map(() => s("g.marks", { "aria-hidden": "true" }));
  const camera = createCamera(grid.element, under, marks, pieces.element, over);
  const progress = h("p.progress");
  const inspector = h("p.inspector", { "aria-live": "polite" });
  const stage = h("div.action-strip");
  const panels = h("div.players");
  const glance = h("div.vitals");
  const board = h(
    "div.cave-map",
    h("div.map-tools", progress, overlays.picker, camera.buttons),
    glance,
    h("div.map-notes", overlays.key, inspector),
    camera.element,
    stage,
  );

  function show(next) {
    scene = next;
    const { view } = scene;
    const standing = piecesOf(view);
    const subject = subjectOf(view);
    const targets = targetsOf(scene);
    const places = unique([...view.tiles, ...targets, ...(subject ? [subject] : [])]);

    const cell = (place) => {
      const tile = tileAt(view, place);
      const moves = movesAt(place).map(spoken);
      const words = tile ? tileWords(tile, view) : `${keyOf(place)}: an empty space.`;
      return {
        place,
        classes: [
          moves.length && "target",
          standing.some(({ at }) => samePlace(at, place)) && "occupied",
        ],
        label: [...moves, words].join(" "),
        look: JSON.stringify([tile?.lit, tile?.content, tile?.walls, tile?.gaps, tile?.back]),
        draw: () => [
          s("g.tile", tile ? drawTile(tile) : square("space")),
          s(tile?.lit ? "text.place.lit" : "text.place", { x: -33, y: -22 }, keyOf(place)),
          square("focus-ring", 43),
        ],
      };
    };
    grid.show(places.map(cell), targets[0] ?? view.knight.at);
    pieces.show(standing);
    fill(marks, drawMarks(scene, targets, subject));
    camera.show(places, [subject ?? whereThePlayIs(scene), ...targets]);
    fill(progress, progressWords(view));
    fill(stage, actionStrip(scene));
    fill(panels, playerPanels(scene));
    fill(glance, vitals(view));
    overlays.show(scene);
  }

  return { board, panels, show };
}

function whereThePlayIs({ view, steps, actions }) {
  const mover = view.turn === "dragon" && view.dragon.at ? view.dragon : view.knight;
  return (!actions.length && steps.at(-1)?.action.place) || mover.at;
}

const unique = (places) => [
  ...new Map(places.map(({ x, y }) => [keyOf({ x, y }), { x, y }])).values(),
];

const targetsOf = ({ view, actions }) =>
  unique(actions.map((action) => targetOf(action, view)).filter(Boolean));

function drawMarks(scene, targets, subject) {
  const { view, actions, hint } = scene;
  const at = (place, ...shapes) => s("g", { transform: `translate(${centre(place)})` }, shapes);
  const hinted = actions.find((action) => action.text === hint);
  const best = hinted && targetOf(hinted, view);
  const brackets = "M-52-28v-24h24M28-52h24v24M52 28v24H28M-28 52h-24V28";
  return [
    struckPlaces(scene).map((place) => at(place, square("struck"))),
    targets.map((place) => at(place, square("target-edge", 47), square("target-ring", 47))),
    subject && at(subject, s("path.subject", { d: brackets })),
    best && at(best, square("best", 47)),
  ];
}

function tileWords(tile, view) {
  const [name, meaning] = CONTENTS[contentOf(tile)] ?? [];
  const walls = tile.walls?.filter((side) => !tile.gaps?.includes(side)) ?? [];
  const face = tile.lit
    ? `${name}, ${walls.length ? `walled to the ${listed(walls)}` : "with no walls"}. ${meaning}`
    : `A dark ${tile.back} tile${tile.content ? `, hiding: ${name} (${shapeName(tile.shape)})` : ""}.`;
  const here = piecesOf(view).filter(({ at }) => samePlace(at, tile));
  return [`${keyOf(tile)}: ${face}`, ...here.map(({ words }) => words.replace(/\.?$/, "."))].join(
    " ",
  );
}

function progressWords({ round, tiles, removed, collapse }) {
  const pillars = removed.filter((tile) => tile.content === "pillar").length;
  const state = {
    waiting: `${tiles.length + removed.length} of ${GLOSSARY.counts.tiles} tiles`,
    running: `Collapse: ${pillars} of ${GLOSSARY.counts.pillars} Pillars gone`,
    stopped: "The Collapse has stopped",
  }[collapse];
  return [h("strong", round ? `Round ${round}` : "Setting up"), h(`span.${collapse}`, state)];
}
