// What every page does, whatever its rules.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  CHECKERS,
  NEEDS_CHROMIUM,
  SPEED,
  addressBecomes,
  open,
  pieces,
  press,
  texts,
  view,
} from "./support.js";

const ARCHIVE = `[Black "Cy"]\n1. 11-15 22-18 2. 9-13 *\n\n[GameType "0"]\n1. 32-28 *\n\n${CHECKERS}`;
const archive = () => view({ "games.pdn": ARCHIVE }, { exit: 2 });

test("the address follows along, and restores the place", async () => {
  const page = await open(archive());
  await press(page, "]", "]", "ArrowRight", "ArrowRight");
  await addressBecomes(page, "#game=3&event=1");
  await page.reload();
  assert.equal(await pieces(page), "r12 r18 w22 w30");
  await page.goto(page.url().replace("event=1", "event=3"));
  await page.locator(".caption", { hasText: "#3" }).waitFor();
  assert.equal(await pieces(page), "r12 r25 w30");
});

test("an address that names nothing opens the start", async () => {
  const page = await open(view({ "deal.txt": SPEED }), "#game=%&event=1e9&time=x");
  await addressBecomes(page, "#game=1&event=start");
  assert.equal(await page.textContent("#place"), "0 ms of 2900");
  assert.match(await page.textContent("#notices"), /does not hold game %/);
});

test("an event past the end opens the last one", async () => {
  await addressBecomes(await open(view({ game: CHECKERS }), "#game=1&event=80"), "#game=1&event=7");
});

test("a game without players takes its Event, and its end leaves the Result alone", async () => {
  const game = (event, moves) => `[Event "${event}"]\n[Result "1-0"]\n${moves} 1-0\n\n`;
  const page = await open(view({ "a.pdn": game("Club", "1. 9-13") + game("?", "1. 9-18") }));
  assert.deepEqual(await texts(page, "#games .name"), ["Club", "✕ 1. 9-18 is illegal (ply 1)"]);
  await press(page, "e");
  assert.deepEqual(await texts(page, "[data-kind=ended] .phrase"), ["the recorded moves end here"]);
  await press(page, "]");
  assert.deepEqual(await texts(page, "[data-kind=ended] .phrase"), ["play stops at the illegal move"]);
});

