// The front page: the four games, one click each, and any that are unfinished.

import { useGet } from "../api.js";
import { Card } from "../card.js";
import { gameCalled, GAMES } from "../games/index.js";
import { html, useState } from "../ui.js";
import { Notice, useAttempt } from "../widgets.js";
import { inDeckWords } from "../words.js";
import { openChallenge } from "./challenge.js";
import { GameList } from "./games.js";
import { openTable, Setup } from "./setup.js";

const UNFINISHED_SHOWN = 3;

export function HomePage() {
  const offers = useGet("/api/games");
  const past = useGet("/api/tables");
  const [setup, setSetup] = useState(/** @type {{game: string, friends: boolean} | null} */ (null));
  const unfinished =
    past.data?.tables.filter((/** @type {{winners: number[]}} */ { winners }) => !winners.length) ?? [];
  return html`<div class="page home">
    <header>
      <h1>Pull up a chair.</h1>
      <p class="lede">
        Four classic card games, against strong bots or your friends, with a coach looking over your shoulder.
      </p>
    </header>
    ${offers.error && html`<${Notice}>${offers.error}<//>`}
    <div class="tiles">
      ${Object.keys(offers.data ?? GAMES).map((game) =>
        html`<${Tile} key=${game} game=${game} setUp=${(/** @type {boolean} */ friends) => setSetup({ game, friends })} />`)}
    </div>
    <${Daily} />
    ${
      unfinished.length > 0 &&
      html`<section class="stack">
      <h2>Still in play</h2>
      <${GameList} tables=${unfinished.slice(0, UNFINISHED_SHOWN)} />
    </section>`
    }
    ${setup && offers.data &&
      html`<${Setup} ...${setup} offer=${offers.data[setup.game]} onClose=${() => setSetup(null)} />`}
  </div>`;
}

function Daily() {
  const { attempt, busy, error } = useAttempt();
  const button = (/** @type {string} */ game) =>
    html`<button disabled=${busy} aria-label="Today's ${GAMES[game].title}"
      onClick=${() => attempt(() => openChallenge(game, true))}>${GAMES[game].title}</button>`;
  return html`<section class="panel row spread daily">
    <div><h2>Deal of the day</h2><p class="muted">The same cards for you, your friends and the expert.</p></div>
    <div class="row">${Object.keys(GAMES).map(button)}</div>
    ${error && html`<${Notice}>${error}<//>`}
  </section>`;
}

/** @param {{game: string, setUp: (friends: boolean) => void}} props */
function Tile({ game, setUp }) {
  const { title, blurb, cover } = gameCalled(game);
  const { attempt, busy, error } = useAttempt();
  const play = () => attempt(() => openTable({ game }));
  const card = (/** @type {string} */ code, /** @type {number} */ place) =>
    html`<div style=${{ "--turn": place - (cover.length - 1) / 2 }}>
      <${Card} card=${code} numbered=${game === "goofspiel"} decorative />
    </div>`;
  return html`<section class="tile" aria-label=${title}>
    <div class="cover" onClick=${play}>${cover.map(card)}</div>
    <div class="about">
      <h2>${title}</h2>
      <p class="muted">${inDeckWords(blurb)}</p>
      ${error && html`<${Notice}>${error}<//>`}
      <button class="primary" aria-label="Play ${title}" disabled=${busy} onClick=${play}>
        ${busy ? "Shuffling…" : "Play"}
      </button>
      <div class="pair">
        <button class="quiet" onClick=${() => setUp(true)}>With friends</button>
        <button class="quiet" onClick=${() => setUp(false)}>Options</button>
      </div>
    </div>
  </section>`;
}
