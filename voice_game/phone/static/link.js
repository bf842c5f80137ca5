// Carries blocks to the game and orders from it, losing none. `link.py` describes the packets.

const ORDERS = ["voice", "hush", "bed", "dropBed", "gains", "closeMicrophone", "end"];
const HEADER_BYTES = 8;
const LARGEST_PACKET_BYTES = 256_000;
const OPENING_MS = 1500;
const DEAD_SOCKET_MS = 3200;
const LONGEST_STALL_MS = 6000;
const RETRY_MS = 100;

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export function post(path, body, more = {}) {
  // Under "no-referrer" some browsers send "Origin: null". This sends the origin but no path.
  return fetch(path, { method: "POST", body, referrerPolicy: "strict-origin", ...more });
}

export class Link {
  #blocks = []; // Those that the game has not counted.
  #counted = 0;
  #sent = 0;
  #orders = 0;
  #heardAt = performance.now();
  #ending = new AbortController();
  #flush = () => {};

  constructor(id, obey) {
    this.id = id;
    this.obey = obey;
  }

  get #isOver() {
    return this.#ending.signal.aborted;
  }

  /** Until the link is over. */
  async run() {
    const watch = setInterval(() => this.#quietMs() > LONGEST_STALL_MS && this.leave(), 250);
    // Some iPhones accept the page's certificate, and still refuse its socket.
    while (!this.#isOver && (await this.#bySocket())) await pause(RETRY_MS);
    this.#flush = () => {};
    await Promise.all([this.#repeat(() => this.#fetchOrders()), this.#repeat(() => this.#postBlocks())]);
    clearInterval(watch);
  }

  add(block) {
    this.#blocks.push(block);
    this.#flush();
  }

  leave() {
    if (!this.#isOver) post(`phone/leave/${this.id}`, null, { keepalive: true }).catch(() => {});
    this.#ending.abort();
  }

  #quietMs() {
    return performance.now() - this.#heardAt;
  }

  /** Whether it ever opened. */
  #bySocket() {
    const address = new URL(`phone/socket/${this.id}/${this.#orders}`, location.href.replace("https", "wss"));
    return new Promise((resolve) => {
      const socket = Object.assign(new WebSocket(address), { binaryType: "arraybuffer" });
      let opened = false;
      let timer = setTimeout(() => close(), OPENING_MS);
      const close = () => {
        clearTimeout(timer);
        this.#ending.signal.removeEventListener("abort", close);
        socket.onopen = socket.onmessage = socket.onclose = null;
        this.#flush = () => {};
        socket.close();
        resolve(opened);
      };
      const alive = () => {
        clearTimeout(timer);
        timer = setTimeout(close, DEAD_SOCKET_MS);
      };
      this.#ending.signal.addEventListener("abort", close);
      socket.onclose = close;
      socket.onmessage = ({ data }) => (alive(), this.#take(data));
      socket.onopen = () => {
        opened = true;
        alive();
        this.#sent = this.#counted;
        this.#flush = () => {
          while (this.#hasUnsent()) socket.send(this.#packet());
        };
      };
    }).catch(() => false);
  }

  async #repeat(request) {
    while (!this.#isOver) await request().catch(() => pause(RETRY_MS));
  }

  async #fetchOrders() {
    const response = await fetch(`phone/orders/${this.id}/${this.#orders}`, { signal: this.#ending.signal });
    this.#take(await this.#checked(response).arrayBuffer());
  }

  async #postBlocks() {
    this.#sent = this.#counted;
    if (!this.#hasUnsent()) return Promise.race([new Promise((resolve) => (this.#flush = resolve)), pause(RETRY_MS)]);
    const packet = this.#packet();
    const sent = this.#sent;
    this.#checked(await post(`upload/phone/blocks/${this.id}`, packet, { signal: this.#ending.signal }));
    this.#count(sent);
  }

  #checked(response) {
    if ([403, 410].includes(response.status)) this.#ending.abort();
    if (!response.ok) throw new Error(response.statusText);
    return response;
  }

  #hasUnsent() {
    return this.#sent < this.#counted + this.#blocks.length;
  }

  #packet() {
    const from = this.#sent - this.#counted;
    const size = this.#blocks[from].byteLength;
    const blocks = this.#blocks.slice(from, from + Math.floor(LARGEST_PACKET_BYTES / size));
    const packet = new Uint8Array(HEADER_BYTES + blocks.length * size);
    packet.set(new Uint8Array(Uint32Array.of(this.#sent, this.#orders).buffer));
    blocks.forEach((block, place) => packet.set(new Uint8Array(block), HEADER_BYTES + place * size));
    this.#sent += blocks.length;
    return packet;
  }

  #count(received) {
    this.#blocks.splice(0, Math.max(0, received - this.#counted));
    this.#counted = Math.max(this.#counted, received);
    this.#sent = Math.max(this.#sent, this.#counted);
  }

  #take(packet) {
    const view = new DataView(packet);
    const number = (at) => view.getUint32(at, true);
    this.#heardAt = performance.now();
    this.#count(number(4));
    for (let at = HEADER_BYTES, order = number(0); at < packet.byteLength; order++) {
      const end = at + HEADER_BYTES + number(at + 4);
      if (order === this.#orders) {
        this.#orders++;
        this.obey(ORDERS[number(at)], packet.slice(at + HEADER_BYTES, end));
      }
      at = end;
    }
  }
}
