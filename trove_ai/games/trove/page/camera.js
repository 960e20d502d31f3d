// Frames the cave. Where all of it would be too small to tap, it follows the play and scrolls.
import { h, s } from "../../dom.js";
import { centre, TILE } from "./places.js";

const LARGEST_FIT = 1.3;
const TAPPABLE = 0.46;
const MARGIN = 8;
const [WHOLE, FOLLOWING, CLOSE] = [0, 1, 2];

function bounds(places) {
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
    const along = places.map((place) => centre(place)[axis]);
    return [Math.min(...along) - TILE / 2 - MARGIN, Math.max(...along) + TILE / 2 + MARGIN];
  });
  return {
    x: (left + right) / 2,
    y: (top + bottom) / 2,
    width: right - left,
    height: bottom - top,
  };
}

export function createCamera(...layers) {
  const world = s("g.world", layers);
  const picture = s(
    "svg",
    { role: "group", "aria-label": "The cave. The arrow keys move between tiles." },
    world,
  );
  const element = h("div.viewport", { tabindex: -1 }, picture);
  let all = null;
  let play = null;
  let level = FOLLOWING;

  function scales() {
    const fitting = ({ width, height }) =>
      Math.min(element.offsetWidth / width, element.offsetHeight / height);
    const whole = Math.min(fitting(all), LARGEST_FIT);
    return [
      whole,
      Math.max(whole, Math.min(fitting(play), TAPPABLE)),
      Math.max(whole, TAPPABLE) * 1.6,
    ];
  }

  function fit() {
    if (!element.offsetWidth || !all) return;
    const [whole, scale] = [scales()[WHOLE], scales()[level]];
    const width = Math.max(element.offsetWidth, all.width * scale);
    const height = Math.max(element.offsetHeight, all.height * scale);
    const [x, y] = [width / 2 - all.x * scale, height / 2 - all.y * scale];
    picture.setAttribute("width", width);
    picture.setAttribute("height", height);
    world.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
    element.classList.toggle("scrolling", scale > whole);
    element.scrollTo(
      x + play.x * scale - element.offsetWidth / 2,
      y + play.y * scale - element.offsetHeight / 2,
    );
    zoomOut.disabled = scale === whole;
    zoomIn.disabled = level === CLOSE;
  }

  function zoomBy(change) {
    const before = scales()[level];
    level += change;
    if (level === FOLLOWING && scales()[level] === before) level += change;
    fit();
  }

  const zoomOut = h("button", { "aria-label": "Zoom out", onclick: () => zoomBy(-1) }, "−");
  const zoomIn = h("button", { "aria-label": "Zoom in", onclick: () => zoomBy(1) }, "+");
  new ResizeObserver(fit).observe(element, { box: "border-box" });

  return {
    element,
    buttons: [zoomOut, zoomIn],
    /** `inPlay` are the ones among `places` that should be in sight. */
    show(places, inPlay) {
      const before = JSON.stringify([all, play]);
      [all, play] = [bounds([...places, ...inPlay]), bounds(inPlay)];
      if (JSON.stringify([all, play]) !== before) fit();
    },
  };
}
