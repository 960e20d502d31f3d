// The shared cards: action spaces, and the furnishings on offer.
import { h } from "../../dom.js";
import { smallPrint } from "../../moves.js";
import { icon, tileFamily } from "./art.js";
import { goodTokens, personToken } from "./tokens.js";
import { effectOf, titleOf } from "./words.js";

export const picksSpace = ({ kind }) => kind === "place" || kind === "imitate";
export const picksTile = ({ kind }) => kind === "furnish";

// One that cannot be picked is still a button, so that the focus can stay on it after a move.
function card(name, view, classes, move, { hint, plan, offer }, ...content) {
  const action = move?.action;
  const hinted = action && action.text === hint;
  return h(
    `button.offer.${classes}.${action ? "open" : ""}.${hinted ? "suggested" : ""}`,
    {
      "data-key": name,
      "data-plan": plan[name]?.join(),
      "aria-disabled": String(!action),
      tabindex: action ? 0 : -1,
      onclick: () => action && offer([action]),
    },
    h("strong", hinted && "★ ", titleOf(name, view)),
    move ? smallPrint(move) : h("small", effectOf(name, view)),
    content,
  );
}

export function spaceCards(view, choice) {
  return Object.entries(view.spaces).map(([name, goods]) => {
    const move = choice.moves.find(({ action }) => action.space === name);
    const workers = Object.entries(view.players).flatMap(([seat, { people }]) =>
      people.filter(({ at }) => at === name).map((person) => personToken(seat, person)),
    );
    return card(
      name,
      view,
      workers.length ? "taken" : "",
      move,
      choice,
      h("span.tokens", goodTokens(goods), h("span.workers", workers)),
    );
  });
}

function tilesOnOffer({ components, options, players }) {
  const built = Object.values(players)
    .flatMap(({ cells }) => cells)
    .flatMap((cell) => (cell.stacked ? ["trader", "spare-part-storage"] : cell.furnishing));
  return Object.entries(components.tiles).filter(
    ([name, { introductory }]) =>
      (introductory || options.tiles === "all") && (name === "dwelling" || !built.includes(name)),
  );
}

export function tileCards(view, choice) {
  const moveFor = (name) => choice.moves.find(({ action }) => action.tile === name);
  return tilesOnOffer(view)
    .sort(([a], [b]) => !moveFor(a) - !moveFor(b))
    .map(([name, { cost, points }]) =>
      card(
        name,
        view,
        tileFamily(name),
        moveFor(name),
        choice,
        // The printed figures would contradict those of a move, which has the discounts.
        !moveFor(name) &&
          h(
            "span.tokens",
            Object.keys(cost).length ? goodTokens(cost) : "Free",
            h("span.worth", icon(tileFamily(name)), `${points} pt`),
          ),
      ),
    );
}
