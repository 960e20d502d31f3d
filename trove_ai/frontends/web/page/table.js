// A live table: follows the server, shows each new step in turn, and sends this seat's moves.
import { ApiError, call, sleep, tableCaller } from "./api.js";
import { h } from "./dom.js";
import { loadGame } from "./games/index.js";
import { keepSeat } from "./memory.js";
import { notify } from "./notice.js";
import { createPrompt } from "./prompt.js";
import { openSeats, pacePicker, stepMilliseconds } from "./settings.js";
import { createStage } from "./stage.js";
import { warningBanner } from "./warnings.js";

const RETRY_MS = 1500;
const BACKGROUND_MS = 2000;
const HINT = { bot: "expert", iterations: 3000 };
// Someone who joins in the first round sees it played out. Later, they go straight to the present.
const OPENING_STEPS = 60;

const shownAgain = () => new Promise((resolve) => (document.onvisibilitychange = resolve));

/** `held` is this browser's seat, as seat.js gives it, or null for a spectator. */
export async function showTable(screen, id, held) {
  try {
    await follow(screen, id, held);
  } catch (error) {
    if (error.status !== 401) throw error;
    document.title = "Seat moved";
    throw new ApiError(401, "This seat has been moved to another browser.");
  }
}

async function follow(screen, id, held) {
  const ask = tableCaller(id, held?.token);
  let state = await ask("");
  const game = await loadGame(state.game);
  const { seat } = state;
  const seats = Object.keys(state.bots);
  if (held) keepSeat(Object.assign(held, { title: `${game.title} as ${game.seatName(seat)}` }));
  const goal = seat && game.goal(seat, seats);
  let steps = state.step_count > OPENING_STEPS || state.result ? [...state.steps] : [];
  let hint = null;
  let asking = false;
  let skipping = false;

  const againstBots = () => seats.every((each) => each === seat || state.bots[each]);
  // Someone who has handed their seat to a bot can still watch, and take it back.
  const alone = state.people.length === 1;
  const undo = {
    possible: () =>
      steps.some((step) => step.mover === seat) && (againstBots() || steps.at(-1).mover === seat),
    run: () => send("/undo", {}),
  };
  const play = (action) => send("/moves", { action: action.text });
  const prompt = createPrompt(game, { play, askHint, undo, skip: () => (skipping = true) });
  const stage = createStage(screen, game, {
    subtitle: seat ? `Your seat: ${game.seatName(seat)}` : "You are watching",
    seat,
    seats,
    tools: [pacePicker(), h("button", { onclick: () => openSeats(game, state, held) }, "Seats")],
    box: prompt.element,
    offer: (actions) =>
      actions.length > 1 ? prompt.narrow(state, actions, hint) : play(actions[0]),
  });
  const banner = warningBanner(state, held);
  if (banner) screen.prepend(banner);

  function draw() {
    const { view, drawing, bots, to_move: mover } = state;
    const actions = asking ? state.actions : [];
    const fairView = Promise.resolve(view);
    stage.show({ view, drawing, bots, steps, actions, fairView, hint: hint?.best.text });
    if (state.result) prompt.finish(state);
    else if (asking) prompt.ask(state, hint);
    else if (state.actions.length) prompt.wait("Playing your move…");
    else
      prompt.wait(`Waiting for ${game.seatName(mover)} (${bots[mover] ? "bot" : "person"})…`, goal);
    stage.element.dataset.step = state.step_count;
    document.title = `${asking ? "Your move · " : ""}${game.title}`;
  }

  async function send(route, body, { forced = false } = {}) {
    if (!asking && !forced) return;
    const answered = state;
    asking = false;
    draw();
    try {
      await ask(route, { body: { ...body, at: answered.step_count } });
    } catch (error) {
      if (state !== answered) return;
      notify(error.message);
      asking = true;
      draw();
    }
  }

  async function askHint() {
    if (!asking || hint) return;
    const asked = state;
    prompt.element.setAttribute("aria-busy", "true");
    try {
      const found = await call("analyse", { body: { view: asked.view, ...HINT } });
      if (state !== asked || !asking) return;
      hint = found;
      draw();
    } finally {
      prompt.element.removeAttribute("aria-busy");
    }
  }

  async function animate() {
    skipping = document.hidden;
    const watching = () => !skipping && stepMilliseconds() > 0;
    while (steps.length < state.step_count && watching()) {
      const count = Math.min(state.step_count - steps.length, 20);
      const { frames } = await ask("/frames", { query: { start: steps.length, count } });
      for (const { step, view, drawing } of frames) {
        if (!watching()) break;
        steps.push(step);
        stage.show({ view, drawing, steps, bots: state.bots });
        const last = steps.length === state.step_count;
        if (step.mover === seat || (last && state.actions.length)) continue;
        prompt.watch("The game goes on…", goal);
        await sleep(stepMilliseconds() * game.pause(step));
      }
      // Fewer come back only if someone has undone a move meanwhile.
      if (frames.length < count) break;
    }
    steps.push(...state.steps.filter((step) => step.index >= steps.length));
  }

  async function catchUp() {
    asking = false;
    hint = null;
    await animate();
    const forced = state.actions.length === 1 && (alone || game.optionsArePublic(state.view));
    asking = state.actions.length > 0 && !forced;
    draw();
    if (forced) await send("/moves", { action: state.actions[0].text }, { forced });
  }

  addEventListener("keydown", (event) => {
    const typing = event.target.closest("input, select, dialog");
    if (event.key === "h" && !typing && !event.ctrlKey && !event.metaKey) askHint();
  });

  let behind = true;
  while (behind || !state.result) {
    try {
      if (behind) await catchUp();
      behind = false;
      if (state.result) break;
      // A browser has six connections to a server, so tabs in the background must not hold one.
      if (document.hidden) await Promise.race([sleep(BACKGROUND_MS), shownAgain()]);
      const wait = document.hidden ? 0 : null;
      let next = await ask("", { query: { start: steps.length, revision: state.revision, wait } });
      if (next.undos !== state.undos) {
        next = await ask("");
        steps = [...next.steps];
      }
      behind = next.revision !== state.revision;
      if (behind) state = next;
    } catch (error) {
      if (!(error instanceof ApiError && error.passing)) throw error;
      notify("The server cannot be reached. No move is lost; trying again…");
      await sleep(RETRY_MS);
    }
  }
}
