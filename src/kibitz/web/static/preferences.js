// The player's profile. The server keeps it, and this browser a copy of its settings.

import { get, post } from "./api.js";

/** How long the table pauses over each move, as a multiple of the usual. @type {Record<string, number>} */
export const PACES = { relaxed: 1.6, normal: 1, quick: 0.5, instant: 0 };
export const LONGEST_NAME = 24;

const SETTINGS = ["name", "pace", "deck"];
const THIS_MACHINE = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** @typedef {{preset: string, options: Record<string, string>}} HouseRules */

let sharedUrl = "";
/** @type {Record<string, HouseRules>} */
let settings = {};

/** @param {string} key @param {string} usual */
function preference(key, usual) {
  return {
    get: () => localStorage.getItem(`kibitz.${key}`) ?? usual,
    /** It takes effect at once. The promise is of its being kept. @param {string} value */
    set(value) {
      localStorage.setItem(`kibitz.${key}`, value);
      return post("/api/profile", { [key]: value });
    },
  };
}

export const playerName = preference("name", "");
export const pace = preference("pace", "normal");
export const deckName = preference("deck", "");

/** Before anything else is asked, since it also gives a new browser its token. */
export async function loadProfile() {
  const profile = await get("/api/profile");
  sharedUrl = profile.sharedUrl ?? "";
  settings = profile.settings;
  for (const key of SETTINGS) {
    const own = localStorage.getItem(`kibitz.${key}`);
    if (key in profile.settings) localStorage.setItem(`kibitz.${key}`, profile.settings[key]);
    else if (own) await preference(key, "").set(own).catch(() => localStorage.removeItem(`kibitz.${key}`));
  }
}

/** The rules that the player has saved for a game. @param {string} game @returns {HouseRules | undefined} */
export const ourRules = (game) => settings[`our ${game}`];

/** @param {string} game @param {HouseRules} rules */
export async function saveOurRules(game, rules) {
  await post(`/api/profile/rules/${game}`, rules);
  await loadProfile();
}

/** An address for another device, and whether one can reach it. @param {string} path */
export function linkTo(path) {
  const local = THIS_MACHINE.test(location.hostname);
  return { link: ((local && sharedUrl) || location.origin) + path, reachable: !local || Boolean(sharedUrl) };
}

/** @param {number} milliseconds at the normal pace */
export const paced = (milliseconds) => milliseconds * (PACES[pace.get()] ?? 1);
