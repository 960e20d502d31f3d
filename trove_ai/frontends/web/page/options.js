// The lobby's controls for a game's options, made from their JSON Schema.
import { call } from "./api.js";
import { h, select } from "./dom.js";
import { capital } from "./text.js";

const MOST_UNFOLDED = 3;

/** The `element`, or null if the game has no options, and `read()`, which gives them. */
export async function optionFields(game) {
  const schema = await call(`games/${game}/options-schema`);
  const fields = Object.entries(schema.properties).map(([name, about]) => ({
    name,
    about,
    ...control(name, { ...about.anyOf?.[0], ...about }),
  }));
  const row = ({ name, about, input }) =>
    h(
      "label.seat-row",
      h("span", h("strong", about.title), h("small", about.description?.replaceAll("`", ""))),
      input,
    );
  const element = h(
    "details.options",
    { open: fields.length <= MOST_UNFOLDED },
    h("summary", "House rules and options"),
    fields.map(row),
  );
  // A browser cannot point at a wrong value that is folded away.
  element.addEventListener("invalid", () => (element.open = true), true);
  return {
    element: fields.length ? element : null,
    read: () => Object.fromEntries(fields.map(({ name, read }) => [name, read()])),
  };
}

function control(name, about) {
  if (about.type === "boolean") {
    const input = h("input", { name, type: "checkbox", checked: about.default });
    return { input, read: () => input.checked };
  }
  if (about.enum) {
    const values = about.default === null ? [null, ...about.enum] : about.enum;
    const inWords = (value) =>
      about.labels?.[value] ?? capital(String(value ?? "no limit").replaceAll("-", " "));
    const choices = values.map((value, index) => [index, inWords(value)]);
    const input = select({ name }, choices, values.indexOf(about.default));
    return { input, read: () => values[input.value] };
  }
  const input = h("input", {
    name,
    type: "number",
    min: about.minimum,
    max: about.maximum,
    value: about.default,
    required: about.default !== null,
    placeholder: "No limit",
  });
  return { input, read: () => (input.value === "" ? null : input.valueAsNumber) };
}
