// Using the playground.
import assert from "node:assert/strict";
import { test } from "node:test";
import { CHECKERS, SPEED, pieces, press, texts } from "../support.js";
import { changeSetting, openFile, openPlayground, settled, type, viewer } from "./support.js";

test("it starts with an example, and each set of rules has its own", async () => {
  const page = await openPlayground();
  assert.equal(await page.textContent("#verdict"), "B wins.");
  for (const rules of ["checkers", "draughts", "pile", "speed"]) {
    await settled(page, () => page.selectOption("#rules", rules));
    assert.equal(await viewer(page).locator("#source .rules").textContent(), rules);
    assert.equal(await page.locator(".failure").count(), 0);
  }
  await type(page, SPEED);
  await settled(page, () => page.selectOption("#rules", "pile"));
  assert.equal(await page.inputValue("#text"), SPEED);
  assert.match(await page.textContent("#placeholder"), /If the input is not pile/);
});

test("a fault shows its line, column and cause, and keeps what was typed", async () => {
  const page = await openPlayground();
  const typed = "3\nHK S3 Z2\n1\nC3\n";
  await type(page, typed);
  assert.match(await page.textContent("#faults"), /Line 2, column 7: `Z2` is not a card/);
  assert.equal(await page.inputValue("#text"), typed);
  assert.equal(await page.isVisible("#verdict"), false);
  await page.click("#faults button");
  await settled(page, () => page.keyboard.type("S"));
  assert.equal(await page.isVisible("#verdict"), true);
  assert.equal(await page.inputValue("#text"), typed.replace("Z", "S"));

  await type(page, "1. 11-15 22-18\n2. 9-13 *");
  assert.equal(await page.textContent("#verdict"), "Move 3 is invalid");
  assert.match(await page.textContent("#faults"), /Line 2, column 4: 9-13 is illegal: a jump is forced/);
});

test("a result that typing has outdated is marked as busy at once", async () => {
  const page = await openPlayground();
  const busy = await page.evaluate(() => {
    document.getElementById("text").dispatchEvent(new Event("input"));
    return document.getElementById("result").ariaBusy;
  });
  assert.equal(busy, "true");
});

test("a changed setting shows both games, and a link brings them back", async () => {
  const page = await openPlayground();
  await type(page, "# Né & 100% #1\n3\nHK S3 S2\n4\nC3 DK HA S4\n");
  await changeSetting(page, "left-ms", "400");
  await page.waitForURL(/left-ms/);

  const linked = await openPlayground(new URL(page.url()).hash.slice(1));
  assert.equal(await linked.inputValue("#text"), await page.inputValue("#text"));
  await viewer(linked).getByText("Game 1 first differs at event 6").waitFor();
  await settled(linked, () => linked.click("#story-tab"));
  const verdicts = (await texts(linked, "#story pre")).map((story) => story.trim().split("\n").at(-1));
  assert.deepEqual(verdicts, ["Verdict: B wins.", "Verdict: A wins."]);

  await changeSetting(linked, "left-ms", "-1");
  assert.match(await linked.textContent("#story"), /setting `left-ms` cannot be -1/);
  assert.match(await linked.textContent("#faults"), /setting `left-ms` cannot be -1/);
  await settled(linked, () => linked.click("#reset"));
  assert.equal(await linked.locator("#story pre").count(), 1);
});

test("a file may be dropped on the viewer, and closing it brings the typed text back", async () => {
  const page = await openPlayground({ text: SPEED });
  const drop = (body, text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "dropped.pdn"));
    body.dispatchEvent(Object.assign(new Event("drop", { bubbles: true }), { dataTransfer }));
  };
  await viewer(page).locator("#source .rules").waitFor();
  await settled(page, () => viewer(page).locator("body").evaluate(drop, CHECKERS));
  assert.equal(await page.textContent("#game-name"), "Game 1 of checkers · Ada - Bo");
  await settled(page, () => page.click("#close"));
  assert.equal(await page.inputValue("#text"), SPEED);
  assert.equal(await page.textContent("#game-name"), "Game 1 of speed");
});

test("a reload keeps the typed text, even behind an open file", async () => {
  const page = await openPlayground({ text: "1 C2 1 D2" });
  await openFile(page, "club.pdn", Buffer.from(CHECKERS));
  await page.reload();
  await page.waitForSelector("#verdict");
  assert.equal(await page.inputValue("#text"), "1 C2 1 D2");
  await page.fill("#text", "1 D2 1 C2");
  assert.match(await page.evaluate(() => location.hash), /text=1\+D2\+1\+C2$/);
});

