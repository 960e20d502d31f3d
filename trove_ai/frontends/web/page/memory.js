// What this browser keeps between visits: preferences, the tables that it made, and its seats.
const PREFIX = "trove-ai:1:";
const TABLES_KEPT = 50;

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

/** The seats that this browser holds at one table, or at all of them. Newest first. */
export const mySeats = (table) =>
  attempt(Object.keys, [])
    .filter((key) => key.startsWith(`${PREFIX}seat:`))
    .map((key) => recall(key.slice(PREFIX.length)))
    .filter((held) => held && (!table || held.table === table))
    .sort((one, other) => other.taken - one.taken);

export const myTables = () => recall("tables", []);

export const keepTable = (table) =>
  remember("tables", [table, ...myTables()].slice(0, TABLES_KEPT));

export function dropTable(id) {
  for (const { seat } of mySeats(id)) forget(`seat:${id}:${seat}`);
  remember(
    "tables",
    myTables().filter((table) => table.id !== id),
  );
}
