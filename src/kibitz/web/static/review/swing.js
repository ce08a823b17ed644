// A graph of how a deal swung: the coach's forecast at each of the seat's moves, and then the outcome. Up is good.

import { valued } from "../table/advice.js";
import { html } from "../ui.js";

/** @typedef {{step: number, value: number, mistake: boolean}} Point */

const [WIDTH, HEIGHT] = [360, 130];
const [LEFT, EDGE] = [44, 10];

/** @param {{points: Point[], unit: string, lowestWins: boolean, step: number, go: (step: number) => void}} props */
export function Swing({ points, unit, lowestWins, step, go }) {
  const level = unit === "chance to win" ? 0.5 : 0;
  const values = [level, ...points.map(({ value }) => value)];
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const last = points[points.length - 1];
  const x = (/** @type {number} */ at) => LEFT + (at / last.step) * (WIDTH - LEFT - EDGE);
  const y = (/** @type {number} */ value) =>
    EDGE + ((lowestWins ? value - low : high - value) / (high - low || 1)) * (HEIGHT - 2 * EDGE);
  const line = points.map((point) => `${x(point.step)},${y(point.value)}`).join(" ");
  const ticks = [level, ...[low, high].filter((value) => Math.abs(y(value) - y(level)) > 1.5 * EDGE)];

  /** @param {MouseEvent & {currentTarget: Element}} event */
  function goToNearest({ clientX, currentTarget }) {
    const { left, width } = currentTarget.getBoundingClientRect();
    const distance = (/** @type {Point} */ point) => Math.abs(x(point.step) - ((clientX - left) / width) * WIDTH);
    go(points.reduce((one, other) => (distance(one) <= distance(other) ? one : other)).step);
  }

  const told = `The forecast began at ${valued(points[0].value, unit)} and ended at ${valued(last.value, unit)}.`;
  return html`<svg class="swing" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label=${told} onClick=${goToNearest}>
    ${ticks.map(
      (value) => html`
      <line x1=${LEFT} x2=${WIDTH - EDGE} y1=${y(value)} y2=${y(value)} class=${value === level ? "level" : ""} />
      <text x=${LEFT - 7} y=${y(value)}>${valued(value, unit)}</text>
    `,
    )}
    <polygon points="${x(points[0].step)},${y(level)} ${line} ${x(last.step)},${y(level)}" />
    <polyline points=${line} />
    <line class="cursor" x1=${x(step)} x2=${x(step)} y1="0" y2=${HEIGHT} />
    ${points.map((point) => html`<circle cx=${x(point.step)} cy=${y(point.value)}
      r=${point.mistake ? 4 : 2.2} class=${point.mistake ? "mistake" : ""} />`)}
  </svg>`;
}
