// A game in progress: the board as it should look, what to do to it, and what happens next.
import { call, sleep } from "../api.js";
import { fill, h, openDialog } from "../dom.js";
import { notify } from "../notice.js";
import { choreList } from "./chores.js";
import { isReallyThere, openFacts, openLog } from "./dialogs.js";
import { createQuestion } from "./question.js";
import { keepGame } from "./setup.js";

const RETRY_MS = 1000;
const [MOVED_ON, NEEDS_FORCE] = [409, 428];

export async function showGame(screen, game, id) {
  const route = (path, body) => call(`companions/${encodeURIComponent(id)}${path}`, { body });
  let state = await route("");
  let busy = false;

  /** Sends until the server answers. It takes a change only once, so a repeat does no harm. */
  async function send(path, body) {
    for (let tries = 0; ; tries++) {
      try {
        const answer = await route(path, { ...body, revision: state.revision });
        if (tries) notify("");
        return answer;
      } catch (error) {
        if (error.status === MOVED_ON) {
          notify(tries ? "" : "That was not entered: the game had moved on in another window.");
          return route("");
        }
        if (error.status !== 0 && error.status !== 429) throw error;
        if (error.status === 0) notify("The server cannot be reached. Trying again…");
        await sleep(RETRY_MS);
      }
    }
  }

  async function change(path, body) {
    if (busy) return;
    setBusy(true);
    try {
      show(await send(path, body));
      while (state.thinking) show(await send("/advance"));
    } finally {
      setBusy(false);
    }
  }

  function setBusy(value) {
    busy = value;
    element.setAttribute("aria-busy", busy);
    undo.disabled = busy || state.entered === null;
    correct.disabled = busy || !state.options.length;
  }

  const goBack = (to) => change("/undo", { to });
  const readFacts = async () => (await route("/facts")).facts;

  async function correctFact({ group, label }, value) {
    try {
      await change("/facts", { group, label, value });
    } catch (error) {
      if (error.status !== NEEDS_FORCE) throw error;
      if (await isReallyThere(value)) await change("/facts", { group, label, value, force: true });
    }
    return readFacts();
  }

  async function showFacts() {
    const facts = await readFacts();
    if (facts.length) openFacts(facts, correctFact);
    else notify("There is nothing on the table yet.");
  }

  function show(next) {
    state = next;
    const { view, bots, lines } = state;
    question.show(state);
    drawn.show({
      view,
      steps: lines.filter(({ action }) => action),
      actions: question.onBoard(),
      descriptions: state.options,
      hint: null,
      line: [],
      fairView: Promise.resolve(view),
      bots: Object.fromEntries(view.seats.map((seat) => [seat, bots[seat] ?? null])),
    });
    fill(chores, choreList(state, game, goBack));
    side.scrollTop = 0;
    element.dataset.revision = state.revision;
  }

  const question = createQuestion(game, (body) => change("/steps", body));
  const drawn = game.createBoard({ offer: question.offer });
  const tool = (words, onclick) => h("button", { onclick }, words);
  const undo = tool("Undo", () => goBack(state.entered));
  const correct = tool("Correct", showFacts);
  const log = tool("Log", async () => openLog((await route("/log")).lines, goBack));
  const guide = () => game.guide({ seat: null, seats: state.view.seats });
  const rules = tool("Rules", () => openDialog(`How to play ${game.title}`, guide()));
  const chores = h("section.chores", { "aria-label": "What to do", "aria-live": "polite" });
  const side = h(
    "div.side",
    chores,
    question.element,
    h("section.panels", { "aria-label": "Players" }, drawn.panels),
    state.seeded && h("p.muted", "Whoever chose this game's seed can work out the bots' secrets."),
  );
  const element = h(
    "main.companion",
    h(
      "header",
      h("a.brand", { href: "companion", title: "All games" }, game.title),
      h("nav", undo, correct, log, rules),
    ),
    h("section.board", { "aria-label": "The board, as it should look" }, drawn.board),
    side,
  );
  screen.replaceChildren(element);
  keepGame(game, state);
  show(state);
  setBusy(false);
  if (state.thinking) await change("/advance");
}
