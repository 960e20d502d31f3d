// Finds the module that draws a game. plain.js lists what a module may give, and fills its gaps.
import { failIfStaying } from "../api.js";
import { plainGame } from "./plain.js";
// The server writes this list, from the games whose folders have a page.
import drawn from "./drawn.js";

export const loadPart = (name, part) =>
  import(`./${name}/${part}.js`).then((module) => module.default, failIfStaying);

export async function loadGame(name) {
  const own = drawn.includes(name) ? await loadPart(name, "index") : {};
  return { ...plainGame(name), ...own };
}