test("the address catches up with a key that is held down", async () => {
  const page = await open(view({ "deal.txt": "300\n1 1 1 0\n1 2 1 0\n" }));
  await press(page, ...Array(60).fill("ArrowRight"));
  await addressBecomes(page, "#game=1&event=59");
  assert.match(await page.textContent(".caption"), /^#59 /);
});

test("playing runs to the end at the chosen speed, and can be paused", async () => {
  for (const [game, end] of [
    [CHECKERS, "ply 3 of 3"],
    [SPEED, "2900 ms of 2900"],
  ]) {
    const page = await open(view({ game }));
    // From here on the page's clock moves only when the test moves it.
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(3_600_000);
    await press(page, " ");
    assert.equal(await page.getAttribute("#play", "aria-label"), "Pause");
    await page.clock.runFor(500);
    await press(page, " ");
    assert.equal(await page.getAttribute("#play", "aria-label"), "Play");
    const pausedAt = await page.textContent("#place");
    assert.doesNotMatch(pausedAt, /^(ply )?0 /);
    await page.clock.runFor(2000);
    assert.equal(await page.textContent("#place"), pausedAt);
    // At normal speed, the rest of either game takes more than two seconds.
    await page.selectOption("#speed", "16");
    await page.click("#play");
    await page.clock.runFor(600);
    assert.equal(await page.getAttribute("#forward", "aria-disabled"), "true");
    assert.equal(await page.textContent("#place"), end);
    assert.equal(await page.getAttribute("#play", "aria-label"), "Play");
  }
});

test("Space plays after a click on a step button", async () => {
  const page = await open(view({ game: SPEED }));
  await page.click("#forward");
  await press(page, " ");
  assert.equal(await page.getAttribute("#play", "aria-label"), "Pause");
});

test("a search wants every word, and whole numbers", async () => {
  for (const [game, query, expected] of [
    [SPEED, "aborts s5", ["#19"]],
    [`300\n1 1 1 0\n1 2 1 0\n`, "#3", ["#3"]],
    ['[FEN "W:W18:B6,14,20"] 18x2 *', "18x2", ["#4"]],
  ]) {
    const page = await open(view({ game }));
    await press(page, "/");
    await page.keyboard.type(query);
    assert.deepEqual(await texts(page, "#events .seq"), expected);
  }
});

test("games are found by a fault or a comment, and placeholders are no title", async () => {
  const games = '[Event "Drill"][Black "Black"][White "White"] 9-13 {a quiet start} *\n[Event "Slip"] 9-18 *';
  const page = await open(view({ "a.pdn": games }));
  assert.equal(await page.textContent("h1"), "Game 1 Drill");
  for (const [query, number] of [
    ["illegal", "2"],
    ["quiet", "1"],
  ]) {
    await page.fill("#game-filter", query);
    assert.deepEqual(await texts(page, "#games .seq"), [number]);
  }
});

test("on a phone, choosing a game closes the list, and buttons lead to the others", async () => {
  const page = await open(archive(), "", { viewport: { width: 390, height: 720 } });
  await press(page, "g", "3", "Enter");
  assert.equal(await page.isVisible("#library"), false);
  await page.click("#previous-game");
  assert.match(await page.title(), /^Game 2 /);
  await page.click("#next-game");
  assert.match(await page.title(), /^Game 3 Ada - Bo/);
});

test("the minus key lowers the speed", async () => {
  const page = await open(view({ game: SPEED }));
  assert.equal(await page.inputValue("#speed"), "1");
  await press(page, "-");
  assert.ok(Number(await page.inputValue("#speed")) < 1);
});

test("the scrubber seeks, and the list of events follows in a long game", async () => {
  const page = await open(view({ "deal.txt": "30000\n1 1 1 0\n1 2 1 0\n" }));
  await page.fill("#scrubber", "20001");
  const row = page.locator("#events [aria-selected=true]");
  assert.equal(await row.locator(".seq").textContent(), "#20000");
  const [inner, outer] = [await row.boundingBox(), await page.locator("#events").boundingBox()];
  assert.ok(inner.y >= outer.y && inner.y + inner.height <= outer.y + outer.height);
  await page.locator("#events").evaluate((list) => list.scrollTo(0, list.scrollHeight));
  await page.locator("#events").getByText("#20120").waitFor({ state: "attached" });
});

test("events are searched by keyboard alone", async () => {
  const page = await open(view({ "deal.txt": SPEED }));
  await press(page, "/");
  await page.keyboard.type("Abort");
  assert.equal(await page.textContent("#event-count"), "2 found");
  for (const expected of [/aborts H3/, /aborts S5/, /aborts H3/]) {
    await press(page, "Enter");
    assert.match(await page.textContent(".caption"), expected);
  }
  await press(page, "Escape", "ArrowDown");
  assert.match(await page.textContent(".caption"), /aborts S5/);
});

test("games are filtered, and one that cannot be read says why", async () => {
  const page = await open(archive());
  assert.match(await page.textContent("#notices"), /1 game of games.pdn could not be read/);
  await press(page, "g");
  await page.keyboard.type("ada bo");
  assert.deepEqual(await texts(page, "#games .seq"), ["3"]);
  await press(page, "Enter");
  assert.equal(await page.textContent("h1"), "Game 3 Ada - Bo");
  await page.fill("#game-filter", "");
  await page.check("#only-notable");
  assert.deepEqual(await texts(page, "#games .seq"), ["1", "2"]);
  await page.click("#games-1");
  await press(page, " ", "End");
  assert.match(await page.textContent(".absent"), /^Not judged: /);
});

test("hostile tags, comments and file names stay text", async () => {
  const hostile = "</script><script>alert(1)</script><img src=x onerror=alert(2)>'&amp;<!--";
  const name = `<img src=x onerror=alert(3)>"'.pdn`;
  const game = (move) =>
    `[Black "${hostile}\\""]\n[Event "${hostile}"]\n1. ${move} {${hostile}} *\n\n`.repeat(2);
  for (const files of [{ [name]: game("9-13") }, { [name]: game("9-13"), "b.pdn": game("9-14") }]) {
    const page = await open(view(files), "#game=1&event=0");
    assert.equal((await texts(page, "#facts dd"))[1], `${hostile}"`);
    assert.equal((await texts(page, ".caption q"))[0], hostile);
    assert.ok((await page.title()).includes(name));
    assert.equal(await page.locator("img, script").count(), 2);
  }
});

test("the theme follows the system, and a key changes it", NEEDS_CHROMIUM, async () => {
  const page = await open(view({ game: CHECKERS }), "", { colorScheme: "dark" });
  const red = () => page.evaluate(() => parseInt(getComputedStyle(document.body).backgroundColor.slice(4)));
  assert.ok((await red()) < 50);
  await press(page, "t");
  assert.ok((await red()) > 200);
  await addressBecomes(page, "#game=1&event=start&theme=light");
  await page.reload();
  assert.ok((await red()) > 200);
});

test("1,000 games of the Open Checkers Archive are under 5 MB and open quickly", async (context) => {
  const source = join(process.env.TABLETAPE_DATA, "pdn/english/OCA_2.0.pdn");
  const path = view({}, { flags: [source, "--game", "1-1000"] });
  const page = await open(path, "#game=1000");
  const elapsed = await page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => done(performance.now()))),
  );
  context.diagnostic(`${statSync(path).size} bytes, opened in ${Math.round(elapsed)} ms`);
  assert.ok(statSync(path).size < 5e6);
  // The aim is one second; the rest is room for a busy machine.
  assert.ok(elapsed < 4000);
  assert.equal(await page.textContent("#game-count"), "1,000 games");
  assert.match(await page.textContent("h1"), /^Game 1000 /);
});
