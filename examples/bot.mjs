// A bot that plays all of its account's games at once, and accepts every invitation: `TOKEN=… node bot.mjs`.
// It does what Seapost's advisor suggests; put your own thinking into `choose`.

const API = process.env.API ?? "http://127.0.0.1:8000/api/v1";

async function call(path, body) {
  const answer = await fetch(API + path, {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${process.env.TOKEN}`, "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });
  const json = await answer.json();
  if (answer.status === 401) throw new Error(json.detail);
  if (!answer.ok) console.error(json.detail); // someone else moved first, so an update is on its way
  return json;
}

async function choose(game) {
  const { items } = await call(`/games/${game.id}/suggestions`);
  return items?.[0]?.actions ?? [game.legal[0]];
}

let cursor = 0;
while (true) {
  const updates = await call(`/updates?after=${cursor}&wait=25`); // answers as soon as one of the games changes
  if (!updates.items) {
    await new Promise((resolve) => setTimeout(resolve, 1000 * (updates.retry_after ?? 5)));
    continue;
  }
  cursor = updates.cursor;
  for (const game of updates.items) {
    if (game.status === "finished" || game.status === "abandoned") {
      console.log(`Game ${game.id} is ${game.status}.`);
    } else if (game.players.some((player) => player.is_you && player.standing === "invited")) {
      await call(`/games/${game.id}/join`, {});
    } else if (game.legal.length > 0) {
      await call(`/games/${game.id}/actions`, { actions: await choose(game) });
    }
  }
}
