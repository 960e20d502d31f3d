// The box that asks a person for a move, or says what the table is waiting for.
import { fill, h } from "./dom.js";
import { counted, listed, percent } from "./text.js";

function headline(game, seat, { winners, scores }) {
  const points = Object.values(scores);
  // Alone, there is nobody to beat.
  if (points.length === 1)
    return `${seat ? "You scored" : "Final score:"} ${counted(points[0], "point")}`;
  if (winners.includes(seat)) return "You win!";
  return winners.length ? `Won by ${listed(winners.map(game.seatName))}` : "Nobody wins";
}

export function createPrompt(game, { play, askHint, undo, skip }) {
  const heading = h("h2", { tabindex: -1, "aria-live": "polite" });
  const body = h("div.prompt-body");
  const element = h("section.prompt", { "aria-label": "Your move" }, heading, body);

  function show(mode, title, ...content) {
    // The focused button is about to go, and the keyboard must not lose its place.
    if (body.contains(document.activeElement)) heading.focus({ preventScroll: true });
    element.dataset.mode = mode;
    if (heading.textContent !== title) heading.textContent = title;
    fill(body, content);
  }

  function button(action, view, hint) {
    const { label, help, icon, last } = game.describe(action, view);
    const hinted = action.text === hint?.best.text;
    // The second click of a double click would land on the next question's button.
    const onclick = (event) => event.detail < 2 && play(action);
    return h(
      `button.action.${last ? "last" : ""}.${hinted ? "hinted" : ""}`,
      { "data-action": action.text, onclick },
      icon,
      h("span", h("strong", hinted && "★ ", label), help && h("small", help)),
    );
  }

  function advice({ view, seat }, hint) {
    const { label } = game.describe(hint.best, view);
    const share = percent(hint.win_chances[seat]);
    return h(
      "p.advice",
      { role: "status" },
      h("strong", `★ Hint: ${label}.`),
      view.seats.length > 1
        ? ` The expert puts your chances at about ${share}.`
        : ` The expert expects about ${share} of a top score.`,
    );
  }

  return {
    element,

    ask(state, hint) {
      const { view, actions } = state;
      const { title, help } = game.prompt(view);
      const kinds = {};
      for (const action of actions) {
        const { onBoard, last } = game.describe(action, view);
        (kinds[onBoard ? "onBoard" : last ? "last" : "first"] ??= []).push(action);
      }
      const buttons = (some = []) => some.map((action) => button(action, view, hint));
      show(
        "ask",
        title,
        help && h("p.help", help),
        hint && advice(state, hint),
        h("div.actions", buttons(kinds.first), buttons(kinds.last)),
        h(
          "div.prompt-tools",
          h("button", { onclick: askHint, "aria-keyshortcuts": "h" }, "Hint"),
          undo.possible() && h("button", { onclick: undo.run }, "Undo"),
          kinds.onBoard &&
            h(
              "details",
              h("summary", "List the board's moves"),
              h("div.actions", buttons(kinds.onBoard)),
            ),
        ),
      );
    },

    /** For a click on the board that could mean several actions. */
    narrow(state, actions, hint) {
      const buttons = actions.map((action) => button(action, state.view, hint));
      const back = h("button", { onclick: () => this.ask(state, hint) }, "Back");
      show("ask", "Which way?", h("div.actions", buttons), h("div.prompt-tools", back));
      buttons[0].focus();
    },

    watch(title, goal) {
      // Redrawn for every step, it would pull the button from under a finger.
      if (element.dataset.mode === "watch" && heading.textContent === title) return;
      show(
        "watch",
        title,
        goal && h("p.help", goal),
        h("div.prompt-tools", h("button", { onclick: skip }, "Skip ahead")),
      );
    },

    wait: (title, goal) => show("wait", title, goal && h("p.help", goal)),

    finish({ id, seat, result }) {
      const { scores } = result;
      const counts = Object.values(scores).some((score) => score !== 0 && score !== 1);
      const scoreLine = (each) => {
        const parts = Object.entries(result.breakdown?.[each] ?? {}).filter(([, points]) => points);
        const words = parts.map((part) => part.join(" ")).join(", ");
        return h("li", `${game.seatName(each)}: ${scores[each]} `, h("small", words));
      };
      const record = { href: `api/v1/tables/${id}/record`, download: "game.json" };
      show(
        "over",
        headline(game, seat, result),
        h("p.help", game.ending(result)),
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
