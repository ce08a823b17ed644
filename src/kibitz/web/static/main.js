// The shell: the bar across the top, and the page that the address names.

import { NOT_ANSWERING } from "./api.js";
import { loadProfile } from "./preferences.js";
import { followLink, useLocation } from "./router.js";
import { Turns } from "./turns.js";
import { html, render, useEffect, useState } from "./ui.js";
import { Notice, Pending } from "./widgets.js";

/**
 * Each page by the first part of its path. A page is given the other parts, and the query.
 * @type {Record<string, {title: string, load: () => Promise<Function>}>}
 */
const PAGES = {
  "": { title: "Play", load: async () => (await import("./pages/home.js")).HomePage },
  table: { title: "Table", load: async () => (await import("./pages/table.js")).TablePage },
  review: { title: "Review", load: async () => (await import("./pages/review.js")).ReviewPage },
  games: { title: "Games", load: async () => (await import("./pages/games.js")).GamesPage },
  challenge: { title: "Challenge", load: async () => (await import("./pages/challenge.js")).ChallengePage },
  profile: { title: "Profile", load: async () => (await import("./pages/profile.js")).ProfilePage },
  coach: { title: "Coach", load: async () => (await import("./coach/coach.js")).CoachPage },
  explorer: { title: "Explorer", load: async () => (await import("./study/explorer.js")).ExplorerPage },
  learn: { title: "Learn", load: async () => (await import("./study/learn.js")).LearnPage },
  decks: { title: "Decks", load: async () => (await import("./study/decks.js")).DecksPage },
};
const MENU = ["", "games", "coach", "explorer", "learn", "decks"];

function Lost() {
  return html`<div class="page narrow">
    <${Notice}>There is no such page. <a href="/">Go to the front page.</a><//>
  </div>`;
}

const Unreachable = () => html`<${Pending} error=${NOT_ANSWERING} />`;
const profileLoaded = loadProfile();

function Shell() {
  const url = useLocation();
  const [name = "", ...parts] = url.pathname.split("/").filter(Boolean);
  const [loaded, setLoaded] = useState(/** @type {{name: string, Page: Function} | null} */ (null));
  useEffect(() => {
    let wanted = true;
    const page = Object.hasOwn(PAGES, name) ? PAGES[name] : { title: "Not found", load: () => Promise.resolve(Lost) };
    document.title = `${page.title} · Kibitz`;
    Promise.all([page.load(), profileLoaded]).then(([Page]) => Page, () => Unreachable).then((Page) => wanted && setLoaded({ name, Page }));
    return () => void (wanted = false);
  }, [name]);
  return html`
    <header class="bar">
      <a class="brand" href="/" aria-label="Kibitz: the front page">
        <img src="/static/icon.svg" alt="" /><span>Kibitz</span>
      </a>
      <nav aria-label="Pages">
        ${MENU.map((each) => html`<a href="/${each}" aria-current=${each === name ? "page" : null}>
          ${PAGES[each].title}
        </a>`)}
        <a href="/profile" aria-label="Your profile" aria-current=${name === "profile" ? "page" : null}>
          <svg viewBox="0 0 24 24" aria-hidden="true"><circle cx="12" cy="8" r="4" /><path d="M4 21a8 7 0 0 1 16 0z" /></svg>
        </a>
      </nav>
    </header>
    <${Turns} path=${url.pathname} />
    <main>${loaded?.name === name && html`<${loaded.Page} parts=${parts} query=${url.searchParams} />`}</main>
  `;
}

document.addEventListener("click", followLink);
render(html`<${Shell} />`, document.body);
