// A live table: follows the server, shows each new step in turn, and sends this seat's moves.
import { ApiError, call, sleep, tableCaller } from "./api.js";
import { createChances } from "./chances.js";
import { createClicks } from "./clicks.js";
import { loadGame } from "./games/index.js";
import { keepSeat, keepWatched } from "./memory.js";
import { notify } from "./notice.js";
import { createPrompt } from "./prompt.js";
import { createSeatsMenu, pacePicker, stepMilliseconds } from "./settings.js";
import { createStage } from "./stage.js";
import { sentence } from "./text.js";
import { warningBanner } from "./warnings.js";

const RETRY_MS = 1500;
const BACKGROUND_MS = 2000;
const HINT = { bot: "expert", iterations: 3000 };
const UNANSWERED = "The server did not answer. If the board does not change, try again.";
const UNREACHABLE = "The server cannot be reached. No move is lost; trying again…";

const shownAgain = () => new Promise((resolve) => (document.onvisibilitychange = resolve));

/**
 * `held` is this browser's seat, as seat.js gives it, or null for a spectator.
 * A table that `isNew` is shown from its first step. Any other opens at the present.
 */
export async function showTable(screen, id, held, isNew) {
  try {
    await follow(screen, id, held, isNew);
  } catch (error) {
    if (error.status !== 401) throw error;
    document.title = "Seat moved";
    throw new ApiError(401, "This seat has been moved to another browser.");
  }
}

async function follow(screen, id, held, isNew) {
  const ask = tableCaller(id, held?.token);
  let state = await ask("");
  const game = await loadGame(state.game);
  const { seat } = state;
  const seats = Object.keys(state.bots);
  if (held) keepSeat(Object.assign(held, { title: `${game.title} as ${game.seatName(seat)}` }));
  else keepWatched(id);
  const goal = seat && game.goal(seat, seats);
  let steps = isNew ? [] : [...state.steps];
  let hint = null;
  let asking = false;
  let skipping = false;
  // What is left to send of a move that was picked from a menu.
  let following = [];
  // The state whose moves are on the screen. They stay there while an answer is on its way.
  let question = state;
  let unreachable = false;
  let polling = new AbortController();

  // Someone who has handed their seat to a bot can still watch, and take it back.
  const alone = state.people.length === 1;
  const undo = {
    possible: () => steps.some((step) => step.mover === seat),
    run() {
      if (!asking) notify("Your last move is still being played. Undo it once it shows.");
      else if (state.why_no_undo) notify(sentence(state.why_no_undo));
      else send("/undo", {}, "Nothing was undone.");
    },
  };
  const clicks = createClicks();
  const menu = createSeatsMenu(game, held);
  const chances = createChances(game, seats);
  const prompt = createPrompt(game, { play, askHint, undo, skip: () => (skipping = true) });
  const stage = createStage(screen, game, {
    subtitle: seat ? `Your seat: ${game.seatName(seat)}` : "You are watching",
    seat,
    seats,
    tools: [pacePicker(), chances.button, menu.button],
    underBoard: chances.element,
    box: prompt.element,
    offer: (actions) => prompt.offer(question, actions, hint),
  });
  menu.show(state);
  const banner = warningBanner(state, held);
  if (banner) screen.prepend(banner);

  function draw() {
    const { view, drawing, bots, descriptions, to_move: mover } = state;
    const actions = asking ? state.actions : [];
    const fairView = Promise.resolve(view);
    const scene = { view, drawing, bots, steps, actions, descriptions, fairView };
    stage.show({ ...scene, hint: hint?.best.text, line: hint?.line ?? [] });
    chances.show(state.result ? null : view);
    if (state.result) prompt.finish(state);
    else if (asking) prompt.ask(state, hint);
    else if (state.actions.length) prompt.wait("Playing your move…");
    else {
      const who = `${game.seatName(mover)} (${bots[mover] ? "bot" : "person"})`;
      prompt.wait(`Waiting for ${who}…`, state.prompt, goal);
    }
    question = state;
    stage.element.dataset.step = state.step_count;
    document.title = `${asking ? "Your move · " : ""}${game.title}`;
  }

  async function send(route, body, failure) {
    const answered = state;
    asking = false;
    delete stage.element.dataset.step;
    try {
      await ask(route, { body: { ...body, at: answered.step_count } });
    } catch (error) {
      clicks.cancel();
      following = [];
      // With no answer, the server may yet have done it.
      notify(error.status ? `${failure} ${sentence(error.message)}` : UNANSWERED);
      polling.abort();
      if (state !== answered) return;
      asking = true;
      draw();
    }
  }

  const sendMove = ({ text }) => send("/moves", { action: text }, "That move was not played.");

  function sendClicked() {
    const click = clicks.take(state, steps);
    if (!click) return;
    following = [...click.sequel];
    sendMove(click.action);
  }

  function play(action, sequel, onBoard) {
    clicks.add({ action, sequel, question, onBoard });
    if (asking) sendClicked();
  }

  async function askHint() {
    if (!asking || hint) return;
    const asked = state;
    prompt.element.setAttribute("aria-busy", "true");
    try {
      await chances.settled();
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
        clicks.cancel();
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
    menu.show(state);
    await animate();
    const mayHurry = state.actions.length > 0 && (alone || game.optionsArePublic(state.view));
    const unasked = following.shift() ?? prompt.unasked(state, mayHurry);
    asking = state.actions.length > 0 && !unasked;
    draw();
    if (unasked) await sendMove(unasked);
    else sendClicked();
  }

  addEventListener("keydown", (event) => {
    const typing = event.target.closest("input, select, dialog");
    if (event.key === "h" && !typing && !event.ctrlKey && !event.metaKey) askHint();
  });

  /** The table once it has changed, or as it is now if the wait ends first. */
  async function nextState() {
    // Bots with no person among them play only as they are watched.
    if (document.hidden && seats.every((each) => state.bots[each])) await shownAgain();
    // A browser has six connections to a server, so tabs in the background must not hold one.
    if (document.hidden) await Promise.race([sleep(BACKGROUND_MS), shownAgain()]);
    const wait = document.hidden || unreachable ? 0 : null;
    const query = { start: steps.length, revision: state.revision, wait };
    polling = new AbortController();
    const next = await ask("", { query, signal: polling.signal });
    if (next?.undos === state.undos && next.step_count >= steps.length) return next;
    const whole = await ask("");
    if (whole.revision !== state.revision) steps = [...whole.steps];
    return whole;
  }

  let behind = true;
  while (behind || !state.result) {
    try {
      if (behind) await catchUp();
      behind = false;
      if (state.result) break;
      const next = await nextState();
      if (unreachable) notify("");
      unreachable = false;
      behind = next.revision !== state.revision;
      if (behind) state = next;
    } catch (error) {
      if (!(error instanceof ApiError && error.passing)) throw error;
      unreachable = true;
      notify(UNREACHABLE);
      await sleep(RETRY_MS);
    }
  }
}
