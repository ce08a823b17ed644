// The address bar as state. A plain link to one of our pages changes it without a reload.

import { useLayoutEffect, useState } from "./ui.js";

/** @param {string} url @param {{replace?: boolean}} [how] */
export function navigate(url, { replace = false } = {}) {
  const from = location.pathname;
  history[replace ? "replaceState" : "pushState"](null, "", url);
  if (location.pathname !== from) scrollTo(0, 0);
  dispatchEvent(new PopStateEvent("popstate"));
}

export function useLocation() {
  const [href, setHref] = useState(location.href);
  useLayoutEffect(() => {
    const follow = () => setHref(location.href);
    addEventListener("popstate", follow);
    return () => removeEventListener("popstate", follow);
  }, []);
  return new URL(href);
}

/** @param {MouseEvent} event */
export function followLink(event) {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const modified = event.button || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
  if (!link || modified || event.defaultPrevented || link.target || link.hash || link.hasAttribute("download")) return;
  if (link.origin !== location.origin) return;
  event.preventDefault();
  navigate(link.href);
}
