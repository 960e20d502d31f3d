// Picks the screen. Links keep their token after the #, which a browser never sends.
import { ApiError } from "./api.js";
import { h } from "./dom.js";
import { showLobby } from "./lobby.js";
import { notify } from "./notice.js";
import { showReplay } from "./replay.js";
import { linkTo, takeSeat } from "./seat.js";
import { showTable } from "./table.js";
import { capital, sentence } from "./text.js";

const LOCKED_OUT =
  "A seat is open in one browser at a time. If you have it in another, choose Seats there, and " +
  "then Move to another device. If not, someone else may have it: ask for a new table.";

const screen = document.getElementById("screen");
const link = new URLSearchParams(location.hash.slice(1));
// The lobby marks the table that it has just dealt. Taking a seat wipes that from the address.
const isNew = link.has("new");

addEventListener("hashchange", () => location.reload());
addEventListener("unhandledrejection", (event) => {
  notify(sentence(event.reason.message));
  if (event.reason instanceof ApiError) event.preventDefault();
});

try {
  if (link.has("table")) await showTable(screen, link.get("table"), await takeSeat(link), isNew);
  else if (link.has("replay")) await showReplay(screen, link.get("replay"));
  else await showLobby(screen);
} catch (error) {
  const table = link.get("table");
  document.querySelector("dialog")?.close();
  screen.replaceChildren(
    h(
      "main.lobby",
      h("h1", "This page cannot be opened"),
      h("p", { role: "alert" }, capital(error.message)),
      table && error.status === 401 && h("p.muted", LOCKED_OUT),
      table && error.status === 401 && h("a.button", { href: linkTo({ table }) }, "Watch instead"),
      h("a.button", { href: "./" }, "Start a new game"),
    ),
  );
  if (!("status" in error)) throw error;
}
