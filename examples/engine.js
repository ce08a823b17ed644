// A bot in JavaScript, for any game: it plays the first legal move, or in Goofspiel bids the prize's own value.
//   kibitz match goofspiel "cmd:node examples/engine.js" random
// docs/protocol.md has the messages. Deno runs it too.

function answer({ type, view }) {
  if (type === "hello") return { protocol: 1, name: "example" };
  const matching = view.game === "goofspiel" && view.moves.find((move) => move === String(view.upcard));
  return { move: matching || view.moves[0] };
}

import("node:readline").then(async ({ createInterface }) => {
  for await (const line of createInterface({ input: process.stdin })) {
    console.log(JSON.stringify(answer(JSON.parse(line))));
  }
});
