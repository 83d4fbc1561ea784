// What matters is in view without scrolling, from a laptop to a small phone.
import assert from "node:assert/strict";
import { test } from "node:test";
import { CHECKERS, NEEDS_CHROMIUM, SPEED, open, view } from "./support.js";

const SIZES = [
  [1366, 657],
  [1280, 800],
  [390, 720],
  [320, 568],
  [844, 340],
];
const CANADIAN = '[GameType "27"] 43-37 {The largest board} *';
const PILE = "4\n1 1 0\n2 3 0\n";
const BOARD = [".board", ".turn", ".caption"];

/** Whether it lies in the window, and nothing covers or clips its middle or its edges. */
function isInView(node) {
  const { left, right, top, bottom } = node.getBoundingClientRect();
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  const points = [
    [x, top + 2],
    [x, bottom - 2],
    [left + 2, y],
    [right - 2, y],
    [x, y],
  ];
  return points.every((point) => node.contains(document.elementFromPoint(...point)));
}

for (const [name, files, flags, parts] of [
  ["checkers", { a: CHECKERS.repeat(2) }, [], [...BOARD, ".caption q"]],
  ["Canadian draughts", { a: CANADIAN }, [], [...BOARD, ".caption q"]],
  ["two games of checkers", { a: CHECKERS, b: CHECKERS.replace("12-16", "12-8") }, [], BOARD],
  ["Speed", { a: SPEED }, [], [".felt", ".caption"]],
  ["two games of Speed", { a: SPEED, b: SPEED }, ["--set-b", "left-ms=400"], [".felt", ".caption"]],
  ["pile", { a: PILE }, [], [".pile", ".caption"]],
]) {
  test(`${name} fits every screen`, async () => {
    const page = await open(view(files, { flags }), `#game=1&event=${files.a === CANADIAN ? 0 : 3}`, {
      reducedMotion: "reduce",
    });
    for (const [width, height] of SIZES) {
      await page.setViewportSize({ width, height });
      await page.reload();
      for (const part of [...parts, "#last", "#speed"]) {
        const seen = await Promise.all((await page.locator(part).all()).map((one) => one.evaluate(isInView)));
        const expected = Array(part.startsWith("#") ? 1 : Object.keys(files).length).fill(true);
        assert.deepEqual(seen, expected, `${part} at ${width}×${height}`);
      }
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth > innerWidth), false);
      const sizes = await page
        .locator(".square-number text")
        .evaluateAll((labels) =>
          labels.map((label) => parseFloat(getComputedStyle(label).fontSize) * label.getScreenCTM().a),
        );
      assert.ok(Math.min(...sizes) >= 8, `square numbers of ${Math.min(...sizes)} px at ${width}×${height}`);
    }
  });
}

/** Opens a page at each size, and gives it to `check` with the size's name. */
async function atEverySize(path, fragment, check) {
  const page = await open(path, fragment, { reducedMotion: "reduce" });
  for (const [width, height] of SIZES) {
    await page.setViewportSize({ width, height });
    await page.reload();
    await page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
    await check(page, `${width}×${height}`);
  }
}

/** The classes of the nodes that hold more than they show. */
function overflowing(page, selector) {
  return page
    .locator(selector)
    .evaluateAll((nodes) =>
      nodes
        .filter(
          (node) => node.scrollHeight > node.clientHeight + 1 || node.scrollWidth > node.clientWidth + 1,
        )
        .map((node) => node.className),
    );
}

test("pile's longest hands and table are whole on every screen", async () => {
  const hand = (first) => Array.from({ length: 60 }, (_, place) => first + (place % 45)).join(" ");
  const game = (moves) => `${moves}\n${hand(10)} 0\n${hand(55)} 0\n`;
  for (const files of [{ a: game(40) }, { a: game(40), b: game(41) }]) {
    await atEverySize(view(files), "#game=1&event=35", async (page, size) => {
      assert.deepEqual(await overflowing(page, ".pile, .stage"), [], size);
    });
  }
});

test("a comparison's banner is whole on a phone", async () => {
  const game = '[Black "Ada Quillfeather"][White "Bo Marrowby"] 11-15 23-19 8-11 *';
  const files = { a: game, b: game.replace("8-11", "8-15").replace("Ada", "Adelaide") };
  await atEverySize(view(files), "", async (page, size) => {
    assert.deepEqual(
      await overflowing(page, ".banner, .banner :is(strong, .changes, p, p > span)"),
      [],
      size,
    );
  });
});

test("no move is cut in half, in the legend or at the end of a line", async () => {
  const game = '[GameType "20"] 1. 32-28 18-22 2. 37-32 12-18 3. 28-19 *';
  await atEverySize(view({ game }), "#game=1&event=4", async (page, size) => {
    const cut = await page.locator(".legend b:visible, .caption .unbroken").evaluateAll((moves) =>
      moves
        .filter((move) => {
          const [own, room] = [move, move.closest(".legend, .caption")].map((node) =>
            node.getBoundingClientRect(),
          );
          return move.getClientRects().length > 1 || own.right > room.right + 1;
        })
        .map((move) => move.textContent),
    );
    assert.deepEqual(cut, [], size);
    // The attempt is named first, and White has ten legal steps.
    assert.equal(await page.locator(".caption .unbroken").count(), 11);
  });
});

test(
  "a finger scrolls Speed's timeline, and a tap seeks",
  { skip: NEEDS_CHROMIUM.skip && "Firefox's driver has no swipes" },
  async () => {
    const suit = (letter) => [..."A23456789XJQK"].map((rank) => letter + rank).join(" ");
    const phone = { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true };
    const page = await open(view({ game: `13\n${suit("S")}\n13\n${suit("H")}\n` }), "", phone);
    const { x, y, width } = await page.locator(".scroller").boundingBox();
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
    const at = (distance) => ({ x: x + width - 20 - distance, y: y + 25 });
    await touch("touchStart", at(0));
    for (let distance = 20; distance <= 160; distance += 20) await touch("touchMove", at(distance));
    await touch("touchEnd");
    await page.waitForFunction(() => document.querySelector(".scroller").scrollLeft > 50);
    assert.match(await page.textContent("#place"), /^0 ms/);
    await page.reload();
    await page.touchscreen.tap(at(0).x, at(0).y);
    await page.locator("#place", { hasText: /^[1-9]/ }).waitFor();
  },
);
