// Finding a game, going from one to another, and what the reader has said about each.
import assert from "node:assert/strict";
import { test } from "node:test";
import { SPEED, addressBecomes, open, press, texts, view } from "./support.js";

const NAMES = ["Müller", "Søren Łuk", "Muller", "Samuel"];
const ARCHIVE = NAMES.map((name) => `[Black "${name}"]\n1. 11-15 (1. 9-13) 23-19 *\n\n`).join("");
const heading = (page) => page.textContent("h1 .number");

test("after a game is picked, the down arrow enters a variation", async () => {
  const path = view({ "a.pdn": ARCHIVE });
  for (const pick of [
    (page) => page.click("#games-1"),
    (page) => press(page, "g", "2", "Enter"),
    (page) => press(page, "g", "Escape", "ArrowDown", "Enter"),
  ]) {
    const page = await open(path);
    await pick(page);
    await press(page, "ArrowRight", "ArrowDown");
    await addressBecomes(page, "#game=2&line=1&event=0");
  }
});

test("a filter narrows the next game only while it can be seen", async () => {
  const page = await open(view({ "a.pdn": ARCHIVE }));
  await page.fill("#game-filter", "muller");
  await page.click("#next-game");
  assert.equal(await heading(page), "Game 3");
  assert.equal(await page.getAttribute("#next-game", "aria-disabled"), "true");
  await page.click("#show-games");
  await page.click("#next-game");
  assert.equal(await heading(page), "Game 4");
  await press(page, "[", "[");
  assert.equal(await heading(page), "Game 2");
});

test("Back returns to the game before, at the place where it was left", async () => {
  const page = await open(view({ "a.pdn": ARCHIVE }));
  await press(page, "ArrowRight", "]", "ArrowRight", "ArrowRight");
  await page.click("#games-3");
  for (const [distance, game, place] of [
    [-1, "Game 2", "ply 2 of 2"],
    [-1, "Game 1", "ply 1 of 2"],
    [2, "Game 4", "ply 0 of 2"],
  ]) {
    await page.evaluate((steps) => history.go(steps), distance);
    await page.locator("h1", { hasText: game }).waitFor();
    assert.equal(await page.textContent("#place"), place);
  }
});

test("a filter ignores accents, and finds only the starts of words", async () => {
  const page = await open(view({ "a.pdn": ARCHIVE }));
  for (const [query, numbers] of [
    ["muller", ["1", "3"]],
    ["MÜLL", ["1", "3"]],
    ["mu", ["1", "3"]],
    ["soren luk", ["2"]],
    ["ller", []],
  ]) {
    await page.fill("#game-filter", query);
    assert.deepEqual(await texts(page, "#games .seq"), numbers, query);
  }
});

test("a letter alone finds its own player's events", async () => {
  // A plays 1, B plays 2, and A's second 1 takes all three. B's second 3 later takes too.
  for (const [game, query, expected] of [
    ["8\n1 1 4 5 0\n2 3 3 6 0\n", "A takes", [/^A takes/]],
    ["8\n1 1 4 5 0\n2 3 3 6 0\n", "b take", [/^B takes/]],
    [SPEED, "A aborts", [/^A: aborts S5/]],
  ]) {
    const page = await open(view({ game }));
    await page.fill("#event-search", query);
    const found = await texts(page, "#events .phrase");
    assert.equal(found.length, expected.length, found.join());
    found.forEach((text, index) => assert.match(text, expected[index]));
  }
});

test("a guessed variant and a warning are shown with their own game, as text", async () => {
  const games = [
    '[Event "One"]\n1. c3-d4 *',
    '[Event "Two"][GameType "20"][Result "<img src=x>"]\n1. 32-28 *',
    '[Event "Three"]\n1. 32-28 *',
    '[Event "Four"][GameType "25"]\n1. c3-d4 *',
  ];
  const page = await open(view({ "a.pdn": games.join("\n\n") }));
  for (const [notices, variant] of [
    [
      ["This game names no variant, and is taken for russian; --variant names another."],
      "russian (no tag names it)",
    ],
    [['Warning: the result "<img src=x>" is not understood, and counts as * (line 4)'], "international"],
    [
      ["This game names no variant, and is taken for international; --variant names another."],
      "international (no tag names it)",
    ],
    [[], "russian"],
  ]) {
    assert.deepEqual(await texts(page, "#notices .notice:visible"), notices);
    assert.equal((await texts(page, "#facts dd"))[0], variant);
    await press(page, "]");
  }
  await page.fill("#game-filter", "warning");
  assert.deepEqual(await texts(page, "#games :is(.seq, .warned)"), ["2", "Read with a warning"]);
});

test("a guessed encoding is shown for the whole file", async () => {
  const page = await open(view({ "a.pdn": Buffer.from('[Site "Liège"]\n1. 9-13 *\n', "latin1") }));
  assert.match(await page.textContent("#notices"), /^a\.pdn: it is not UTF-8, and was read as windows-1252/);
});

test("the list shows an event's name in any alphabet", async () => {
  const page = await open(view({ "a.pdn": '[Event "Кубок"][Black "Ada"]\n1. 11-15 *\n\n1. 9-13 *' }));
  assert.match((await texts(page, ".game .detail"))[0], /Кубок/);
});
