// The player's own cards: picked by click, tap or key, and in gin rearranged by dragging or Shift with an arrow.

import { Card, cardName } from "../card.js";
import { html, useRef, useState } from "../ui.js";

const DRAG_START = 9; // pixels of travel that tell a drag from a tap
const FINGER = 44; // pixels. A card that shows less is easy to touch by a slip, so it takes a second touch
/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

/**
 * @param {object} props
 * @param {string[]} props.cards
 * @param {(card: string) => void} [props.pick] called for any card: the server says why one cannot be played
 * @param {string[] | null} props.legal null when no card is wanted
 * @param {string[]} props.marked
 * @param {string[]} [props.chosen] given when several cards are picked for one move
 * @param {(card: string) => {class?: string, note?: string, from?: string, to?: string}} [props.about]
 * @param {(card: string, place: number) => void} [props.arrange]
 * @param {boolean} [props.numbered]
 */
export function Hand({ cards, pick, legal, marked, chosen, about, arrange, numbered }) {
  const fan = useRef(/** @type {HTMLElement | null} */ (null));
  const dragged = useRef(false);
  const touched = useRef(false);
  const [held, setHeld] = useState("");
  const occasion = `${cards.length} ${legal}`;
  const [armed, setArmed] = useState({ occasion, card: "" });
  const isArmed = (/** @type {string} */ card) => armed.occasion === occasion && armed.card === card;

  /** @param {string} card */
  function onClick(card) {
    if (dragged.current) return;
    const isNarrow = Number(fan.current?.firstElementChild?.clientWidth) < FINGER;
    const arms = touched.current && isNarrow && !chosen && legal?.includes(card) && !isArmed(card);
    touched.current = false;
    setArmed({ occasion, card: arms ? card : "" });
    if (!arms) pick?.(card);
  }

  /** @param {KeyboardEvent} event @param {number} place */
  function onKey(event, place) {
    if (!(event.key in STEPS)) return;
    event.preventDefault();
    const next = (place + STEPS[event.key] + cards.length) % cards.length;
    if (event.shiftKey) arrange?.(cards[place], next);
    requestAnimationFrame(() => fan.current?.querySelectorAll("button")[next]?.focus());
  }

  /** @param {PointerEvent} start @param {string} card */
  function onPress(start, card) {
    dragged.current = false;
    touched.current = start.pointerType === "touch";
    if (!arrange) return;
    const until = new AbortController();
    addEventListener(
      "pointermove",
      ({ clientX }) => {
        dragged.current ||= Math.abs(clientX - start.clientX) > DRAG_START;
        if (!dragged.current) return;
        const passed = [...(fan.current?.children ?? [])].filter((slot) => slot.getBoundingClientRect().left < clientX);
        setHeld(card);
        arrange(card, Math.max(passed.length - 1, 0));
      },
      until,
    );
    const drop = () => {
      until.abort();
      setHeld("");
      setTimeout(() => (dragged.current = false)); // after the click that ends a drag
    };
    addEventListener("pointerup", drop, until);
    addEventListener("pointercancel", drop, until);
  }

  /** @param {string} card @param {number} place */
  function slot(card, place) {
    const { class: extra = "", note, from = "deck", to } = about?.(card) ?? {};
    const barred = pick && legal && !legal.includes(card);
    const raised = chosen?.includes(card) || held === card || isArmed(card);
    const notes = [
      cardName(card, numbered),
      note,
      marked.includes(card) && "pointed out",
      barred && "cannot be played",
      isArmed(card) && "touch again to play",
    ];
    return html`
      <div key=${card} class="slot ${extra} ${raised ? "raised" : ""} ${marked.includes(card) ? "marked" : ""}">
        <button
          class="piece ${barred ? "barred" : pick && legal ? "legal" : ""}"
          data-piece=${card} data-from=${from} data-to=${to}
          aria-label=${notes.filter(Boolean).join(", ")}
          aria-pressed=${chosen && chosen.includes(card)}
          disabled=${!pick}
          onClick=${() => onClick(card)}
          onKeyDown=${(/** @type {KeyboardEvent} */ event) => onKey(event, place)}
          onPointerDown=${(/** @type {PointerEvent} */ event) => onPress(event, card)}
        ><${Card} card=${card} numbered=${numbered} decorative /></button>
      </div>
    `;
  }

  const waiting = cards.some(isArmed) ? "armed" : "";
  return html`<div class="fan hand ${arrange ? "loose" : ""} ${waiting}" ref=${fan} role="group" aria-label="Your hand">
    ${cards.map(slot)}
  </div>`;
}

/**
 * Several cards picked for one move, forgotten when `occasion` changes.
 * @param {string} occasion
 * @param {number} [most]
 * @returns {[string[], (card: string) => void]}
 */
export function useChosen(occasion, most = Infinity) {
  const [picked, setPicked] = useState({ occasion, cards: /** @type {string[]} */ ([]) });
  const cards = picked.occasion === occasion ? picked.cards : [];
  const toggle = (/** @type {string} */ card) =>
    setPicked({
      occasion,
      cards: cards.includes(card) ? cards.filter((each) => each !== card) : [...cards, card].slice(-most),
    });
  return [cards, toggle];
}
