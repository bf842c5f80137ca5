// A tile or a message not yet added. The game keeps it as it grows, since this page may go at any moment.

import { refusal, request } from "../server.js";

const LARGEST_KEPT_ALIVE = 30_000; // A browser finishes only 64 kB of requests for a closed page.

let sending = Promise.resolve();

/** Resolves once all that was handed over so far has been kept, or refused. */
export const settled = () => sending;

/** Posts a file or a text, after all earlier ones. */
export function upload(path, body) {
  const options = { method: "POST", body, keepalive: (body.size ?? body.length) < LARGEST_KEPT_ALIVE, referrerPolicy: "strict-origin" };
  const result = sending.then(() => request(path, options));
  sending = result.catch(() => {}); // The caller reports it.
  return result;
}

/** Reads it first, so that a file that has moved is not taken for a game that has ended. */
export async function uploadFile(path, file) {
  const read = file.arrayBuffer().catch(() => Promise.reject(refusal("unreadable")));
  sending = Promise.allSettled([sending, read]);
  return upload(`upload/${path}`, new Blob([await read]));
}

export function draftOf(kind) {
  const send = (path, texts = {}) => upload(path, JSON.stringify({ kind, texts }));
  return {
    address: (key) => `draft/${kind}/${key}`,
    keepFile: (key, file) => uploadFile(`draft/${kind}/${key}`, file),
    keepRecorded: (piece, start) => upload(`upload/draft/${kind}/recorded/${start}`, piece),
    keepTexts: (texts) => send("keep-draft", texts),
    discard: () => send("discard-draft"),
    add: async (texts) => (await send("add-draft", texts)).json(),
  };
}
