// The layout that a live table and a replay share: the board, its panels, a side box and the log.
import { fill, h, openDialog } from "./dom.js";
import { createLog } from "./log.js";

const STEPS_IN_SCENE = 40;
const IDLE = { actions: [], descriptions: [], hint: null, line: [], fairView: null, bots: {} };

export function createStage(screen, game, parts) {
  const { subtitle, seat, seats, tools, underBoard, box, offer } = parts;
  const drawn = game.createBoard({ offer });
  const log = createLog(game);
  const caption = h("p.caption");
  const openGuide = () =>
    openDialog(`How to play ${game.title}`, game.guide({ seat, seats }), h("p.muted", game.credit));
  const element = h(
    "main.stage",
    h(
      "header.bar",
      h("a.brand", { href: "./", title: "New game" }, game.title),
      h("h1", seat && game.seatIcon(seat), subtitle),
      h("nav", tools, game.guide && h("button", { onclick: openGuide }, "How to play")),
    ),
    h("section.board", { "aria-label": "Board" }, drawn.board, underBoard, caption),
    box,
    drawn.panels && h("section.panels", { "aria-label": "Players" }, drawn.panels),
    log.element,
  );
  screen.replaceChildren(element);

  return {
    element,
    /** `steps` are all that lead to the view. The rest is a scene, as games/plain.js describes. */
    show({ steps, ...scene }) {
      const latest = steps.slice(-STEPS_IN_SCENE);
      drawn.show({ ...IDLE, ...scene, steps: latest });
      fill(caption, latest.at(-1)?.text);
      log.show(steps);
    },
  };
}
