// Any game, as its text drawing and a button for each action. A game's module overrides any part.
import { h } from "../dom.js";
import { capital } from "../text.js";

export const plainGame = (name) => ({
  title: capital(name),
  blurb: "Played on a text drawing, with a button for each move.",
  credit: "",
  /** A picture for the lobby, or null. */
  banner: () => null,

  /** The lists of seats that the lobby offers, or null to let people type one. */
  lineUps: null,
  /** A function from a line-up to its name, or null to list its seats. */
  lineUpName: null,
  seatName: (seat) => capital(seat),
  /** An element to stand beside the seat's name, or null. */
  seatIcon: (seat) => null,
  /** One sentence on how the seat wins. */
  goal: (seat, seats) => "",
  /** A function from { seat, seats } to elements that teach the game, or null. */
  guide: null,

  /** A picture for an action's button, or null. The words on the button are the engine's. */
  actionIcon: (action, view) => null,
  /** Whether the action is clicked on the board, and not on a button. */
  isOnBoard: (action, view) => false,
  /** A sentence on how to click these actions, which are all on the board. */
  boardHelp: (actions) => "",
  /** Whether its button goes below the others. */
  isLast: (action) => false,
  /** Whether everyone knows the mover's options, so that an instant forced move tells nothing. */
  optionsArePublic: (view) => false,
  /** How long to dwell on a step, where 1 is an ordinary move. */
  pause: (step) => 1,

  /**
   * Makes the `board` and `panels` elements, and `show`, which redraws them from a scene:
   *   view, drawing  the position, as JSON and as text
   *   steps          the latest few, oldest first
   *   actions        those that may be clicked now; pass some to `offer` when one is
   *   descriptions   the engine's words for them, which moves.js reads
   *   hint           the text of the suggested action, or null
   *   line           that action and those that the hint would follow it with, or none
   *   fairView       null while steps are being animated, or else a promise of a view to post
   *   bots           each seat's spec, or null for a person; empty in a replay
   */
  createBoard({ offer }) {
    const board = h("pre.plain-drawing", { tabindex: 0, "aria-label": "The position" });
    return { board, panels: null, show: ({ drawing }) => (board.textContent = drawing) };
  },
});
