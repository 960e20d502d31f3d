// The list of things to do with the pieces, for all that has happened since people last tapped.
import { h } from "../dom.js";

/** Equal chores become one, unless something else must be done between them. */
function merged(lines, game) {
  const chores = [];
  for (const line of lines) {
    const run = chores.slice(chores.findLastIndex((each) => !game.inAnyOrder(each.action)) + 1);
    const same = game.inAnyOrder(line.action) && run.find(({ chore }) => chore === line.chore);
    if (same) same.times += 1;
    else chores.push({ ...line, times: 1 });
  }
  return chores;
}

export function choreList({ lines, entered }, game, goBack) {
  const last = lines.find(({ index }) => index === entered);
  const since = lines.filter(({ index, chore }) => index > (entered ?? -1) && chore);
  const item = ({ index, by, chore, times }) =>
    h(
      by === "bot" ? "li.bot" : "li",
      { "data-index": index },
      chore,
      times > 1 && h("strong", ` ${times} times.`),
      by === "assumed" && [" ", h("button", { onclick: () => goBack(index) }, "Not so")],
    );
  return [
    last && h(last.by === "app" ? "p.entered.drawn" : "p.entered", last.chore ?? last.text),
    since.length > 0 && h("ol", merged(since, game).map(item)),
  ];
}
