// Talks to the game. Addresses are relative, so each carries the secret in the page's own.

let saving = Promise.resolve();

/** Something that the page explains itself, with the text `refused_REASON`. */
export function refusal(reason, values = {}) {
  return Object.assign(new Error(reason), { reason, values });
}

async function send(path, options) {
  const response = await fetch(path, options);
  if (response.ok) return response;
  const { error = "", key, reason, values } = await response.json().catch(() => ({}));
  throw reason ? refusal(reason, values) : Object.assign(new Error(response.statusText), { explanation: error, key });
}

function posting(body) {
  // Under "no-referrer" some browsers send "Origin: null". This sends the origin but no path.
  return { method: "POST", body: JSON.stringify(body), referrerPolicy: "strict-origin" };
}

/** Waits for what is being saved: the click that asks for an export may be the one that left a box. */
export async function request(path, options) {
  await saving;
  return send(path, options);
}

export async function get(path) {
  return (await request(path)).json();
}

export function post(path, body) {
  return request(path, posting(body));
}

/** Posts `body()` after earlier saves, even if the page is closing, and then calls `saved`. */
export function save(path, body, saved = () => {}) {
  const result = saving.then(() => send(path, { ...posting(body()), keepalive: true })).then(saved);
  saving = result.catch(() => {}); // The caller reports it.
  return result;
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
