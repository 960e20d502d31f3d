// The box that asks a person for a move, or says what the table is waiting for.
import { fill, h } from "./dom.js";
import { createConsent, describe, smallPrint, spoken } from "./moves.js";
import { counted, listed, percent } from "./text.js";

// A button with more letters than this gets a row to itself.
const WORDY = 58;
const MENU_HELP = "Nothing is spent until you pick one.";

/** For a button that appears under the pointer: the rest of a double click is no answer. */
const deliberate = (act) => (event) => event.detail < 2 && act();

function headline(game, seat, { winners, scores }) {
  const points = Object.values(scores);
  // Alone, there is nobody to beat.
  if (points.length === 1)
    return `${seat ? "You scored" : "Final score:"} ${counted(points[0], "point")}`;
  if (winners.includes(seat)) return "You win!";
  return winners.length ? `Won by ${listed(winners.map(game.seatName))}` : "Nobody wins";
}

/** A prompt's lines after the first: notes, and then perhaps a list under the last of them. */
function notes(lines) {
  const items = lines.filter((line) => line.startsWith("- ")).map((line) => line.slice(2));
  const prose = lines.slice(0, lines.length - items.length);
  const caption = items.length > 0 && prose.pop();
  return {
    prose,
    list:
      caption &&
      h(
        "div.listing",
        h("p.help", caption),
        h(
          "ul",
          items.map((it) => h("li", it)),
        ),
      ),
  };
}

