// Talks to the game. Addresses are relative, so each carries the secret in the page's own.

export async function request(path, options) {
  const response = await fetch(path, options);
  if (response.ok) return response;
  const body = await response.json().catch(() => ({}));
  throw Object.assign(new Error(response.statusText), { explanation: body.error ?? "" });
}

export async function get(path) {
  return (await request(path)).json();
}

export function post(path, body) {
  // Under "no-referrer" some browsers send "Origin: null". This sends the origin but no path.
  return request(path, { method: "POST", body: JSON.stringify(body), referrerPolicy: "strict-origin" });
}

/** Calls `show` with each new state, and `lost` when the game cannot be reached. */
export function follow(show, lost) {
  let source;
  function connect() {
    source?.close();
    // A browser allows six connections to one server, so hidden tabs give theirs up.
    if (document.hidden) return;
    source = new EventSource("state");
    source.onmessage = (message) => show(JSON.parse(message.data));
    source.onerror = lost;
  }
  document.addEventListener("visibilitychange", connect);
  addEventListener("pagehide", () => source?.close());
  addEventListener("pageshow", (event) => event.persisted && connect());
  connect();
}
