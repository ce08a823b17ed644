import { gin } from "./gin.js";
import { goofspiel } from "./goofspiel.js";
import { hearts } from "./hearts.js";
import { poker } from "./poker.js";

/** @type {Record<string, import("../table/types.d.ts").Game<any, any>>} */
export const GAMES = { goofspiel, gin, hearts, poker };
