// Asks what happened next on the table.
import { fill, h } from "../dom.js";
import { smallPrint } from "../moves.js";
import { isReallyThere } from "./dialogs.js";

/** With more buttons than this, those of one group are folded behind one. */
const MOST_UNFOLDED = 21;

export function createQuestion(game, enter) {
  const heading = h("h2", { tabindex: -1, "aria-live": "polite" });
  const body = h("div.prompt-body");
  const element = h("section.prompt", { "aria-label": "What happens next" }, heading, body);
  let state;

  function show(mode, title, ...content) {
    // The focused button is about to go, and the keyboard must not lose its place.
    if (body.contains(document.activeElement)) heading.focus({ preventScroll: true });
    element.dataset.mode = mode;
    heading.textContent = title;
    fill(body, content);
  }

  function button(option, pick) {
    const { action, label, instead_of: instead } = option;
    const { picture, wordless } = game.look(action, state.view);
    return h(
      `button.action.${wordless ? "wordless" : ""}.${instead === null ? "" : "instead"}`,
      { "data-action": action.text, "aria-label": wordless && label, onclick: () => pick(option) },
      picture,
      !wordless && h("span", h("strong", label), smallPrint(option)),
    );
  }

  function buttons(options, pick, back) {
    const groups = new Map();
    for (const option of options) {
      const key = (options.length > MOST_UNFOLDED && option.group) || option;
      groups.set(key, [...(groups.get(key) ?? []), option]);
    }
    const folded = (name, some) =>
      h(
        "button.action.folded",
        { "data-group": name, onclick: () => narrow(name, some, pick, back) },
        h("span", h("strong", `${name} …`)),
      );
    const entries = [...groups];
    if (options.some(({ group }) => group)) entries.sort(byGroup);
    if (groups.size === 1)
      return h(
        "div.actions",
        options.map((each) => button(each, pick)),
      );
    return h(
      "div.actions",
      entries.map(([name, some]) => (some[1] ? folded(name, some) : button(some[0], pick))),
    );
  }

  function narrow(title, options, pick, back) {
    const again = () => narrow(title, options, pick, back);
    const tools = h("div.prompt-tools", h("button", { onclick: back }, "Back"));
    show("ask", title, buttons(options, pick, again), tools);
  }

  const take = ({ action, instead_of }) => enter({ step: action.text, instead_of });

  async function force({ action, label, detail }) {
    const what = [label, detail].filter(Boolean).join(", ");
    if (await isReallyThere(what)) enter({ step: action.text, force: true });
  }

  function ask() {
    const { prompt, options, others, drawable } = state;
    const tapped = options.filter(isOnBoard);
    const tool = (words, onclick) => h("button", { onclick }, words);
    show(
      "ask",
      prompt,
      tapped.length > 0 && h("p.help", "Tap a ringed tile on the board."),
      buttons(
        options.filter((option) => !isOnBoard(option)),
        take,
        ask,
      ),
      h(
        "div.prompt-tools",
        drawable && h("button.primary", { onclick: () => enter({}) }, game.drawLabel(options)),
        others.length > 0 &&
          tool("Something else", () => narrow("Not in the set", others, force, ask)),
        tapped.length > 0 && tool("List the tiles", () => narrow(prompt, tapped, take, ask)),
      ),
    );
  }

  const isOnBoard = ({ action, instead_of: instead }) =>
    instead === null && game.isOnBoard(action, state.view);

  return {
    element,
    /** The actions that are tapped on the board. */
    onBoard: () => state.options.filter(isOnBoard).map(({ action }) => action),

    show(next) {
      state = next;
      const again = h("a.button.primary", { href: "companion" }, "New game");
      if (state.thinking) show("wait", state.prompt);
      else if (state.options.length) ask();
      else show("over", state.prompt, h("div.prompt-tools", again));
    },

    /** For a tap on a tile, which may stand for several `actions`. */
    offer(actions) {
      const texts = actions.map(({ text }) => text);
      const options = state.options.filter(({ action }) => texts.includes(action.text));
      if (options.length === 1) take(options[0]);
      else narrow("Which way?", options, take, ask);
    },
  };
}

const byGroup = ([, [one]], [, [other]]) =>
  (one.group ?? "~").localeCompare(other.group ?? "~", "en", { numeric: true });
