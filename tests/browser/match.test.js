// The games of a match: the score, each result with its reason, and the graph.
import assert from "node:assert/strict";
import { test } from "node:test";
import { attributes, open, press, texts, view } from "./support.js";

test("a match has its score, and a graph from White's side", async () => {
  const game = (white, black, result) =>
    `[GameType "20"][White "${white}"][Black "${black}"][Result "${result}"][Termination "normal"]
    32-28 {score=1.5 depth=2 time=0.1} 19-23 {score=-1.5 depth=2 time=0.1} ${result}\n\n`;
  const page = await open(view({ "m.pdn": game("Ada", "Bo", "2-0") + game("Bo", "Ada", "1-1") }));
  assert.deepEqual(await texts(page, "#score td"), [
    "Ada",
    "1",
    "1",
    "0",
    "1.5/2",
    "Bo",
    "0",
    "1",
    "1",
    "0.5/2",
  ]);
  const [white, black] = (await attributes(page, "#graph polyline", "points")).map((point) =>
    Number(point.split(",")[1]),
  );
  assert.ok(white === black && white < 48, "both engines favour White, which is above the axis");
  assert.deepEqual(await texts(page, "#graph .scale span"), ["+5", "+1", "0", "−1", "−5"]);
  const middles = await page
    .locator("#graph :is(.scale span, polyline.White)")
    .evaluateAll((nodes) =>
      nodes.map((node) => node.getBoundingClientRect()).map(({ top, bottom }) => (top + bottom) / 2),
    );
  assert.ok(middles[0] < middles[5] && middles[5] < middles[1], "a score of 1.5 lies between +5 and +1");
  assert.deepEqual((await texts(page, "#graph figcaption span")).slice(0, 2), ["White: Ada", "Black: Bo"]);
});

test("a game of a match shows its result and the reason", async () => {
  const games = [
    [
      "Match",
      "2-0",
      "time forfeit",
      "32-28 {time=0.1; Black has run out of time}",
      "2-0, White wins: Black has run out of time",
    ],
    [
      "Match",
      "1-1",
      "adjudication",
      "32-28 {drawn at the limit of moves}",
      "1-1, drawn at the limit of moves",
    ],
    [
      "Match",
      "0-2",
      "illegal move",
      "32-23 {White answered `32-23`}",
      "0-2, Black wins: White answered `32-23`",
    ],
    ["Match", "0-2", "crash", "{White has crashed}", "0-2, Black wins: White has crashed"],
    ["Club", "2-0", "time forfeit", "32-28 {a quiet start}", "2-0, White wins: time forfeit"],
    ["Club", "2-0", "normal", "32-23", "1. 32-23 is illegal (ply 1)"],
  ];
  const pdn = games.map(
    ([event, result, termination, moves]) =>
      `[Event "${event}"][GameType "20"][White "Ada"][Result "${result}"][Termination "${termination}"]\n${moves} *\n\n`,
  );
  const page = await open(view({ "m.pdn": pdn.join("") }));
  for (const [index, game] of games.entries()) {
    assert.equal(await page.textContent(".verdict > span"), game.at(-1));
    assert.ok((await page.textContent(`#games-${index} .status`)).endsWith(game.at(-1)));
    await press(page, "]");
  }
});
