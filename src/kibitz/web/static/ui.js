// Preact, its hooks and htm, with types. Every other module takes them from here.

import htm from "./vendor/htm.js";
import * as hooks from "./vendor/hooks.js";
import * as preact from "./vendor/preact.js";

/** @typedef {object | string | number | boolean | null | undefined} Markup */
/** @typedef {(effect: () => void | (() => void), inputs?: unknown[]) => void} EffectHook */

/** @type {(strings: TemplateStringsArray, ...values: unknown[]) => Markup} */
export const html = /** @type {any} */ (htm).bind(preact.h);

/** @type {(markup: Markup, parent: Element) => void} */
export const render = /** @type {any} */ (preact.render);

/** @type {<T>(first: T | (() => T)) => [T, (next: T | ((last: T) => T)) => void]} */
export const useState = /** @type {any} */ (hooks.useState);

/** @type {<T>(first: T) => {current: T}} */
export const useRef = hooks.useRef;

/** @type {<T>(make: () => T, inputs: unknown[]) => T} */
export const useMemo = hooks.useMemo;

/** @type {EffectHook} */
export const useEffect = hooks.useEffect;

/** @type {EffectHook} */
export const useLayoutEffect = hooks.useLayoutEffect;
