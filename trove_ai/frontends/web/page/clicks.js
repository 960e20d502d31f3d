// Clicks that come faster than the server's answers. None is dropped in silence, and none is taken
// for a move that the person did not see.
import { describe } from "./moves.js";
import { notify } from "./notice.js";

/** What a decision is about: its names and places, without the counts and lists that run down. */
const subject = (decision) =>
  Object.values(decision ?? {}).filter((value) => [String, Object].includes(value?.constructor));

export function createClicks() {
  let waiting = [];
  let latest = null;
  let repeated = false;
  addEventListener("click", (event) => (repeated = event.detail > 1), true);
  addEventListener("keydown", () => (repeated = false), true);

  const meaning = (action, state) =>
    JSON.stringify([subject(state.view.decision), describe(state, action)]);

  /** Whether `click` means in `state`, to which `steps` lead, what it did when it was made. */
  function holds({ action, question, onBoard }, state, steps) {
    const now = state.actions.find(({ text }) => text === action.text);
    // The tile that was clicked lies in another direction once the piece has moved.
    if (!now || (onBoard && action.direction)) return false;
    const ownStepsOnly = steps
      .slice(question.step_count)
      .every(({ mover }) => mover === state.seat);
    return ownStepsOnly && meaning(now, state) === meaning(action, question);
  }

  function refuse({ action, question }) {
    waiting = [];
    const { label } = describe(question, action);
    notify(`“${label}” was not played: the game had moved on when you clicked. Choose again.`);
  }

  return {
    /** Notes a click on an `action` of the state `question`, which is on the screen. */
    add(click) {
      // The second click of a double click was aimed at the first one's button, whatever it hit.
      const strayed = repeated && latest?.question !== click.question;
      if (strayed && latest?.action.text !== click.action.text) return refuse(click);
      waiting.push((latest = strayed ? latest : click));
    },

    /** The click to send in `state`, if one is waiting and still holds. */
    take(state, steps) {
      const click = waiting.shift();
      if (!click) return null;
      if (click.question === state || holds(click, state, steps)) return click;
      refuse(click);
      return null;
    },

    /** Refuses those that wait, because something has happened that they could not foresee. */
    cancel: () => waiting.length && refuse(waiting[0]),
  };
}
