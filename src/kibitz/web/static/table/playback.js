// Bots answer at once, so the server's states are held back and shown one by one, at a pace that the eye can follow.

import { gameCalled } from "../games/index.js";
import { paced } from "../preferences.js";

/** @import { State } from "./types.d.ts" */
/** @typedef {State & {lingering: boolean}} Shown */

const OPEN_MOVE = 650; // milliseconds before another seat's move is shown
const SEALED_MOVE = 120;
const LINGER = 1150; // on a finished trick or round
const FAR_BEHIND = 30; // states, past which there are no pauses

export class Playback {
  /** @type {State[]} */ #queue = [];
  /** @type {Shown | undefined} */ #shown;
  /** @type {number | undefined} */ #timer;
  #shownAt = 0;
  #held = false;

  /** @param {(shown: Shown) => void} show */
  constructor(show) {
    this.show = show;
  }

  /** @param {State} state */
  add(state) {
    this.#queue.push(state);
    this.#advance();
  }

  /** Go on from the end of a deal, which stays up until the player has read it. */
  release() {
    this.#held = false;
    this.#advance();
  }

  /** Drop all that is waiting but the latest state. */
  catchUp() {
    this.stop();
    const latest = this.#queue.splice(0).at(-1) ?? this.#shown;
    if (latest) this.#put(latest, false);
  }

  stop() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #advance() {
    const [next] = this.#queue;
    if (!next || this.#held || this.#timer !== undefined) return;
    this.#after(this.#pauseBefore(next) - (performance.now() - this.#shownAt), () => {
      const [before, after] = [this.#shown?.view, next.view];
      const lingers = Boolean(
        before && after && before.deal === after.deal && gameCalled(after.game).lingers?.(before, after),
      );
      this.#queue.shift();
      this.#put(next, lingers);
      if (lingers) this.#after(paced(LINGER), () => this.#put(next, false));
    });
  }

  /** @param {State} next */
  #pauseBefore({ view, ticket }) {
    const before = this.#shown?.view;
    const ownDoing = ticket !== this.#shown?.ticket;
    if (!before || !view || ownDoing || this.#shown?.closing || this.#queue.length > FAR_BEHIND) return 0;
    if (before.to_move.length > 1) return paced(SEALED_MOVE);
    return view.history.length === before.history.length && before.to_move.includes(view.seat) ? 0 : paced(OPEN_MOVE);
  }

  /** @param {State} state @param {boolean} lingering */
  #put(state, lingering) {
    this.#shown = { ...state, lingering };
    this.#shownAt = performance.now();
    this.#held = state.closing && !state.view?.over;
    this.show(this.#shown);
  }

  /** @param {number} milliseconds @param {() => void} action */
  #after(milliseconds, action) {
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      action();
      this.#advance();
    }, milliseconds);
  }
}
