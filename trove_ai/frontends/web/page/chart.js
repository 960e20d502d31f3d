// Each seat's chance of winning through a game. Lines differ in their dashes as well as colour.
import { fill, h, s } from "./dom.js";
import { percent } from "./text.js";

const [WIDTH, HEIGHT, LEFT, MARGIN] = [340, 130, 32, 8];
const LINE_STYLES = 7;
// Neighbouring estimates come from seats that know different things, so single ones jump about.
const SMOOTHING = 3;

export function createChart(game, seats, last, jump) {
  const x = (index) => LEFT + (index / Math.max(last, 1)) * (WIDTH - LEFT - MARGIN);
  const y = (chance) => HEIGHT - MARGIN - chance * (HEIGHT - 2 * MARGIN);
  const line = (number, attributes) =>
    s(`polyline.series.series-${number % LINE_STYLES}`, attributes);
  const lines = seats.map((seat, number) => line(number, { "data-seat": seat }));
  const cursor = s("line.cursor", { y1: y(0), y2: y(1) });
  const legend = h("ul.legend");
  const subject = seats.length > 1 ? "Chances of winning" : "Share of a top score";
  const title = h("figcaption", `${subject} (still being worked out…)`);
  const grid = [0, 0.5, 1].map((chance) => [
    s("line.grid", { x1: LEFT, x2: x(last), y1: y(chance), y2: y(chance) }),
    s("text", { x: LEFT - 4, y: y(chance) + 3 }, percent(chance)),
  ]);

  function onclick(event) {
    const { left, width } = plot.getBoundingClientRect();
    const across = ((event.clientX - left) / width) * WIDTH;
    jump(Math.round(((across - LEFT) / (WIDTH - LEFT - MARGIN)) * last));
  }
  const attributes = {
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    role: "img",
    "aria-label": subject,
    onclick,
  };
  const plot = s("svg", attributes, grid, lines, cursor);
  const element = h("figure.chart", title, plot, legend);

  return {
    element,

    show(verdicts, index) {
      const now = Math.max(
        verdicts.findLastIndex((verdict) => verdict.index <= index),
        0,
      );
      const entries = seats.map((seat, number) => {
        const chances = smoothed(verdicts.map((verdict) => verdict.win_chances[seat]));
        const points = chances.map((chance, at) => `${x(verdicts[at].index)},${y(chance)}`);
        lines[number].setAttribute("points", points.join(" "));
        const swatch = s(
          "svg",
          { viewBox: "0 0 24 8", "aria-hidden": "true" },
          line(number, { points: "0,4 24,4" }),
        );
        const known = element.dataset.done || verdicts.at(-1)?.index >= index;
        return h(
          "li",
          swatch,
          game.seatName(seat),
          " ",
          h("strong", known && chances.length ? percent(chances[now]) : "…"),
        );
      });
      fill(legend, entries);
      for (const end of ["x1", "x2"]) cursor.setAttribute(end, x(index));
    },

    finish() {
      element.dataset.done = "true";
      title.textContent = `${subject}, as judged by a bot`;
    },
  };
}

function smoothed(values) {
  return values.map((_, at) => {
    const near = values.slice(Math.max(at - SMOOTHING, 0), at + SMOOTHING + 1);
    return near.reduce((sum, value) => sum + value) / near.length;
  });
}