/** `play` takes an action, those that follow it through its menus, and whether it is on the board. */
export function createPrompt(game, { play, askHint, undo, skip }) {
  const heading = h("h2", { tabindex: -1, "aria-live": "polite" });
  const tools = h("div.prompt-tools");
  const body = h("div.prompt-body");
  const element = h(
    "section.prompt",
    { "aria-label": "Your move" },
    h("header", heading, tools),
    body,
  );
  const consent = createConsent();
  const tool = (label, onclick, more) => h("button", { onclick, ...more }, label);

  function show(mode, title, buttons, ...content) {
    // The focused button is about to go, and the keyboard must not lose its place.
    if (element.contains(document.activeElement)) heading.focus({ preventScroll: true });
    element.dataset.mode = mode;
    if (heading.textContent !== title) heading.textContent = title;
    fill(tools, buttons);
    fill(body, content);
    body.scrollTop = 0;
  }

  /** A question within the server's question, from which there is always a way back. */
  function aside({ state, hint }, title, ...content) {
    show(
      "ask",
      title,
      tool("Back", () => ask(state, hint)),
      content,
    );
    heading.focus({ preventScroll: true });
  }

  /** `asked` has the state, its hint, the moves on offer, and the path of menus to them. */
  function choose(asked, move, onBoard = false) {
    const path = [...asked.path, move.action];
    function go() {
      consent.give(move);
      play(path[0], path.slice(1), onBoard);
    }
    if (move.menu.length) {
      const inner = { ...asked, path, moves: move.menu };
      aside(asked, move.label, h("p.help", MENU_HELP), buttons(inner, move.menu));
    } else if (consent.isNeeded(move, asked.moves)) {
      const onclick = deliberate(go);
      aside(
        asked,
        "Are you sure?",
        move.warnings.map((words) => h("p.danger", { role: "alert" }, `⚠ ${words}`)),
        h("div.actions", h("button.action.last.confirm", { onclick }, `Yes: ${move.label}`)),
      );
    } else go();
  }

  function buttons(asked, moves) {
    const rank = ({ action }) => Number(game.isLast(action));
    const sorted = moves.toSorted((a, b) => rank(a) - rank(b));
    const button = (move, index) => {
      const { action } = move;
      const pick = () => choose(asked, move);
      const hinted = [...asked.path, action].every(
        ({ text }, at) => text === asked.hint?.line[at]?.text,
      );
      // A long explanation is not repeated for each direction.
      const repeats = move.detail.length > WORDY && move.detail === sorted[index - 1]?.detail;
      const shown = repeats ? { ...move, detail: "" } : move;
      const marks = [
        game.isLast(action) && "last",
        hinted && "hinted",
        spoken(shown).length > WORDY && "wordy",
      ];
      return h(
        ["button.action", ...marks.filter(Boolean)].join("."),
        { "data-action": action.text, onclick: asked.path.length ? deliberate(pick) : pick },
        game.actionIcon(action, asked.state.view),
        h("span", h("strong", hinted && "★ ", move.label), smallPrint(shown)),
      );
    };
    return h("div.actions", sorted.map(button));
  }

  function advice({ seat, view }, { line_labels: labels, reason, win_chances: chances }) {
    const plan = labels.map((label, index) => h("li", h("b", index + 1), ` ${label}`));
    // A lone seat always wins.
    const odds =
      view.seats.length > 1 && `After it, your chance of winning is ${percent(chances[seat])}.`;
    return h(
      "div.advice",
      { role: "status" },
      h("p", h("strong", `★ Hint: ${labels[0]}. `), h("span.reason", reason)),
      plan.length > 1 && h("ol.plan", { "aria-label": "The plan" }, plan),
      odds && h("p.muted", odds),
    );
  }

  const questionOf = (state, hint) => ({ state, hint, moves: state.descriptions, path: [] });

  function ask(state, hint) {
    const asked = questionOf(state, hint);
    const [title, ...lines] = state.prompt.split("\n");
    const { prose, list } = notes(lines);
    const onBoard = asked.moves.filter(({ action }) => game.isOnBoard(action, state.view));
    const rest = asked.moves.filter((move) => !onBoard.includes(move));
    if (onBoard.length) prose.push(game.boardHelp(onBoard.map(({ action }) => action)));
    function takeBack() {
      consent.give(null);
      undo.run();
    }
    show(
      "ask",
      title,
      [
        tool("Hint", askHint, { "aria-keyshortcuts": "h" }),
        undo.possible() && tool("Undo", takeBack),
      ],
      hint && advice(state, hint),
      prose.length > 0 && h("p.help", prose.join(" ")),
      buttons(asked, rest),
      list,
      onBoard.length > 0 &&
        h("details", h("summary", "List the board's moves"), buttons(asked, onBoard)),
    );
  }

  return {
    element,
    ask,
    unasked: consent.unasked,

    /** For a click on the board, which may mean any of several actions. */
    offer(state, actions, hint) {
      const asked = questionOf(state, hint);
      const moves = actions.map((action) => describe(state, action));
      if (moves.length === 1) choose(asked, moves[0], true);
      else aside(asked, "Which way?", buttons(asked, moves));
    },

    watch(title, goal) {
      // Redrawn for every step, it would pull the button from under a finger.
      if (element.dataset.mode === "watch" && heading.textContent === title) return;
      show("watch", title, tool("Skip ahead", skip), goal && h("p.help", goal));
    },

    wait: (title, ...lines) =>
      show(
        "wait",
        title,
        null,
        lines.filter(Boolean).map((line) => h("p.help", line)),
      ),

    finish({ id, seat, result, prompt }) {
      const { scores } = result;
      const counts = Object.values(scores).some((score) => score !== 0 && score !== 1);
      const scoreLine = (each) => {
        const parts = Object.entries(result.breakdown?.[each] ?? {}).filter(([, points]) => points);
        const words = parts.map(([part, points]) => `${part.replaceAll("-", " ")} ${points}`);
        return h("li", `${game.seatName(each)}: ${scores[each]} `, h("small", words.join(", ")));
      };
      const record = { href: `api/v1/tables/${id}/record`, download: "game.json" };
      show(
        "over",
        headline(game, seat, result),
        null,
        h("p.help", prompt),
        counts && h("ul", Object.keys(scores).map(scoreLine)),
        h(
          "div.prompt-tools",
          h("a.button.primary", { href: `#replay=${id}` }, "Review the game"),
          h("a.button", record, "Save the record"),
          h("a.button", { href: "./" }, "New game"),
        ),
      );
    },
  };
}
