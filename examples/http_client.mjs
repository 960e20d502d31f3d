// Asks a bot for a move, as a front end with its own rules engine would. It needs Node 18 or later.
//
//   trove-ai serve
//   node http_client.mjs http://127.0.0.1:8000
//
// The view is written by hand, from the schema at /api/v1/games/trove/view-schema.
const server = process.argv[2] ?? "http://127.0.0.1:8000";

// The Knight has slain the dragon at the Pit, and has a step left. The Entrance is to her west.
const view = {
  format: 2,
  seats: ["knight", "goblins"],
  seat: "knight",
  round: 6,
  turn: "knight",
  decision: { kind: "knight-turn" },
  tiles: [
    { x: 0, y: 0, back: "moon", lit: true, content: "empty", walls: [] },
    { x: 1, y: 0, back: "sun", lit: true, content: "empty", walls: ["north"] },
    { x: 2, y: 0, back: "eye", lit: true, content: "pit", walls: ["north", "south"] },
    // Of a dark tile she knows only the back.
    { x: 0, y: 1, back: "sun" },
    { x: 0, y: -1, back: "eye" },
    { x: -1, y: 0, back: "moon" },
    { x: 3, y: 0, back: "sun" },
  ],
  knight: { at: { x: 1, y: 0 }, hearts: 1, revive: false, steps: 1, slew_dragon: true },
  // She sees how many cards a tribe has, but not their sizes.
  goblins: { tribes: { sun: { at: { x: 0, y: 1 }, count: 4 } } },
};

const response = await fetch(new URL("api/v1/choose", server), {
  method: "POST",
  headers: { "Content-Type": "application/json" },
  body: JSON.stringify({ view, bot: "hard", seed: 1 }),
});
const answer = await response.json();
if (!response.ok) throw new Error(answer.detail);
console.log(JSON.stringify(answer.action));
