// What this browser keeps between visits: preferences, its tables, and its seats at them.
const PREFIX = "trove-ai:1:";

/** Storage may be off or full, and the page works without it. */
function attempt(use, fallback) {
  try {
    return use(localStorage) ?? fallback;
  } catch {
    return fallback;
  }
}

export const recall = (key, fallback) =>
  attempt((storage) => JSON.parse(storage.getItem(PREFIX + key)), fallback);

/** False if it could not be kept. */
export const remember = (key, value) =>
  attempt((storage) => storage.setItem(PREFIX + key, JSON.stringify(value)) ?? true, false);

export const forget = (key) => attempt((storage) => storage.removeItem(PREFIX + key));

// Each seat has a key of its own, so that two tabs never overwrite each other's only token.
export const keepSeat = (held) => remember(`seat:${held.table}:${held.seat}`, held);

const recallAll = (start) =>
  attempt(Object.keys, [])
    .filter((key) => key.startsWith(PREFIX + start))
    .map((key) => recall(key.slice(PREFIX.length)))
    .filter(Boolean);

/** The seats that this browser holds at one table, or at all of them. Newest first. */
export const mySeats = (table) =>
  recallAll(table ? `seat:${table}:` : "seat:").sort((one, other) => other.taken - one.taken);

/** Those that were made here, with their links. */
export const myTables = () => recall("tables", []);

export const keepTable = (table) => remember("tables", [table, ...myTables()]);

export const keepWatched = (id) => remember(`watched:${id}`, { id, time: Date.now() });

/** Each table's `id`, what was kept if it was `made` here, and the seats `held`. Newest first. */
export function knownTables() {
  const known = new Map();
  function entry(id, time) {
    if (!known.has(id)) known.set(id, { id, time, held: [] });
    return known.get(id);
  }
  for (const table of myTables()) entry(table.id, table.made).made = table;
  for (const held of mySeats()) entry(held.table, held.taken).held.push(held);
  for (const { id, time } of recallAll("watched:")) entry(id, time);
  return [...known.values()].sort((one, other) => other.time - one.time);
}

export function dropTable(id) {
  for (const { seat } of mySeats(id)) forget(`seat:${id}:${seat}`);
  forget(`watched:${id}`);
  remember(
    "tables",
    myTables().filter((table) => table.id !== id),
  );
}
