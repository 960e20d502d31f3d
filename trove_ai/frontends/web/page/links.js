// The links to the tables that were made in this browser, and to the seats that it holds.
import { fill, h } from "./dom.js";
import { linkTo, seatOfLink } from "./seat.js";
import { capital } from "./text.js";

export function invitations({ id: table, seats }) {
  const unused = Object.values(seats).some(({ token }) => !seatOfLink(table, token));
  const row = ([seat, { token }]) =>
    seatOfLink(table, token)
      ? heldRow(capital(seat), { table, seat })
      : linkRow(capital(seat), linkTo({ table, token }));
  const local = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(location.hostname);
  return h(
    "div.invitations",
    unused &&
      h("p", "A seat's link works once: whoever opens it first has the seat. Open only your own."),
    Object.entries(seats).map(row),
    linkRow("Spectators", linkTo({ table })),
    local &&
      h(
        "p.muted",
        "These links work on this computer. For other devices, start the server with --host 0.0.0.0 " +
          "and put this computer's network address in the links.",
      ),
  );
}

/** The link opens the seat, so it stays off the screen until it is asked for. */
export function moveLink({ table, token }) {
  const onclick = () =>
    fill(
      box,
      h("p", "Open this link on the other device. The seat then closes in this browser."),
      linkRow("Your seat", linkTo({ table, token }), { open: false }),
    );
  const box = h("div.move-seat", h("button", { onclick }, "Move to another device"));
  return box;
}

const openButton = (name, href) =>
  h("a.button", { href, target: "_blank", "aria-label": `Open ${name}` }, "Open");

const heldRow = (name, address) =>
  h(
    "div.link-row",
    h("strong", name),
    h("span.muted.held", "Taken in this browser"),
    openButton(name, linkTo(address)),
  );

function linkRow(name, link, { open = true } = {}) {
  const field = h("input", { readonly: true, value: link, "aria-label": `Link for ${name}` });
  async function copy(event) {
    field.select();
    // The clipboard API is missing on plain HTTP, which is how a home network reaches the server.
    if (navigator.clipboard) await navigator.clipboard.writeText(link);
    else document.execCommand("copy");
    event.target.textContent = "Copied";
  }
  return h(
    "div.link-row",
    h("strong", name),
    field,
    h("button", { onclick: copy }, "Copy"),
    open && openButton(name, link),
  );
}
