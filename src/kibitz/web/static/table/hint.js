// A hint, in the stages that it comes in: the book's move if the coach is slow, then its advice, then the exact answer.

import { useGet } from "../api.js";
import { spoken } from "../games/index.js";
import { html, useEffect, useState } from "../ui.js";
import { Notice, Waiting } from "../widgets.js";
import { capital, withSigns } from "../words.js";
import { AdviceTable } from "./advice.js";

/** @import { Advice, View } from "./types.d.ts" */
/** @typedef {{bot: string, move: string | null, compiling: boolean}} QuickHint */
/** @typedef {{advice?: Advice, error?: string, quick?: QuickHint, solving: boolean}} HintSoFar */

const PATIENCE = 600; // milliseconds, after which a wait is explained

/** @param {string} table @param {string | null} ticket of the position, or null for no hint @returns {HintSoFar} */
export function useHint(table, ticket) {
  /** @param {string} stage @param {unknown} wanted */
  const useStage = (stage, wanted) =>
    useGet(ticket && wanted ? `/api/tables/${table}/hint${stage}?ticket=${ticket}` : null);
  const usual = useStage("", true);
  const quick = useStage("/quick", useLate(ticket) && !usual.data);
  const estimated = usual.data?.exact === false && usual.data.error === null; // so not by sampling
  const exact = useStage("/exact", estimated);
  const solving = useLate(estimated ? ticket : null) && !exact.data && !exact.error;
  return { advice: exact.data?.advice ?? usual.data, error: usual.error, quick: quick.data, solving };
}

/** Whether something has been awaited for long. @param {string | null} awaited */
function useLate(awaited) {
  const [late, setLate] = useState(/** @type {string | null} */ (null));
  useEffect(() => {
    const timer = setTimeout(() => setLate(awaited), awaited ? PATIENCE : 0);
    return () => clearTimeout(timer);
  }, [awaited]);
  return awaited !== null && late === awaited;
}

/** @param {{hint: HintSoFar, names: string[], view: View, play: (move: string) => void}} props */
export function Hint({ hint: { advice, error, quick, solving }, names, view, play }) {
  if (error) return html`<${Notice}>${error}<//>`;
  if (advice) {
    return html`${solving && html`<${Waiting}>This is an estimate. Trying to solve it exactly…<//>`}
      <${AdviceTable} advice=${advice} names=${names} view=${view} play=${play} />`;
  }
  return html`<${Waiting}>
      ${quick?.compiling ? "The coach is compiling, which it does only once. It may take half a minute…" : "Thinking…"}
    <//>
    ${quick?.move && html`<p class="meanwhile">
      Meanwhile, the ${quick.bot} bot's move: <strong>${withSigns(capital(spoken(quick.move, view)))}</strong>
    </p>`}`;
}
