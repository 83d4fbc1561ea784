// Two inputs, side by side and in step.
import assert from "node:assert/strict";
import { test } from "node:test";
import { CHECKERS, SPEED, addressBecomes, open, pieces, press, texts, view } from "./support.js";

test("a comparison opens at the first difference, and steps both boards", async () => {
  const game = (moves) => `[Event "One"]\n1. 9-13 *\n\n[FEN "B:W30:B9"]\n${moves} *\n`;
  const page = await open(view({ "a.pdn": game("1. 9-14 30-26 2. 14-18"), "b.pdn": game("1. 9-14 30-25") }));
  const boards = () => Promise.all([0, 1].map((side) => pieces(page.locator(".pane").nth(side))));
  await addressBecomes(page, "#game=2&event=1");
  assert.deepEqual(await boards(), ["r14 w26", "r14 w25"]);
  assert.equal(await page.locator(".parts-here").count(), 2);
  assert.match(await page.textContent("#events [aria-selected=true]"), /First difference/);
  await press(page, "ArrowLeft");
  assert.deepEqual(await boards(), ["r14 w30", "r14 w30"]);
  await press(page, "End");
  assert.deepEqual(await boards(), ["r18 w26", "r14 w25"]);
  await press(page, "d");
  assert.deepEqual(await boards(), ["r14 w26", "r14 w25"]);
});

test("timed games keep to one clock, and an event of one side has an address", async () => {
  const path = view({ "a.txt": SPEED, "b.txt": SPEED }, { flags: ["--set-b", "left-ms=400"] });
  const page = await open(path);
  await addressBecomes(page, "#game=1&event=b6");
  assert.deepEqual(await texts(page, ".caption .phrase"), [
    "B: starts H3 left, onto S2",
    "B: H3 lands on table A",
  ]);
  assert.equal(await page.textContent("#place"), "900 ms of 2900");
  assert.match((await texts(await open(path, "#game=1&event=b7"), ".caption .phrase"))[1], /^A: aborts S3/);
});

test("a game on one side only is shown alone", async () => {
  const page = await open(view({ "a.txt": SPEED, "b.txt": `1\nC2\n1\nD2\n${SPEED}` }));
  await press(page, "End");
  await addressBecomes(page, "#game=b1&event=b4");
  assert.equal(await page.locator(".absent").count(), 1);
  await press(page, "]");
  assert.match(await page.textContent(".banner"), /equal/);
});

test("verdicts are whole, and captions level and in sight, on a laptop and a phone", async () => {
  const game = (move) => `[Black "Ada"]\n[White "Bo"]\n1. 11-15 22-18 2. ${move} *\n\n${CHECKERS}`;
  const path = view({ "a.pdn": game("8-11"), "b.pdn": game("15x22") });
  for (const width of [1280, 390]) {
    const page = await open(path, "", { viewport: { width, height: 800 } });
    const isCut = (node) => node.scrollWidth > node.clientWidth || node.scrollHeight > node.clientHeight;
    assert.equal(await page.locator(".verdict.fault span").evaluate(isCut), false);
    const box = (selector, index = 0) => page.locator(selector).nth(index).boundingBox();
    const [left, right] = [await box(".caption"), await box(".caption", 1)];
    assert.equal(left.y, right.y);
    assert.ok(left.y + left.height <= (await box("#transport")).y);
    assert.ok((await box(".square-number text")).height >= 9);
  }
});
