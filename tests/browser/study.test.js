// Studying a game: its moves, variations and comments, and the tools.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  CHECKERS,
  NEEDS_CHROMIUM,
  addressBecomes,
  attributes,
  open,
  pieces,
  press,
  texts,
  view,
} from "./support.js";

const VARIED = "1. 11-15 23-19 (1... 22-18 {Single corner} 2. 15x22 25x18 (2... 26x17)) 2. 8-11! $14 *";
const lastMove = async (page) => (await attributes(page, ".arrow.last", "data-path")).join();

test("the list has numbers, two columns, marks and comments", async () => {
  const page = await open(view({ "a.pdn": VARIED }));
  assert.deepEqual(await texts(page, ".side-name"), ["Red (PDN's Black)", "White"]);
  assert.deepEqual(await texts(page, ".score-sheet > :is(.move-number, .move)"), [
    "1.",
    "11-15",
    "23-19",
    "2.",
    "8-11! ⩲",
  ]);
  assert.deepEqual(await texts(page, "#moves q"), ["Single corner"]);
  await page.locator("#moves").getByText("8-11").click();
  assert.match(await page.textContent(".caption"), /^2\. 8-11/);
});

test("keys enter a variation, step through it and leave it", async () => {
  const page = await open(view({ "a.pdn": VARIED }), "#game=1&event=1");
  for (const [keys, move] of [
    [["v"], "22-18"],
    [["ArrowRight"], "15-22"],
    [["ArrowRight", "ArrowRight"], "25-18"],
    [["ArrowDown"], "26-17"],
    [["ArrowUp"], "25-18"],
    [["Escape"], "23-19"],
    [["v", "ArrowLeft", "ArrowRight"], "23-19"],
  ]) {
    await press(page, ...keys);
    assert.equal(await lastMove(page), move, keys.join());
  }
});

test("a click enters a nested variation, the address reopens it, and a button leads back", async () => {
  const page = await open(view({ "a.pdn": VARIED }));
  await page.locator("#moves").getByText("26x17").click();
  await addressBecomes(page, "#game=1&line=2&event=5");
  await page.reload();
  assert.match(await pieces(page), /r10 r12 w17 w21 w23 w24 w25 w27/);
  await page.click(".to-main-line");
  assert.equal(await lastMove(page), "23-19");
});

test("legal moves in a comment play, and others stay text", async () => {
  const page = await open(view({ "a.pdn": "11-15 23-19 {22-18, 15-22, 25-18 is even. He won 7-3.} *" }));
  assert.deepEqual(await texts(page, "#moves q .move"), ["22-18", "15-22", "25-18"]);
  await page.locator("#moves").getByText("25-18").click();
  assert.match(await pieces(page), /r10 r12 w18 w21 w23 w24 w26/);
});

test("a comment's alternatives, brackets and broken lines all play", async () => {
  const comment = "Try--22-18, 24-20 or 21-17. If 22-17, 8-11 (not 9-13, 24-20), then 17-13.";
  const page = await open(view({ "a.pdn": `11-15 23-19 {${comment}} *` }));
  assert.deepEqual(await texts(page, "#moves q .move"), comment.match(/\d+-\d+/g));
  await page.locator("#moves").getByText("8-11").click();
  await press(page, "ArrowRight");
  assert.equal(await lastMove(page), "17-13");
});

test("a comment's second run goes on from its first, and Forward says so", async () => {
  const pdn = "11-15 23-19 {if 22-17, then 9-14} (23-18 {then 8-11}) *";
  const page = await open(view({ "a.pdn": pdn }));
  const canGoOn = async () => (await page.getAttribute("#forward", "aria-disabled")) === "false";
  for (const [first, second, board] of [
    ["22-17", "9-14", /r12 r14 r15 w17 w21 w23/],
    ["23-18", "8-11", /r12 r15 w18 w21 w22 w24/],
  ]) {
    await page.locator("#moves").getByText(first).click();
    assert.ok(await canGoOn(), first);
    await page.click("#forward");
    assert.equal(await lastMove(page), second);
    assert.match(await pieces(page), board);
    assert.ok(!(await canGoOn()), second);
  }
});

test("an illegal move has its file's spelling and number everywhere", async () => {
  for (const move of ["26-17", "26x17"]) {
    const game = `[FEN "W:W30:B1"]\n20. 30-26 1-6 21. ${move} *\n`;
    const page = await open(view({ "a.pdn": game.repeat(2) }), "#game=1&event=2");
    assert.equal(await page.textContent(".verdict > span"), `21. ${move} is illegal (ply 3)`);
    assert.equal(await page.textContent("#games-0 .status"), `✕ 21. ${move} is illegal (ply 3)`);
    assert.equal(await page.textContent(".caption .when b"), `21. ${move}`);
    assert.deepEqual(await texts(page, ".move-number, .move"), ["20.", "30-26", "1-6", "21.", move]);
  }
});

test("White may have the first number, and an illegal move is marked", async () => {
  const page = await open(view({ "a.pdn": '[FEN "W:W30:B1"] 1. 30-26 1-6 2. 26-30 6-10 *' }));
  assert.equal(await page.textContent(".verdict > span"), "2. 26-30 is illegal (ply 3)");
  assert.deepEqual(await texts(page, ".move:is(.illegal, .unplayed)"), ["26-30", "6-10"]);
});

test("the board flips, and the position and the game are copied", async () => {
  const page = await open(view({ "a.pdn": CHECKERS }), "#game=1&event=0");
  const corner = () => page.getAttribute('.dark[data-square="29"]', "transform");
  assert.equal(await corner(), "translate(50,750)");
  await page.click("#flip");
  assert.equal(await corner(), "translate(750,50)");
  await page.evaluate(() => {
    window.copies = [];
    navigator.clipboard.writeText = async (text) => void window.copies.push(text);
  });
  await press(page, "c", "p");
  const [fen, pdn] = await page.evaluate(() => window.copies);
  assert.equal(fen, "W:W30:B12,25");
  assert.match(pdn, /^\[Black "Ada"\][^]*1\. 9x25 \{A double jump\} 1\.\.\. 30x21 2\. 12-16 \*/);
});

test("a saved diagram carries its own colours", NEEDS_CHROMIUM, async () => {
  const page = await open(view({ "a.pdn": CHECKERS }));
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "s")]);
  const diagram = readFileSync(await download.path(), "utf8");
  assert.match(diagram, /^<svg [^>]*xmlns=/);
  assert.equal(diagram.match(/data-piece=/g).length, 5);
  assert.match(diagram, /fill="rgb\(179, 38, 30\)"/);
});
