// Following the server's events. `fetch` is used because EventSource shows neither a heartbeat nor why it failed.

const SILENCE_MS = 25000; // The server speaks at least every 10 seconds.
const LONGEST_WAIT_MS = 3000;
const TROUBLES = { 404: "gone", 503: "full" };

/** Calls `onView` with each view, and `onTrouble` with "lost", "gone" or "full". */
export function follow(onView, onTrouble) {
  let current = null;
  let failures = 0;
  let retry = 0;

  async function listen(attempt) {
    let watchdog = 0;
    const heard = () => {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => attempt.abort(), SILENCE_MS);
    };
    try {
      heard();
      const response = await fetch("events", { signal: attempt.signal, cache: "no-store" });
      if (!response.ok) return TROUBLES[response.status] || "lost";
      const reader = response.body.getReader();
      const decoder = new TextDecoder();
      let unread = "";
      for (let part = await reader.read(); !part.done; part = await reader.read()) {
        heard();
        failures = 0;
        const events = (unread + decoder.decode(part.value, { stream: true })).split("\n\n");
        unread = events.pop();
        const newest = events.filter((event) => event.startsWith("data: ")).pop();
        if (newest) onView(JSON.parse(newest.slice("data: ".length)));
      }
      return "lost";
    } finally {
      clearTimeout(watchdog);
      attempt.abort();
    }
  }

  async function connect() {
    clearTimeout(retry);
    if (current) current.abort();
    const attempt = (current = new AbortController());
    const trouble = await listen(attempt).catch(() => "lost");
    if (attempt !== current) return;
    onTrouble(trouble);
    retry = setTimeout(connect, trouble === "lost" ? Math.min(200 * 2 ** failures++, LONGEST_WAIT_MS) : 5000);
  }

  // A phone that sleeps loses its connection without being told.
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  addEventListener("online", connect);
  connect();
}

/** Null if the server cannot be reached; the connection's own notice tells of that. */
export function ask(path) {
  const attempt = new AbortController();
  setTimeout(() => attempt.abort(), SILENCE_MS / 2);
  return fetch(path, { signal: attempt.signal })
    .then((response) => (response.ok ? response.json() : null))
    .catch(() => null);
}
