// Takes a seat. The token in a link is never played with, since whoever sent the link has it too:
// it is exchanged for one that only this browser has.
import { ApiError, tableCaller } from "./api.js";
import { forget, keepSeat, mySeats, recall, remember } from "./memory.js";

const TOKEN_BYTES = 16;

/** A link to this very page. The server cannot know the address that a proxy gives it. */
export const linkTo = (parts) => new URL(`#${new URLSearchParams(parts)}`, location).href;

/** What this browser holds for the seat that `link` is to, or null if it is a spectator's. */
export async function takeSeat(link) {
  const [table, given, name] = ["table", "token", "seat"].map((key) => link.get(key));
  if (!given && !name) {
    history.replaceState(null, "", linkTo({ table }));
    return null;
  }
  let held = given ? seatOfLink(table, given) : mySeats(table).find(({ seat }) => seat === name);
  if (!held && !given)
    throw new ApiError(401, "This address opens a seat only in the browser that holds it.");
  held ??= await exchange(table, given);
  // Without storage, the address is the only place where the token outlasts a reload.
  const address = keepSeat(held) ? { table, seat: held.seat } : { table, token: held.token };
  history.replaceState(null, "", linkTo(address));
  return held;
}

/** The seat, if this browser is where the link with the token `given` was used or made. */
export const seatOfLink = (table, given) =>
  mySeats(table).find(({ token, spent }) => token === given || spent.includes(given));

async function exchange(table, given) {
  // Kept before it is sent, so that a lost answer does not lose the seat.
  const pending = `exchange:${table}:${given}`;
  const token = recall(pending) ?? newToken();
  remember(pending, token);
  const answer = await tableCaller(table, given)("/token", { body: { token } });
  const { seat, used_before: usedBefore } = answer;
  const earlier = mySeats(table).find((each) => each.seat === seat);
  const spent = [given, ...(earlier ? [earlier.token, ...earlier.spent] : [])];
  const held = { table, seat, token, spent, usedBefore, taken: Date.now() };
  if (keepSeat(held)) forget(pending);
  return held;
}

function newToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(TOKEN_BYTES));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
