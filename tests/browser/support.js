// Making pages with the program in $TABLETAPE, and opening them in Chromium, or in Firefox if
// $BROWSER_ENGINE says so.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";

/** A game of Speed with a race for one table, and a game of checkers with a double jump. */
export const SPEED = "5\nS3 S5 S8 S9 S2\n3\nH7 H3 H4\n";
export const CHECKERS =
  '[Black "Ada"]\n[White "Bo"]\n[FEN "B:W14,22,30:B9,12"]\n1. 9x18x25 {A double jump} 30x21 2. 12-16 *\n';

const isFirefox = process.env.BROWSER_ENGINE === "firefox";
export const NEEDS_CHROMIUM = { skip: isFirefox && "Firefox's driver has no media preferences or downloads" };
export const scratch = mkdtempSync(join(tmpdir(), "tabletape-"));
let browser;
let pagesMade = 0;
const complaints = [];

before(async () => {
  const name = isFirefox ? (process.env.FIREFOX ?? "firefox-esr") : (process.env.CHROMIUM ?? "chromium");
  const executablePath = execFileSync("sh", ["-c", 'command -v "$0"', name], { encoding: "utf8" }).trim();
  browser = await (isFirefox
    ? firefox.launch({ executablePath, channel: "moz-firefox" })
    : chromium.launch({ executablePath }));
});

afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  assert.deepEqual(complaints.splice(0), []);
});

after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

/** Runs `view` on files given by name and content, and returns the page's path. */
export function view(files, { flags = [], exit = 0, program = [process.env.TABLETAPE] } = {}) {
  for (const [name, content] of Object.entries(files)) writeFileSync(join(scratch, name), content);
  const path = join(scratch, `${(pagesMade += 1)}.html`);
  const inputs = Object.keys(files).map((name) => join(scratch, name));
  const run = spawnSync(program[0], [...program.slice(1), "view", ...inputs, ...flags, "-o", path], {
    encoding: "utf8",
  });
  assert.equal(run.status, exit, run.stderr);
  return path;
}

/** Opens a page. Its test fails on any console message, error, dialog or request. */
export async function open(path, fragment = "", options = {}) {
  const page = await browser.newPage({ viewport: { width: 1360, height: 820 }, offline: true, ...options });
  const address = pathToFileURL(path).href;
  page.setDefaultTimeout(15_000);
  page.on("console", (message) => complaints.push(`console: ${message.text()}`));
  page.on("pageerror", (error) => complaints.push(`error: ${error.stack}`));
  page.on("dialog", (dialog) => complaints.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  const isOwn = (url) => url.split("#")[0] === address || url.startsWith("blob:");
  page.on("request", (request) => isOwn(request.url()) || complaints.push(`request: ${request.url()}`));
  await page.goto(address + fragment);
  return page;
}

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

export function texts(page, selector) {
  return page.locator(selector).allTextContents();
}

export function attributes(page, selector, name) {
  return page
    .locator(selector)
    .evaluateAll((nodes, wanted) => nodes.map((node) => node.getAttribute(wanted)), name);
}

/** The pieces on a board, such as `r9 W14`, by square; a capital is a king. */
export function pieces(scope) {
  return scope.locator(".piece").evaluateAll((nodes) =>
    nodes
      .map((node) => node.dataset)
      .sort((a, b) => a.square - b.square)
      .map(({ piece, square }) => piece + square)
      .join(" "),
  );
}

/** Steps through every state and back again, comparing what `look` sees. */
export async function stepBothWays(page, look, states) {
  const visits = [...states.keys(), ...[...states.keys()].reverse().slice(1)];
  for (const [turn, index] of visits.entries()) {
    if (turn > 0) await press(page, turn < states.length ? "ArrowRight" : "ArrowLeft");
    assert.deepEqual(await look(page), states[index], `state ${index}, on visit ${turn}`);
  }
}

export function addressBecomes(page, fragment) {
  return page.waitForURL((address) => address.hash === fragment);
}
