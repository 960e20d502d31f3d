// Steps through a game, from each point of view that the server offers.
import { ApiError, sleep, tableCaller } from "./api.js";
import { createChart } from "./chart.js";
import { fill, h, select } from "./dom.js";
import { loadGame } from "./games/index.js";
import { pacePicker, stepMilliseconds } from "./settings.js";
import { createStage } from "./stage.js";
import { createReel } from "./frames.js";

const SPECTATOR = "spectator";
const SECRETS_KEPT = "Other secrets are kept. To see them, replay a saved game with --seat all.";
const OLDER_RULES = "This step was played under older rules, so the board shows where those ended.";

export async function showReplay(screen, id) {
  const ask = tableCaller(id);
  const state = await ask("");
  const game = await loadGame(state.game);
  const seats = Object.keys(state.bots);
  const last = state.step_count - 1;
  if (last < 0) throw new ApiError(409, "This game has no steps yet.");
  const reels = new Map();
  const verdicts = [];
  let index = 0;
  let playing = null;
  let reviewing = true;
  // The step and the point of view that the board shows.
  let drawn = null;

  function reel(seat) {
    if (!reels.has(seat)) reels.set(seat, createReel(ask, seat));
    return reels.get(seat);
  }

  const [fullest] = state.viewpoints;
  // A verdict tells what its mover knew, so a spectator gets none.
  const reviewed = fullest !== SPECTATOR;
  const seenBy = (seat) => (seat === SPECTATOR ? "a spectator" : game.seatName(seat));
  const viewers = state.viewpoints.map((seat) => [
    seat,
    seat === "all" ? "Everything shown" : `As ${seenBy(seat)} saw it`,
  ]);
  const viewer = select(
    { "aria-label": "Point of view", onchange: () => go(index) },
    viewers,
    fullest,
  );
  const slider = h("input", { type: "range", min: 0, max: last, value: 0, "aria-label": "Step" });
  slider.addEventListener("input", () => jump(slider.valueAsNumber));
  const counter = h("h2");
  const comment = h("p.help.comment");
  const chart = createChart(game, seats, last, state.result, jump);
  const control = (label, sign, onclick) =>
    h("button", { "aria-label": label, title: label, onclick }, sign);
  const playButton = h(
    "button.primary",
    { onclick: () => (playing ? jump(index) : play()) },
    "Play",
  );
  const controls = h(
    "div.transport",
    control("First step", "«", () => jump(0)),
    control("Previous step", "‹", () => jump(index - 1)),
    playButton,
    control("Next step", "›", () => jump(index + 1)),
    control("Last step", "»", () => jump(last)),
    reviewed && h("button", { onclick: nextMistake }, "Next mistake"),
  );
  await reel(fullest).frame(state.first_view);
  const stage = createStage(screen, game, {
    subtitle: "Replay",
    seats,
    tools: [viewer, pacePicker()],
    box: h(
      "section.prompt.replay",
      { "aria-label": "Replay" },
      counter,
      controls,
      slider,
      reviewed && chart.element,
      comment,
      fullest !== "all" && h("p.muted", SECRETS_KEPT),
    ),
    offer: () => {},
  });
  document.title = `Replay · ${game.title}`;

  async function go(wanted) {
    const [at, seat] = [Math.max(0, Math.min(wanted, last)), viewer.value];
    const current = () => at === index && seat === viewer.value;
    slider.value = index = at;
    counter.textContent = `Step ${at + 1} of ${last + 1}`;
    explain();
    let frame;
    try {
      frame = await reel(seat).frame(at);
    } catch (error) {
      // The controls go back to what the board still shows.
      if (drawn && current()) {
        viewer.value = drawn.seat;
        jump(drawn.at);
      }
      throw error;
    }
    if (!current()) return frame;
    drawn = { at, seat };
    // With everything shown the view is nobody's, so the odds are those of a spectator.
    const fairView = playing
      ? null
      : reel(seat === "all" ? SPECTATOR : seat)
          .frame(at)
          .then((fair) => fair.view);
    const show = () => stage.show({ ...frame, steps: reel(seat).stepsTo(at), fairView });
    show();
    stage.element.dataset.step = at;
    reel(seat)
      .loadBefore(at)
      .then((grew) => grew && current() && show());
    return frame;
  }

  function explain() {
    chart.show(verdicts, index);
    if (state.first_view && index <= state.first_view) return fill(comment, OLDER_RULES);
    const verdict = verdicts.find((each) => each.index === index);
    // The best move could name a card in the mover's hand.
    if (!verdict || !["all", verdict.mover].includes(viewer.value)) return fill(comment);
    const { mover, loss, played_label: played, best_label: best } = verdict;
    const cost =
      loss >= 0.01
        ? `and values it ${Math.round(100 * loss)} higher, out of 100`
        : "though there is little in it";
    const agreed = verdict.played.text === verdict.best.text;
    const opinion = agreed ? "The bot agrees." : `The bot prefers “${best}”, ${cost}.`;
    fill(comment, `${game.seatName(mover)} chose “${played}”. ${opinion}`);
  }

  function nextMistake() {
    const seat = viewer.value;
    const found = verdicts.find(
      (each) => each.index > index && each.mistake && ["all", each.mover].includes(seat),
    );
    const whose = seat === "all" ? "" : ` by ${game.seatName(seat)}`;
    if (found) jump(found.index);
    else if (seat === SPECTATOR) fill(comment, "Pick a seat's point of view to see its mistakes.");
    else fill(comment, `No later mistake${whose} has been found${reviewing ? " yet" : ""}.`);
  }

  function jump(at) {
    playing = null;
    playButton.textContent = "Play";
    go(at);
  }

  async function play() {
    const run = (playing = Symbol());
    playButton.textContent = "Pause";
    if (index === last) index = -1;
    while (playing === run && index < last) {
      const { step } = await go(index + 1);
      await sleep(stepMilliseconds() * game.pause(step));
    }
    if (playing === run) jump(index);
  }

  addEventListener("keydown", (event) => {
    const to = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: last }[event.key];
    if (to === undefined || event.defaultPrevented || event.target.closest("input, select, dialog"))
      return;
    event.preventDefault();
    jump(to);
  });

  await go(state.first_view);
  while (reviewed && reviewing) {
    try {
      const more = await ask("/review", { query: { start: verdicts.length } });
      verdicts.push(...more.verdicts);
      reviewing = !more.done;
      explain();
    } catch (error) {
      if (!error.passing) throw error;
      await sleep(1500);
    }
  }
  chart.finish();
  explain();
}
