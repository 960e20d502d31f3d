// Calls the server's public routes.

/** `status` is 0 if the server could not be reached. */
export class ApiError extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }

  get passing() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

// Firefox fails a page's open requests as it sets out to leave, and lets the page run on until the
// next one is ready. A download sets out in the same way and then stays, hence the time limit.
const LEAVING_MS = 5000;
let staying = Promise.resolve();
addEventListener("beforeunload", () => {
  staying = sleep(LEAVING_MS);
});

/** Throws `error`, unless the page is gone first. */
export async function failIfStaying(error) {
  await staying;
  throw error;
}

/** The answer, or null if `signal` calls it off. */
export async function call(path, { method, query = {}, body, token, signal } = {}) {
  const given = Object.entries(query).filter(([, value]) => value != null);
  const headers = { "Content-Type": "application/json" };
  if (token) headers.Authorization = `Bearer ${encodeURIComponent(token)}`;
  let response, answer;
  try {
    response = await fetch(`api/v1/${path}?${new URLSearchParams(given)}`, {
      method: method ?? (body ? "POST" : "GET"),
      headers,
      body: body && JSON.stringify(body),
      signal,
    });
    answer = response.status === 204 ? null : await response.json();
  } catch {
    if (signal?.aborted) return null;
    await failIfStaying(new ApiError(0, "The server cannot be reached."));
  }
  if (!response.ok) throw new ApiError(response.status, answer.detail);
  return answer;
}

/** As call, for the routes under one table. */
export const tableCaller = (id, token) => (path, options) =>
  call(`tables/${encodeURIComponent(id)}${path}`, { token, ...options });

export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
