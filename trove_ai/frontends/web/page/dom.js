// Builds elements. Strings always become text, so nothing from the server is read as markup.
const SVG = "http://www.w3.org/2000/svg";

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function build(create, selector, parts) {
  const [tag, ...classes] = selector.split(".");
  const element = create(tag);
  const attributes = parts[0]?.constructor === Object ? parts.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null)
      element.setAttribute(name, value === true ? "" : value);
  }
  element.classList.add(...classes.filter(Boolean));
  element.append(...present(parts));
  return element;
}

/** An HTML element, as in h("p.note", { id: "a" }, "text"). Children that are false are dropped. */
export const h = (selector, ...parts) =>
  build((tag) => document.createElement(tag), selector, parts);

/** As h, for SVG. */
export const s = (selector, ...parts) =>
  build((tag) => document.createElementNS(SVG, tag), selector, parts);

export const fill = (element, ...children) => element.replaceChildren(...present(children));

/** A select of [value, label] pairs. */
export function select(attributes, options, chosen) {
  const items = options.map(([value, label]) =>
    h("option", { value, selected: value === chosen }, label),
  );
  return h("select", attributes, items);
}

export function openDialog(title, ...content) {
  const dialog = h(
    "dialog",
    { "aria-label": title, onclose: () => dialog.remove() },
    h("header", h("h2", title), h("button", { onclick: () => dialog.close() }, "Close")),
    content,
  );
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function loadStyles(url) {
  return new Promise((resolve, reject) => {
    const onerror = () => reject(new Error(`${url} could not be loaded`));
    document.head.append(h("link", { rel: "stylesheet", href: url, onload: resolve, onerror }));
  });
}
