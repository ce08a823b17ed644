// Makes things on the felt travel. Boards only draw where things are, and say in attributes how they come and go:
//   data-piece  a name that stays with a thing, wherever it is drawn
//   data-from   the place from which it arrives, when it is new
//   data-to     the place to which it leaves, when it is drawn no more
//   data-place  the name of such a place

import { paced } from "../preferences.js";

const TRAVEL = 380;
const STAGGER = 28; // between pieces that arrive together, as in a deal
const EASING = "cubic-bezier(0.25, 0.8, 0.3, 1)";
const AT_REST = { translate: "0 0", scale: 1, opacity: 1 };

/** @typedef {{element: HTMLElement, x: number, y: number, width: number}} Spot The middle of an element. */

/**
 * Offsets, unlike a bounding box, ignore any travel that is under way.
 * @param {HTMLElement} element
 * @param {HTMLElement} felt
 */
function spotOf(element, felt) {
  const spot = { element, x: element.offsetWidth / 2, y: element.offsetHeight / 2, width: element.offsetWidth };
  for (
    let /** @type {unknown} */ part = element;
    part instanceof HTMLElement && part !== felt;
    part = part.offsetParent
  ) {
    spot.x += part.offsetLeft;
    spot.y += part.offsetTop;
  }
  return spot;
}

/** @param {HTMLElement} felt @param {"piece" | "place"} kind @returns {Map<string | undefined, Spot>} */
export function survey(felt, kind) {
  const found = /** @type {NodeListOf<HTMLElement>} */ (felt.querySelectorAll(`[data-${kind}]`));
  return new Map([...found].map((element) => [element.dataset[kind], spotOf(element, felt)]));
}

/** @param {Spot} there @param {Spot} here */
const displaced = (there, here) => `${there.x - here.x}px ${there.y - here.y}px`;

/**
 * Send each piece from where it was to where it is.
 * @param {HTMLElement} felt
 * @param {Map<string | undefined, Spot>} before
 */
export function travel(felt, before) {
  const [now, places] = [survey(felt, "piece"), survey(felt, "place")];
  const timing = { duration: paced(TRAVEL), easing: EASING };
  if (!timing.duration || matchMedia("(prefers-reduced-motion: reduce)").matches) return now;
  let arrivals = 0;
  for (const [name, here] of now) {
    const [was, source] = [before.get(name), places.get(here.element.dataset.from)];
    if (was && (was.x !== here.x || was.y !== here.y)) {
      here.element.animate([{ translate: displaced(was, here), scale: was.width / here.width }, AT_REST], timing);
    } else if (!was && source) {
      const start = { translate: displaced(source, here), scale: 0.6, opacity: 0 };
      const delay = paced(STAGGER) * arrivals++;
      here.element.animate([start, { opacity: 1, offset: 0.3 }, AT_REST], { ...timing, delay, fill: "backwards" });
    }
  }
  for (const [name, was] of before) {
    const goal = places.get(was.element.dataset.to);
    if (goal && !now.has(name)) depart(felt, was, goal, timing);
  }
  return now;
}

/**
 * A copy makes the journey, as the piece itself is gone.
 * @param {HTMLElement} felt
 * @param {Spot} was
 * @param {Spot} goal
 * @param {KeyframeAnimationOptions} timing
 */
function depart(felt, was, goal, timing) {
  const ghost = Object.assign(document.createElement("div"), { className: "ghost", inert: true });
  ghost.append(...[...was.element.childNodes].map((child) => child.cloneNode(true)));
  Object.assign(ghost.style, { left: `${was.x}px`, top: `${was.y}px`, width: `${was.width}px` });
  felt.append(ghost);
  const end = { translate: displaced(goal, was), scale: 0.6, opacity: 0 };
  ghost.animate([AT_REST, { opacity: 1, offset: 0.7 }, end], timing).onfinish = () => ghost.remove();
}
