// Requests to the server. A failure is an Error whose message is a sentence fit to show.

import { useEffect, useState } from "./ui.js";

export const NOT_ANSWERING = "Kibitz is not answering. Check that it is still running, and try again.";

/** @param {string} url @param {RequestInit} [request] @returns {Promise<any>} */
async function ask(url, request) {
  const response = await fetch(url, request).catch(() => {
    throw new Error(NOT_ANSWERING);
  });
  const body = await response.json().catch(() => null);
  if (!response.ok) throw new Error(body?.error ?? `The server answered with status ${response.status}.`);
  return body;
}

/** @param {string} path @param {Record<string, string> | URLSearchParams} [query] */
export function get(path, query) {
  return ask(query ? `${path}?${new URLSearchParams(query)}` : path);
}

/** @param {string} path @param {unknown} [body] a value, or a file that holds JSON already */
export function post(path, body = {}) {
  const json = body instanceof Blob ? body : JSON.stringify(body);
  return ask(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: json });
}

/**
 * The answer to a GET, fetched again whenever the URL changes. A null URL asks nothing.
 * @param {string | null} url
 * @returns {{data?: any, error?: string}} Empty while the answer is on its way.
 */
export function useGet(url) {
  const [answer, setAnswer] = useState(/** @type {{url?: string, data?: any, error?: string}} */ ({}));
  useEffect(() => {
    if (!url) return;
    let wanted = true;
    get(url).then(
      (data) => wanted && setAnswer({ url, data }),
      (error) => wanted && setAnswer({ url, error: error.message }),
    );
    return () => void (wanted = false);
  }, [url]);
  return answer.url === url ? answer : {};
}
