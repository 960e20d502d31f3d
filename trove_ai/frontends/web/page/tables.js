// The lobby's list of the tables that this browser has made, sat at or watched.
import { call, tableCaller } from "./api.js";
import { fill, h } from "./dom.js";
import { loadGame } from "./games/index.js";
import { invitations } from "./links.js";
import { dropTable, knownTables } from "./memory.js";
import { linkTo } from "./seat.js";
import { capital, counted, listed } from "./text.js";

const ASKED_AT_ONCE = 50;

export function tableList() {
  const rows = knownTables().map(tableRow);
  fillIn(rows);
  const elements = rows.map((row) => row.element);
  return rows.length > 0 && h("section.card.tables", h("h2", "Your tables"), elements);
}

async function fillIn(rows) {
  for (let first = 0; first < rows.length; first += ASKED_AT_ONCE) {
    const some = rows.slice(first, first + ASKED_AT_ONCE);
    const { tables } = await call("tables/status", { body: { ids: some.map(({ id }) => id) } });
    for (const row of some) await row.show(tables[row.id]);
  }
}

function standing(game, { bots, to_move: mover, result }, mine) {
  if (!result) {
    if (mine.includes(mover) && !bots[mover]) return "Your move";
    const paused = Object.values(bots).every(Boolean) ? ", paused until someone watches" : "";
    return `${game.seatName(mover)} to move${paused}`;
  }
  const { winners, scores } = result;
  const [alone, other] = Object.values(scores);
  if (other === undefined) return `Finished with ${counted(alone, "point")}`;
  if (mine.length === 1 && winners.includes(mine[0])) return "You won";
  return winners.length ? `Won by ${listed(winners.map(game.seatName))}` : "Nobody won";
}

function tableRow({ id, made, held, time }) {
  const links = h("span.table-links");
  const status = h("span.standing");
  const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const more = h("div");
  const details = h("details", { ontoggle: showMore }, h("summary", "Links and more"), more);
  const element = h("div.table-row", links, status, h("small", when), details);
  const mine = held.map(({ seat }) => seat);

  function showLinks(title, seatTitle) {
    const link = (address, words) => h("a", { href: linkTo({ table: id, ...address }) }, words);
    const seats = held.map((each) => link({ seat: each.seat }, seatTitle(each)));
    fill(links, seats.length ? seats : link({}, title));
  }

  async function remove(forEveryone) {
    const question = forEveryone
      ? "Delete this table for everyone?"
      : "Take this table off the list? This browser then no longer opens your seat.";
    if ((forEveryone || held.length) && !confirm(question)) return;
    try {
      if (forEveryone) await tableCaller(id, made.host_token)("", { method: "DELETE" });
    } catch (error) {
      if (error.status !== 404) throw error;
    }
    dropTable(id);
    element.remove();
  }

  function showMore() {
    const words = made ? "Delete this table" : "Take it off this list";
    fill(
      more,
      invitations(made ?? { id, seats: {} }),
      h("button", { onclick: () => remove(!!made) }, words),
    );
  }

  showLinks(made?.title ?? "A table", ({ title, seat }) => title ?? capital(seat));
  return {
    id,
    element,
    async show(found) {
      if (!found) return fill(status, "This server cannot find it");
      const game = await loadGame(found.game);
      const title = `${game.title}: ${listed(Object.keys(found.bots).map(game.seatName))}`;
      showLinks(title, ({ seat }) => `${game.title} as ${game.seatName(seat)}`);
      fill(status, standing(game, found, mine));
      status.classList.toggle("due", status.textContent === "Your move");
    },
  };
}
