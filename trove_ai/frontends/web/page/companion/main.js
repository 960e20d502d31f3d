// The companion: one screen beside a printed game. A link keeps its game's id after the #.
import { h } from "../dom.js";
import { loadGame, loadPart } from "../games/index.js";
import { notify } from "../notice.js";
import { capital } from "../text.js";
import { showGame } from "./game.js";
import { showSetup } from "./setup.js";

const GAME = "trove";

const screen = document.getElementById("screen");
const id = new URLSearchParams(location.hash.slice(1)).get("game");

addEventListener("hashchange", () => location.reload());
addEventListener("unhandledrejection", (event) => notify(capital(event.reason.message)));

try {
  const parts = await Promise.all([loadGame(GAME), loadPart(GAME, "companion")]);
  const game = { name: GAME, ...parts[0], ...parts[1] };
  await (id ? showGame(screen, game, id) : showSetup(screen, game));
} catch (error) {
  screen.replaceChildren(
    h(
      "main.lobby",
      h("h1", "This page cannot be opened"),
      h("p", { role: "alert" }, capital(error.message)),
      h("a.button", { href: "companion" }, "Start a new game"),
    ),
  );
  if (!("status" in error)) throw error;
}
