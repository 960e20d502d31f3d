// A live table's menu: the pace, who plays this seat, and the links.
import { call, tableCaller } from "./api.js";
import { h, openDialog, select } from "./dom.js";
import { invitations, moveLink } from "./links.js";
import { myTables, recall, remember } from "./memory.js";
import { warnings } from "./warnings.js";

const STEP_MS = { slow: 1300, normal: 650, fast: 220, instant: 0 };

/** How long an ordinary step stays on the screen. */
export const stepMilliseconds = () => STEP_MS[recall("pace")] ?? STEP_MS.normal;

export function pacePicker() {
  const onchange = (event) => remember("pace", event.target.value);
  const options = Object.keys(STEP_MS).map((pace) => [pace, `Pace: ${pace}`]);
  return select({ "aria-label": "Pace", onchange }, options, recall("pace", "normal"));
}

export async function openSeats(game, state, held) {
  const { levels } = await call("info");
  const mine = myTables().find((table) => table.id === state.id);

  function row([seat, bot]) {
    const key = seat === state.seat ? held.token : mine?.seats[seat] && mine.host_token;
    const specs = [...new Set([...levels, bot ?? levels[0]])];
    const onchange = (event) =>
      tableCaller(state.id, key)(`/seats/${seat}`, {
        method: "PUT",
        body: { bot: event.target.value || null },
      });
    const options = [["", "A person"], ...specs.map((spec) => [spec, `Bot: ${spec}`])];
    return h(
      "label.seat-row",
      game.seatIcon(seat),
      h("span", h("strong", game.seatName(seat)), seat === state.seat && h("small", "Your seat")),
      select({ name: seat, disabled: !key || !!state.result, onchange }, options, bot ?? ""),
    );
  }

  openDialog(
    "Seats and links",
    h("p", "A bot can take over from a person at any time, and hand the seat back."),
    h("div.seat-rows", Object.entries(state.bots).map(row)),
    warnings(state, held).map((line) => h("p", line)),
    held && moveLink(held),
    invitations(mine ?? { id: state.id, seats: {} }),
  );
}
