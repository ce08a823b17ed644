// The websocket to a seat. It reconnects by itself, and answers each request with a promise.

/** @import { State } from "./types.d.ts" */

const FIRST_RETRY = 300;
const SLOWEST_RETRY = 4000;
const LOST = "The connection was lost. The table will show where things stand when it is back.";

/**
 * @typedef {object} Listener
 * @property {(state: State) => void} state
 * @property {(text: string) => void} notice
 * @property {(text: string) => void} turnedAway
 * @property {(connected: boolean) => void} connected
 */

export class Line {
  /** @type {WebSocket | undefined} */ #socket;
  /** @type {Map<number, {resolve: () => void, reject: (error: Error) => void}>} */ #unanswered = new Map();
  #asked = 0;
  #retry = FIRST_RETRY;
  #ended = false;

  /** @param {string} table @param {Listener} listener */
  constructor(table, listener) {
    this.url = `${location.origin.replace("http", "ws")}/api/tables/${table}/socket`;
    this.listener = listener;
    this.#open();
  }

  /** @param {object} request @returns {Promise<void>} */
  ask(request) {
    return new Promise((resolve, reject) => {
      if (this.#socket?.readyState !== WebSocket.OPEN) return reject(new Error(LOST));
      this.#unanswered.set(++this.#asked, { resolve, reject });
      this.#socket.send(JSON.stringify({ ...request, id: this.#asked }));
    });
  }

  end() {
    this.#ended = true;
    this.#socket?.close();
  }

  #open() {
    if (this.#ended) return;
    this.#socket = new WebSocket(this.url);
    this.#socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    this.#socket.onclose = () => this.#lost();
  }

  /** @param {any} message */
  #hear(message) {
    const asker = this.#unanswered.get(message.id);
    this.#unanswered.delete(message.id);
    if (message.type === "done") asker?.resolve();
    else if (message.type === "refused") asker?.reject(new Error(message.text));
    else if (message.type === "notice") this.listener.notice(message.text);
    else if (message.type === "turned away") {
      this.#ended = true;
      this.listener.turnedAway(message.text);
    } else {
      this.#retry = FIRST_RETRY;
      this.listener.connected(true);
      this.listener.state(message);
    }
  }

  #lost() {
    if (this.#ended) return;
    for (const asker of this.#unanswered.values()) asker.reject(new Error(LOST));
    this.#unanswered.clear();
    this.listener.connected(false);
    setTimeout(() => this.#open(), this.#retry);
    this.#retry = Math.min(2 * this.#retry, SLOWEST_RETRY);
  }
}
