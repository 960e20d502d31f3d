// Puts the parts of the table together, and keeps track of what the person has picked so far.
import { fill, h } from "../../dom.js";
import { costText, describe } from "../../moves.js";
import { icon } from "./art.js";
import { calendar } from "./calendar.js";
import { picksSpace, picksTile, spaceCards, tileCards } from "./cards.js";
import { homeBoard } from "./home-board.js";
import { playerPanel } from "./player-panel.js";
import { instruction, jobsAmong, nextClicks } from "./cell-clicks.js";
import { scorePad } from "./score-pad.js";
import { goodTokens } from "./tokens.js";
import { placeKey, titled } from "./words.js";

/** An element that is drawn again only when its `inputs` change, and then keeps the focus. */
function region(selector) {
  const element = h(selector);
  let drawn;
  function update(inputs, draw) {
    const look = JSON.stringify(inputs);
    if (look === drawn) return;
    drawn = look;
    const key = element.contains(document.activeElement) && document.activeElement.dataset.key;
    fill(element, draw());
    if (key) element.querySelector(`[data-key="${key}"]`)?.focus({ preventScroll: true });
  }
  return { element, update };
}

/** By the key of each card or cell that a hint's line uses, the numbers of the moves that do. */
function planned(line, keysOf) {
  const numbers = {};
  for (const [index, action] of line.entries())
    for (const key of keysOf(action).filter(Boolean)) (numbers[key] ??= []).push(index + 1);
  return numbers;
}

export function createBoard({ offer }) {
  const rounds = region("div.calendar");
  const shelves = region("div.switches");
  const cards = region("div.offers");
  const seats = region("div.switches.seats");
  const tools = region("div.switches.jobs");
  const home = region("div");
  const belongings = region("div");
  const pad = region("div");
  const purse = region("div.purse");
  const about = h("p.about");
  const market = h("div.market", shelves.element, cards.element);
  const yard = h("div.yard", tools.element, home.element);
  const board = h(
    "div.caverna",
    { onkeydown: (event) => event.key === "Escape" && pick({ first: null }) },
    purse.element,
    rounds.element,
    market,
    h("div.homestead", seats.element, belongings.element, yard, about, pad.element),
  );
  const picked = { shelf: "spaces", seat: null, job: null, first: null, inspected: null };
  let scene;
  let jobs = [];

  function pick(changes) {
    Object.assign(picked, changes);
    draw();
  }

  const toggle = (key, pressed, changes, ...content) =>
    h(
      "button",
      { "data-key": key, "aria-pressed": String(pressed), onclick: () => pick(changes) },
      content,
    );

  function drawMarket() {
    const { view, hint } = scene;
    const { shelf } = picked;
    shelves.update(shelf, () => [
      toggle("spaces", shelf === "spaces", { shelf: "spaces" }, "Action spaces"),
      toggle("tiles", shelf === "tiles", { shelf: "tiles" }, "Furnishings"),
    ]);
    const actions = scene.actions.filter(shelf === "spaces" ? picksSpace : picksTile);
    const players = Object.values(view.players);
    const shown =
      shelf === "spaces"
        ? [view.spaces, players.map(({ people }) => people)]
        : players.map(({ cells }) => cells);
    const moves = actions.map((action) => describe(scene, action));
    const plan = planned(scene.line, (it) => [picksSpace(it) && it.space, picksTile(it) && it.tile]);
    cards.update([shelf, shown, moves, hint, plan], () =>
      (shelf === "spaces" ? spaceCards : tileCards)(view, { moves, hint, plan, offer }),
    );
  }

  /** Read from the board as it is drawn now, so that it follows a tile that is laid. */
  function drawAbout() {
    const plot = home.element.querySelector(`[data-key="${picked.inspected}"]`);
    about.textContent = plot?.dataset.about ?? "";
  }

  function drawHome(seat) {
    const { view, hint } = scene;
    const open = seat === view.turn ? jobs : [];
    const job = open.find(({ name }) => name === picked.job) ?? open[0];
    const first = job && picked.first;
    const targets = nextClicks(job, first);
    const hinted = job?.ways.find(({ action }) => action.text === hint)?.clicks ?? [];
    const price = job && costText(describe(scene, job.ways[0].action));
    tools.update([open.map(({ name }) => name), job?.name, first, price], () => [
      open.length > 1 &&
        open.map(({ name }) => toggle(name, name === job.name, { job: name, first: null }, name)),
      job && h("p", { role: "status" }, instruction(job, first), price && ` ${price}`),
    ]);

    function activate(key) {
      const way = targets.get(key);
      if (key === first) pick({ first: null });
      else if (way && (first || way.clicks.length === 1)) offer([way.action]);
      else if (way) pick({ first: key });
    }
    const line = seat === view.seat ? scene.line : [];
    const plan = planned(line, (it) => [it.cell, it.other_cell].filter(Boolean).map(placeKey));
    home.update([seat, view.players[seat].cells, view.treasures, job, first, hinted, plan], () =>
      homeBoard(view, seat, {
        targets,
        plan,
        hinted: hinted.slice(first ? 1 : 0, first ? 2 : 1),
        pending: first && { key: first, piece: job.pieces[0] },
        activate,
        inspect(key) {
          picked.inspected = key;
          drawAbout();
        },
      }),
    );
    drawAbout();
  }

  function draw() {
    const { view } = scene;
    const seat = picked.seat ?? view.seat ?? view.turn;
    const totals = view.seats.map((each) => view.tallies[each].score);
    const due = view.tallies[seat].food_due;
    const seatToggle = (each, index) =>
      toggle(
        each,
        each === seat,
        { seat: each },
        icon(each),
        `${titled(each)}${each === view.seat ? " (you)" : ""}`,
        h("small", `${totals[index]} pt`),
      );
    rounds.update([view.round, view.harvest, view.markers, !view.decision], () => calendar(view));
    drawMarket();
    seats.update([seat, view.seat, totals], () => view.seats.map(seatToggle));
    drawHome(seat);
    belongings.update([seat, view.players[seat], view.treasures, view.starting_player, due], () =>
      playerPanel(view, seat, due),
    );
    // A phone shows only part of the table, and every choice depends on these.
    const own = view.seat ?? view.turn;
    const { goods } = view.players[own];
    purse.update([own, goods], () => [icon(own), goodTokens(goods)]);
    pad.update([view.tallies, !view.decision], () => scorePad(view));
  }

  function show(next) {
    scene = next;
    const { view, actions, hint } = scene;
    jobs = jobsAmong(actions, view);
    picked.first = null;
    picked.job = jobs.find(({ ways }) => ways.some(({ action }) => action.text === hint))?.name;
    if (actions.length) {
      picked.seat = null;
      picked.shelf = actions.some(picksTile) ? "tiles" : "spaces";
    }
    draw();
    // On a small screen, what has to be clicked may be far from what was clicked last.
    if (jobs.length) yard.scrollIntoView({ block: "nearest" });
    else if (actions.some((action) => picksSpace(action) || picksTile(action)))
      (cards.element.querySelector(".suggested") ?? shelves.element).scrollIntoView({
        block: "nearest",
      });
  }

  return { board, panels: null, show };
}
