// The shell: the bar across the top, and the page that the address names.

import { followLink, useLocation } from "./router.js";
import { html, render, useEffect, useState } from "./ui.js";
import { Notice } from "./widgets.js";

/**
 * Each page by the first part of its path. A page is given the other parts, and the query.
 * @type {Record<string, {title: string, load: () => Promise<Function>}>}
 */
const PAGES = {
  "": { title: "Play", load: async () => (await import("./pages/home.js")).HomePage },
  table: { title: "Table", load: async () => (await import("./pages/table.js")).TablePage },
  review: { title: "Review", load: async () => (await import("./pages/review.js")).ReviewPage },
  games: { title: "Games", load: async () => (await import("./pages/games.js")).GamesPage },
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

function Shell() {
  const url = useLocation();
  const [name = "", ...parts] = url.pathname.split("/").filter(Boolean);
  const [loaded, setLoaded] = useState(/** @type {{name: string, Page: Function} | null} */ (null));
  useEffect(() => {
    let wanted = true;
    const page = Object.hasOwn(PAGES, name) ? PAGES[name] : { title: "Not found", load: () => Promise.resolve(Lost) };
    document.title = `${page.title} · Kibitz`;
    page.load().then((Page) => wanted && setLoaded({ name, Page }));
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
      </nav>
    </header>
    <main>${loaded?.name === name && html`<${loaded.Page} parts=${parts} query=${url.searchParams} />`}</main>
  `;
}

document.addEventListener("click", followLink);
render(html`<${Shell} />`, document.body);
