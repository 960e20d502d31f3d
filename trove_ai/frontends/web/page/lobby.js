// The first screen: pick a game, a line-up, and who sits where.
import { call } from "./api.js";
import { createBotPicker } from "./bot-picker.js";
import { fill, h } from "./dom.js";
import { loadGame } from "./games/index.js";
import { invitations } from "./links.js";
import { keepTable, recall, remember } from "./memory.js";
import { linkTo } from "./seat.js";
import { optionFields } from "./options.js";
import { tableList } from "./tables.js";
import { listed, sentence } from "./text.js";

const DEFAULT_GAME = "trove";
const USUAL_ADDRESS = "http://127.0.0.1:8000/";
const PERSON = "person";

export async function showLobby(screen) {
  const info = await call("info");
  const names = [DEFAULT_GAME, ...info.games.filter((name) => name !== DEFAULT_GAME)];
  const games = await Promise.all(names.map(loadGame));
  const [hero, setup, credit] = [h("header.hero"), h("div"), h("span")];
  let chosen = names.includes(recall("game")) ? recall("game") : DEFAULT_GAME;
  let shown;

  async function showGame(name) {
    const game = games[names.indexOf((chosen = name))];
    // Or Start would still deal the game that was picked before.
    setup.inert = true;
    try {
      const form = info.why_no_tables
        ? elsewhere(info.why_no_tables)
        : await tableForm(name, game, info, page);
      if (name !== chosen) return;
      fill(hero, h("h1", game.title), h("p", game.blurb));
      fill(setup, form);
      fill(credit, game.credit);
      remember("game", (shown = name));
    } finally {
      setup.inert &&= name !== chosen;
      if (name === chosen && shown) picker.elements[names.indexOf(shown)].checked = true;
    }
  }

  const choice = (name, index) =>
    h(
      "label.line-up",
      h("input", { type: "radio", name: "game", value: name, onchange: () => showGame(name) }),
      games[index].banner(),
      h("strong", games[index].title),
    );
  const picker = h("fieldset.games", { "aria-label": "Game" }, names.map(choice));
  const page = h(
    "main.lobby",
    picker,
    hero,
    setup,
    !info.why_no_tables && tableList(),
    h(
      "footer",
      h("p", h("a", { href: "companion" }, "Have the printed game? Let bots fill its seats")),
      h("p", credit, " ", h("a", { href: "docs" }, "HTTP API")),
    ),
  );
  await showGame(chosen);
  screen.replaceChildren(page);
}

const elsewhere = (reason) =>
  h(
    "section.card",
    h("p", { role: "alert" }, sentence(reason)),
    h("a.button.primary", { href: USUAL_ADDRESS }, "Go to the server at its usual address"),
  );

async function tableForm(name, game, info, page) {
  const occupants = recall(`occupants:${name}`, {});
  const rows = h("div.seat-rows");
  const start = h("button.primary.start", "Start the game");
  let seats;

  function showSeats(lineUp) {
    seats = lineUp;
    // Whoever picks a solo game means to play it, even if a bot last had that seat.
    if (seats.length === 1) occupants[seats[0]] = PERSON;
    const row = (seat, index) => {
      const who = createBotPicker(info, {
        seat,
        title: game.seatName(seat),
        others: [[PERSON, "A person"]],
        onchange: (value) => (occupants[seat] = value),
      });
      who.show((occupants[seat] ??= index ? "medium" : PERSON));
      return [
        h(
          "label.seat-row",
          game.seatIcon(seat),
          h("span", h("strong", game.seatName(seat)), h("small", game.goal(seat, seats))),
          who.menu,
        ),
        who.dial,
      ];
    };
    fill(rows, seats.map(row));
  }

  async function onsubmit(event) {
    event.preventDefault();
    start.disabled = true;
    try {
      await picker.settled?.();
      const humans = seats.filter((seat) => occupants[seat] === PERSON);
      const bots = Object.fromEntries(
        seats.filter((seat) => !humans.includes(seat)).map((seat) => [seat, occupants[seat]]),
      );
      const body = { game: name, seats, humans, bots, options: gameOptions.read() };
      const created = await call("tables", { body });
      const title = `${game.title}: ${listed(seats.map(game.seatName))}`;
      const table = { ...created, title, made: Date.now() };
      remember(`occupants:${name}`, occupants);
      keepTable(table);
      const token = humans.length === 1 && { token: created.seats[humans[0]].token };
      if (humans.length < 2) location.assign(linkTo({ table: created.id, ...token, new: 1 }));
      else
        fill(
          page,
          h("h1", "The table is ready"),
          invitations(table),
          h("a", { href: "./" }, "Back"),
        );
    } finally {
      start.disabled = false;
    }
  }

  const picker = game.lineUps ? lineUpChoices(game, showSeats) : await lineUpField(name, showSeats);
  const gameOptions = await optionFields(name);
  const seating = [h("h2", "Who sits where?"), rows];
  return h("form.card", { onsubmit }, picker.element, seating, gameOptions.element, start);
}

function lineUpChoices(game, showSeats) {
  showSeats(game.lineUps[0]);
  const choice = (seats, index) =>
    h(
      "label.line-up",
      h("input", {
        type: "radio",
        name: "line-up",
        checked: index === 0,
        onchange: () => showSeats(seats),
      }),
      h("span.faces", seats.map(game.seatIcon)),
      h("span", game.lineUpName?.(seats) ?? listed(seats.map(game.seatName))),
    );
  return {
    element: h(
      "fieldset",
      h("legend", h("h2", "Line-up")),
      h("div.line-ups", game.lineUps.map(choice)),
    ),
  };
}

async function lineUpField(name, showSeats) {
  const input = h("input", { name: "line-up", onchange: () => (reading = read(input.value)) });
  async function read(seats) {
    const lineUp = await call(`games/${name}`, { query: { seats } });
    input.value = lineUp.seats.join(", ");
    showSeats(lineUp.seats);
  }
  let reading = read(null);
  await reading;
  return {
    element: h("label.typed-line-up", h("h2", "Line-up, with commas"), input),
    settled: () => reading,
  };
}
