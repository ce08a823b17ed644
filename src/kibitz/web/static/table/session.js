// A seat at a live table, as a hook: the state to draw, and the things that the player can ask for.

import { useEffect, useMemo, useRef, useState } from "../ui.js";
import { Line } from "./line.js";
import { Playback } from "./playback.js";

/** @import { Shown } from "./playback.js" */
/** @import { State } from "./types.d.ts" */
/** @typedef {ReturnType<typeof useSession>} Session */

const TOAST_TIME = 5000;

/** @param {string} table */
export function useSession(table) {
  const [shown, setShown] = useState(/** @type {Shown | null} */ (null));
  const [latest, setLatest] = useState(/** @type {State | null} */ (null));
  const [connected, setConnected] = useState(true);
  const [turnedAway, setTurnedAway] = useState("");
  const [toast, setToast] = useState(/** @type {{text: string} | null} */ (null));
  const [sending, setSending] = useState(false);
  const unanswered = useRef(new Set());
  const unread = `kibitz.unread.${table}`; // the first deal whose result this browser has yet to be done with

  /** @param {Shown} state */
  function show(state) {
    setShown(state);
    if (state.view?.over) localStorage.removeItem(unread);
    else if (state.view) localStorage.setItem(unread, String(state.view.deal));
  }

  const playback = useMemo(() => new Playback(show), [table]);
  const line = useMemo(() => {
    const state = (/** @type {State} */ told) => {
      setLatest(told);
      playback.add(told);
    };
    return new Line(table, localStorage.getItem(unread), { state, notice: say, connected: setConnected, turnedAway: setTurnedAway });
  }, [table]);
  useEffect(
    () => () => {
      line.end();
      playback.stop();
    },
    [table],
  );
  useEffect(() => {
    const timer = setTimeout(() => setToast(null), TOAST_TIME);
    return () => clearTimeout(timer);
  }, [toast]);

  /** @param {string} text */
  function say(text) {
    setToast({ text });
  }

  /** One request for each state of the table, so that a double click is one move. A late answer holds up no other.
   * @param {{do: string} & Record<string, unknown>} request @returns {Promise<boolean>} */
  async function ask(request) {
    if (unanswered.current.has(request.ticket)) return false;
    unanswered.current.add(request.ticket);
    setToast(null);
    setSending(true);
    const refusal = await line.ask(request).catch((error) => error.message);
    unanswered.current.delete(request.ticket);
    setSending(unanswered.current.size > 0);
    if (refusal) say(refusal);
    return !refusal;
  }

  return {
    shown,
    latest,
    connected,
    sending,
    turnedAway,
    toast,
    say,
    ask,
    /** @param {string} move */
    play(move) {
      if (!shown || shown.lingering || shown.closing || shown.ticket !== latest?.ticket) return;
      if (shown.view?.moves.length) ask({ do: "move", move, ticket: shown.ticket });
      else say("It is not your turn yet.");
    },
    undo() {
      playback.catchUp();
      ask({ do: "undo", ticket: latest?.ticket }).then(() => playback.catchUp());
    },
    markRead() {
      if (shown?.view && !shown.view.over) localStorage.setItem(unread, String(shown.view.deal + 1));
    },
    carryOn() {
      playback.release();
      line.ask({ do: "carry on" }).catch(() => {}); // reconnecting carries on too
    },
  };
}
