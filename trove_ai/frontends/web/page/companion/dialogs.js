// What opens over the game: a question to confirm, the facts to correct, and the way back.
import { fill, h, openDialog, select } from "../dom.js";

/** Whether people press the button called `yes`. */
export const confirmed = (title, words, yes) =>
  new Promise((resolve) => {
    const button = h("button.primary", { onclick: () => dialog.close("yes") }, yes);
    const dialog = openDialog(title, h("p", words), h("p", button));
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });

export const isReallyThere = (what) =>
  confirmed(
    "Is it really there?",
    `The component set has no such piece left: ${what}. If your table has it, the counts give ` +
      "way for this game. The component file may be wrong, so check it against your copy later.",
    "Yes, it is there",
  );

/** `correct(fact, value)` makes a change, and gives the facts as they then are. */
export function openFacts(facts, correct) {
  const groups = [...new Set(facts.map(({ group }) => group))];
  const choices = groups.map((group) => [group, group]);
  const picker = select({ "aria-label": "Whose facts", onchange: () => show() }, choices);
  const rows = h("div.facts");
  // The page's own notice would lie behind the dialog.
  const problem = h("p.problem", { role: "alert" });

  function row(fact) {
    async function onchange({ target }) {
      problem.textContent = "";
      try {
        facts = await correct(fact, target.value);
      } catch (error) {
        problem.textContent = `Not changed: ${error.message.replace(/^correction: /, "")}.`;
      }
      show();
    }
    const values = fact.values.map((value) => [value, value]);
    if (fact.now === null) values.unshift(["", "Choose…"]);
    return h("label", h("span", fact.label), select({ onchange }, values, fact.now ?? ""));
  }

  const show = () => fill(rows, facts.filter(({ group }) => group === picker.value).map(row));
  show();
  openDialog("Correct a fact", h("p", picker), problem, rows);
}

export function openLog(lines, goBack) {
  function line({ index, text, undoable }) {
    function onclick() {
      dialog.close();
      goBack(index);
    }
    const label = { "aria-label": `Go back to before: ${text}`, "data-index": index, onclick };
    return h("li", h("span", text), undoable && h("button", label, "Go back"));
  }
  const help = h("p.muted", "Latest first. Go back takes away that step and all those after it.");
  const dialog = openDialog("What happened", help, h("ol.history", lines.map(line).reverse()));
}