test("the list shows which verdicts a setting changes", async () => {
  const page = await openPlayground({ text: "1 D2 1 C2\n3 HK S3 S2 4 C3 DK HA S4" });
  await changeSetting(page, "left-ms", "400");
  assert.deepEqual(await texts(page, "#games .name"), ["A wins.", "B wins. → A wins."]);
  await page.check("#only-changed");
  assert.deepEqual(await texts(page, "#games .seq"), ["2"]);
  await settled(page, () => page.click("#reset"));
  assert.deepEqual(await texts(page, "#games .name"), ["A wins.", "B wins."]);
});

test("a click on a game hands the keys to it, and Back returns to the game before", async () => {
  const page = await openPlayground();
  await openFile(page, "club.pdn", Buffer.from(`[Result "2:0 w.o."]\n1. 11-15 *\n\n${CHECKERS}`));
  await settled(page, () => page.click("#games-1"));
  await page.waitForFunction(() => document.activeElement.matches("iframe"));
  await settled(page, () => page.evaluate(() => history.back()));
  assert.equal(await page.textContent("#game-name"), "Game 1 of checkers");
  assert.equal(await page.textContent("#file-name"), "club.pdn");
  await page.check("#only-warned");
  assert.equal((await texts(page, "#games .seq"))[0], "1");
});

test("the keyboard alone picks a game and plays it", async () => {
  const page = await openPlayground({ text: `[Black "Zoë"]\n1. 11-15 *\n\n${CHECKERS}` });
  async function tabTo(selector) {
    const isThere = () => page.evaluate((wanted) => document.activeElement.matches(wanted), selector);
    for (let presses = 0; !(await isThere()); presses += 1) {
      assert.ok(presses < 20, `Tab does not reach ${selector}`);
      await press(page, "Tab");
    }
  }
  await tabTo("#games");
  await settled(page, () => press(page, "ArrowDown"));
  await viewer(page).getByText("Game 2").waitFor();
  await tabTo("iframe");
  await press(page, "End");
  assert.equal(await pieces(viewer(page)), "r16 w21");
  await page.fill("#game-filter", "zoe");
  assert.equal(await page.textContent("#game-count"), "1 of 2 games");
});

test("users' text stays text", async () => {
  const markup = "<img src=x onerror=alert(1)></script>";
  const page = await openPlayground({
    text: `[Black "${markup}"]\n1. 11-15 *\n\n[FEN "${markup}"]\n1. 9-13 *`,
  });
  await viewer(page).locator("#scene").getByText(markup).first().waitFor();
  await settled(page, () => page.click("#story-tab"));
  for (const part of ["#games", "#game-name", "#faults", "#story"]) {
    assert.ok((await page.textContent(part)).includes(markup), part);
  }
  assert.equal((await page.locator("img").count()) + (await viewer(page).locator("img").count()), 0);
});

test("a dead worker is reported, and the next edit works", async () => {
  const page = await openPlayground();
  await page.evaluate(() => {
    const RealWorker = Worker;
    window.Worker = function () {
      window.Worker = RealWorker;
      const worker = new RealWorker(URL.createObjectURL(new Blob([], { type: "text/javascript" })));
      setTimeout(() => worker.dispatchEvent(new Event("error")));
      return worker;
    };
  });
  await type(page, "1 C2 1 D2");
  assert.match(await page.textContent("#faults"), /The engine stopped.*\nCause: the browser ended it/);
  assert.equal(await page.inputValue("#text"), "1 C2 1 D2");
  await type(page, "1 D2 1 C2");
  assert.equal(await page.textContent("#verdict"), "A wins.");
});

test("nothing is wider than a screen of 320 px", async () => {
  const page = await openPlayground({ set: "left-ms=400" }, { viewport: { width: 320, height: 640 } });
  const overflow = () => document.documentElement.scrollWidth - document.documentElement.clientWidth;
  assert.equal(await page.evaluate(overflow), 0);
  for (const summary of await page.locator("summary").all()) await summary.click();
  await settled(page, () => page.click("#story-tab"));
  assert.equal(await page.evaluate(overflow), 0);
  await type(page, `[Black "${"long".repeat(30)}"]\n1. 11-15 *\n\n[FEN "${"x".repeat(90)}"]\n1. 9-13 *`);
  assert.equal(await page.evaluate(overflow), 0);
});
