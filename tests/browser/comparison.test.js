// Two inputs, side by side and in step.
import assert from "node:assert/strict";
import { test } from "node:test";
import { SPEED, addressBecomes, open, pieces, press, texts, view } from "./support.js";

test("a comparison opens at the first difference, and steps both boards", async () => {
  const game = (moves) => `[Event "One"]\n1. 9-13 *\n\n[FEN "B:W30:B9"]\n${moves} *\n`;
  const page = await open(view({ "a.pdn": game("1. 9-14 30-26 2. 14-18"), "b.pdn": game("1. 9-14 30-25") }));
  const boards = () => Promise.all([0, 1].map((side) => pieces(page.locator(".pane").nth(side))));
  await addressBecomes(page, "#game=2&event=1");
  assert.deepEqual(await boards(), ["r14 w26", "r14 w25"]);
  assert.equal(await page.locator(".parts-here").count(), 2);
  await press(page, "e");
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

test("what differs is marked: a tag, a result, a comment, or one card of many", async () => {
  const game = '[Black "Ada Quill"] 9-13 {a quiet start} 1-0';
  const pile = (card) => `5\n${"1 2 3 ".repeat(100)}${card} ${"4 5 ".repeat(100)}0\n6 7 8 9 0\n`;
  for (const [a, b, marks] of [
    [game, game.replace("Quill", "Reed"), ["Quill", "Reed"]],
    [game, game.replace("1-0", "0-1"), ["1-0", "0-1"]],
    [game, game.replace("quiet", "bold"), ["quiet", "bold"]],
    [pile(77), pile(88), ["77", "88"]],
  ]) {
    const page = await open(view({ a, b }), "", { viewport: { width: 390, height: 720 } });
    assert.deepEqual((await texts(page, ".banner mark:visible")).slice(0, 2), marks);
  }
});

test("a comparison is filtered to changed verdicts, and says whose warning it shows", async () => {
  const archive = (...moves) => moves.map((own, index) => `[Event "E${index}"]\n${own} *\n\n`).join("");
  const [a, b] = [
    archive("9-13 22-18", "10-14 22-18", "11-15"),
    archive("9-13 oh 22-17", "10-14 22-15", "11-15"),
  ];
  const page = await open(view({ "a.pdn": a, "b.pdn": b }));
  assert.match(await page.textContent("#notices"), /^b\.pdn: Warning: the text `oh`/);
  assert.deepEqual(await texts(page, "#games .status"), ["≠ Changed", "≠ Verdict changed", "= Equal"]);
  await page.check("#only-verdicts");
  assert.deepEqual(await texts(page, "#games .seq"), ["2"]);
});
