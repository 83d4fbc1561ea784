// Each kind of game shows the right pieces and cards. The expected states follow from the rules.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  CHECKERS,
  NEEDS_CHROMIUM,
  SPEED,
  addressBecomes,
  attributes,
  open,
  pieces,
  press,
  stepBothWays,
  texts,
  view,
} from "./support.js";

/** Where every visible card of Speed is. A robot's slots count from its right. */
async function cards(page) {
  const selector = "[data-card]:not([data-card=''])";
  const [places, faces] = await Promise.all(
    ["data-place", "data-card"].map((name) => attributes(page, selector, name)),
  );
  return Object.fromEntries(faces.map((card, index) => [card, places[index]]));
}

test("checkers steps through hops and captures", async () => {
  const page = await open(view({ "game.pdn": CHECKERS }));
  await stepBothWays(page, pieces, [
    "r9 r12 w14 w22 w30",
    "r12 w14 r18 w22 w30",
    "r12 r18 w22 w30",
    "r12 w22 r25 w30",
    "r12 r25 w30",
    "r12 w21 r25",
    "r12 w21",
    "r16 w21",
  ]);
  await press(page, "e");
  await page.locator("#events").getByText("captures the piece on 22").click();
  assert.deepEqual(await attributes(page, ".arrow.last", "data-path"), ["9-18-25"]);
  assert.deepEqual(await attributes(page, ".captured", "data-square"), ["14", "22"]);
  assert.deepEqual(await texts(page, ".caption q"), ["A double jump"]);
  assert.deepEqual((await texts(page, "#facts dd")).slice(1, 3), ["Ada", "Bo"]);
  assert.equal(await page.locator(".square-number").count(), 32);
});

test("a man is crowned on the far row", async () => {
  const page = await open(view({ "game.pdn": '[FEN "W:W11:B6,7"]\n1. 11x2 *\n' }));
  await stepBothWays(page, pieces, ["r6 r7 w11", "w2 r6 r7", "w2 r6", "W2 r6"]);
  await press(page, "End");
  assert.deepEqual(await attributes(page, ".crowned", "data-square"), ["2"]);
});

test("a rejected move is drawn with its reason and the legal moves", async () => {
  const page = await open(view({ "game.txt": "2 3\n9 12\n14 16 22\n1 R\n9-13\n0 0\n" }));
  await page.getByRole("button", { name: "1. 9-13 is illegal (ply 1)" }).click();
  assert.equal(await pieces(page), "r9 r12 w14 w16 w22");
  assert.deepEqual(await attributes(page, ".arrow.attempt", "data-path"), ["9-13"]);
  assert.deepEqual((await attributes(page, ".arrow.legal", "data-path")).sort(), ["12-19", "9-18-25"]);
  await press(page, "End");
  assert.match(await page.textContent(".caption"), /a jump is forced/);
});

test("a move off the board is named, though it cannot be drawn", async () => {
  const page = await open(view({ "game.txt": "1 1\n9\n30\n1 R\n9-99\n0 0\n" }), "#game=1&event=0");
  assert.equal(await page.textContent(".legend .attempt + b"), "9-99");
  assert.equal(await page.locator(".arrow.attempt").count(), 0);
});

test("each variant has its own board, and its own names for squares", async () => {
  for (const [gameType, viewBox, squares, corner] of [
    [20, "0 0 1000 1000", 50, ["46", "translate(50,950)"]],
    [22, "0 0 800 800", 32, ["1", "translate(50,50)"]],
    [24, "0 0 800 800", 32, ["1", "translate(750,750)"]],
    [27, "0 0 1200 1200", 72, ["6", "translate(1150,50)"]],
    [30, "0 0 800 800", 64, ["h1", "translate(750,750)"]],
    [41, "0 0 1000 800", 40, ["j8", "translate(950,50)"]],
  ]) {
    const page = await open(view({ "game.pdn": `[GameType "${gameType}"] *` }));
    assert.equal(await page.getAttribute(".board", "viewBox"), viewBox);
    assert.equal(await page.locator(".dark").count(), squares);
    assert.equal(await page.getAttribute(`.dark[data-square="${corner[0]}"]`, "transform"), corner[1]);
  }
});

test("a Russian man is crowned in passing, and flies on", async () => {
  const page = await open(view({ "game.pdn": '[GameType "25"][FEN "W:Wb6:Bc7,f6,h6"] 1. b6:h4 h6-g7 *' }));
  const look = () => page.getAttribute(".board", "aria-label");
  assert.equal(await look(), "Black: c7, f6, h6. White: b6.");
  await press(page, "e");
  await page.locator("#events").getByText("crowned").click();
  assert.equal(await look(), "Black: h6. White: king h4.");
  assert.deepEqual(await attributes(page, ".arrow.last", "data-path"), ["b6-d8-h4"]);
  await page.getByRole("button", { name: "1… h6-g7 is illegal (ply 2)" }).click();
  assert.deepEqual(await attributes(page, ".arrow.legal", "data-path"), ["h6-g5"]);
});

