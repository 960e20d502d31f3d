// A live table's menu: the pace, who plays this seat, and the links.
import { call, tableCaller } from "./api.js";
import { createBotPicker } from "./bot-picker.js";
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
  // Arrow keys on a dial ask in quick succession, and the last must arrive last.
  let sent = Promise.resolve();

  function show(newer = state) {
    const older = state;
    state = newer;
    for (const [seat, picker] of pickers) {
      // A move at the table must not pull the dial from under a finger.
      if (older === state || older.bots[seat] !== state.bots[seat])
        picker.show(state.bots[seat] ?? "");
      if (state.result) picker.disable();
    }
  }

  async function open() {
    const info = await call("info");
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
      const picker = createBotPicker(info, {
        seat,
        title: game.seatName(seat),
        others: [["", "A person"]],
        onchange: (bot) => (sent = sent.then(() => handOver(seat, bot || null, key))),
      });
      if (!key) picker.disable();
      pickers.set(seat, picker);
      return [
        h(
          "label.seat-row",
          game.seatIcon(seat),
          h("span", h("strong", game.seatName(seat)), own && h("small", "Your seat")),
          picker.menu,
        ),
        picker.dial,
      ];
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
