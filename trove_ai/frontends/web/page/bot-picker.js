// Who plays a seat: a person, or a bot with its place on the dial of skill and its time for a turn.
import { h, select } from "./dom.js";

const TURN_SECONDS = [0.5, 1, 2, 5, 10];
const TIMED = /[:,]turn_time=([\d.]+)$/;
const DIALLED = /^expert:skill=([\d.]+)$/;

const untimed = (spec) => spec.replace(TIMED, "");

/** A spec, as a person would say it. */
export function botName(spec) {
  const seconds = spec.match(TIMED)?.[1];
  return untimed(spec).replace(DIALLED, "skill $1") + (seconds ? `, ${seconds} s a turn` : "");
}

/**
 * `info` is the server's. `others` are the [value, label] of whoever else may have the seat.
 * The picker's value is one of those values, or a bot's spec. Its `menu` goes in the seat's row,
 * and its `dial` below.
 */
export function createBotPicker(info, { seat, title, others, timed = true, onchange }) {
  const stops = info.dial;
  const levels = info.levels.map((level) => [level, `Bot: ${level}`]);
  const times = TURN_SECONDS.filter((seconds) => seconds <= info.limits.time);
  const menu = select({ name: seat, onchange: () => pick(menu.value) }, [...others, ...levels]);
  const unlisted = h("option");
  const specOf = ({ level, skill }) => level ?? `expert:skill=${skill}`;
  const slid = () => specOf(stops[slider.value]);
  const slider = h("input", {
    type: "range",
    max: stops.length - 1,
    "aria-label": `Skill of ${title}`,
    oninput: () => showBot(slid()),
    onchange: () => pick(slid()),
  });
  const marks = stops
    .filter(({ level }) => level)
    .map(({ level }) => h("span", { onclick: () => slider.disabled || pick(level) }, level));
  const clock = select({ "aria-label": `Time for ${title}`, onchange: () => pick(menu.value) }, [
    ["", "Thinks as long as it needs"],
    ...times.map((seconds) => [String(seconds), `Thinks up to ${seconds} s a turn`]),
  ]);
  const dial = h("div.dial", slider, h("div.dial-marks", { "aria-hidden": "true" }, marks), clock);

  function showBot(bot) {
    unlisted.remove();
    if (![...menu.options].some(({ value }) => value === bot))
      menu.append(Object.assign(unlisted, { value: bot, textContent: `Bot: ${botName(bot)}` }));
    menu.value = bot;
    const stop = stops.find((each) => specOf(each) === bot);
    dial.hidden = !stop;
    // A bot that does not look ahead answers at once.
    clock.hidden = !timed || !stop?.searches;
    if (stop) slider.value = stops.indexOf(stop);
    slider.setAttribute("aria-valuetext", botName(bot));
  }

  function value() {
    if (clock.hidden || !clock.value) return menu.value;
    return `${menu.value}${menu.value.includes(":") ? "," : ":"}turn_time=${clock.value}`;
  }

  function pick(bot) {
    showBot(bot);
    onchange?.(value());
  }

  return {
    menu,
    dial,
    value,
    show(spec) {
      const seconds = spec.match(TIMED)?.[1];
      const offered = times.includes(Number(seconds));
      clock.value = offered ? Number(seconds) : "";
      showBot(offered ? untimed(spec) : spec);
    },
    disable: () => [menu, slider, clock].forEach((control) => (control.disabled = true)),
  };
}
