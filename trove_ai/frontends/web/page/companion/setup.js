// The first screen: who plays which seat, with which pieces and rules, and the games to go on with.
import { call } from "../api.js";
import { createBotPicker } from "../bot-picker.js";
import { h } from "../dom.js";
import { recall, remember } from "../memory.js";
import { optionFields } from "../options.js";
import { listed } from "../text.js";
import { confirmed } from "./dialogs.js";

const [PERSON, NOBODY] = ["person", "nobody"];
const GAMES = "companions";

/** Puts a game first among those that this browser lists. */
export function keepGame(game, { id, view, bots }) {
  const name = (seat) => game.seatName(seat) + (bots[seat] ? " (bot)" : "");
  const kept = { id, title: listed(view.seats.map(name)), time: Date.now() };
  remember(GAMES, [kept, ...recall(GAMES, []).filter((each) => each.id !== id)]);
}

export async function showSetup(screen, game) {
  const [info, rules] = await Promise.all([call("info"), optionFields(game.name)]);
  const seats = game.lineUps.at(-1);
  const needed = game.lineUps[0];
  const last = recall("companion-seats", {});
  const pickers = seats.map((seat) => {
    const others = [[PERSON, "A person"]];
    if (!needed.includes(seat)) others.push([NOBODY, "Nobody"]);
    const usual = needed.includes(seat) ? PERSON : "medium";
    const title = game.seatName(seat);
    const picker = createBotPicker(info, { seat, title, others, timed: false });
    picker.show(last[seat] ?? usual);
    return picker;
  });
  const file = h("input", { type: "file", name: "components" });
  const start = h("button.primary.start", "Start the game");

  async function onsubmit(event) {
    event.preventDefault();
    start.disabled = true;
    try {
      const chosen = pickers.map((picker, index) => [seats[index], picker.value()]);
      const playing = chosen.filter(([, who]) => who !== NOBODY);
      const body = {
        game: game.name,
        seats: playing.map(([seat]) => seat),
        bots: Object.fromEntries(playing.filter(([, who]) => who !== PERSON)),
        options: rules.read(),
        component_file: file.files[0] ? await inBase64(file.files[0]) : null,
      };
      const state = await call("companions", { body });
      remember("companion-seats", Object.fromEntries(chosen));
      keepGame(game, state);
      location.hash = new URLSearchParams({ game: state.id });
    } finally {
      start.disabled = false;
    }
  }

  const row = (seat, index) => {
    const { menu, dial } = pickers[index];
    return [h("label.seat-row", game.seatIcon(seat), h("strong", game.seatName(seat)), menu), dial];
  };
  screen.replaceChildren(
    h(
      "main.lobby",
      h(
        "header.hero",
        h("h1", "Companion"),
        h(
          "p",
          `Lay this beside your copy of ${game.title}. Tap what happens on the table, and `,
          "move the pieces for the bots.",
        ),
      ),
      earlierGames(),
      h(
        "form.card",
        { onsubmit },
        h("h2", "Who sits where?"),
        h("div.seat-rows", seats.map(row)),
        h(
          "label.component-file",
          h("strong", "Your component file"),
          h("small", "What your tiles and cards show. Without one, our own set is used."),
          file,
        ),
        rules.element,
        start,
      ),
      h("footer", h("p", game.credit, " ", h("a", { href: "./" }, "Play on the screen instead"))),
    ),
  );
}

/** The server works out the text's encoding, as it does for any file. */
async function inBase64(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

function earlierGames() {
  const games = recall(GAMES, []);
  function row({ id, title, time }) {
    async function onclick() {
      if (!(await confirmed("Delete this game?", `${title}. This cannot be undone.`, "Delete")))
        return;
      await call(`companions/${id}`, { method: "DELETE" }).catch((error) => {
        if (error.status !== 404) throw error;
      });
      remember(
        GAMES,
        recall(GAMES, []).filter((each) => each.id !== id),
      );
      item.remove();
    }
    const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const item = h(
      "div.earlier",
      h("a", { href: `#game=${id}` }, title, h("small", when)),
      h("button", { onclick }, "Delete"),
    );
    return item;
  }
  return games.length > 0 && h("section.card", h("h2", "Go on with a game"), games.map(row));
}
