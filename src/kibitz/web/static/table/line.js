// The websocket to a seat. It notices silence or a lost message, reconnects, and answers each request with a promise.

/** @import { State } from "./types.d.ts" */

const BEAT = 1000; // milliseconds between pings
const PATIENCE = 2500; // for an answer
const PATIENCE_TO_OPEN = 6000;
const FIRST_RETRY = 300;
const SLOWEST_RETRY = 2000;
const LOST = "The connection is lost, so that could not be sent. Try again when it is back.";

/**
 * @typedef {object} Listener
 * @property {(state: State) => void} state
 * @property {(text: string) => void} notice
 * @property {(text: string) => void} turnedAway
 * @property {(connected: boolean) => void} connected
 * @typedef {{request: {do: string}, sentAt: number, resolve: () => void, reject: (error: Error) => void}} Asked
 */

export class Line {
  /** @type {WebSocket | undefined} */ #socket;
  /** @type {Map<number, Asked>} */ #unanswered = new Map();
  #window = crypto.getRandomValues(new Uint32Array(2)).join("-");
  #asked = 0;
  #heard = 0; // the number of the last message on this socket
  #openedAt = 0;
  #retry = FIRST_RETRY;
  #ended = false;
  #heart = setInterval(() => this.#beat(), BEAT);

  /** @param {string} table @param {string | null} deal the first whose result is wanted @param {Listener} listener */
  constructor(table, deal, listener) {
    this.url = `${location.origin.replace("http", "ws")}/api/tables/${table}/socket`;
    this.deal = deal;
    this.listener = listener;
    this.#open();
  }

  /** A move outlasts a lost connection: the server knows one that it has played already.
   * @param {{do: string}} request @returns {Promise<void>} */
  ask(request) {
    return new Promise((resolve, reject) => {
      if (!this.#heard && request.do !== "move") return reject(new Error(LOST));
      this.#unanswered.set(++this.#asked, { request, sentAt: performance.now(), resolve, reject });
      if (this.#heard) this.#socket?.send(JSON.stringify({ ...request, id: this.#asked }));
    });
  }

  end() {
    this.#ended = true;
    clearInterval(this.#heart);
    this.#drop();
  }

  #open() {
    if (this.#ended) return;
    this.#socket = new WebSocket(`${this.url}?window=${this.#window}${this.deal === null ? "" : `&deal=${this.deal}`}`);
    this.#socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    this.#socket.onclose = () => this.#lost();
    this.#openedAt = performance.now();
  }

  /** It goes by what is unanswered, not by the time since the last message: a hidden page's timers run seldom. */
  #beat() {
    const [oldest] = this.#unanswered.values();
    if (!this.#socket) return;
    if (!this.#heard) return void (performance.now() - this.#openedAt > PATIENCE_TO_OPEN && this.#lost());
    if (!oldest) this.ask({ do: "ping" }).catch(() => {});
    else if (performance.now() - oldest.sentAt > PATIENCE) this.#lost();
  }

  /** @param {any} message */
  #hear(message) {
    if (message.type === "turned away") {
      this.end();
      return this.listener.turnedAway(message.text);
    }
    if (message.number <= this.#heard) return;
    if (message.number > this.#heard + 1) return this.#lost();
    if (this.#heard++ === 0) this.#resume();
    const asked = this.#unanswered.get(message.id);
    this.#unanswered.delete(message.id);
    if (message.type === "done") asked?.resolve();
    else if (message.type === "refused") asked?.reject(new Error(message.text));
    else if (message.type === "notice") this.listener.notice(message.text);
    else {
      if (message.view) this.deal = String(message.view.deal + message.closing);
      this.listener.state(message);
    }
  }

  #resume() {
    this.#retry = FIRST_RETRY;
    this.listener.connected(true);
    for (const [id, asked] of this.#unanswered) {
      asked.sentAt = performance.now();
      this.#socket?.send(JSON.stringify({ ...asked.request, id, resent: true }));
    }
  }

  #lost() {
    this.#drop();
    for (const [id, { request, reject }] of this.#unanswered) {
      if (request.do !== "move" && this.#unanswered.delete(id)) reject(new Error(LOST));
    }
    this.listener.connected(false);
    setTimeout(() => this.#open(), this.#retry);
    this.#retry = Math.min(2 * this.#retry, SLOWEST_RETRY);
  }

  #drop() {
    const socket = this.#socket;
    [this.#socket, this.#heard] = [undefined, 0];
    if (!socket) return;
    socket.onmessage = socket.onclose = null;
    if (socket.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
    else socket.close();
  }
}
