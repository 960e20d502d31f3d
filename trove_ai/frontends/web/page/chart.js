// Each seat's chance of winning through a game. Lines differ in their dashes as well as colour.
import { fill, h, s } from "./dom.js";
import { counted, percent } from "./text.js";

const [WIDTH, HEIGHT, LEFT, MARGIN] = [340, 130, 32, 8];
const LINE_STYLES = 7;
// Neighbouring estimates come from seats that know different things, so single ones jump about.
const SMOOTHING = 3;

/** What each seat's line ends at. Alone there is no winner, and so no such end. */
function outcomes(seats, result) {
  if (!result || seats.length === 1) return null;
  const { winners } = result;
  return seats.map((seat) => (winners.includes(seat) ? 1 / winners.length : 0));
}

export function createChart(game, seats, last, result, jump) {
  const ends = outcomes(seats, result);
  const x = (index) => LEFT + (index / Math.max(last, 1)) * (WIDTH - LEFT - MARGIN);
  const y = (chance) => HEIGHT - MARGIN - chance * (HEIGHT - 2 * MARGIN);
  const line = (number, attributes) =>
    s(`polyline.series.series-${number % LINE_STYLES}`, attributes);
  const lines = seats.map((seat, number) => line(number, { "data-seat": seat }));
  const cursor = s("line.cursor", { y1: y(0), y2: y(1) });
  const legend = h("ul.legend");
  // A lone seat always wins, so its line is the search's value, which grows with its score.
  const alone = seats.length === 1;
  const subject = alone ? "Value of the position, out of 100" : "Chances of winning";
  const shown = alone ? (value) => String(Math.round(100 * value)) : percent;
  const title = h("figcaption", `${subject} (still being worked out…)`);
  const grid = [0, 0.5, 1].map((chance) => [
    s("line.grid", { x1: LEFT, x2: x(last), y1: y(chance), y2: y(chance) }),
    s("text", { x: LEFT - 4, y: y(chance) + 3 }, shown(chance)),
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

    show(all, index) {
      const verdicts = ends ? all.filter((verdict) => verdict.index < last) : all;
      const now = Math.max(
        verdicts.findLastIndex((verdict) => verdict.index <= index),
        0,
      );
      const entries = seats.map((seat, number) => {
        const chances = smoothed(verdicts.map((it) => (alone ? it.value : it.win_chances[seat])));
        const points = chances.map((chance, at) => `${x(verdicts[at].index)},${y(chance)}`);
        if (ends && element.dataset.done) points.push(`${x(last)},${y(ends[number])}`);
        lines[number].setAttribute("points", points.join(" "));
        const swatch = s(
          "svg",
          { viewBox: "0 0 24 8", "aria-hidden": "true" },
          line(number, { points: "0,4 24,4" }),
        );
        const known = element.dataset.done || verdicts.at(-1)?.index >= index;
        let figure = known && chances.length ? shown(chances[now]) : "…";
        if (result && index === last)
          figure = ends ? percent(ends[number]) : counted(result.scores[seat], "point");
        return h("li", swatch, game.seatName(seat), " ", h("strong", figure));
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
