// A game in play: its board, the line that says what to do, and the tools above it.

import { gameCalled } from "../games/index.js";
import { html, useEffect, useMemo, useRef, useState } from "../ui.js";
import { listed, seenFrom } from "../words.js";
import { pointedTo } from "./advice.js";
import { ScoreSheet, Settings } from "./dialogs.js";
import { Ending, WaysOn } from "./ending.js";
import { Hint, useHint } from "./hint.js";

/** @import { Markup } from "../ui.js" */
/** @import { Shown } from "./playback.js" */
/** @import { Session } from "./session.js" */
/** @import { View } from "./types.d.ts" */
/** @typedef {{table: string, shown: Shown, view: View, session: Session}} Props */

const LONG_THOUGHT = 4000; // milliseconds, after which a bot's silence is explained

/** @param {Props} props */
export function Playing({ table, shown, view, session }) {
  const { title, Board } = gameCalled(view.game);
  const [open, setOpen] = useState("");
  const [hintFor, setHintFor] = useState("");
  const seats = seenFrom(shown.seats, view.seat);
  const names = seats.map(({ name }) => name);
  const toMove = view.moves.length > 0 && !shown.lingering && shown.ticket === session.latest?.ticket;
  const hinting = toMove && hintFor === shown.ticket;
  const hint = useHint(table, hinting ? shown.ticket : null);
  const news = useNews(view, names);
  const close = () => setOpen("");
  useEffect(() => {
    document.title = `${toMove && !shown.solo ? "Your turn · " : ""}${title} · Kibitz`;
  }, [toMove]);

  /** @param {Markup} prompt @param {Markup} buttons */
  function dock(prompt, buttons) {
    const props = { table, shown, view, session };
    if (shown.lingering) return html`<div class="dock"><p>${news.at(-1)}</p></div>`;
    if (shown.closing) return html`<${Ending} ...${props} />`;
    if (!view.moves.length) return html`<${Interval} key=${view.history.length} ...${props} />`;
    return html`<div class="dock"><p class="prompt">${prompt}</p><div class="row">${buttons}</div></div>`;
  }

  return html`<div class="table-page">
    <div class="tools">
      <a class="brand" href="/" aria-label="The front page"><img src="/static/icon.svg" alt="" /></a>
      <h1>${title} <small>Deal ${view.deal + 1}</small></h1>
      ${
        shown.solo && !shown.challenge &&
        html`
        <button class="quiet" disabled=${!toMove} aria-expanded=${hinting}
          onClick=${() => setHintFor(hinting ? "" : shown.ticket)}>Hint</button>
        <button class="quiet" disabled=${!session.latest?.canUndo} onClick=${session.undo}>Undo</button>
      `
      }
      <button class="quiet" onClick=${() => setOpen("sheet")}>Scores</button>
      <button class="quiet" onClick=${() => setOpen("settings")}>More</button>
    </div>
    <div class="stage" data-ticket=${shown.ticket}>
      <${Board} view=${view} seats=${seats} closing=${shown.closing} lingering=${shown.lingering}
        marked=${hint.advice ? pointedTo(hint.advice) : []} play=${session.play} dock=${dock} />
      <div aria-live="polite">${
        hinting &&
        html`<aside class="hint panel" tabindex="0" aria-label="The coach">
        <header class="row spread">
          <h2>The coach</h2><button class="quiet" onClick=${() => setHintFor("")}>Close</button>
        </header>
        <${Hint} hint=${hint} names=${names} view=${view} play=${session.play} />
      </aside>`
      }</div>
    </div>
    <p class="unseen" role="status">${news.join(" ")} ${toMove && "Your turn."}</p>
    ${open === "sheet" && html`<${ScoreSheet} table=${table} names=${names} goal=${gameCalled(view.game).goal(view)} onClose=${close} />`}
    ${open === "settings" && html`<${Settings} state=${shown} session=${session} onClose=${close} />`}
  </div>`;
}

/** A sentence for each thing that has happened since the last view. @param {View} view @param {string[]} names */
function useNews(view, names) {
  const told = useRef(view);
  return useMemo(() => {
    const events = view.history.slice(told.current.deal === view.deal ? told.current.history.length : 0);
    told.current = view;
    return events.flatMap((event) => {
      const deed = gameCalled(view.game).narrate(event);
      return deed ? [`${names[event.seat]} ${deed}.`] : [];
    });
  }, [view]);
}

/** While others are to move. @param {Props} props */
function Interval(props) {
  const { shown: { seats }, view, session } = props;
  const [long, setLong] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setLong(true), LONG_THOUGHT);
    return () => clearTimeout(timer);
  }, []);
  const away = view.to_move.filter((seat) => !seats[seat].bot && !seats[seat].atTable);
  const warming = long && view.to_move.some((seat) => seats[seat].bot);
  const replace = (/** @type {number} */ seat) =>
    html`<button onClick=${() => session.ask({ do: "hand over", seat })}>
      Let a bot play for ${seats[seat].name}
    </button>`;
  const isOut = gameCalled(view.game).isOut?.(view);
  return html`<div class="dock">
    <p class="caption">
      ${isOut && "You are out of chips. "}Waiting for ${listed(view.to_move.map((seat) => seats[seat].name))}.
      ${warming && " A bot's first moves are its slowest."}
    </p>
    <div class="row">${away.map(replace)}${isOut && html`<${WaysOn} ...${props} />`}</div>
  </div>`;
}
