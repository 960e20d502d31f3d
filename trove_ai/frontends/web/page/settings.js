// A live table's menu: the pace, who plays this seat, and the links.
import { call, tableCaller } from "./api.js";
import { fill, h, openDialog, select } from "./dom.js";
import { invitations, moveLink } from "./links.js";
import { myTables, recall, remember } from "./memory.js";
import { notify } from "./notice.js";
import { sentence } from "./text.js";
import { warnings } from "./warnings.js";

const STEP_MS = { slow: 1300, normal: 650, fast: 220, instant: 0 };

/** How long an ordinary step stays on the screen. */
export const stepMilliseconds = () => STEP_MS[recall("pace")] ?? STEP_MS.normal;

export function pacePicker() {
  const onchange = (event) => remember("pace", event.target.value);
  const options = Object.keys(STEP_MS).map((pace) => [pace, `Pace: ${pace}`]);
  return select({ "aria-label": "Pace", onchange }, options, recall("pace", "normal"));
}

/** The Seats dialog. It shows who the server says is seated, never what was only asked for. */
export function createSeatsMenu(game, held) {
  const pickers = new Map();
  let state;

  function show(newer = state) {
    state = newer;
    for (const [seat, picker] of pickers) {
      const bot = state.bots[seat] ?? "";
      if (![...picker.options].some(({ value }) => value === bot))
        picker.append(h("option", { value: bot }, `Bot: ${bot}`));
      picker.value = bot;
      picker.disabled ||= !!state.result;
    }
  }

  async function open() {
    const { levels } = await call("info");
    const mine = myTables().find((table) => table.id === state.id);
    // The page's own notice would lie behind the dialog.
    const failure = h("p.failure", { role: "alert" });

    async function handOver(seat, bot, key) {
      fill(failure);
      try {
        await tableCaller(state.id, key)(`/seats/${seat}`, { method: "PUT", body: { bot } });
      } catch (error) {
        const words = `The seat was not handed over. ${sentence(error.message)}`;
        if (failure.isConnected) fill(failure, words);
        else notify(words);
        show();
      }
    }

    function row(seat) {
      const own = seat === state.seat;
      const key = own ? held.token : mine?.seats[seat] && mine.host_token;
      const onchange = (event) => handOver(seat, event.target.value || null, key);
      const options = [["", "A person"], ...levels.map((level) => [level, `Bot: ${level}`])];
      pickers.set(seat, select({ name: seat, disabled: !key, onchange }, options));
      return h(
        "label.seat-row",
        game.seatIcon(seat),
        h("span", h("strong", game.seatName(seat)), own && h("small", "Your seat")),
        pickers.get(seat),
      );
    }

    openDialog(
      "Seats and links",
      h("p", "A bot can take over from a person at any time, and hand the seat back."),
      h("div.seat-rows", Object.keys(state.bots).map(row)),
      failure,
      warnings(state, held).map((line) => h("p", line)),
      held && moveLink(held),
      invitations(mine ?? { id: state.id, seats: {} }),
    );
    show();
  }

  return { button: h("button", { onclick: open }, "Seats"), show };
}
