// Choosing a table's rules and who takes each seat. The server says what there is to choose.

import { post } from "../api.js";
import { gameCalled } from "../games/index.js";
import { ourRules, playerName, saveOurRules } from "../preferences.js";
import { navigate } from "../router.js";
import { html, useState } from "../ui.js";
import { Dialog, NameField, Notice, Tabs, useAttempt } from "../widgets.js";
import { capital, withSigns } from "../words.js";

/** @typedef {{meaning: string, wanted: string, choices: string[] | null}} Setting */
/**
 * @typedef {{bots: string[], opponent: string, presets: Record<string, Record<string, string>>,
 *   settings: Record<string, Setting>}} Offer
 */

/** @type {Record<string, string>} */
const LEVELS = {
  textbook: "Easy: plays by the usual maxims.",
  club: "Harder: a sound club player, who seldom blunders.",
  expert: "Hardest: the coach's own play.",
  random: "Plays any legal move.",
  rollout: "For researchers: tries each move in random deals. Slow.",
  ismcts: "For researchers: a tree search that knows only the rules. Slow.",
  "always-call": "Very easy: never folds or raises.",
  "always-raise": "Very easy: raises whenever it can.",
};
const LADDER = ["textbook", "club", "expert"];
/** @type {Record<string, string>} */
const FLAGS = { true: "Yes", false: "No" };
const OURS = "our rules";
const SELDOM_SET = ["deals", "dealer", "scores", "void_deals"];

/** @param {object} order */
export async function openTable(order) {
  const { id } = await post("/api/tables", { ...order, name: playerName.get() });
  navigate(`/table/${id}`);
}

/** @param {{preset: string, options: Record<string, string>}} rules */
function described({ preset, options }) {
  const changes = Object.entries(options).map(([name, value]) => `${name}: ${FLAGS[value] ?? value}`);
  return [capital(preset), ...changes].join(" · ").replaceAll("_", " ");
}

/** @param {{game: string, offer: Offer, friends: boolean, onClose: () => void}} props */
export function Setup({ game, offer, friends, onClose }) {
  const [preset, setPreset] = useState(ourRules(game)?.preset ?? Object.keys(offer.presets)[0]);
  const [changes, setChanges] = useState(ourRules(game)?.options ?? {});
  const ours = ourRules(game);
  const isOurs = ours?.preset === preset && ours.options === changes;
  const [picked, setPicked] = useState(/** @type {Record<number, string>} */ ({}));
  const { attempt, busy, error } = useAttempt();
  const values = { ...offer.presets[preset], ...changes };
  const usual = friends ? "friend" : offer.opponent;
  const others = Array.from({ length: Number(values.players) - 1 }, (_, place) => picked[place] ?? usual);
  const bots = new Set([...LADDER.filter((level) => offer.bots.includes(level)), ...offer.bots]);
  const rules = Object.keys(offer.settings).filter((name) => name !== "players" && !SELDOM_SET.includes(name));

  /** @param {string} name */
  function field(name) {
    const { meaning, wanted, choices } = offer.settings[name];
    const change = (/** @type {{currentTarget: HTMLInputElement}} */ event) =>
      setChanges({ ...changes, [name]: event.currentTarget.value });
    return (
      choices?.length !== 1 &&
      html`<label class="field">
      ${capital(name.replaceAll("_", " "))}
      ${
        choices
          ? html`<select name=${name} value=${values[name]} onChange=${change}>
        ${choices.map((choice) => html`<option value=${choice}>
          ${FLAGS[choice] ?? capital(choice.replaceAll("_", " "))}
        </option>`)}
      </select>`
          : html`<input name=${name} value=${values[name]} title=${capital(wanted)} autocapitalize="off"
            onInput=${change} />`
      }
      ${name !== "players" && html`<small>${withSigns(meaning.replaceAll("`", ""))}</small>`}
    </label>`
    );
  }

  const seat = (/** @type {string} */ who, /** @type {number} */ place) =>
    html`<label class="field">
      Seat ${place + 2}
      <select name="seat-${place + 1}" value=${who}
        onChange=${(/** @type {{currentTarget: HTMLSelectElement}} */ event) =>
          setPicked({ ...picked, [place]: event.currentTarget.value })}>
        <option value="friend">A friend, by invitation</option>
        ${[...bots].map((bot) => html`<option value=${bot}>${capital(bot)} bot</option>`)}
      </select>
      ${who !== others[place - 1] && html`<small>${gameCalled(game).levels?.[who] ?? LEVELS[who]}</small>`}
    </label>`;

  /** A preset keeps the number of players that was chosen. @param {string} name */
  function choose(name) {
    const saved = name === OURS ? ourRules(game) : undefined;
    setPreset(saved?.preset ?? name);
    setChanges(saved?.options ?? (changes.players ? { players: changes.players } : {}));
  }

  const save = () => attempt(() => saveOurRules(game, { preset, options: changes }).then(() => choose(OURS)));

  /** @param {Event} event */
  function start(event) {
    event.preventDefault();
    attempt(() => openTable({ game, preset, options: changes, seats: ["me", ...others] }));
  }

  return html`<${Dialog} title=${gameCalled(game).title} onClose=${onClose}>
    <form class="stack" onSubmit=${start}>
      <div class="fields"><${NameField} />${field("players")}${others.map(seat)}</div>
      <div class="field">
        Rules<${Tabs} label="Rules" names=${[...Object.keys(offer.presets), ...(ours ? [OURS] : [])]}
          chosen=${isOurs ? OURS : preset} choose=${choose} />
        <small>${isOurs ? described(ours) : gameCalled(game).presets[preset]}</small>
      </div>
      <details>
        <summary>Change a rule</summary>
        <div class="fields">${[...rules, ...SELDOM_SET.filter((name) => name in offer.settings)].map(field)}</div>
        <button type="button" disabled=${busy || isOurs} onClick=${save}>${isOurs ? "Saved" : "Save"} as our rules</button>
      </details>
      <footer class="stack">
        ${error && html`<${Notice}>${error}<//>`}
        <button class="primary" disabled=${busy}>
          ${busy ? "Setting the table…" : others.includes("friend") ? "Open the table" : "Deal"}
        </button>
      </footer>
    </form>
  <//>`;
}
