// The playground against the native program: its verdicts, and files that each writes for the other.
import assert from "node:assert/strict";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { press, scratch, texts } from "../support.js";
import { download, native, openFile, openPlayground, settled, viewer } from "./support.js";

const DATA = process.env.TABLETAPE_DATA;

/** The list draws only the rows near the eye, so all verdicts are read where the worker hands them over. */
async function verdictsOf(page, name, bytes) {
  await page.evaluate(() => {
    window.verdicts = null;
    window.RealWorker ??= Worker;
    window.Worker = function (address) {
      const worker = new window.RealWorker(address);
      worker.addEventListener("message", ({ data }) => {
        window.verdicts ??= data.facts?.games?.map(({ verdict }) => verdict);
      });
      return worker;
    };
  });
  await openFile(page, name, bytes);
  const verdicts = await page.evaluate(() => window.verdicts);
  assert.equal(await page.textContent("#verdict"), verdicts[0].trimEnd());
  return verdicts;
}

test("the file is at most 4 MB", () => {
  assert.ok(statSync(process.env.PLAYGROUND).size <= 4_000_000);
});

test("the official samples get their official answers", async () => {
  const page = await openPlayground();
  for (const rules of ["checkers", "speed", "pile"]) {
    const sample = join(DATA, "samples", rules);
    const verdicts = await verdictsOf(page, `${rules}.in`, readFileSync(`${sample}.in`));
    assert.equal(verdicts.join(""), readFileSync(`${sample}.out`, "utf8"));
    assert.equal(verdicts.join(""), String(native("judge", readFileSync(`${sample}.in`))));
  }
});

for (const rules of ["checkers", "draughts", "speed", "pile"]) {
  test(`1,000 games of ${rules} get the native verdicts, and their logs open both ways`, async () => {
    const page = await openPlayground();
    const games = native(`gen ${rules} --seed 7 --count 1000`);
    const expected = String(native("judge", games));
    const verdicts = await verdictsOf(page, "games.txt", games);
    assert.equal(verdicts.length, 1000);
    assert.equal(verdicts.join(""), expected);

    const replay = await download(page, "replay");
    assert.equal(replay.name, "games.replay");
    assert.match(String(native("verify", replay.bytes)), /^ok: .* 1,?000 games/);
    assert.equal(String(native("judge", replay.bytes)), expected);

    const logs = {
      "native.replay": native("record -o -", games),
      "native.jsonl.gz": gzipSync(native("replay --format json", games), { level: 1 }),
    };
    for (const [name, log] of Object.entries(logs)) {
      assert.equal((await verdictsOf(page, name, log)).join(""), expected, name);
      assert.match(await page.textContent("#game-name"), /the log is verified$/);
    }
  });
}

test("a changed deal downloads as a scenario that the native program passes", async () => {
  const page = await openPlayground({ set: "left-ms=400" });
  const { name, bytes } = await download(page, "scenario");
  assert.match(String(bytes), /^# set: left-ms=400\n# expect: A wins\.\n/);
  writeFileSync(join(scratch, name), bytes);
  assert.match(String(native(`test ${name} --accept`)), /wrote typed-scenario\.snap/);
});

test("the story and the clean PDN are the native ones, and a game that is left out is named", async () => {
  const text = '[Black "Ada"]\n11-15 22-18 {Bold} 15-22 *\n\n[FEN "B:W9:B9"]\n1. 9-13 *\n';
  const page = await openPlayground({ text });
  await settled(page, () => page.click("#story-tab"));
  assert.deepEqual(await texts(page, "#story pre"), [String(native("replay --game 1", text))]);
  const { bytes } = await download(page, "pdn");
  assert.equal(String(bytes), String(native("replay --format pdn --skip-unreadable", text)));
  assert.match(await page.textContent("#download-note"), /typed-clean\.pdn, without 1 game, such as game 2/);
});

test("a damaged replay says so", async () => {
  const page = await openPlayground();
  const replay = native("record -o -", native("gen speed --count 50"));
  await openFile(page, "cut.replay", replay.subarray(0, -200));
  assert.match(await page.textContent("#faults"), /cut\.replay is damaged/);
});

test("the Open Checkers Archive opens to a list, and any game of it plays", async (context) => {
  const page = await openPlayground();
  const started = performance.now();
  await settled(page, () => page.setInputFiles("#file", join(DATA, "pdn/english/OCA_2.0.pdn")));
  const seconds = (performance.now() - started) / 1000;
  context.diagnostic(`OCA opened in ${seconds.toFixed(1)} s`);
  assert.equal(await page.textContent("#game-count"), "22,621 games");

  await page.fill("#game-filter", "tinsley chinook");
  const names = await texts(page, "#games .name");
  assert.ok(
    names.length > 0 && names.every((name) => /Tinsley/.test(name) && /Chinook/.test(name)),
    `${names}`,
  );
  await page.fill("#game-filter", "22621");
  await settled(page, () => press(page, "Enter"));
  await viewer(page).getByText("Game 22621").waitFor();
});
