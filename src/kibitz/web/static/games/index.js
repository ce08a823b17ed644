import { gin } from "./gin.js";
import { goofspiel } from "./goofspiel.js";
import { hearts } from "./hearts.js";
import { plain } from "./plain.js";
import { poker } from "./poker.js";

/** @type {Record<string, import("../table/types.d.ts").Game<any, any>>} */
export const GAMES = { goofspiel, gin, hearts, poker };

/** @param {string} name */
export const gameCalled = (name) => (Object.hasOwn(GAMES, name) ? GAMES[name] : plain(name));

/** A move as the game's buttons word it. @param {string} move @param {{game: string}} view */
export const spoken = (move, view) => gameCalled(view.game).spoken?.(move, view) ?? move;
