// Finds the module that draws a game. plain.js lists what a module may give, and fills its gaps.
import { plainGame } from "./plain.js";
// The server writes this list, from the games whose folders have a page.
import drawn from "./drawn.js";

export async function loadGame(name) {
  const own = drawn.includes(name) ? (await import(`./${name}/index.js`)).default : {};
  return { ...plainGame(name), ...own };
}