test("Speed steps through the opening, a race and a return", async () => {
  const page = await open(view({ "deal.txt": SPEED }));
  const states = [
    {
      S3: "slot0A",
      S5: "slot1A",
      S8: "slot2A",
      S9: "slot3A",
      S2: "deckA",
      H7: "slot0B",
      H3: "slot1B",
      H4: "slot2B",
    },
  ];
  const changes = [
    { S2: "airA" },
    { H7: "airB" },
    { S2: "tableA" },
    { H7: "tableB" },
    { S3: "airA" },
    { H3: "airB" },
  ];
  changes.push({ S3: "tableA", S2: null }, {}, { S8: "airA" }, {}, { H3: "slot1B" });
  for (const change of changes) {
    states.push(
      Object.fromEntries(Object.entries({ ...states.at(-1), ...change }).filter(([, place]) => place)),
    );
  }
  await stepBothWays(page, cards, states);
});

test("Speed's timeline shows every action, and a click on it seeks", async () => {
  const page = await open(view({ "deal.txt": SPEED }));
  assert.deepEqual(await texts(page, ".lane-A .trip"), ["RS2", "RS3", "LS8", "LS9", "✕S5"]);
  assert.deepEqual(await attributes(page, ".lane-B .aborted", "title"), [
    "H3 placing left, 500 to 1000 ms, aborted",
  ]);
  // H4 travels from 1500 to 2200 ms.
  await page.locator(".lane-B .trip", { hasText: "H4" }).click();
  const time = parseInt(await page.textContent("#place"));
  assert.ok(Math.abs(time - 1850) < 20, `${time} ms`);
  assert.deepEqual(await attributes(page, ".flying", "data-card"), ["S9", "H4"]);
  await addressBecomes(page, `#game=1&event=13&time=${time}`);
});

test("a deadlock stands out", async () => {
  const page = await open(view({ "deal.txt": "2\nS2 S7\n2\nH2 H9\n" }), "#game=1&event=4");
  assert.deepEqual(await attributes(page, ".deadlock", "title"), ["Deadlock at 500 ms"]);
  assert.equal(await page.textContent(".stamp"), "Deadlock");
});

test("a click on a deadlock or an aborted action gives its reason, and so does playing", async () => {
  const stuck = await open(view({ "deal.txt": "2\nS2 S7\n2\nH2 H9\n" }));
  await stuck.click(".deadlock");
  assert.match(await stuck.textContent(".caption"), /^#4 .*deadlock/i);
  const path = view({ "deal.txt": SPEED });
  const page = await open(path);
  await page.click(".lane-B .aborted");
  assert.match(await page.textContent(".caption"), /^#7 .*aborts H3/);
  // Playing rests on the last event of an instant.
  assert.match(await (await open(path, "#game=1&time=1100")).textContent(".caption"), /aborts H3/);
});

test("a position without moves stays as it is", async () => {
  const page = await open(view({ "a.pdn": '[FEN "W:W18:B14"] *' }));
  await press(page, "ArrowRight");
  assert.match(await page.locator(".player:has(.turn)").textContent(), /White/);
  assert.match(await page.textContent(".verdict"), /White to move/);
});

test("cards move between events, except under reduced motion", NEEDS_CHROMIUM, async () => {
  const path = view({ "deal.txt": SPEED });
  for (const [reducedMotion, distinctPlaces] of [
    ["no-preference", 2],
    ["reduce", 1],
  ]) {
    const places = new Set();
    for (const time of [100, 400]) {
      const page = await open(path, `#game=1&time=${time}`, { reducedMotion });
      places.add(await page.getAttribute("[data-place=airA]", "transform"));
    }
    assert.ok(!places.has(null));
    assert.equal(places.size, distinctPlaces);
  }
});

test("pile steps through a take", async () => {
  const page = await open(view({ "deal.txt": "4\n1 1 0\n2 3 0\n" }));
  const run = async (place) => (await texts(page, `[data-place=${place}] .card:not(.gone)`)).join(" ");
  const look = async () => (await Promise.all(["A", "B", "table"].map(run))).join("/");
  await stepBothWays(page, look, ["1 1/2 3/", "1/2 3/1", "1/3/1 2", "/3/1 2 1", "1 2 1/3/", "1 2 1//3"]);
  await page.locator("#events").getByText("A takes").click();
  assert.deepEqual(await texts(page, "[data-place=A] .gained"), ["1", "2", "1"]);
  assert.deepEqual(await texts(page, "#facts dd"), ["1 2 1 / B / 3"]);
});

test("a long hand says how many cards are not shown", async () => {
  const page = await open(view({ "deal.txt": `1\n${"5 ".repeat(1024)}0\n7 0\n` }));
  assert.equal(await page.textContent(".gap"), "1,000 more");
  assert.match(await page.textContent("[data-place=A] header"), /1,024 cards/);
});

test("rules from another crate get their text state and events", async () => {
  const program = ["cargo", "run", "--quiet", "--example", "nim", "--"];
  const page = await open(view({ "nim.txt": "2 3 | 1 2  2 3\n" }, { program }));
  const look = async () => (await page.textContent(".plain")).trim();
  await stepBothWays(page, look, ["Heaps: [2, 3]", "Heaps: [0, 3]", "Heaps: [0, 0]"]);
  assert.equal((await texts(page, "#events .phrase"))[1], "A takes 2 from heap 1");
});
